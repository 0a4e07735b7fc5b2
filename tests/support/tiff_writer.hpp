#pragma once

#include <tiffio.h>

#include <array>
#include <filesystem>
#include <string>
#include <talus/types.hpp>
#include <vector>

namespace talus {

struct TiffVariant {
    int compression = COMPRESSION_NONE, predictor = PREDICTOR_NONE;
    bool tiled = false;
    const char* mode = "w";  ///< With "b" it is big-endian, and with "8" a BigTIFF.
    std::string no_data = {};
    std::vector<double> pixel_scale = {}, tie_point = {};
    std::vector<std::uint16_t> geo_keys = {};
};

inline void set_geo_tags(TIFF* tiff, const TiffVariant& variant) {
    static std::string name = "geo";
    const auto set = [&](std::uint32_t tag, TIFFDataType type, const auto& values) {
        if (values.empty()) return;
        const TIFFFieldInfo field{tag, TIFF_VARIABLE2, TIFF_VARIABLE2, type, FIELD_CUSTOM, 1,
                                  1,   name.data()};
        TIFFMergeFieldInfo(tiff, &field, 1);
        TIFFSetField(tiff, tag, static_cast<int>(values.size()) + (type == TIFF_ASCII ? 1 : 0),
                     values.data());
    };
    set(33'550, TIFF_DOUBLE, variant.pixel_scale);
    set(33'922, TIFF_DOUBLE, variant.tie_point);
    set(34'735, TIFF_SHORT, variant.geo_keys);
    set(42'113, TIFF_ASCII, variant.no_data);
}

template <class T, class Value>
std::filesystem::path write_tiff(const std::filesystem::path& file, Size size, Value value,
                                 const TiffVariant& variant = {}) {
    TIFF* tiff = TIFFOpen(file.string().c_str(), variant.mode);
    const int integers = std::is_signed_v<T> ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, size.width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, size.height);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * sizeof(T)));
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT,
                 std::is_integral_v<T> ? integers : SAMPLEFORMAT_IEEEFP);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, variant.compression);
    if (variant.predictor != PREDICTOR_NONE)
        TIFFSetField(tiff, TIFFTAG_PREDICTOR, variant.predictor);
    const Size block = variant.tiled ? Size{16, 16} : Size{size.width, 1};
    if (variant.tiled) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, block.width);
    TIFFSetField(tiff, variant.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, 16);
    set_geo_tags(tiff, variant);
    for (int top = 0; top < size.height; top += block.height) {
        for (int left = 0; left < size.width; left += block.width) {
            std::vector<T> samples(static_cast<std::size_t>(block.width) * block.height);
            for (int i = 0; i < std::ssize(samples); ++i)
                samples[i] = static_cast<T>(value(left + i % block.width, top + i / block.width));
            if (variant.tiled) {
                TIFFWriteTile(tiff, samples.data(), left, top, 0, 0);
            } else {
                TIFFWriteScanline(tiff, samples.data(), top, 0);
            }
        }
    }
    TIFFClose(tiff);
    return file;
}

}  // namespace talus

#pragma once

#include <tiffio.h>

#include <array>
#include <filesystem>
#include <functional>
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
    std::vector<double> geo_doubles = {}, matrix = {};
    std::string geo_text = {}, metadata = {};
    /// Whether a sample is there, by a second band or by a second image.
    std::function<bool(int x, int y)> alpha = {}, mask = {};
    /// Leaves out the tile or strip that starts there.
    std::function<bool(int left, int top)> omits = {};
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
    set(34'264, TIFF_DOUBLE, variant.matrix);
    set(34'736, TIFF_DOUBLE, variant.geo_doubles);
    set(34'737, TIFF_ASCII, variant.geo_text);
    set(42'112, TIFF_ASCII, variant.metadata);
    set(42'113, TIFF_ASCII, variant.no_data);
}

/// One bit for each sample, as GDAL writes it.
inline void write_tiff_mask(TIFF* tiff, Size size, const std::function<bool(int, int)>& mask) {
    TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, FILETYPE_MASK);
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, size.width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, size.height);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 1);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MASK);
    for (int y = 0; y < size.height; ++y) {
        std::vector<std::uint8_t> bits((size.width + 7) / 8);
        for (int x = 0; x < size.width; ++x)
            bits[x / 8] |= static_cast<std::uint8_t>(mask(x, y) ? 0x80 >> x % 8 : 0);
        TIFFWriteScanline(tiff, bits.data(), y, 0);
    }
}

template <class T, class Value>
std::vector<T> tiff_block(int left, int top, Size block, Value value, const TiffVariant& variant) {
    std::vector<T> samples;
    for (int i = 0; i < block.width * block.height; ++i) {
        const int x = left + i % block.width;
        const int y = top + i / block.width;
        samples.push_back(static_cast<T>(value(x, y)));
        if (variant.alpha) samples.push_back(static_cast<T>(variant.alpha(x, y) ? 127 : 0));
    }
    return samples;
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
    if (variant.alpha) {
        const std::uint16_t meaning = EXTRASAMPLE_UNASSALPHA;
        TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 2);
        TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &meaning);
    }
    set_geo_tags(tiff, variant);
    for (int top = 0; top < size.height; top += block.height) {
        for (int left = 0; left < size.width; left += block.width) {
            if (variant.omits && variant.omits(left, top / 16 * 16)) continue;
            std::vector<T> samples = tiff_block<T>(left, top, block, value, variant);
            if (variant.tiled) {
                TIFFWriteTile(tiff, samples.data(), left, top, 0, 0);
            } else {
                TIFFWriteScanline(tiff, samples.data(), top, 0);
            }
        }
    }
    if (variant.mask) {
        TIFFWriteDirectory(tiff);
        write_tiff_mask(tiff, size, variant.mask);
    }
    TIFFClose(tiff);
    return file;
}

}  // namespace talus

#include "formats/elevation/geotiff.hpp"

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <memory>

#include "core/error.hpp"
#include "formats/elevation/geotiff_tags.hpp"

namespace talus {
namespace {

/// An open file, which keeps libtiff's first complaint instead of printing it.
class TiffFile {
public:
    explicit TiffFile(const std::filesystem::path& file) {
        const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
            TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
        TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), max_tiff_block_bytes);
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), note, &complaint_);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), note, nullptr);
        // "m" reads it without mapping it, so that it is not held beside its samples.
#ifdef _WIN32
        tiff_ = TIFFOpenWExt(file.c_str(), "rm", options.get());
#else
        tiff_ = TIFFOpenExt(file.c_str(), "rm", options.get());
#endif
    }
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;
    ~TiffFile() {
        if (tiff_ != nullptr) TIFFClose(tiff_);
    }

    [[nodiscard]] TIFF* get() const { return tiff_; }

    template <class T>
    [[nodiscard]] T field(std::uint32_t tag) const {
        T value{};
        TIFFGetFieldDefaulted(tiff_, tag, &value);
        return value;
    }
    [[nodiscard]] tl::unexpected<Error> damage() const {
        return fail("the TIFF is damaged or cut short ({})", complaint_);
    }

private:
    static int note(TIFF* /*tiff*/, void* target, const char* /*module*/, const char* format,
                    va_list values) {
        if (auto* complaint = static_cast<std::string*>(target);
            complaint != nullptr && complaint->empty()) {
            std::array<char, 256> text{};
            std::vsnprintf(text.data(), text.size(), format, values);
            *complaint = text.data();
        }
        return 1;  // handled, so the process's own handlers are not called
    }

    std::string complaint_;
    TIFF* tiff_ = nullptr;
};

struct TiffLayout {
    Size size;
    bool is_tiled;
    Size block;          ///< A tile, or one row of a strip.
    std::size_t stride;  ///< Samples from one pixel to the next.
    bool is_rgb;
    std::uint64_t block_bytes;
};

/// Checks that the data could fill the image, before any memory is taken for it.
Status check_tiff_data(const TiffFile& file) {
    TIFF* tiff = file.get();
    const bool is_tiled = TIFFIsTiled(tiff) != 0;
    const std::uint32_t blocks = is_tiled ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
    const std::uint64_t length = TIFFGetSizeProc(tiff)(TIFFClientdata(tiff));
    for (std::uint32_t block = 0; block < blocks; ++block) {
        const std::uint64_t bytes = TIFFGetStrileByteCount(tiff, block);
        if (bytes == 0 || bytes > length || TIFFGetStrileOffset(tiff, block) > length - bytes)
            return fail("the TIFF is cut short or sparse: part {} of {} is missing", block + 1,
                        blocks);
    }
    const auto compression = file.field<std::uint16_t>(TIFFTAG_COMPRESSION);
    if (TIFFIsCODECConfigured(compression) == 0)
        return fail("the TIFF's compression, number {}, cannot be read: save it with deflate",
                    compression);
    const std::uint64_t best_ratio = compression == COMPRESSION_NONE ? 1 : 4096;
    const std::uint64_t needed =
        is_tiled ? TIFFTileSize64(tiff) * blocks
                 : TIFFScanlineSize64(tiff) * file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    if (needed / best_ratio > length)
        return fail("the TIFF is cut short: {} bytes cannot hold its samples", length);
    return {};
}

Result<TiffLayout> tiff_layout_of(const TiffFile& file) {
    const auto width = file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    const auto height = file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    if (std::min(width, height) == 0 || std::max(width, height) > max_heightmap_side) {
        return fail("the TIFF is {}x{}, and the limit is {} samples a side: crop or shrink it",
                    width, height, max_heightmap_side);
    }
    const bool is_tiled = TIFFIsTiled(file.get()) != 0;
    const auto block_width = is_tiled ? file.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : width;
    const auto block_height = is_tiled ? file.field<std::uint32_t>(TIFFTAG_TILELENGTH) : 1;
    const std::uint64_t bytes =
        is_tiled ? TIFFTileSize64(file.get()) : TIFFScanlineSize64(file.get());
    if (bytes == 0 || bytes > max_tiff_tile_bytes ||
        std::max(block_width, block_height) > max_heightmap_side) {
        return fail("the TIFF's tiles or rows are out of range; the limit is {} MiB each",
                    max_tiff_tile_bytes >> 20);
    }
    const bool is_planar = file.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const std::size_t stride = is_planar ? 1 : file.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    const auto meaning = file.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
    const bool is_rgb = meaning == PHOTOMETRIC_RGB && stride >= 3;
    if (meaning > PHOTOMETRIC_MINISBLACK && !is_rgb)
        return fail("the TIFF is a colour picture: save it as one band of heights");
    return check_tiff_data(file).map([&] {
        return TiffLayout{{static_cast<int>(width), static_cast<int>(height)},
                          is_tiled,
                          {static_cast<int>(block_width), static_cast<int>(block_height)},
                          stride,
                          is_rgb,
                          bytes};
    });
}

/// Copies the first band of one block, and returns how many of its pixels are plainly not grey.
template <class Stored, class Kept>
std::size_t copy_first_band(const std::vector<Stored>& block, const TiffLayout& layout, int left,
                            int top, std::vector<Kept>& values) {
    const int columns = std::min(layout.block.width, layout.size.width - left);
    const int rows = std::min(layout.block.height, layout.size.height - top);
    constexpr double grey_tolerance = sizeof(Stored) == 1 ? 0x8 : 0x800;
    std::size_t coloured = 0;
    for (int y = 0; y < rows; ++y) {
        const Stored* pixel = &block[layout.stride * layout.block.width * y];
        Kept* row = &values[static_cast<std::size_t>(top + y) * layout.size.width + left];
        for (int x = 0; x < columns; ++x, pixel += layout.stride) {
            row[x] = static_cast<Kept>(*pixel);  // NOLINT(bugprone-signed-char-misuse): a number
            if (!layout.is_rgb) continue;
            const auto [low, high] = std::minmax({pixel[0], pixel[1], pixel[2]});
            coloured +=
                static_cast<double>(high) - static_cast<double>(low) > grey_tolerance ? 1 : 0;
        }
    }
    return coloured;
}

template <class Stored, class Kept = Stored>
Result<HeightSamples::Values> read_first_band(const TiffFile& file, const TiffLayout& layout) {
    const auto [width, height] = layout.size;
    std::vector<Stored> block(layout.stride * layout.block.width * layout.block.height);
    // libtiff takes no length with the buffer, and writes as much as it reckons a block to be.
    if (block.size() * sizeof(Stored) != layout.block_bytes)
        return fail("the TIFF's samples are packed in a way that cannot be read");
    std::vector<Kept> values;
    values.reserve(static_cast<std::size_t>(width) * height);
    std::size_t coloured = 0;
    for (int top = 0; top < height; top += layout.block.height) {
        for (int left = 0; left < width; left += layout.block.width) {
            const tmsize_t read = layout.is_tiled
                                      ? TIFFReadTile(file.get(), block.data(), left, top, 0, 0)
                                      : TIFFReadScanline(file.get(), block.data(), top, 0);
            if (read < 0) return file.damage();
            // Grown as the data proves sound, so that a damaged file touches little memory.
            values.resize(static_cast<std::size_t>(width) *
                          std::min(top + layout.block.height, height));
            coloured += copy_first_band(block, layout, left, top, values);
        }
    }
    if (coloured > values.size() / 100) {
        return fail(
            "the TIFF is a colour picture. If it packs heights into colour, save it as a PNG and "
            "add --encoding");
    }
    return HeightSamples::Values(std::move(values));
}

Result<HeightSamples::Values> read_tiff_values(const TiffFile& file, const TiffLayout& layout) {
    const auto bits = file.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const auto format = file.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    if (format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_VOID) {
        if (bits == 8) return read_first_band<std::uint8_t, std::uint16_t>(file, layout);
        if (bits == 16) return read_first_band<std::uint16_t>(file, layout);
        if (bits == 32) return read_first_band<std::uint32_t, double>(file, layout);
    } else if (format == SAMPLEFORMAT_INT) {
        if (bits == 8) return read_first_band<std::int8_t, std::int16_t>(file, layout);
        if (bits == 16) return read_first_band<std::int16_t>(file, layout);
        if (bits == 32) return read_first_band<std::int32_t>(file, layout);
    } else if (format == SAMPLEFORMAT_IEEEFP) {
        if (bits == 32) return read_first_band<float>(file, layout);
        if (bits == 64) return read_first_band<double>(file, layout);
    }
    return fail(
        "the TIFF's {}-bit samples cannot be read: save it with integers of 8, 16 or 32 bits, "
        "or floats of 32 or 64",
        bits);
}

Result<MarkedHeights> decode_tiff(const TiffFile& file) {
    if (file.get() == nullptr) return file.damage();
    const auto layout = tiff_layout_of(file);
    if (!layout) return fail(layout.error());
    auto values = read_tiff_values(file, *layout);
    if (!values) return fail(values.error());
    return MarkedHeights{{.size = layout->size,
                          .values = std::move(*values),
                          .geography = geography_of(file.get(), layout->size)},
                         no_data_of(file.get())};
}

}  // namespace

bool is_tiff(ByteSpan start) {
    if (start.size() < 4 || start[0] != start[1] || (start[0] != 'I' && start[0] != 'M'))
        return false;
    const int version = start[0] == 'I' ? start[2] | start[3] << 8 : start[2] << 8 | start[3];
    return version == TIFF_VERSION_CLASSIC || version == TIFF_VERSION_BIG;
}

Result<MarkedHeights> read_geotiff(const std::filesystem::path& file) {
    TiffFile tiff(file);  // not const: libtiff writes its complaints into it
    return decode_tiff(tiff).map_error([&](const Error& error) { return about_file(file, error); });
}

}  // namespace talus

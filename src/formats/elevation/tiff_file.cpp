#include "formats/elevation/tiff_file.hpp"

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <memory>

#include "core/error.hpp"

namespace talus {
namespace {

// Both return 1 for handled, so that the process's own handlers are not called.
int note_tiff_error(TIFF* /*tiff*/, void* target, const char* /*module*/, const char* format,
                    va_list values) {
    if (auto* complaint = static_cast<std::string*>(target); complaint->empty()) {
        std::array<char, 256> text{};
        std::vsnprintf(text.data(), text.size(), format, values);
        *complaint = text.data();
    }
    return 1;
}

/// libtiff pads a short list of blocks with zeros, which would pass for a sparse file.
int note_tiff_warning(TIFF* /*tiff*/, void* target, const char* module, const char* /*format*/,
                      va_list /*values*/) {
    if (module != nullptr && std::string_view(module) == "TIFFFetchStripThing")
        *static_cast<bool*>(target) = true;
    return 1;
}

std::optional<SampleType> tiff_sample_type(int format, int bits) {
    SampleType type{.bits = bits, .byte_order = std::endian::native};
    if (format == SAMPLEFORMAT_INT) type.kind = SampleType::signed_integer;
    if (format == SAMPLEFORMAT_IEEEFP) type.kind = SampleType::floating;
    return format <= SAMPLEFORMAT_VOID && type.is_readable() ? std::optional(type) : std::nullopt;
}

}  // namespace

TiffFile::TiffFile(const std::filesystem::path& file) {
    if (!libtiff().problem.empty()) return;
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
        libtiff().TIFFOpenOptionsAlloc(), libtiff().TIFFOpenOptionsFree);
    libtiff().TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), max_tiff_block_bytes);
    libtiff().TIFFOpenOptionsSetErrorHandlerExtR(options.get(), note_tiff_error, &complaint_);
    libtiff().TIFFOpenOptionsSetWarningHandlerExtR(options.get(), note_tiff_warning,
                                                   &lists_too_few_blocks_);
    // "m" reads it without mapping it, so that it is not held beside its samples.
#ifdef _WIN32
    tiff_ = libtiff().TIFFOpenWExt(file.c_str(), "rm", options.get());
#else
    tiff_ = libtiff().TIFFOpenExt(file.c_str(), "rm", options.get());
#endif
}

TiffFile::~TiffFile() {
    if (tiff_ != nullptr) libtiff().TIFFClose(tiff_);
}

tl::unexpected<Error> TiffFile::damage() const {
    return fail("the TIFF is damaged or cut short ({})", complaint_);
}

Status TiffFile::check_blocks(const TiffLayout& layout) const {
    const std::uint32_t blocks =
        layout.is_tiled ? libtiff().TIFFNumberOfTiles(tiff_) : libtiff().TIFFNumberOfStrips(tiff_);
    const std::uint64_t length = libtiff().TIFFGetSizeProc(tiff_)(libtiff().TIFFClientdata(tiff_));
    if (lists_too_few_blocks_ || blocks > length)
        return fail("the TIFF is damaged: it lists too few parts for its size");
    for (std::uint32_t block = 0; block < blocks; ++block) {
        const std::uint64_t bytes = libtiff().TIFFGetStrileByteCount(tiff_, block);
        if (bytes > length ||
            (bytes > 0 && libtiff().TIFFGetStrileOffset(tiff_, block) > length - bytes))
            return fail("the TIFF is cut short: part {} of {} is missing", block + 1, blocks);
    }
    const auto compression = field<std::uint16_t>(TIFFTAG_COMPRESSION);
    if (libtiff().TIFFIsCODECConfigured(compression) == 0)
        return fail(ErrorCode::unsupported,
                    "the TIFF's compression, number {}, cannot be read: save it with deflate",
                    compression);
    return {};
}

Result<TiffLayout> TiffFile::layout(int max_side) const {
    if (!libtiff().problem.empty())
        return fail(ErrorCode::unsupported, "a TIFF takes libtiff to read, and {}: install it",
                    libtiff().problem);
    if (tiff_ == nullptr) return damage();
    const auto width = field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    const auto height = field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    if (std::min(width, height) == 0 ||
        std::max(width, height) > static_cast<std::uint32_t>(max_side)) {
        return fail(ErrorCode::too_large,
                    "the TIFF is {}x{}, and the limit is {} samples a side: crop or shrink it",
                    width, height, max_side);
    }
    const int bits = field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const auto type = tiff_sample_type(field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT), bits);
    if (!type) {
        return fail(ErrorCode::unsupported,
                    "the TIFF's {}-bit samples cannot be read: save it with integers of 8, 16 or "
                    "32 bits, or floats of 32 or 64",
                    bits);
    }
    const bool is_tiled = libtiff().TIFFIsTiled(tiff_) != 0;
    const auto block_width = is_tiled ? field<std::uint32_t>(TIFFTAG_TILEWIDTH) : width;
    const auto block_height = is_tiled ? field<std::uint32_t>(TIFFTAG_TILELENGTH) : 1;
    const std::uint64_t bytes =
        is_tiled ? libtiff().TIFFTileSize64(tiff_) : libtiff().TIFFScanlineSize64(tiff_);
    if (bytes == 0 || bytes > max_tiff_tile_bytes ||
        std::max(block_width, block_height) > max_heightmap_side) {
        return fail(ErrorCode::too_large,
                    "the TIFF's tiles or rows are out of range; the limit is {} MiB each",
                    max_tiff_tile_bytes >> 20);
    }
    const bool is_planar = field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const int bands = field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    const TiffLayout layout{{static_cast<int>(width), static_cast<int>(height)},
                            {static_cast<int>(block_width), static_cast<int>(block_height)},
                            is_tiled,
                            is_planar,
                            bands,
                            *type,
                            (std::size_t{block_width} * (is_planar ? 1 : bands) * bits + 7) / 8};
    // libtiff takes no length with the buffer, and writes as much as it reckons a block to be.
    if (layout.row_bytes * block_height != bytes)
        return fail(ErrorCode::unsupported,
                    "the TIFF's samples are packed in a way that cannot be read");
    return check_blocks(layout).map([&] { return layout; });
}

Status TiffFile::read_band(const TiffLayout& layout, int band,
                           absl::FunctionRef<void(const TiffRun&)> take) const {
    const auto plane = static_cast<std::uint16_t>(layout.is_planar ? band : 0);
    const int stride = layout.is_planar ? 1 : layout.bands;
    Bytes block(layout.row_bytes * layout.block.height);
    std::vector<double> row(layout.block.width);
    const auto read_block = [&](int left, int top) {
        const std::uint32_t number = layout.is_tiled
                                         ? libtiff().TIFFComputeTile(tiff_, left, top, 0, plane)
                                         : libtiff().TIFFComputeStrip(tiff_, top, plane);
        const bool is_missing = libtiff().TIFFGetStrileByteCount(tiff_, number) == 0;
        if (is_missing) {
            std::ranges::fill(block, 0);
        } else if ((layout.is_tiled
                        ? libtiff().TIFFReadTile(tiff_, block.data(), left, top, 0, plane)
                        : libtiff().TIFFReadScanline(tiff_, block.data(), top, plane)) < 0) {
            return false;
        }
        const auto samples =
            std::span(row).first(std::min(layout.block.width, layout.size.width - left));
        for (int y = 0; y < std::min(layout.block.height, layout.size.height - top); ++y) {
            layout.type.decode(&block[layout.row_bytes * y], band - plane, stride, samples);
            take({static_cast<std::size_t>(top + y) * layout.size.width + left, samples,
                  is_missing});
        }
        return true;
    };
    for (int top = 0; top < layout.size.height; top += layout.block.height) {
        for (int left = 0; left < layout.size.width; left += layout.block.width) {
            if (!read_block(left, top)) return damage();
        }
    }
    return {};
}

}  // namespace talus

#include "formats/elevation/geotiff.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "formats/elevation/gdal_metadata.hpp"
#include "formats/elevation/geotiff_tags.hpp"
#include "formats/elevation/tiff_file.hpp"

namespace talus {
namespace {

Status read_first_band(const TiffFile& file, const TiffLayout& layout, MarkedHeights& heights) {
    HeightSamples& map = heights.samples;
    // Only reserved: it grows as the data proves sound, so a damaged file touches little memory.
    std::visit([&](auto& values) { values.reserve(map.count()); }, map.values);
    bool has_data = false;
    Status read = file.read_band(layout, 0, [&](const TiffRun& run) {
        store_samples(run.samples, run.index, map.values);
        has_data = has_data || !run.is_missing;
        if (!run.is_missing || !heights.reference.no_data) return;
        for (std::size_t i = 0; i < run.samples.size(); ++i) heights.mask(run.index + i);
    });
    if (read && !has_data) return fail("it has no heights: the TIFF leaves out every part");
    return read;
}

/// Grey saved as colour will do, but not a picture that is plainly coloured.
Status check_tiff_is_grey(const TiffFile& file, const TiffLayout& layout,
                          const HeightSamples& map) {
    const double tolerance = layout.type.bits == 8 ? 0x8 : 0x800;
    for (const int band : {1, 2}) {
        std::size_t coloured = 0;
        const Status read = file.read_band(layout, band, [&](const TiffRun& run) {
            for (std::size_t i = 0; i < run.samples.size(); ++i)
                coloured += std::abs(run.samples[i] - map.at(run.index + i)) > tolerance ? 1 : 0;
        });
        if (!read) return fail(read.error());
        if (coloured > map.count() / 100) {
            return fail(
                "the TIFF is a colour picture. If it packs heights into colour, save it as a PNG "
                "and add --encoding");
        }
    }
    return {};
}

Status mask_zeros_of(const TiffFile& file, const TiffLayout& layout, int band,
                     MarkedHeights& heights) {
    return file.read_band(layout, band, [&](const TiffRun& run) {
        for (std::size_t i = 0; i < run.samples.size(); ++i) {
            if (run.samples[i] == 0) heights.mask(run.index + i);
        }
    });
}

Status read_alpha_band(const TiffFile& file, const TiffLayout& layout, MarkedHeights& heights) {
    std::uint16_t count = 0;
    const std::uint16_t* meanings = nullptr;
    if (libtiff().TIFFGetField(file.get(), TIFFTAG_EXTRASAMPLES, &count, &meanings) != 1) return {};
    for (int extra = 0; extra < count; ++extra) {
        const int band = layout.bands - count + extra;
        if (band > 0 && meanings[extra] != EXTRASAMPLE_UNSPECIFIED)
            return mask_zeros_of(file, layout, band, heights);
    }
    return {};
}

/// The current image of `file` is the mask.
Status read_mask_image(const TiffFile& file, MarkedHeights& heights) {
    return file.layout(max_heightmap_side)
        .and_then([&](const TiffLayout& layout) -> Status {
            if (layout.size != heights.samples.size) return fail("it has another size");
            return mask_zeros_of(file, layout, 0, heights);
        })
        .map_error([](const Error& error) {
            return Error{"its mask cannot be read: " + error.message, error.code};
        });
}

/// A mask is a later image of the same file, among its overviews, or else `FILE.msk`.
Status read_tiff_mask(const TiffFile& file, const std::filesystem::path& name,
                      MarkedHeights& heights) {
    constexpr int most_images = 64;
    for (int image = 1; image < most_images && libtiff().TIFFLastDirectory(file.get()) == 0;
         ++image) {
        if (libtiff().TIFFReadDirectory(file.get()) == 0) {
            heights.samples.notices.emplace_back(
                "it is damaged after its first image, so any mask of voids is lost");
            break;
        }
        if (file.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) == FILETYPE_MASK)
            return read_mask_image(file, heights);
    }
    const auto beside = std::filesystem::path(name) += ".msk";
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(beside, ignored)) return {};
    return read_mask_image(TiffFile(beside), heights);
}

Result<MarkedHeights> decode_tiff(const std::filesystem::path& name, int max_side) {
    const TiffFile file(name);
    const auto layout = file.layout(max_side);
    if (!layout) return fail(layout.error());
    const auto meaning = file.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
    const bool is_rgb = meaning == PHOTOMETRIC_RGB && layout->bands >= 3;
    if (meaning > PHOTOMETRIC_MINISBLACK && !is_rgb)
        return fail("the TIFF is a colour picture: save it as one band of heights");

    MarkedHeights heights{{layout->size, layout->type.storage()}, georeference_of(file.get())};
    read_gdal_sidecar(name, heights.reference);
    Status read = read_first_band(file, *layout, heights);
    if (read && is_rgb) read = check_tiff_is_grey(file, *layout, heights.samples);
    if (read) read = read_alpha_band(file, *layout, heights);
    if (read) read = read_tiff_mask(file, name, heights);
    if (!read) return fail(read.error());
    return heights;
}

}  // namespace

bool is_tiff(ByteSpan start) {
    if (start.size() < 4 || start[0] != start[1] || (start[0] != 'I' && start[0] != 'M'))
        return false;
    const int version = start[0] == 'I' ? start[2] | start[3] << 8 : start[2] << 8 | start[3];
    return version == TIFF_VERSION_CLASSIC || version == TIFF_VERSION_BIG;
}

Result<MarkedHeights> read_geotiff(const std::filesystem::path& file, int max_side) {
    return decode_tiff(file, max_side).map_error([&](const Error& error) {
        return about_file(file, error);
    });
}

}  // namespace talus

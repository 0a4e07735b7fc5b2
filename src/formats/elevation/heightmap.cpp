#include "formats/elevation/heightmap.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/elevation/gdal_metadata.hpp"
#include "formats/elevation/geotiff.hpp"
#include "formats/elevation/raw_heights.hpp"
#include "formats/elevation/voids.hpp"
#include "formats/image/png.hpp"

namespace talus {
namespace {

/// Heights are often stretched to fill a picture's range, and GDAL's sidecar does not record that.
bool may_hold_metres(const GreyImage& image) {
    int highest = 0;
    for (std::size_t i = 0; i < image.values.size(); ++i)
        highest = std::max(highest, image.clear[i] ? 0 : int{image.values[i]});
    return highest > 255 && highest < 9000;
}

Result<MarkedHeights> decode_grey(ByteSpan bytes, const std::filesystem::path& file) {
    auto image = decode_grey_png(bytes);
    if (!image) return fail(image.error());
    MarkedHeights heights;
    Georeference& reference = heights.reference;
    read_gdal_sidecar(file, reference);
    if (reference.transform && reference.scale == 1 && !may_hold_metres(*image)) {
        reference = {.no_data = reference.no_data};
        heights.samples.notices.emplace_back(
            "its values are assumed to be shades and not metres, so it is not georeferenced");
    }
    heights.samples.size = image->size;
    heights.samples.values = std::move(image->values);
    heights.masked = std::move(image->clear);
    return heights;
}

/// Both encodings are a 24-bit count of steps from some depth. A clear pixel is a void.
Result<MarkedHeights> decode_packed(ByteSpan file, HeightEncoding encoding) {
    const auto image = decode_png(file);
    if (!image) return fail(image.error());
    constexpr std::int32_t no_data = std::numeric_limits<std::int32_t>::min();
    const bool is_terrarium = encoding == HeightEncoding::terrarium;
    const int steps_per_metre = is_terrarium ? 256 : 10;
    const int sea_level = steps_per_metre * (is_terrarium ? 32'768 : 10'000);
    std::vector<std::int32_t> steps(image->pixels.size());
    std::ranges::transform(image->pixels, steps.begin(), [&](Colour pixel) {
        return pixel.a == 0 ? no_data : (pixel.r << 16 | pixel.g << 8 | pixel.b) - sea_level;
    });
    return MarkedHeights{{.size = image->size,
                          .values = std::move(steps),
                          .steps_per_unit = steps_per_metre,
                          .geography = {.metres_per_unit = 1}},
                         {.no_data = no_data}};
}

Result<MarkedHeights> read_picture(const std::filesystem::path& file, HeightEncoding encoding) {
    const auto bytes = read_file(file, max_png_file_bytes);
    if (!bytes) return fail(bytes.error());
    return (encoding == HeightEncoding::grey ? decode_grey(*bytes, file)
                                             : decode_packed(*bytes, encoding))
        .map_error([&](const Error& error) { return about_file(file, error); });
}

Result<MarkedHeights> read_headerless(const std::filesystem::path& file,
                                      const HeightmapFormat& format) {
    const std::string ending = lower_case(display_name(file.extension()));
    if (format.raw_type || format.byte_order) return read_raw_heights(file, format);
    if (ending == ".hgt") return read_srtm(file, format.raw_size);
    if (format.raw_size) return read_raw_heights(file, format);
    const auto header = read_raw_header(file);
    if (!header) return fail(header.error());
    if (*header) return read_raw_heights(file, **header);
    if (ending == ".r8" || ending == ".r16" || ending == ".r32" || ending == ".raw")
        return read_raw_heights(file, format);
    return fail(
        ErrorCode::unknown_format,
        "{} is not a heightmap (PNG, GeoTIFF, .hgt, samples with a .hdr, .r32, .r16 or .raw)",
        display_name(file));
}

Result<MarkedHeights> read_any_kind(const std::filesystem::path& file,
                                    const HeightmapFormat& format, int max_tiff_side) {
    const auto start = read_file_start(file, 8);
    if (!start) return fail(start.error());
    const std::string name = display_name(file);
    if (start->empty()) return fail("{} is empty", name);
    if (is_png(*start) || is_tiff(*start)) {
        if (format.raw_size) return fail("{} states its own size: leave out --raw-size", name);
        if (format.raw_type || format.byte_order)
            return fail("{} describes its own samples: leave out --raw-type and --byte-order",
                        name);
    }
    if (is_png(*start)) return read_picture(file, format.encoding);
    if (format.encoding != HeightEncoding::grey)
        return fail("{} is not a PNG: leave out --encoding", name);
    return is_tiff(*start) ? read_geotiff(file, max_tiff_side) : read_headerless(file, format);
}

}  // namespace

bool HeightSamples::measure() {
    return std::visit(
        [&](const auto& all) {
            const auto [low, high] = std::ranges::minmax(all);
            min = static_cast<double>(low) / steps_per_unit;
            max = static_cast<double>(high) / steps_per_unit;
            return std::ranges::all_of(all, [](auto value) { return std::isfinite(value); });
        },
        values);
}

Result<HeightSamples> read_heights(const std::filesystem::path& file, const HeightmapFormat& format,
                                   int max_tiff_side) {
    auto heights = read_any_kind(file, format, max_tiff_side);
    if (!heights) return fail(heights.error());
    HeightSamples& map = heights->samples;
    mask_undeclared_voids(*heights);
    Status read = fill_voids(*heights);
    if (read) read = apply_georeference(heights->reference, map);
    if (read && !map.measure()) read = fail("its scale makes its heights infinite");
    if (!read) return fail(about_file(file, read.error()));
    return std::move(map);
}

}  // namespace talus

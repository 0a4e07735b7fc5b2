#include "formats/elevation/heightmap.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/elevation/geotiff.hpp"
#include "formats/elevation/raw_heights.hpp"
#include "formats/elevation/voids.hpp"
#include "formats/image/png.hpp"

namespace talus {
namespace {

Result<MarkedHeights> decode_grey(ByteSpan file) {
    return decode_grey_png(file).map(
        [](GreyImage image) { return MarkedHeights{{image.size, std::move(image.values)}}; });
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
                         no_data};
}

Result<MarkedHeights> read_picture(const std::filesystem::path& file, HeightEncoding encoding) {
    const auto bytes = read_file(file, max_png_file_bytes);
    if (!bytes) return fail(bytes.error());
    return (encoding == HeightEncoding::grey ? decode_grey(*bytes)
                                             : decode_packed(*bytes, encoding))
        .map_error([&](const Error& error) { return about_file(file, error); });
}

Result<MarkedHeights> read_any_kind(const std::filesystem::path& file,
                                    const HeightmapFormat& format) {
    const auto start = read_file_start(file, 8);
    if (!start) return fail(start.error());
    const std::string name = display_name(file);
    if (start->empty()) return fail("{} is empty", name);
    if (format.raw_size && (is_png(*start) || is_tiff(*start)))
        return fail("{} states its own size: leave out --raw-size", name);
    if (is_png(*start)) return read_picture(file, format.encoding);
    if (format.encoding != HeightEncoding::grey)
        return fail("{} is not a PNG: leave out --encoding", name);
    if (is_tiff(*start)) return read_geotiff(file);
    const std::string ending = lower_case(display_name(file.extension()));
    if (ending == ".hgt") return read_srtm(file, format.raw_size);
    if (ending == ".r16" || ending == ".raw" || format.raw_size)
        return read_raw_heights(file, format.raw_size);
    return fail("{} is not a heightmap (PNG, GeoTIFF, .hgt, .r16 or .raw)", name);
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

Result<HeightSamples> read_heights(const std::filesystem::path& file,
                                   const HeightmapFormat& format) {
    auto heights = read_any_kind(file, format);
    if (!heights) return fail(heights.error());
    if (const Status filled = fill_voids(*heights); !filled)
        return fail(about_file(file, filled.error()));
    heights->samples.measure();
    return std::move(heights->samples);
}

}  // namespace talus

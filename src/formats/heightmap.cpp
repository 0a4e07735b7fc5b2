#include "formats/heightmap.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/png.hpp"

namespace talus {
namespace {

Result<HeightSamples> decode_raw(ByteSpan file) {
    const auto side =
        static_cast<std::size_t>(std::lround(std::sqrt(static_cast<double>(file.size()) / 2)));
    if (side == 0 || 2 * side * side != file.size()) {
        return fail(
            "{} bytes are not a square of 16-bit samples; save the map as a grey PNG, which states "
            "its size",
            file.size());
    }
    HeightSamples samples{{static_cast<int>(side), static_cast<int>(side)},
                          std::vector<std::uint16_t>(side * side)};
    for (std::size_t i = 0; i < samples.values.size(); ++i) {
        samples.values[i] = static_cast<std::uint16_t>(file[2 * i] | file[2 * i + 1] << 8);
    }
    return samples;
}

Result<HeightSamples> decode_picture(ByteSpan file) {
    return decode_grey_png(file).map(
        [](GreyImage image) { return HeightSamples{image.size, std::move(image.values)}; });
}

}  // namespace

Result<HeightSamples> read_heights(const std::filesystem::path& file) {
    const auto start = read_file_start(file, 8);
    if (!start) return fail(start.error());
    const std::string ending = lower_case(display_name(file.extension()));
    const bool png = is_png(*start);
    if (!png && ending != ".r16" && ending != ".raw") {
        return fail(
            "{} is {}: Talus reads MagicaVoxel .vox models, and heightmaps as PNG, .r16 or .raw",
            display_name(file), start->empty() ? "empty" : "of an unknown kind");
    }
    const auto bytes =
        read_file(file, png ? max_png_file_bytes
                            : std::uintmax_t{2} * max_heightmap_side * max_heightmap_side);
    if (!bytes) return fail(bytes.error());
    auto samples = png ? decode_picture(*bytes) : decode_raw(*bytes);
    if (!samples) return fail(about_file(file, samples.error()));
    const auto [min, max] = std::ranges::minmax(samples->values);
    samples->min = min;
    samples->max = max;
    return samples;
}

}  // namespace talus

#include "formats/elevation/raw_heights.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <fstream>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/elevation/earth.hpp"

namespace talus {
namespace {

struct RawLayout {
    Size size;
    std::uintmax_t sample_bytes;
};

/// From the file's length alone, so that a wrong one is refused unread.
Result<RawLayout> raw_layout_of(const std::filesystem::path& file, std::optional<Size> given) {
    const std::string name = display_name(file);
    std::error_code error;
    const std::uintmax_t bytes = std::filesystem::file_size(file, error);
    if (error) return fail("cannot read {}: {}", name, error.message());
    const auto side = static_cast<int>(std::lround(std::sqrt(static_cast<double>(bytes) / 2)));
    const Size size = given.value_or(Size{side, side});
    if (std::min(size.width, size.height) < 1 ||
        std::max(size.width, size.height) > max_heightmap_side) {
        return fail("{}: {}x{} samples are out of range; a side may have 1 to {}", name, size.width,
                    size.height, max_heightmap_side);
    }
    const std::uintmax_t count = static_cast<std::uintmax_t>(size.width) * size.height;
    if (bytes == 2 * count || (given && (bytes == count || bytes == 4 * count)))
        return RawLayout{size, bytes / count};
    if (given) {
        return fail("{}: {} bytes are not {}x{} samples of 1, 2 or 4 bytes; check --raw-size", name,
                    bytes, size.width, size.height);
    }
    return fail(
        "{}: {} bytes are not a square of 16-bit samples. Unless it is cut short, give its "
        "size with --raw-size WxH",
        name, bytes);
}

/// A row at a time, so that the file is never held beside its samples.
template <class T, class Decode>
Result<MarkedHeights> read_raw_rows(const std::filesystem::path& file, RawLayout layout,
                                    Decode decode) {
    std::ifstream stream(file, std::ios::binary);
    std::vector<T> values;
    values.reserve(static_cast<std::size_t>(layout.size.width) * layout.size.height);
    Bytes row(layout.sample_bytes * layout.size.width);
    for (int y = 0; y < layout.size.height; ++y) {
        if (!stream.read(reinterpret_cast<char*>(row.data()), std::ssize(row)))
            return fail("cannot read {} to its end", display_name(file));
        for (std::size_t i = 0; i < row.size(); i += layout.sample_bytes)
            values.push_back(static_cast<T>(decode(&row[i])));
    }
    return MarkedHeights{{layout.size, std::move(values)}};
}

/// Of the south edge, from the first thing in the name that reads like n42e001 or s09_w078.
std::optional<int> latitude_in_name(const std::string& name) {
    for (std::size_t i = 0; i + 4 <= name.size(); ++i) {
        const auto degrees = parse_integer(std::string_view(name).substr(i + 1, 2));
        if (!degrees || *degrees < 0 || name.find_first_of("ew_", i + 3) != i + 3) continue;
        if (name[i] == 'n' && *degrees < 90) return static_cast<int>(*degrees);
        if (name[i] == 's' && *degrees <= 90) return static_cast<int>(-*degrees);
    }
    return std::nullopt;
}

}  // namespace

Result<MarkedHeights> read_raw_heights(const std::filesystem::path& file,
                                       std::optional<Size> size) {
    using Sample = const std::uint8_t*;
    const auto layout = raw_layout_of(file, size);
    if (!layout) return fail(layout.error());
    if (layout->sample_bytes == 1)
        return read_raw_rows<std::uint16_t>(file, *layout, [](Sample s) { return s[0]; });
    if (layout->sample_bytes == 2)
        return read_raw_rows<std::uint16_t>(file, *layout,
                                            [](Sample s) { return s[0] | s[1] << 8; });
    return read_raw_rows<float>(file, *layout, [](Sample s) {
        return std::bit_cast<float>(s[0] | s[1] << 8 | s[2] << 16 | s[3] << 24);
    });
}

Result<MarkedHeights> read_srtm(const std::filesystem::path& file, std::optional<Size> size) {
    const auto layout = raw_layout_of(file, size);
    if (!layout) return fail(layout.error());
    if (layout->sample_bytes != 2)
        return fail("{}: an .hgt file has 2 bytes a sample; check --raw-size", display_name(file));
    auto heights = read_raw_rows<std::int16_t>(
        file, *layout, [](const std::uint8_t* s) { return s[0] << 8 | s[1]; });
    if (!heights) return heights;
    heights->no_data = -32'768;
    const auto south = latitude_in_name(lower_case(display_name(file.filename())));
    // The samples on a tile's edges are shared with its neighbours.
    heights->samples.geography = geography_in_degrees(1.0 / std::max(layout->size.width - 1, 1),
                                                      1.0 / std::max(layout->size.height - 1, 1),
                                                      south ? *south + 0.5 : Geography().latitude);
    return heights;
}

}  // namespace talus

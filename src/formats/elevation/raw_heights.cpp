#include "formats/elevation/raw_heights.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>

#include "core/error.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

Result<std::uintmax_t> raw_file_length(const std::filesystem::path& file) {
    std::error_code error;
    const std::uintmax_t bytes = std::filesystem::file_size(file, error);
    if (error)
        return fail(ErrorCode::io, "cannot read {}: {}", display_name(file), error.message());
    return bytes;
}

/// A row at a time, so that the file is never held beside its samples.
Result<MarkedHeights> read_raw_rows(const std::filesystem::path& file, std::uintmax_t bytes,
                                    const RawLayout& layout) {
    const auto [width, height] = layout.size;
    if (std::min(width, height) < 1 || std::max(width, height) > max_heightmap_side) {
        return fail(ErrorCode::too_large,
                    "{}: {}x{} samples are out of range; a side may have 1 to {}",
                    display_name(file), width, height, max_heightmap_side);
    }
    if (layout.first_byte + std::uintmax_t{layout.row_bytes()} * height > bytes)
        return fail("{} is cut short: {} bytes cannot hold {}x{} samples of {} bits",
                    display_name(file), bytes, width, height, layout.type.bits);
    HeightSamples map{layout.size, layout.type.storage()};
    std::visit([&](auto& values) { values.reserve(map.count()); }, map.values);
    std::ifstream stream(file, std::ios::binary);
    stream.seekg(static_cast<std::streamoff>(layout.first_byte));
    Bytes stored(layout.row_bytes());
    std::vector<double> row(width);
    for (int y = 0; y < height; ++y) {
        if (!stream.read(reinterpret_cast<char*>(stored.data()), std::ssize(stored)))
            return fail(ErrorCode::io, "cannot read {} to its end", display_name(file));
        layout.type.decode(stored.data(), 0, layout.sample_stride, row);
        store_samples(row, row.size() * y, map.values);
    }
    return MarkedHeights{std::move(map)};
}

/// A square, or beyond 50° of latitude, half as many intervals across as down: 1801 by 3601.
std::optional<Size> srtm_size(std::uintmax_t bytes) {
    const auto samples = static_cast<double>(bytes) / 2;
    const auto side = static_cast<int>(std::sqrt(samples));
    if (std::uintmax_t{2} * side * side == bytes) return Size{side, side};
    const auto across = static_cast<int>(std::ceil(std::sqrt(samples / 2)));
    const Size narrow{across, 2 * across - 1};
    if (std::uintmax_t{2} * narrow.width * narrow.height == bytes) return narrow;
    return std::nullopt;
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
                                       const HeightmapFormat& format) {
    const auto bytes = raw_file_length(file);
    if (!bytes) return fail(bytes.error());
    std::vector<std::string> notices;
    const auto layout = guess_raw_layout(file, *bytes, format, notices);
    if (!layout) return fail(about_file(file, layout.error()));
    auto heights = read_raw_rows(file, *bytes, *layout);
    if (heights) heights->samples.notices = std::move(notices);
    return heights;
}

Result<MarkedHeights> read_raw_heights(const std::filesystem::path& file, const RawHeader& header) {
    const auto bytes = raw_file_length(file);
    if (!bytes) return fail(bytes.error());
    auto heights = read_raw_rows(file, *bytes, header.layout);
    if (heights) heights->reference = header.reference;
    return heights;
}

Result<MarkedHeights> read_srtm(const std::filesystem::path& file, std::optional<Size> size) {
    const auto bytes = raw_file_length(file);
    if (!bytes) return fail(bytes.error());
    if (size && std::uintmax_t{2} * size->width * size->height != *bytes)
        return fail("{}: an .hgt file has 2 bytes a sample; check --raw-size", display_name(file));
    if (!size) size = srtm_size(*bytes);
    if (!size) {
        return fail(
            "{}: {} bytes are not a square of 16-bit samples, nor 1801x3601. Unless it is cut "
            "short, give its size with --raw-size WxH",
            display_name(file), *bytes);
    }
    auto heights =
        read_raw_rows(file, *bytes, {*size, {SampleType::signed_integer, 16, std::endian::big}});
    if (!heights) return heights;
    heights->reference.no_data = -32'768;
    const auto south = latitude_in_name(lower_case(display_name(file.filename())));
    const double latitude = south ? *south + 0.5 : Geography().latitude;
    if (!south)
        heights->samples.notices.push_back(fmt::format(
            "its name is not like N42E001, so it is assumed to lie at a latitude of {}°",
            latitude));
    // The samples on a tile's edges are shared with its neighbours.
    heights->samples.geography = {
        .metres_per_unit = 1,
        .metres_per_column =
            Ellipsoid().metres_per_degree_east(latitude) / std::max(size->width - 1, 1),
        .metres_per_row =
            Ellipsoid().metres_per_degree_north(latitude) / std::max(size->height - 1, 1),
        .latitude = latitude,
        .has_latitude = south.has_value()};
    return heights;
}

}  // namespace talus

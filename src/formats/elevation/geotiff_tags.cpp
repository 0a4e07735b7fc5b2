#include "formats/elevation/geotiff_tags.hpp"

#include <cstring>
#include <span>

#include "core/text.hpp"
#include "formats/elevation/earth.hpp"

namespace talus {
namespace {

namespace geo_tag {
constexpr std::uint32_t pixel_scale = 33'550, tie_point = 33'922, transformation = 34'264,
                        key_directory = 34'735, no_data = 42'113;
}
namespace geo_key {
constexpr int model_type = 1024, projection = 3072, linear_unit = 3076, vertical_unit = 4099;
}

/// How libtiff hands a tag over depends on whether anything in the process has registered it.
template <class T>
std::span<const T> tag_values(TIFF* tiff, std::uint32_t tag, TIFFDataType type) {
    const TIFFField* field = TIFFFindField(tiff, tag, TIFF_ANY);
    if (field == nullptr || TIFFFieldDataType(field) != type) return {};
    const T* values = nullptr;
    if (TIFFFieldPassCount(field) == 0) {
        if (type != TIFF_ASCII || TIFFGetField(tiff, tag, &values) != 1) return {};
        return {values, std::strlen(reinterpret_cast<const char*>(values))};
    }
    std::uint32_t count = 0;
    std::uint16_t short_count = 0;
    const int found = TIFFFieldReadCount(field) == TIFF_VARIABLE2
                          ? TIFFGetField(tiff, tag, &count, &values)
                          : TIFFGetField(tiff, tag, &short_count, &values);
    if (found != 1 || values == nullptr) return {};
    return {values, std::size_t{count} + short_count};
}

/// Zero if it is absent.
int geo_key_value(TIFF* tiff, int key) {
    const auto entries = tag_values<std::uint16_t>(tiff, geo_tag::key_directory, TIFF_SHORT);
    for (std::size_t i = 4; i + 4 <= entries.size(); i += 4) {
        if (entries[i] == key && entries[i + 1] == 0) return entries[i + 3];
    }
    return 0;
}

double metres_in(int unit) {
    constexpr int foot = 9002, survey_foot = 9003;
    if (unit == survey_foot) return 1200.0 / 3937;
    return unit == foot ? 0.3048 : 1;
}

/// In the units of the file's own coordinates.
struct MapGrid {
    double per_column, per_row, middle_northing;
};

std::optional<MapGrid> grid_of(TIFF* tiff, Size size) {
    const auto scale = tag_values<double>(tiff, geo_tag::pixel_scale, TIFF_DOUBLE);
    const auto tie = tag_values<double>(tiff, geo_tag::tie_point, TIFF_DOUBLE);
    if (scale.size() >= 2) {
        return MapGrid{std::abs(scale[0]), std::abs(scale[1]),
                       tie.size() >= 6 ? tie[4] - (size.height / 2.0 - tie[1]) * scale[1] : 0};
    }
    const auto matrix = tag_values<double>(tiff, geo_tag::transformation, TIFF_DOUBLE);
    if (matrix.size() < 16) return std::nullopt;
    return MapGrid{std::hypot(matrix[0], matrix[4]), std::hypot(matrix[1], matrix[5]),
                   matrix[7] + (matrix[4] * size.width + matrix[5] * size.height) / 2};
}

Geography projected_geography(const MapGrid& grid, int projection, double metres) {
    const double northing = grid.middle_northing * metres;
    if (projection == 3857 || projection == 3785 || projection == 3395) {
        // Mercator's metres are true only on the equator.
        const double angle = std::atan(std::sinh(northing / earth_radius));
        const double shrunk = metres * std::cos(angle);
        return {1, grid.per_column * shrunk, grid.per_row * shrunk, angle / radians_per_degree};
    }
    Geography geography{1, grid.per_column * metres, grid.per_row * metres};
    constexpr int utm_north = 326, utm_south = 327;
    constexpr double pole_to_equator = 1e7;
    if (projection / 100 == utm_north) geography.latitude = 90 * northing / pole_to_equator;
    if (projection / 100 == utm_south) geography.latitude = 90 * northing / pole_to_equator - 90;
    return geography;
}

}  // namespace

Geography geography_of(TIFF* tiff, Size size) {
    constexpr int in_degrees = 2;
    const auto grid = grid_of(tiff, size);
    if (!grid) return {};
    Geography geography =
        geo_key_value(tiff, geo_key::model_type) == in_degrees
            ? geography_in_degrees(grid->per_column, grid->per_row, grid->middle_northing)
            : projected_geography(*grid, geo_key_value(tiff, geo_key::projection),
                                  metres_in(geo_key_value(tiff, geo_key::linear_unit)));
    geography.metres_per_unit = metres_in(geo_key_value(tiff, geo_key::vertical_unit));
    const auto is_believable = [](double metres) { return metres >= 0.01 && metres <= 200'000; };
    if (is_believable(geography.metres_per_column) && is_believable(geography.metres_per_row) &&
        std::abs(geography.latitude) <= 90)
        return geography;
    return {};
}

std::optional<double> no_data_of(TIFF* tiff) {
    const auto letters = tag_values<char>(tiff, geo_tag::no_data, TIFF_ASCII);
    const std::string_view text(letters.data(), letters.size());
    return parse_number(trimmed(text.substr(0, text.find('\0'))));
}

}  // namespace talus

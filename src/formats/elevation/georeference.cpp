#include "formats/elevation/georeference.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"

namespace talus {
namespace {

/// How far from a map's middle its projection is probed, in its own units.
constexpr double projection_probe = 100;

double step_length(MapPoint step) {
    return std::hypot(step.x, step.y);
}

void scale_heights(double scale, double offset, HeightSamples& map) {
    // Decimetres and the like stay as they are stored.
    const double steps = std::round(1 / scale);
    if (offset == 0 && is_between(steps, 1, 1e6) && std::abs(steps * scale - 1) < 1e-12) {
        map.steps_per_unit *= static_cast<int>(steps);
        return;
    }
    std::vector<double> heights(map.count());
    for (std::size_t i = 0; i < heights.size(); ++i) heights[i] = map.at(i) * scale + offset;
    map.values = std::move(heights);
    map.steps_per_unit = 1;
}

template <class T>
void transpose_samples(std::vector<T>& values, Size size) {
    const auto width = static_cast<std::size_t>(size.width);
    const auto height = static_cast<std::size_t>(size.height);
    std::vector<T> turned(values.size());
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) turned[x * height + y] = values[y * width + x];
    }
    values = std::move(turned);
}

/// Takes whichever of the eight ways to lay the grid comes nearest. The steps are east and north.
void turn_north_up(MapPoint per_column, MapPoint per_row, HeightSamples& map) {
    if (std::abs(per_column.y * per_row.x) > std::abs(per_column.x * per_row.y)) {
        std::visit([&](auto& values) { transpose_samples(values, map.size); }, map.values);
        std::swap(map.size.width, map.size.height);
        std::swap(map.geography.metres_per_column, map.geography.metres_per_row);
        std::swap(per_column, per_row);
    }
    const bool runs_west = per_column.x < 0;
    const bool runs_north = per_row.y > 0;
    std::visit(
        [&](auto& values) {
            if (runs_north) std::ranges::reverse(values);
            if (runs_north == runs_west) return;
            for (auto row = values.begin(); row != values.end(); row += map.size.width)
                std::reverse(row, row + map.size.width);
        },
        map.values);
    const double turn = std::atan(std::abs(per_column.y / per_column.x)) / radians_per_degree;
    if (turn >= 1)
        map.notices.push_back(
            fmt::format("its grid is turned, so north is {:.0f}° from the top", turn));
}

Geography geography_in_degrees(const Crs& crs, const GeoTransform& grid, MapPoint middle) {
    const double latitude = middle.y * crs.degrees_per_unit;
    const auto metres = [&](MapPoint step) {
        return crs.degrees_per_unit *
               std::hypot(step.x * crs.ellipsoid.metres_per_degree_east(latitude),
                          step.y * crs.ellipsoid.metres_per_degree_north(latitude));
    };
    return {1, metres(grid.per_column), metres(grid.per_row), latitude, true};
}

Geography geography_in_lengths(const Crs& crs, const GeoTransform& grid) {
    Geography geography{1, crs.metres_per_unit * step_length(grid.per_column),
                        crs.metres_per_unit * step_length(grid.per_row)};
    if (crs.places.empty()) return geography;
    geography.latitude = crs.places[0].latitude;
    geography.has_latitude = true;
    const auto shrinkage = [&](LonLat probe) {
        return length(crs.ellipsoid.position(probe) - crs.ellipsoid.position(crs.places[0])) /
               (projection_probe * crs.metres_per_unit);
    };
    const double across = shrinkage(crs.places[1]);
    const double down = shrinkage(crs.places[2]);
    // Survey grids such as UTM are meant to be read as true, and keep their round numbers.
    if (std::max(std::abs(across - 1), std::abs(down - 1)) > 0.01) {
        geography.metres_per_column *= across;
        geography.metres_per_row *= down;
    }
    return geography;
}

/// Sets the map's spacing and latitude, and turns it.
Result<Crs> place_on_earth(const CrsDefinition& definition, const GeoTransform& grid,
                           HeightSamples& map) {
    const double column = map.size.width / 2.0;
    const double row = map.size.height / 2.0;
    const std::array probes{grid.at(column, row),
                            grid.at(column + projection_probe / step_length(grid.per_column), row),
                            grid.at(column, row + projection_probe / step_length(grid.per_row))};
    auto crs = look_up_crs(definition, probes);
    if (!crs) {
        const std::optional<Crs> assumed = assume_crs(definition);
        if (!assumed) return crs;
        map.notices.push_back("its units are assumed, since " + crs.error().message);
        crs = *assumed;
    }

    const Geography found = crs->degrees_per_unit > 0 ? geography_in_degrees(*crs, grid, probes[0])
                                                      : geography_in_lengths(*crs, grid);
    if (crs->degrees_per_unit == 0 && crs->metres_per_unit == 0) {
        map.notices.emplace_back("the size of its samples has no unit, so it is not georeferenced");
    } else if (!is_between(found.metres_per_column, 0.001, 200'000) ||
               !is_between(found.metres_per_row, 0.001, 200'000) ||
               !is_between(found.latitude, -90, 90)) {
        map.notices.emplace_back("its coordinates make no sense, so it is not georeferenced");
    } else {
        map.geography = found;
        if (!found.has_latitude)
            map.notices.push_back(fmt::format(
                "its coordinates give no latitude, so its climate is that of {}°", found.latitude));
    }

    if (!crs->counts_westwards || crs->places.empty()) {
        turn_north_up(grid.per_column, grid.per_row, map);
        return crs;
    }
    const LonLat middle = crs->places[0];
    const auto bearing = [&](LonLat probe) {
        return MapPoint{
            (probe.longitude - middle.longitude) * std::cos(middle.latitude * radians_per_degree),
            probe.latitude - middle.latitude};
    };
    turn_north_up(bearing(crs->places[1]), bearing(crs->places[2]), map);
    return crs;
}

Status choose_height_unit(const std::string& name, const Crs& crs, HeightSamples& map) {
    double metres = crs.metres_per_height_unit;
    if (!name.empty()) {
        const auto named = look_up_length_unit(name);
        if (!named) return fail(named.error());
        if (!*named)
            map.notices.emplace_back(
                "the unit of its heights is not a known length, and is passed over");
        metres = named->value_or(metres);
    }
    // There are a dozen feet, all within a hair of each other.
    if (metres == 0 && is_between(crs.metres_per_unit, 0.3047, 0.3049)) {
        metres = crs.metres_per_unit;
        map.notices.emplace_back(
            "its heights have no unit, and are assumed to be in feet, as its coordinates are");
    }
    if (metres > 0 && std::isfinite(metres)) map.geography.metres_per_unit = metres;
    return {};
}

bool spans_an_area(const GeoTransform& grid) {
    return std::isnormal(grid.per_column.x * grid.per_row.y - grid.per_column.y * grid.per_row.x) &&
           std::isfinite(grid.corner.x + grid.corner.y);
}

}  // namespace

Status apply_georeference(const Georeference& reference, HeightSamples& map) {
    if (!std::isnormal(reference.scale) || !std::isfinite(reference.offset))
        return fail("its heights have a scale of {} and an offset of {}", reference.scale,
                    reference.offset);
    Result<Crs> crs = Crs{};
    if (reference.transform && spans_an_area(*reference.transform))
        crs = place_on_earth(reference.crs, *reference.transform, map);
    if (!crs) return fail(crs.error());
    const double sign = crs->counts_depth ? -1 : 1;
    if (crs->counts_depth)
        map.notices.emplace_back("it holds depths, which are read as heights under 0");
    scale_heights(sign * reference.scale, sign * reference.offset, map);
    return choose_height_unit(reference.unit, *crs, map);
}

}  // namespace talus

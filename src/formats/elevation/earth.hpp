#pragma once

#include <cmath>

#include "core/coords.hpp"
#include "formats/elevation/heightmap.hpp"

namespace talus {

/// Of the WGS 84 ellipsoid, at the equator.
inline constexpr double earth_radius = 6'378'137;

/// For heights in metres, with samples so many degrees apart around a latitude.
inline Geography geography_in_degrees(double per_column, double per_row, double latitude) {
    constexpr double eccentricity_squared = 0.00669438;
    const double angle = latitude * radians_per_degree;
    const double flattening = 1 - eccentricity_squared * std::sin(angle) * std::sin(angle);
    const double degree = earth_radius * radians_per_degree / std::sqrt(flattening);
    return {.metres_per_unit = 1,
            .metres_per_column = per_column * degree * std::cos(angle),
            .metres_per_row = per_row * degree * (1 - eccentricity_squared) / flattening,
            .latitude = latitude};
}

}  // namespace talus

#pragma once

#include <cmath>

#include "core/coords.hpp"

namespace talus {

/// In degrees.
struct LonLat {
    double longitude = 0, latitude = 0;
};

/// WGS 84's, unless a file names another.
struct Ellipsoid {
    double radius = 6'378'137;  ///< At the equator, in metres.
    double eccentricity_squared = 0.00669438;

    [[nodiscard]] double metres_per_degree_east(double latitude) const {
        return radius * radians_per_degree / std::sqrt(squash(latitude)) *
               std::cos(latitude * radians_per_degree);
    }
    [[nodiscard]] double metres_per_degree_north(double latitude) const {
        return radius * radians_per_degree * (1 - eccentricity_squared) /
               std::pow(squash(latitude), 1.5);
    }
    /// Earth-centred coordinates, in which distances hold at the poles and the date line too.
    [[nodiscard]] Vec3d position(LonLat place) const {
        const double normal = radius / std::sqrt(squash(place.latitude));
        const double east = place.longitude * radians_per_degree;
        const double north = place.latitude * radians_per_degree;
        return {normal * std::cos(north) * std::cos(east),
                normal * std::cos(north) * std::sin(east),
                normal * (1 - eccentricity_squared) * std::sin(north)};
    }

private:
    [[nodiscard]] double squash(double latitude) const {
        const double sine = std::sin(latitude * radians_per_degree);
        return 1 - eccentricity_squared * sine * sine;
    }
};

}  // namespace talus

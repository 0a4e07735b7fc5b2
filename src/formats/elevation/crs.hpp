// Coordinate reference systems. libgeotiff and PROJ say what their codes and names mean. They are
// loaded on first use, since linking them costs every program about 12 ms at its start.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/elevation/earth.hpp"

namespace talus {

/// A position or a step, in a file's own coordinates.
struct MapPoint {
    double x = 0, y = 0;
};

namespace geo_key {
inline constexpr int model_type = 1024, raster_type = 1025, geographic_crs = 2048,
                     angular_unit = 2054, projected_crs = 3072, linear_unit = 3076,
                     vertical_crs = 4096, vertical_unit = 4099;
}

/// A CRS as a file states it.
struct CrsDefinition {
    /// GeoTIFF's keys, four words each, without the directory's header. Each holds its value or
    /// points into `doubles`.
    std::vector<std::uint16_t> keys = {};
    std::vector<double> doubles = {};
    /// WKT, or anything else that PROJ reads. It overrules the keys.
    std::string text = {};

    /// Zero if it is absent.
    [[nodiscard]] int key(int id) const {
        for (std::size_t i = 0; i + 4 <= keys.size(); i += 4) {
            if (keys[i] == id && keys[i + 1] == 0) return keys[i + 3];
        }
        return 0;
    }
};

/// What a definition means. Zero is unknown.
struct Crs {
    double degrees_per_unit = 0;  ///< If its coordinates are longitude and latitude.
    double metres_per_unit = 0;   ///< If they are lengths.
    double metres_per_height_unit = 0;
    bool counts_depth = false;
    bool counts_westwards = false;  ///< As the grids of South Africa and Czechia do.
    Ellipsoid ellipsoid = {};
    /// Where the points that were asked about lie, if it has a projection that reaches them all.
    std::vector<LonLat> places = {};
};

/// Fails only if that takes a library which is not there.
Result<Crs> look_up_crs(const CrsDefinition& definition, std::span<const MapPoint> points);

/// For where those libraries are missing: metres or degrees, unless the keys name another unit.
std::optional<Crs> assume_crs(const CrsDefinition& definition);

/// The metres in a unit such as "ft" or "US survey feet", or nothing if it is no unit of length.
Result<std::optional<double>> look_up_length_unit(std::string_view name);

}  // namespace talus

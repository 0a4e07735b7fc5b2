// What a file says about its samples, and putting that into effect.
#pragma once

#include "formats/elevation/crs.hpp"
#include "formats/elevation/heightmap.hpp"

namespace talus {

/// The affine map from samples to a file's own coordinates.
struct GeoTransform {
    MapPoint corner;  ///< The outer corner of the first sample.
    MapPoint per_column, per_row;

    [[nodiscard]] MapPoint at(double column, double row) const {
        return {corner.x + column * per_column.x + row * per_row.x,
                corner.y + column * per_column.y + row * per_row.y};
    }
};

struct Georeference {
    std::optional<GeoTransform> transform = {};
    CrsDefinition crs = {};
    /// A height is its stored value × `scale` + `offset`.
    double scale = 1, offset = 0;
    std::string unit = {};  ///< Of heights. It overrules the CRS's.
    std::optional<double> no_data = {};
};

/// Scales the heights, turns north to the top, and sets the map's geography. Voids must have been
/// filled.
Status apply_georeference(const Georeference& reference, HeightSamples& map);

}  // namespace talus

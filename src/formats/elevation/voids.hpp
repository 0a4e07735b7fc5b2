// Samples with no data, and filling them in.
#pragma once

#include <optional>

#include "formats/elevation/heightmap.hpp"

namespace talus {

/// Heights as a file stores them. NaN and absurdly large values are voids too.
struct MarkedHeights {
    HeightSamples samples;
    std::optional<double> no_data = {};
};

/// Stretches a smooth skin over each void, and counts them. No height leaves the range of the
/// rest. Fails if there is nothing else.
Status fill_voids(MarkedHeights& heights);

}  // namespace talus

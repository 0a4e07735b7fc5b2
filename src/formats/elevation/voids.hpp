// Samples with no data, and filling them in.
#pragma once

#include "formats/elevation/georeference.hpp"

namespace talus {

/// Heights as a file stores them. NaN and absurdly large values are voids too.
struct MarkedHeights {
    HeightSamples samples;
    Georeference reference = {};
    /// The samples that are voids whatever they hold. Empty if there are none.
    std::vector<bool> masked = {};

    void mask(std::size_t index) {
        if (masked.empty()) masked.resize(samples.count());
        masked[index] = true;
    }
};

/// Masks the usual marks, such as -9999, where no real height comes near them, with a notice.
void mask_undeclared_voids(MarkedHeights& heights);

/// Stretches a smooth skin over each void, and counts them. No height leaves the range of the
/// rest. Fails if there is nothing else.
Status fill_voids(MarkedHeights& heights);

}  // namespace talus

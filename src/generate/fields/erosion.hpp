// Gullies as a pure function of position. The idea is that of Rune Skovbo Johansen's erosion
// filter: stripes that run down the slope are added to it, and each finer octave follows the slope
// that the coarser ones have left, so that gullies branch. The stripes are phasor noise (Tricard et
// al., 2019) on a square lattice.
#pragma once

#include <vector>

#include "generate/field.hpp"

namespace talus {

class Erosion {
public:
    Erosion(std::uint32_t seed, float wavelength, int octaves, float gain);

    /// Blocks to add to ground with this gradient: positive on spurs, negative in gullies, and 0
    /// where it is flat. It leaves out the octaves that are too fine for the LOD.
    [[nodiscard]] Field offsets(const Points& points, int lod, const Warp* warp,
                                Warp gradient) const;

private:
    std::vector<Wave> lattices_;
    float wavelength_, gain_;
};

}  // namespace talus

// Works out the reaches of one square of the grid that rivers.hpp describes.
#pragma once

#include <cmath>

#include "generate/fields/rivers.hpp"

namespace talus {

/// Those of `side` × `side` cells from the given one on, x fastest. `program` gives the fields
/// that `desc` names.
std::vector<Rivers::Reach> find_reaches(const RiverDesc& desc, const FieldProgram& program,
                                        std::uint32_t seed, int first_x, int first_z, int side);

struct NearestPoint {
    float distance, share;  ///< `share` is how far along it lies, from 0 to 1.
};

/// Of the segment from the origin to (run_x, run_z), seen from (x, z).
inline NearestPoint nearest_on_segment(float x, float z, float run_x, float run_z) {
    const float share =
        limited((x * run_x + z * run_z) / (run_x * run_x + run_z * run_z + 0.001F), 0, 1);
    const float off_x = x - share * run_x, off_z = z - share * run_z;
    return {std::sqrt(off_x * off_x + off_z * off_z), share};
}

}  // namespace talus

#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "mesh/quad.hpp"

namespace talus {

/// Sorts faces of single cells for an eye that is in the section or one cell outside it.
///
/// On a grid a ray only ever moves to cells that are more steps from where it began, so this order
/// is exact. Within a cell, the faces turned away come first.
inline std::vector<Quad> far_to_near(std::span<const Quad> faces, BlockPos eye) {
    constexpr int most_steps = 3 * section_size;
    const auto rank = [&](Quad face) {
        const BlockPos to_eye = eye - face.cell();
        const int along = to_eye[axis_of(face.side())];
        const int steps = std::abs(to_eye.x) + std::abs(to_eye.y) + std::abs(to_eye.z);
        return 2 * (most_steps - steps) + int{is_positive(face.side()) ? along > 0 : along < 0};
    };
    std::array<std::uint32_t, 2 * most_steps + 3> starts{};
    for (const Quad face : faces) ++starts[rank(face) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Quad> sorted(faces.size());
    for (const Quad face : faces) sorted[starts[rank(face)]++] = face;
    return sorted;
}

}  // namespace talus

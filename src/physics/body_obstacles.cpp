#include "physics/body_obstacles.hpp"

#include "physics/bounds.hpp"

namespace talus {

double BodyObstacles::clip(const Bounds& box, int axis, double wanted) const {
    const Bounds core = shrunk(box, contact_skin);
    for (const Bounds& other : bodies_) {
        if (!overlap_along(other, core, (axis + 1) % 3) ||
            !overlap_along(other, core, (axis + 2) % 3))
            continue;
        if (wanted > 0 && other.min[axis] >= core.max[axis])
            wanted = std::clamp(other.min[axis] - box.max[axis], 0.0, wanted);
        if (wanted < 0 && other.max[axis] <= core.min[axis])
            wanted = std::clamp(other.max[axis] - box.min[axis], wanted, 0.0);
    }
    return wanted;
}

Sweep BodyObstacles::sweep(const Bounds& box, Vec3d motion) {
    const Bounds path = merged(box, translated(box, motion));
    if (std::ranges::none_of(bodies_, [&](const Bounds& other) { return meet(other, path); }))
        return blocks_.sweep(box, motion);
    const int substeps = 1 + static_cast<int>(4 * length(motion));
    Sweep sweep{};
    for (int substep = 0; substep < substeps; ++substep) {
        for (const int axis : {1, 0, 2}) {
            if (motion[axis] == 0) continue;
            const Bounds from = translated(box, sweep.moved);
            const double wanted = motion[axis] / substeps;
            Vec3d allowed;
            allowed[axis] = clip(from, axis, wanted);
            const Sweep among_blocks = blocks_.sweep(from, allowed);
            sweep.moved[axis] += among_blocks.moved[axis];
            if (allowed[axis] != wanted || among_blocks.blocked[axis] != 0)
                sweep.blocked[axis] = wanted > 0 ? 1 : -1;
        }
    }
    return sweep;
}

}  // namespace talus

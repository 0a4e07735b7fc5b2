// A particle's path is a series of legs. Each is a curve under gravity and linear drag, which has a
// closed form, and ends at a collision or after a second. So it is traced once, and the GPU
// evaluates it in every frame.
#pragma once

#include <talus/effects.hpp>

#include "scene/effects/block_cursor.hpp"

namespace talus {

struct ParticleMotion {
    Vec3d position, velocity;
};

/// The closed form over one span of time. `particle.vert` has the same.
struct Ballistics {
    double decay, glide, drop;

    Ballistics(double drag, double seconds);
    [[nodiscard]] ParticleMotion after(const ParticleMotion& motion, double gravity) const {
        return {motion.position + motion.velocity * glide - Vec3d{0, gravity * drop, 0},
                motion.velocity * decay - Vec3d{0, gravity * glide, 0}};
    }
};

struct ParticleLeg {
    ParticleMotion end;  ///< After any bounce.
    double duration = 0;
    bool is_supported = false;  ///< It lies on a floor, or drifts under a ceiling.
    bool is_last = false;
};

class ParticleTracer {
public:
    static constexpr double longest_leg = 1;

    /// Positions are measured from `origin`.
    ParticleTracer(const ParticleDesc& desc, BlockPos origin, BlockCursor& blocks)
        : desc_(desc), origin_(origin), blocks_(blocks), step_(desc.drag, step_seconds) {}

    /// The leg may run a little past `seconds_left`.
    ParticleLeg trace(const ParticleMotion& start, double seconds_left);

private:
    /// The curve is tested as chords of this length, which stray about a hundredth of a block.
    static constexpr double step_seconds = 1.0 / 16;

    struct Hit {
        double share;  ///< Of the chord.
        int axis;      ///< -1 if the chord began inside a block.
        double plane;  ///< Along that axis, just clear of the face.
    };

    static std::optional<Hit> hit_on_box(const Bounds& box, Vec3d from, Vec3d way);
    std::optional<Hit> first_hit(Vec3d from, Vec3d to);
    [[nodiscard]] ParticleMotion rebound(const ParticleMotion& from, const ParticleMotion& to,
                                         const Hit& hit) const;

    const ParticleDesc& desc_;
    BlockPos origin_;
    BlockCursor& blocks_;
    Ballistics step_;
};

}  // namespace talus

#pragma once

#include "scene/effects/effect_view.hpp"
#include "scene/effects/particle_path.hpp"

namespace talus {

/// Particles of one description that were spawned near each other in place and time, so that floats
/// are exact enough. They are one draw. A particle keeps its place in the order of drawing, or
/// smoke would flicker.
class ParticleGroup {
public:
    ParticleGroup(const ParticleDesc& desc, Vec3d position, double now);

    [[nodiscard]] bool takes(const ParticleDesc& desc, Vec3d position, double now) const;
    /// Its path is traced in the next `advance`.
    void spawn(Vec3d position, double birth, std::uint64_t seed);
    /// Cuts short, at `since`, the legs that may pass through a box whose blocks have changed.
    void disturb(const Box& changed, double since);
    /// Starts the next leg of each particle whose leg has ended.
    void advance(double now, BlockCursor& blocks, LightProbes& probes);

    [[nodiscard]] int alive() const { return static_cast<int>(due_.size() - free_.size()); }
    [[nodiscard]] Vec3d middle() const { return to_vec3d(origin_) + (low_ + high_) * 0.5; }
    /// Nothing if it is out of view.
    [[nodiscard]] std::optional<ParticleDraw> extract(EffectView& view, double now) const;

private:
    /// How a particle will start its next leg.
    struct NextLeg {
        Vec3<float> position, velocity;
        bool is_first = false, is_dead = false;
    };

    /// Copies them first if a Frame still has them.
    std::vector<Particle>& own_particles();
    void start_leg(Particle& particle, std::size_t index, ParticleTracer& tracer,
                   BlockCursor& blocks, LightProbes& probes);
    void compact();
    [[nodiscard]] bool is_blended() const;

    ParticleDesc desc_;
    BlockPos origin_;
    double epoch_;
    Vec3d low_, high_;  ///< Around the ends of every leg so far.
    double top_speed_ = 0;

    std::shared_ptr<std::vector<Particle>> particles_ = std::make_shared<std::vector<Particle>>();
    std::vector<NextLeg> next_;
    std::vector<float> due_;  ///< When each needs its next leg or dies. Infinite in a free slot.
    std::vector<std::uint32_t> free_, ready_;
};

}  // namespace talus

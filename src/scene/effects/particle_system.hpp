#pragma once

#include <map>

#include "scene/effects/particle_group.hpp"

namespace talus {

/// A view's bursts, emitters and particles. Descriptions must have been checked.
class ParticleSystem {
public:
    void burst(const ParticleDesc& desc, Vec3d position, double now);
    void add(std::uint64_t id, const Emitter& emitter);
    /// False if there is no such emitter.
    bool move(std::uint64_t id, Vec3d position);
    void remove(std::uint64_t id) { emitters_.erase(id); }
    [[nodiscard]] bool has(std::uint64_t id) const { return emitters_.contains(id); }

    void update(const SceneSource& source, LightProbes& probes, double before, double now);
    void extract(EffectView& view, double now, EffectFrame& frame) const;

    [[nodiscard]] int particles() const { return alive_; }
    [[nodiscard]] int emitters() const { return static_cast<int>(emitters_.size()); }

private:
    struct Running {
        Emitter emitter;
        Vec3d last_position;
        double owed = 0;        ///< The fraction of a particle that it has yet to spawn.
        std::size_t group = 0;  ///< Where to look first.
    };

    void spawn(const ParticleDesc& desc, Vec3d position, double birth, std::size_t& group);
    void emit(Running& running, double before, double now);

    std::vector<ParticleGroup> groups_;
    std::map<std::uint64_t, Running> emitters_;
    SectionWatch watch_;
    std::uint64_t spawned_ = 0;
    int alive_ = 0;
};

}  // namespace talus

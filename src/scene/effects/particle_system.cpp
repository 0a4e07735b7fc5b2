#include "scene/effects/particle_system.hpp"

namespace talus {

void ParticleSystem::spawn(const ParticleDesc& desc, Vec3d position, double birth,
                           std::size_t& group) {
    constexpr std::size_t max_groups = 2 * std::size_t{max_emitters};
    // As others end, a group only moves down.
    const std::size_t count = groups_.size(), first = std::min(group, count - 1);
    group = count;
    for (std::size_t back = 0; back < count && group == count; ++back) {
        const std::size_t index = back <= first ? first - back : back;
        if (groups_[index].takes(desc, position, birth)) group = index;
    }
    if (group == max_groups) return;
    if (group == count) groups_.emplace_back(desc, position, birth);
    groups_[group].spawn(position, birth, ++spawned_);
    ++alive_;
}

void ParticleSystem::burst(const ParticleDesc& desc, Vec3d position, double now) {
    std::size_t group = 0;
    for (int left = std::min(desc.count, max_particles - alive_); left > 0; --left)
        spawn(desc, position, now, group);
}

void ParticleSystem::add(std::uint64_t id, const Emitter& emitter) {
    emitters_.emplace(id, Running{emitter, emitter.position});
}

bool ParticleSystem::move(std::uint64_t id, Vec3d position) {
    const auto found = emitters_.find(id);
    if (found == emitters_.end()) return false;
    Running& running = found->second;
    running.emitter.position = position;
    // A leap leaves no trail.
    constexpr double longest_trail = 64;
    if (length(position - running.last_position) > longest_trail) running.last_position = position;
    return true;
}

void ParticleSystem::emit(Running& running, double before, double now) {
    const auto& [desc, position, per_second] = running.emitter;
    // Any that were born earlier would be dead by now.
    const double seconds = std::min(now - before, desc.life * (1 + desc.variety));
    running.owed += seconds * per_second;
    const double whole = std::floor(running.owed);
    running.owed -= whole;
    const int count = static_cast<int>(std::min<double>(whole, max_particles - alive_));
    for (int i = 0; i < count; ++i) {
        const double age = std::min(seconds, (running.owed + i * whole / count) / per_second);
        spawn(desc, position + (running.last_position - position) * (age / (now - before)),
              now - age, running.group);
    }
}

void ParticleSystem::update(const SceneSource& source, LightProbes& probes, double before,
                            double now) {
    for (const Box& changed : watch_.take_changes(source, now, 2 * ParticleTracer::longest_leg)) {
        for (ParticleGroup& group : groups_) group.disturb(changed, before);
    }
    for (auto& [id, running] : emitters_) {
        const ColumnSlot* slot =
            source.tree.columns().find(node_at(block_at(running.emitter.position)));
        if (now > before && slot != nullptr && slot->cells) emit(running, before, now);
        running.last_position = running.emitter.position;
    }
    BlockCursor blocks(source, &watch_);
    alive_ = 0;
    for (ParticleGroup& group : groups_) {
        group.advance(now, blocks, probes);
        alive_ += group.alive();
    }
    std::erase_if(groups_, [](const ParticleGroup& group) { return group.alive() == 0; });
}

void ParticleSystem::extract(EffectView& view, double now, EffectFrame& frame) const {
    std::vector<std::pair<double, std::size_t>> far_to_near;
    far_to_near.reserve(groups_.size());
    for (std::size_t index = 0; index < groups_.size(); ++index)
        far_to_near.emplace_back(-view.distance_to(groups_[index].middle()), index);
    std::ranges::sort(far_to_near);
    for (const auto& [nearness, index] : far_to_near) {
        if (auto draw = groups_[index].extract(view, now))
            frame.particles.push_back(std::move(*draw));
    }
}

}  // namespace talus

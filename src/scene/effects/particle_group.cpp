#include "scene/effects/particle_group.hpp"

#include <limits>

#include "core/hash.hpp"

namespace talus {
namespace {

constexpr float never_due = std::numeric_limits<float>::infinity();

/// SplitMix64.
struct ParticleDice {
    std::uint64_t state;

    std::uint64_t bits() { return mix64(state += 0x9e37'79b9'7f4a'7c15); }
    /// Each from -1 to 1.
    Vec3d in_cube() {
        const std::uint64_t all = bits();
        const auto part = [&](int shift) {
            return static_cast<int>(all >> shift & 0x1f'ffff) * 0x1p-20 - 1;
        };
        return {part(0), part(21), part(42)};
    }
    Vec3d in_ball() {
        Vec3d point = in_cube();
        while (dot(point, point) > 1) point = in_cube();
        return point;
    }
};

std::uint16_t in_nibbles(Light light) {
    return static_cast<std::uint16_t>(light.sky | light.red << 4 | light.green << 8 |
                                      light.blue << 12);
}

}  // namespace

ParticleGroup::ParticleGroup(const ParticleDesc& desc, Vec3d position, double now)
    : desc_(desc),
      origin_(block_at(position)),
      epoch_(now),
      low_(desc.spread * -1),
      high_(desc.spread + Vec3d{1, 1, 1}) {}

bool ParticleGroup::takes(const ParticleDesc& desc, Vec3d position, double now) const {
    // Blended particles are sorted only by group, so theirs are small.
    const double reach = is_blended() ? 4 : 32;
    constexpr double seconds = 600;
    const Vec3d offset = position - to_vec3d(origin_);
    return dot(offset, offset) < reach * reach && now - epoch_ < seconds && desc == desc_;
}

bool ParticleGroup::is_blended() const {
    if (desc_.colour.a < 255 || desc_.end_colour.value_or(Colour{}).a < 255) return true;
    if (desc_.image) return !EffectTexture::of(*desc_.image)->is_cutout;
    return desc_.soft && desc_.block == Block::air;
}

std::vector<Particle>& ParticleGroup::own_particles() {
    if (particles_.use_count() > 1)
        particles_ = std::make_shared<std::vector<Particle>>(*particles_);
    return *particles_;
}

void ParticleGroup::spawn(Vec3d position, double birth, std::uint64_t seed) {
    std::vector<Particle>& particles = own_particles();
    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(due_.size()));
        particles.emplace_back();
        next_.emplace_back();
        due_.emplace_back();
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();

    ParticleDice dice{mix64(seed)};
    const Vec3d place = dice.in_cube();
    const Vec3d offset{place.x * desc_.spread.x, place.y * desc_.spread.y,
                       place.z * desc_.spread.z};
    next_[index] = {vec3_cast<float>(position - to_vec3d(origin_) + offset),
                    vec3_cast<float>(desc_.velocity + dice.in_ball() * desc_.scatter), true};
    Particle& particle = particles[index] = {};
    due_[index] = particle.birth = static_cast<float>(birth - epoch_);
    particle.life = static_cast<float>(desc_.life * (1 + desc_.variety * dice.in_cube().x));
    particle.seed = static_cast<std::uint32_t>(dice.bits());
}

void ParticleGroup::start_leg(Particle& particle, std::size_t index, ParticleTracer& tracer,
                              BlockCursor& blocks, LightProbes& probes) {
    constexpr double speed_limit = 512, shortest_leg = 1.0 / 256;
    NextLeg& next = next_[index];
    ParticleMotion start{vec3_cast<double>(next.position), vec3_cast<double>(next.velocity)};
    const double speed = length(start.velocity);
    if (speed > speed_limit) start.velocity = start.velocity * (speed_limit / speed);
    const float time = due_[index], death = particle.birth + particle.life;
    const ParticleLeg leg = tracer.trace(start, death - time);

    if (!desc_.glows) {
        const auto light_at = [&](Vec3d point, std::uint16_t otherwise) {
            const auto light = blocks.light(probes, origin_ + cell_holding(point));
            return light ? in_nibbles(*light) : otherwise;
        };
        const std::uint16_t before = particle.lights[1];
        const std::uint16_t after = light_at(leg.end.position, before);
        particle.lights = {next.is_first ? light_at(start.position, after) : before, after};
    }
    particle.position = next.position;
    particle.velocity = vec3_cast<float>(start.velocity);
    particle.start = time;
    particle.duration = static_cast<float>(leg.duration);
    particle.seed = (particle.seed & ~Particle::supported) | unsigned{leg.is_supported};
    next = {vec3_cast<float>(leg.end.position), vec3_cast<float>(leg.end.velocity), false,
            leg.is_last};
    due_[index] = std::min(
        death, time + static_cast<float>(std::max(leg.duration, leg.is_last ? 0 : shortest_leg)));

    top_speed_ = std::max(top_speed_, speed);
    for (const Vec3d point : {start.position, leg.end.position}) {
        low_ = {std::min(low_.x, point.x), std::min(low_.y, point.y), std::min(low_.z, point.z)};
        high_ = {std::max(high_.x, point.x), std::max(high_.y, point.y),
                 std::max(high_.z, point.z)};
    }
}

void ParticleGroup::advance(double now, BlockCursor& blocks, LightProbes& probes) {
    const auto time = static_cast<float>(now - epoch_);
    ready_.resize(due_.size());
    std::size_t count = 0;
    for (std::uint32_t index = 0; index < due_.size(); ++index) {
        ready_[count] = index;
        count += std::size_t{due_[index] <= time};
    }
    if (count == 0) return;

    std::vector<Particle>& particles = own_particles();
    ParticleTracer tracer(desc_, origin_, blocks);
    for (const std::uint32_t index : std::span(ready_).first(count)) {
        Particle& particle = particles[index];
        const bool is_too_old = time >= particle.birth + particle.life;
        while (!is_too_old && !next_[index].is_dead && due_[index] <= time)
            start_leg(particle, index, tracer, blocks, probes);
        if (due_[index] > time) continue;
        particle.life = 0;
        due_[index] = never_due;
        free_.push_back(index);
    }
    if (free_.size() > due_.size() / 2) compact();
}

void ParticleGroup::compact() {
    std::vector<Particle>& particles = own_particles();
    std::size_t kept = 0;
    for (std::size_t index = 0; index < due_.size(); ++index) {
        if (due_[index] == never_due) continue;
        particles[kept] = particles[index];
        next_[kept] = next_[index];
        due_[kept++] = due_[index];
    }
    particles.resize(kept);
    next_.resize(kept);
    due_.resize(kept);
    free_.clear();
}

void ParticleGroup::disturb(const Box& changed, double since) {
    if (desc_.collision == ParticleCollision::none) return;
    const Vec3d low = to_vec3d(changed.min) - to_vec3d(origin_);
    const Vec3d high = to_vec3d(changed.max) - to_vec3d(origin_);
    // An arc rises above its chord by at most g t² / 8.
    const auto comes_near = [&](Vec3d a, Vec3d b, double seconds) {
        const double margin = 0.1 + std::abs(desc_.gravity) * seconds * seconds / 8;
        for (int axis = 0; axis < 3; ++axis) {
            const double slack = axis == 1 ? margin : 0.1;
            if (std::max(a[axis], b[axis]) + slack < low[axis] ||
                std::min(a[axis], b[axis]) - slack > high[axis])
                return false;
        }
        return true;
    };
    if (!comes_near(low_, high_, ParticleTracer::longest_leg)) return;

    const auto time = static_cast<float>(since - epoch_);
    for (std::size_t index = 0; index < due_.size(); ++index) {
        const Particle& particle = (*particles_)[index];
        NextLeg& next = next_[index];
        const bool is_supported = (particle.seed & Particle::supported) != 0;
        const ParticleMotion start{vec3_cast<double>(particle.position),
                                   vec3_cast<double>(particle.velocity)};
        if (due_[index] == never_due || due_[index] <= time ||
            !comes_near(start.position, vec3_cast<double>(next.position),
                        is_supported ? 0 : particle.duration))
            continue;
        const ParticleMotion motion =
            Ballistics(desc_.drag, std::min(time - particle.start, particle.duration))
                .after(start, is_supported ? 0 : desc_.gravity);
        next = {vec3_cast<float>(motion.position), vec3_cast<float>(motion.velocity), true};
        due_[index] = time;
    }
}

std::optional<ParticleDraw> ParticleGroup::extract(EffectView& view, double now) const {
    const double end_size = desc_.end_size.value_or(desc_.size);
    const double margin = 3 * std::max(desc_.size, end_size) + std::abs(desc_.gravity) / 8 +
                          desc_.streak * (top_speed_ + std::abs(desc_.gravity));
    if (!view.sees(middle(), length(high_ - low_) / 2 + margin)) return std::nullopt;

    using Look = ParticleStyle::Look;
    Look look = desc_.soft ? Look::puff : Look::square;
    if (desc_.block != Block::air) look = Look::crumb;
    if (desc_.image) look = Look::image;
    const auto narrow = [](double value) { return static_cast<float>(value); };
    return ParticleDraw{
        particles_,
        {look, static_cast<BlockId>(desc_.block), desc_.colour,
         desc_.end_colour.value_or(desc_.colour), desc_.glows, narrow(desc_.size), narrow(end_size),
         narrow(desc_.variety), narrow(desc_.fade), narrow(desc_.spin * radians_per_degree),
         narrow(desc_.streak), narrow(desc_.gravity), narrow(desc_.drag)},
        desc_.image ? EffectTexture::of(*desc_.image) : nullptr,
        origin_,
        narrow(now - epoch_),
        is_blended() ? view.pass_at(middle()) : EffectPass::solid};
}

}  // namespace talus

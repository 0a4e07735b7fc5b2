#include "scene/effects/particle_path.hpp"

namespace talus {
namespace {

/// A particle stops this far from a face. One that starts less than `shallow` inside is outside.
constexpr double particle_skin = 0.004, shallow = 0.02;

}  // namespace

Ballistics::Ballistics(double drag, double seconds) : decay(std::exp(-drag * seconds)) {
    const bool is_slight = drag * seconds < 1e-4;
    glide = is_slight ? seconds : (1 - decay) / drag;
    drop = is_slight ? seconds * seconds / 2 : (seconds - glide) / drag;
}

/// The slab method, on the part of the box that is in its own cell.
std::optional<ParticleTracer::Hit> ParticleTracer::hit_on_box(const Bounds& box, Vec3d from,
                                                              Vec3d way) {
    Hit hit{-1e30, -1, 0};
    double leaves = 1e30, speed = 0;
    bool is_buried = true;
    const auto clip = [&](int axis, double low, double high, double start, double along) {
        low = std::max(low, 0.0);
        high = std::min(high, 1.0);
        is_buried = is_buried && start > low + shallow && start < high - shallow;
        if (along == 0) {
            if (start < low || start > high) leaves = -1;
            return;
        }
        if (along < 0) std::swap(low, high);
        const double inverse = 1 / along, enters = (low - start) * inverse;
        leaves = std::min(leaves, (high - start) * inverse);
        if (enters <= hit.share) return;
        hit = {enters, axis, low - std::copysign(particle_skin, along)};
        speed = std::abs(along);
    };
    clip(0, box.min.x, box.max.x, from.x, way.x);
    clip(1, box.min.y, box.max.y, from.y, way.y);
    clip(2, box.min.z, box.max.z, from.z, way.z);
    if (is_buried) return Hit{0, -1, 0};
    if (hit.axis < 0 || hit.share > std::min(leaves, 1.0) || leaves <= 0 ||
        hit.share * speed < -shallow)
        return std::nullopt;
    hit.share = std::max(hit.share, 0.0);
    return hit;
}

std::optional<ParticleTracer::Hit> ParticleTracer::first_hit(Vec3d from, Vec3d to) {
    std::optional<Hit> first;
    walk_line(from, to, [&](BlockPos cell) {
        const BlockId id = blocks_.id(origin_ + cell);
        if (id == air_id) return false;
        for (const Bounds& box : blocks_.source().blocks.type(id).collision) {
            const auto hit = hit_on_box(box, from - to_vec3d(cell), to - from);
            if (hit && (!first || hit->share < first->share)) first = hit;
        }
        if (first && first->axis >= 0) first->plane += cell[first->axis];
        return first.has_value();
    });
    return first;
}

ParticleMotion ParticleTracer::rebound(const ParticleMotion& from, const ParticleMotion& to,
                                       const Hit& hit) const {
    constexpr double grip = 0.6;
    const Vec3d way = to.position - from.position;
    ParticleMotion motion{from.position + way * hit.share,
                          from.velocity + (to.velocity - from.velocity) * hit.share};
    motion.position[hit.axis] = hit.plane;
    const double speed = std::abs(motion.velocity[hit.axis]) * desc_.bounce;
    // A hop that would be over within a step is not made.
    const bool hops = speed > 0.5 + std::abs(desc_.gravity) * step_seconds;
    if (hit.axis == 1 && way.y < 0 && desc_.gravity > 0)
        motion.velocity = motion.velocity * (hops ? grip : 0);
    motion.velocity[hit.axis] = hops ? -std::copysign(speed, way[hit.axis]) : 0;
    return motion;
}

ParticleLeg ParticleTracer::trace(const ParticleMotion& start, double seconds_left) {
    const bool collides = desc_.collision != ParticleCollision::none;
    ParticleLeg leg{.end = start};
    double limit = std::min(seconds_left, longest_leg);
    if (desc_.collision == ParticleCollision::bounce && start.velocity.y == 0 &&
        desc_.gravity != 0) {
        const Vec3d reach{0, std::copysign(2 * particle_skin, desc_.gravity), 0};
        const auto support = first_hit(start.position, start.position - reach);
        leg.is_supported = support && support->axis == 1;
    }
    if (leg.is_supported && start.velocity == Vec3d{}) {
        leg.duration = longest_leg;
        return leg;
    }
    // It may soon slide off its support.
    if (leg.is_supported) limit = std::min(limit, 3 * step_seconds);
    const double gravity = leg.is_supported ? 0 : desc_.gravity;
    for (; leg.duration < limit; leg.duration += step_seconds) {
        const ParticleMotion next = step_.after(leg.end, gravity);
        if (const auto hit = collides ? first_hit(leg.end.position, next.position) : std::nullopt) {
            leg.duration += hit->share * step_seconds;
            leg.is_last = hit->axis < 0 || desc_.collision == ParticleCollision::vanish;
            if (hit->axis >= 0) leg.end = rebound(leg.end, next, *hit);
            break;
        }
        leg.end = next;
    }
    return leg;
}

}  // namespace talus

#include "bodies/deck_obstacles.hpp"

#include "physics/bounds.hpp"

namespace talus {
namespace {

/// The cosine of the steepest slope that can be stood on, which is about 50 degrees.
constexpr double walkable_slope = 0.64;
/// How many surfaces one move may slide along.
constexpr int most_deck_slides = 4;
constexpr Vec3d just_under{0, -0.01, 0};

/// The same motion in plan, rising or falling with a slope.
Vec3d along_slope(Vec3d motion, Vec3d normal) {
    return {motion.x, -(normal.x * motion.x + normal.z * motion.z) / normal.y, motion.z};
}

}  // namespace

DeckObstacles::DeckObstacles(Obstacles& land, const BlockRegistry& blocks,
                             std::span<const PosedGrid> bodies, const PosedGrid* ridden,
                             const Affine& frame)
    : land_(land),
      blocks_(blocks),
      bodies_(bodies),
      ridden_(ridden),
      frame_(frame),
      inverse_(unturned(frame)) {
    colliders_.reserve(bodies.size());
    for (const PosedGrid& body : bodies) {
        const Affine pose = inverse_ * Affine{body.pose.axes, body.pose.origin - frame.origin};
        colliders_.emplace_back(*body.grid, blocks, pose, yaw_of(pose));
    }
}

Bounds DeckObstacles::Passage::box() const {
    return translated(start, sweep.moved);
}

Bounds DeckObstacles::in_world(const Bounds& box) const {
    const Vec3d middle{(box.min.x + box.max.x) / 2, 0, (box.min.z + box.max.z) / 2};
    return translated(translated(box, frame_.turn(middle) - middle), frame_.origin);
}

std::optional<Contact> DeckObstacles::first_contact(const Bounds& box, Vec3d motion) const {
    std::optional<Contact> first;
    for (const GridCollider& body : colliders_) {
        const auto contact = body.first_contact(Probe(box), motion);
        if (contact && (!first || contact->share < first->share)) first = contact;
    }
    return first;
}

Sweep DeckObstacles::sweep_land(const Bounds& box, Vec3d motion) {
    const Sweep swept = land_.sweep(in_world(box), frame_.turn(motion));
    return {swept.blocked == BlockPos{} ? motion : inverse_.turn(swept.moved), swept.blocked};
}

void DeckObstacles::note_wall(Passage& passage, Vec3d normal) {
    constexpr double sine_of_half_an_octant = 0.38;
    for (const int axis : {0, 2}) {
        if (std::abs(normal[axis]) > sine_of_half_an_octant)
            passage.sweep.blocked[axis] = normal[axis] > 0 ? -1 : 1;
    }
    if (std::min(std::abs(normal.x), std::abs(normal.z)) > 1e-6) has_met_slanted_wall_ = true;
}

/// No body is in the way of `motion`, but the land may turn it into one.
void DeckObstacles::cross_land(Passage& passage, Vec3d motion) {
    if (motion == Vec3d{}) return;
    auto [moved, blocked] = sweep_land(passage.box(), motion);
    if (blocked != BlockPos{}) {
        if (blocked.y != 0) passage.sweep.blocked.y = blocked.y;
        for (const int axis : {0, 2}) {
            if (blocked[axis] != 0) note_wall(passage, inverse_.axes[axis] * -blocked[axis]);
        }
        if (const auto contact = first_contact(passage.box(), moved))
            moved = sweep_land(passage.box(), moved * contact->share).moved;
    }
    passage.sweep.moved = passage.sweep.moved + moved;
}

std::optional<Vec3d> DeckObstacles::advance(Passage& passage, Vec3d& motion) {
    const auto contact = first_contact(passage.box(), motion);
    if (!contact) {
        cross_land(passage, motion);
        return std::nullopt;
    }
    cross_land(passage, motion * contact->share + contact->normal * contact->depth);
    motion = motion * (1 - contact->share);
    return contact->normal;
}

void DeckObstacles::move_vertically(Passage& passage, double rise) {
    Vec3d motion{0, rise, 0};
    for (int slide = 0; slide < most_deck_slides; ++slide) {
        const auto normal = advance(passage, motion);
        if (!normal) return;
        if (normal->y > walkable_slope) passage.floor = normal;
        if (std::abs(normal->y) > walkable_slope) break;
        motion = motion - *normal * dot(motion, *normal);
    }
    // Wedged between steep faces, it stands too.
    passage.sweep.blocked.y = rise > 0 ? 1 : -1;
}

void DeckObstacles::move_across(Passage& passage, Vec3d wanted) {
    Vec3d motion = passage.floor ? along_slope(wanted, *passage.floor) : wanted;
    for (int slide = 0; slide < most_deck_slides && dot(motion, wanted) > 1e-18; ++slide) {
        const auto normal = advance(passage, motion);
        if (!normal) return;
        if (normal->y > walkable_slope) {
            motion = along_slope(motion, *normal);
            continue;
        }
        const Vec3d wall{normal->x, 0, normal->z};
        if (length(wall) < 1e-3) return;
        note_wall(passage, normalised(wall));
        motion = motion - wall * (dot(motion, *normal) / dot(wall, wall));
    }
}

Sweep DeckObstacles::sweep(const Bounds& box, Vec3d motion) {
    // Short substeps keep the two legs close to the straight path.
    const int substeps = 1 + static_cast<int>(4 * length(motion));
    const Vec3d step = motion * (1.0 / substeps);
    Passage passage{box};
    for (int substep = 0; substep < substeps; ++substep) {
        passage.floor.reset();
        if (step.y != 0) move_vertically(passage, step.y);
        move_across(passage, {step.x, 0, step.z});
    }
    return passage.sweep;
}

/// A body's solid is given as the box itself, up to the height at which it would be free.
std::optional<Bounds> DeckObstacles::overlapped(const Bounds& box) {
    if (const auto solid = land_.overlapped(in_world(box)))
        return inverse_ * translated(*solid, frame_.origin * -1);
    for (const GridCollider& body : colliders_) {
        const double rise = body.distance_out(Probe(box), {0, 1, 0}, max_travel).value_or(0);
        if (rise > 0) return Bounds{box.min, {box.max.x, box.min.y + rise, box.max.z}};
    }
    return std::nullopt;
}

std::optional<double> DeckObstacles::friction_under(const Bounds& box) {
    if (const auto contact = first_contact(box, just_under))
        return blocks_.type(contact->block).friction;
    return land_.friction_under(in_world(box));
}

const BlockType& DeckObstacles::block_at_point(const GridCollider& body, Vec3d point) const {
    return blocks_.type(body.grid().get(block_at(body.local(point))));
}

const PosedGrid* DeckObstacles::ladder_at(Vec3d point) const {
    // Feet may be a skin's depth inside the floor.
    point.y += 2 * GridCollider::skin;
    for (std::size_t i = 0; i < colliders_.size(); ++i) {
        if (block_at_point(colliders_[i], point).climbable) return &bodies_[i];
    }
    return nullptr;
}

bool DeckObstacles::has_ladder(const Bounds& box) {
    const Vec3d middle = Probe(box).middle;
    const std::array points{
        middle, Vec3d{box.min.x, middle.y, middle.z}, Vec3d{box.max.x, middle.y, middle.z},
        Vec3d{middle.x, middle.y, box.min.z}, Vec3d{middle.x, middle.y, box.max.z}};
    return std::ranges::any_of(points, [&](Vec3d point) { return ladder_at(point) != nullptr; }) ||
           land_.has_ladder(in_world(box));
}

std::optional<Vec3d> DeckObstacles::liquid_at(Vec3d point) {
    for (const GridCollider& body : colliders_) {
        const BlockType& type = block_at_point(body, point);
        if (type.liquid || type.holds != air_id) return Vec3d{};
    }
    const auto flow = land_.liquid_at(frame_ * point);
    if (!flow || std::ranges::any_of(colliders_, [&](const GridCollider& body) {
            return body.grid().is_inside_hull(block_at(body.local(point)), blocks_);
        }))
        return std::nullopt;
    return inverse_.turn(*flow);
}

Vec3d DeckObstacles::way_out_of(std::size_t body, const Bounds& box) {
    constexpr double furthest = 4;
    const GridCollider& collider = colliders_[body];
    const Probe probe(box);
    if (collider.distance_out(probe, {0, 1, 0}, 0)) return {};

    const PosedGrid& posed = bodies_[body];
    const Vec3d point = collider.local(probe.middle);
    const Vec3d approach =
        &posed == ridden_ ? Vec3d{} : inverse_.turn(posed.pose * point - posed.previous * point);
    const Affine yaw = yaw_of(collider.pose());
    Vec3d best;
    double least = std::numeric_limits<double>::infinity();
    for (int side = 0; side < cube_facings; ++side) {
        const Vec3d way = yaw.turn(to_vec3d(normal_of(side)));
        const auto distance = collider.distance_out(probe, way, furthest);
        if (!distance || sweep_land(box, way * *distance).blocked != BlockPos{}) continue;
        // A wall that has run into it sends it on ahead, even if its far side is nearer.
        const double cost = *distance * (side == up ? 0.7 : 1) - dot(way, approach);
        if (cost >= least) continue;
        least = cost;
        best = way * *distance;
    }
    return best;
}

Vec3d DeckObstacles::way_out(const Bounds& box) {
    Vec3d moved;
    for (std::size_t i = 0; i < colliders_.size(); ++i)
        moved = moved + way_out_of(i, translated(box, moved));
    return moved;
}

const PosedGrid* DeckObstacles::floor_under(const Bounds& box) {
    // With a foot on the quay too, what is under its middle counts.
    Probe sole(box);
    const bool is_on_land = sweep_land(box, just_under).blocked.y < 0;
    if (is_on_land) sole.half.x = sole.half.z = 0.001;
    const PosedGrid* floor = nullptr;
    for (std::size_t i = 0; i < colliders_.size(); ++i) {
        if ((floor == nullptr || &bodies_[i] == ridden_) &&
            colliders_[i].first_contact(sole, just_under))
            floor = &bodies_[i];
    }
    return floor != nullptr || is_on_land ? floor : ridden_;
}

}  // namespace talus

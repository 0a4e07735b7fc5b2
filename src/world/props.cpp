#include <talus/prop.hpp>

#include "core/error.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

/// How far along a ray it enters a box, in units of `direction`.
std::optional<double> entry_into(const Bounds& box, Vec3d origin, Vec3d direction, double reach) {
    double enters = 0;
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0) {
            if (origin[axis] < box.min[axis] || origin[axis] > box.max[axis]) return std::nullopt;
            continue;
        }
        const double low = (box.min[axis] - origin[axis]) / direction[axis];
        const double high = (box.max[axis] - origin[axis]) / direction[axis];
        enters = std::max(enters, std::min(low, high));
        reach = std::min(reach, std::max(low, high));
    }
    return enters <= reach ? std::optional(enters) : std::nullopt;
}

Bounds bounds_of_branch(const PropBranch& branch) {
    return {to_vec3d(branch.bounds.min), to_vec3d(branch.bounds.max)};
}

bool meet(const Bounds& a, const Bounds& b) {
    return std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
        return a.min[axis] <= b.max[axis] && b.min[axis] <= a.max[axis];
    });
}

}  // namespace

Rotation Rotation::about(Vec3d axis, double degrees) {
    const double half = degrees * radians_per_degree / 2;
    const Vec3d part = axis * (std::sin(half) / length(axis));
    return {part.x, part.y, part.z, std::cos(half)};
}

Rotation operator*(const Rotation& first, const Rotation& second) {
    const Vec3d a{first.x, first.y, first.z};
    const Vec3d b{second.x, second.y, second.z};
    const Vec3d part = b * first.w + a * second.w + cross(a, b);
    return {part.x, part.y, part.z, first.w * second.w - dot(a, b)};
}

Vec3d operator*(const Rotation& rotation, Vec3d point) {
    return Affine::from({}, {rotation.x, rotation.y, rotation.z, rotation.w}, {1, 1, 1}) * point;
}

Props::Props(World& world) : world_(WorldState::of(world)) {
    world_->prop_loader.reserve();
}

Result<Prop> Props::add(const PropDesc& desc) {
    return (desc.saved ? world_->check_writable() : Status()).and_then([&] {
        return world_->prop_loader.finish().add(desc.model ? desc.model->model_ : nullptr, desc);
    });
}

Status Props::move(Prop prop, const Transform& transform) {
    return world_->prop_loader.finish().find(prop).and_then([&](PropGraph::Entry* entry) {
        return (entry->saved ? world_->check_writable() : Status()).and_then([&] {
            return world_->prop_loader.finish().move(*entry, transform);
        });
    });
}

Status Props::tint(Prop prop, Colour tint) {
    return world_->prop_loader.finish().find(prop).and_then([&](PropGraph::Entry* entry) {
        return (entry->saved ? world_->check_writable() : Status()).map([&] {
            world_->prop_loader.finish().tint(*entry, tint);
        });
    });
}

Status Props::remove(Prop prop) {
    return world_->prop_loader.finish().find(prop).and_then([&](PropGraph::Entry* entry) {
        return (entry->saved ? world_->check_writable() : Status()).map([&] {
            world_->prop_loader.finish().remove(*entry);
        });
    });
}

Result<PropDesc> Props::get(Prop prop) const {
    return world_->prop_loader.finish().find(prop).map([](const PropGraph::Entry* entry) {
        const PlacedProp& placed = entry->placed;
        return PropDesc{placed.model ? std::optional(PropModel(placed.model)) : std::nullopt,
                        entry->local,
                        static_cast<Prop>(entry->parent != nullptr ? entry->parent->placed.id : 0),
                        placed.tint, entry->saved};
    });
}

Result<Bounds> Props::bounds(Prop prop) const {
    return world_->prop_loader.finish().find(prop).map(
        [](const PropGraph::Entry* entry) { return entry->placed.bounds; });
}

std::vector<Prop> Props::all() const {
    return world_->prop_loader.finish().all();
}

std::vector<Prop> Props::within(const Bounds& box) const {
    std::vector<Prop> found;
    world_->prop_loader.finish().index().search(
        [&](const PropBranch& branch) { return meet(bounds_of_branch(branch), box); },
        [&](const PlacedProp& prop) {
            if (meet(prop.bounds, box)) found.push_back(static_cast<Prop>(prop.id));
        });
    std::ranges::sort(found);
    return found;
}

Result<std::optional<PropHit>> Props::raycast(const Ray& ray,
                                              const std::function<bool(Prop)>& counts) const {
    if (!is_finite(ray.direction) || !is_finite(ray.origin) || !(ray.reach >= 0))
        return fail("a ray must be numbers, and its reach may not be negative");
    const Vec3d direction = direction_of(ray.direction);
    if (direction == Vec3d{}) return std::nullopt;
    std::optional<PropHit> nearest;
    const auto reach = [&] { return nearest ? nearest->distance : ray.reach; };
    world_->prop_loader.finish().index().search(
        [&](const PropBranch& branch) {
            return entry_into(bounds_of_branch(branch), ray.origin, direction, reach()).has_value();
        },
        [&](const PlacedProp& prop) {
            if (counts && !counts(static_cast<Prop>(prop.id))) return;
            const auto& [axes, origin] = prop.transform;
            const auto in_model = [&, &own = axes](Vec3d v) {
                return Vec3d{dot(v, own[0]), dot(v, own[1]), dot(v, own[2])} *
                       (1 / dot(own[0], own[0]));
            };
            if (const auto distance = entry_into(prop.model->bounds, in_model(ray.origin - origin),
                                                 in_model(direction), reach()))
                nearest = {static_cast<Prop>(prop.id), *distance};
        });
    return nearest;
}

}  // namespace talus

// Props: a view of the entities of one kind.
#include <talus/entity.hpp>
#include <talus/prop.hpp>

#include "core/error.hpp"
#include "entities/entity_search.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

Result<Entity> entity_of_prop(WorldState& world, Prop prop) {
    const auto id = static_cast<Entity>(prop);
    EntityLayer& layer = world.entities.layer;
    if (layer.table().peek(id) == nullptr) layer.load_world_scope();
    const EntityState* entity = layer.table().peek(id);
    if (entity != nullptr && entity->traits->kind == prop_kind) return id;
    return fail(ErrorCode::not_found, "this world has no prop {}: it may have been removed",
                number_of(id));
}

std::vector<Prop> as_props(const std::vector<Entity>& entities) {
    std::vector<Prop> props;
    props.reserve(entities.size());
    for (const Entity id : entities) props.push_back(static_cast<Prop>(id));
    return props;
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

Props::Props(World& world) : world_(WorldState::of(world)) {}

Result<Prop> Props::add(const PropDesc& desc) {
    return Entities(world_)
        .spawn({.kind = std::string(prop_kind),
                .transform = desc.transform,
                .parent = static_cast<Entity>(desc.parent),
                .scope = desc.saved ? Scope::world : Scope::local,
                .model = desc.model,
                .tint = desc.tint})
        .map([](Entity id) { return static_cast<Prop>(id); });
}

Status Props::move(Prop prop, const Transform& transform) {
    return entity_of_prop(*world_, prop).and_then([&](Entity id) {
        return Entities(world_).move(id, transform);
    });
}

Status Props::tint(Prop prop, Colour tint) {
    return entity_of_prop(*world_, prop).and_then([&](Entity id) {
        return Entities(world_).tint(id, tint);
    });
}

Status Props::remove(Prop prop) {
    return entity_of_prop(*world_, prop).and_then([&](Entity id) {
        return Entities(world_).remove(id);
    });
}

Result<PropDesc> Props::get(Prop prop) const {
    const auto id = entity_of_prop(*world_, prop);
    if (!id) return fail(id.error());
    return Entities(world_).get(*id).map([](const EntityDesc& desc) {
        return PropDesc{.model = desc.model,
                        .transform = desc.transform,
                        .parent = static_cast<Prop>(desc.parent),
                        .tint = desc.tint,
                        .saved = desc.scope == Scope::world};
    });
}

Result<Bounds> Props::bounds(Prop prop) const {
    return entity_of_prop(*world_, prop).and_then([&](Entity id) {
        return Entities(world_).bounds(id);
    });
}

std::vector<Prop> Props::all() const {
    return as_props(all_props(world_->entities));
}

std::vector<Prop> Props::within(const Bounds& box) const {
    const auto found = entities_within(world_->entities, box, {.only_props = true});
    return found ? as_props(*found) : std::vector<Prop>();
}

Result<std::optional<PropHit>> Props::raycast(const Ray& ray,
                                              const std::function<bool(Prop)>& counts) const {
    const auto hit = cast_at_entities(world_->entities, ray, {.only_props = true}, [&](Entity id) {
        return !counts || counts(static_cast<Prop>(id));
    });
    if (!hit) return fail(hit.error());
    if (!*hit) return std::nullopt;
    return PropHit{static_cast<Prop>((*hit)->entity), (*hit)->distance};
}

}  // namespace talus

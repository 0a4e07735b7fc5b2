#include "entities/entity_tree.hpp"

#include "animation/poser.hpp"
#include "core/error.hpp"
#include "physics/bounds.hpp"

namespace talus {
namespace {

Rotation unit_rotation(const Rotation& q) {
    const double scale = 1 / std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return {q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

Transform composed(const Transform& outer, const Transform& inner) {
    return {outer.position + outer.rotation * (inner.position * outer.scale),
            unit_rotation(outer.rotation) * unit_rotation(inner.rotation),
            outer.scale * inner.scale};
}

Transform local_transform(const EntityState& entity, TickBlend time) {
    return time.share < 1 && entity.moved_in == time.tick
               ? interpolated(entity.previous, entity.transform, time.share)
               : entity.transform;
}

Vec3d stretched(Vec3d point, Vec3d factors) {
    return {point.x * factors.x, point.y * factors.y, point.z * factors.z};
}

Affine affine_of(const Transform& transform) {
    const auto [position, turn, scale] = transform;
    return Affine::from(position, {turn.x, turn.y, turn.z, turn.w}, Vec3d{1, 1, 1} * scale);
}

Transform posed_joint(const EntityState& entity, int joint, const Animator& animator, double now) {
    Poser poser;
    poser.pose(*entity.traits->look->model->rig, animator, now);
    const Transform posed = poser.joint(joint);
    return {stretched(posed.position, entity.traits->stretch), posed.rotation};
}

/// How far the joint that carries a child has moved from rest, within the parent.
std::optional<Transform> joint_motion(const EntityState& parent, const EntityState& child,
                                      TickBlend time) {
    const int joint = child.traits->joint;
    if (joint < 0 || !time.seconds) return std::nullopt;
    const EntityTraits& traits = *parent.traits;
    const Rig* rig = traits.look && traits.look->model ? traits.look->model->rig.get() : nullptr;
    if (rig == nullptr || traits.animator.empty() || joint >= std::ssize(rig->joints))
        return std::nullopt;
    const auto [pivot, turn, scale] = posed_joint(parent, joint, {}, 0);
    const Rotation back{-turn.x, -turn.y, -turn.z, turn.w};
    return composed(posed_joint(parent, joint, traits.animator, *time.seconds),
                    {back * (pivot * -1), back});
}

/// Its parent first, and its root last.
absl::InlinedVector<const EntityState*, 4> ancestors_of(const EntityTable& table,
                                                        const EntityState& entity) {
    absl::InlinedVector<const EntityState*, 4> line;
    for (Entity id = entity.parent();
         id != Entity::none && std::ssize(line) < EntityState::max_depth;) {
        const EntityState* above = table.peek(id);
        if (above == nullptr) break;
        line.push_back(above);
        id = above->parent();
    }
    return line;
}

/// Where an entity hangs from its root.
struct Lineage {
    NodeKey column;
    Affine place;
    int depth = 0;
    double distance = 0;  ///< It is at most this far from the root, however they are turned.

    static Lineage of_root(const EntityState& root) {
        const bool has_column = root.scope() == Scope::column;
        return {has_column ? node_at(block_at(root.transform.position)) : NodeKey{},
                local_affine(root)};
    }
    [[nodiscard]] double scale() const {
        return std::max({length(place.axes[0]), length(place.axes[1]), length(place.axes[2])});
    }
    [[nodiscard]] bool is_rigid() const {
        return std::ranges::all_of(place.axes,
                                   [](Vec3d axis) { return std::abs(length(axis) - 1) < 1e-9; });
    }
    [[nodiscard]] Lineage of_child(const EntityState& child) const {
        const Affine local = local_affine(child);
        return {column, place * local, depth + 1, distance + length(local.origin) * scale()};
    }
};

Lineage lineage_of(const EntityTable& table, const EntityState& entity) {
    auto line = ancestors_of(table, entity);
    line.insert(line.begin(), &entity);
    Lineage lineage = Lineage::of_root(*line.back());
    for (line.pop_back(); !line.empty(); line.pop_back()) lineage = lineage.of_child(*line.back());
    return lineage;
}

Status check_lineage(EntityLayer& layer, const EntityState& entity, const Lineage& lineage) {
    if (lineage.depth >= EntityState::max_depth) {
        return fail(ErrorCode::too_large, "entities may be nested only {} deep",
                    EntityState::max_depth);
    }
    if (entity.traits->grid != 0 && !lineage.is_rigid())
        return fail("a block body cannot be scaled");
    const Bounds box = look_bounds_of(entity);
    if (!is_room_for_entity(lineage.place * box))
        return fail("an entity must lie in or near the world");
    if (entity.scope() != Scope::column) return {};
    const Vec3d corner{std::max(-box.min.x, box.max.x), std::max(-box.min.y, box.max.y),
                       std::max(-box.min.z, box.max.z)};
    const double reach = lineage.distance + std::max(length(corner) * lineage.scale(),
                                                     entity.body ? entity.body->width / 2 : 0);
    if (!(reach <= Entities::max_reach)) {
        return fail(ErrorCode::too_large,
                    "an entity of a column, with all that is attached to it, may reach up to {} "
                    "blocks: give a larger one Scope::world",
                    Entities::max_reach);
    }
    layer.note_reach(ceil_to_int(reach));
    return {};
}

/// Checks the descendants of an entity in their new places, and takes them to its column.
Status carry_children(EntityLayer& layer, Entity parent, const Lineage& lineage,
                      const absl::flat_hash_set<Entity>* pending) {
    const std::set<Entity>& children = layer.table().children(parent);
    if (children.empty()) return {};
    // A write may list a child afresh.
    for (const Entity id : std::vector(children.begin(), children.end())) {
        if (pending != nullptr && pending->contains(id)) continue;
        const EntityState& child = *layer.table().peek(id);
        const Lineage own = lineage.of_child(child);
        Status done = check_lineage(layer, child, own);
        if (done && child.scope() == Scope::column && child.column != own.column) {
            auto moved = std::make_shared<EntityState>(child);
            moved->column = own.column;
            done = layer.put(std::move(moved));
        }
        if (done) done = carry_children(layer, id, own, pending);
        if (!done) return done;
    }
    return {};
}

Status check_parent(EntityLayer& layer, const EntityState& entity) {
    const auto parent = existing_entity(layer, entity.parent());
    if (!parent) return fail(parent.error());
    if (entity.is_saved() && entity.scope() != (*parent)->scope())
        return fail("an entity that is saved needs a parent that is saved, in the same scope");
    if (entity.scope() < (*parent)->scope())
        return fail("only a local entity may be attached to a local one");
    for (const EntityState* above : ancestors_of(layer.table(), entity)) {
        if (above->id == entity.id)
            return fail("an entity cannot be attached to itself, or to what is attached to it");
    }
    return {};
}

}  // namespace

Transform interpolated(const Transform& from, const Transform& to, double share) {
    const Rotation a = unit_rotation(from.rotation);
    const Rotation b = unit_rotation(to.rotation);
    const double of_a = 1 - share;
    const double of_b = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -share : share;
    return {from.position + (to.position - from.position) * share,
            unit_rotation({a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b,
                           a.z * of_a + b.z * of_b, a.w * of_a + b.w * of_b}),
            from.scale + (to.scale - from.scale) * share};
}

Affine local_affine(const EntityState& entity, TickBlend time) {
    return affine_of(local_transform(entity, time));
}

Affine carrying(const Affine& place, const EntityState& parent, const EntityState& child,
                TickBlend time) {
    const std::optional<Transform> motion = joint_motion(parent, child, time);
    return motion ? place * affine_of(*motion) : place;
}

Affine parent_affine(const EntityTable& table, const EntityState& entity, TickBlend time) {
    Affine place;
    const auto line = ancestors_of(table, entity);
    for (std::size_t i = line.size(); i-- > 0;)
        place = carrying(place * local_affine(*line[i], time), *line[i],
                         i > 0 ? *line[i - 1] : entity, time);
    return place;
}

Affine world_affine(const EntityTable& table, const EntityState& entity, TickBlend time) {
    const Affine local = local_affine(entity, time);
    return entity.parent() == Entity::none ? local : parent_affine(table, entity, time) * local;
}

Transform world_transform(const EntityTable& table, const EntityState& entity, TickBlend time) {
    Transform transform = local_transform(entity, time);
    const EntityState* below = &entity;
    for (const EntityState* above : ancestors_of(table, entity)) {
        if (const auto motion = joint_motion(*above, *std::exchange(below, above), time))
            transform = composed(*motion, transform);
        transform = composed(local_transform(*above, time), transform);
    }
    return transform;
}

Transform from_joint(const EntityState& entity, int joint, const Transform& within) {
    return composed(posed_joint(entity, joint, {}, 0), within);
}

Bounds look_bounds_of(const EntityState& entity) {
    const EntityTraits& traits = *entity.traits;
    if (traits.grid != 0) return {to_vec3d(traits.grid_box.min), to_vec3d(traits.grid_box.max)};
    if (!traits.look) return {};
    return {stretched(traits.look->bounds.min, traits.stretch),
            stretched(traits.look->bounds.max, traits.stretch)};
}

Bounds bounds_at(const EntityState& entity, const Affine& place) {
    if (!entity.body) return place * look_bounds_of(entity);
    Character body = *entity.body;
    body.position = place.origin;
    return body.bounds();
}

bool is_room_for_entity(const Bounds& box) {
    return is_near_world(box.min) && is_near_world(box.max) &&
           std::max(std::abs(box.min.y), std::abs(box.max.y)) <= 1e5;
}

Result<const EntityState*> existing_entity(EntityLayer& layer, Entity id) {
    auto found = layer.find(id);
    if (found && *found == nullptr) {
        return fail(ErrorCode::not_found, "this world has no entity {}: it may have been removed",
                    number_of(id));
    }
    // One that is not saved stays in memory while its parent sleeps.
    auto above = found;
    for (int depth = 0; above && *above != nullptr && depth < EntityState::max_depth; ++depth) {
        if ((*above)->parent() == Entity::none) break;
        above = layer.find((*above)->parent());
    }
    return above ? found : above;
}

Status write_entity(EntityLayer& layer, EntityState entity,
                    const absl::flat_hash_set<Entity>* pending) {
    if (entity.body) entity.body->position = entity.transform.position;
    const EntityState* old = layer.table().peek(entity.id);
    const bool only_moves = old != nullptr && old->traits == entity.traits && !entity.body;
    Status done = only_moves ? check_entity_transform(entity) : check_entity(entity);
    if (!done) return done;
    if (old != nullptr && old->scope() != entity.scope())
        return fail("an entity's scope cannot be changed");
    if (!only_moves && entity.parent() != Entity::none) done = check_parent(layer, entity);
    if (!done) return done;

    const Entity id = entity.id;
    const Lineage lineage = lineage_of(layer.table(), entity);
    if (entity.scope() == Scope::column) entity.column = lineage.column;
    done = check_lineage(layer, entity, lineage);
    if (done) done = layer.put(std::make_shared<EntityState>(std::move(entity)));
    return done ? carry_children(layer, id, lineage, pending) : done;
}

void remove_entity(EntityLayer& layer, Entity id) {
    for (std::vector<Entity> doomed{id}; !doomed.empty();) {
        const Entity next = doomed.back();
        doomed.pop_back();
        layer.erase(next);
        const std::set<Entity>& children = layer.table().children(next);
        doomed.insert(doomed.end(), children.begin(), children.end());
    }
}

}  // namespace talus

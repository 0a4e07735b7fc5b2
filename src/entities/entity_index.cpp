#include "entities/entity_index.hpp"

#include "animation/poser.hpp"
#include "physics/bounds.hpp"

namespace talus {

bool EntityIndex::place_for_drawing(const EntityState& entity, Affine place) {
    const EntityTraits& traits = *entity.traits;
    const SharedLook& look = traits.look;
    const bool awaits_model = look && !look->model && !look->is_lost;
    if (awaits_model) looks_.request(look);
    if (entity.moved_in == time_.tick || awaits_model || traits.joint >= 0)
        unsettled_.insert(entity.id);
    if (!look || !look->model || traits.opacity == 0) return false;
    const Rig* rig = traits.animator.empty() ? nullptr : look->model->rig.get();
    for (int axis = 0; axis < 3; ++axis) place.axes[axis] = place.axes[axis] * traits.stretch[axis];
    Bounds bounds = place * (rig != nullptr ? rig->bounds : look->model->bounds);
    if (!is_room_for_entity(bounds)) bounds = place * look->model->bounds;
    if (!is_room_for_entity(bounds)) return false;

    PlacedProp& placed = placed_[entity.id];
    placed.tint = traits.tint;
    const Animator* animator = rig != nullptr ? &traits.animator : nullptr;
    const auto opacity = static_cast<float>(traits.opacity);
    const bool looks_alike = placed.model == look->model && placed.animator.get() == animator &&
                             placed.opacity == opacity;
    // A new version would have its light sampled and its shadow drawn again.
    if (looks_alike && placed.transform.origin == place.origin &&
        placed.transform.axes == place.axes)
        return true;
    if (!looks_alike) {
        placed.id = number_of(entity.id);
        placed.model = look->model;
        placed.opacity = opacity;
        placed.animator = {entity.traits, animator};
        if (rig != nullptr) placed.still_from = time_of_rest(*rig, *animator);
    }
    placed.transform = place;
    placed.bounds = bounds;
    index_.insert(placed);
    return true;
}

bool EntityIndex::place_for_searching(const EntityState& entity, const Affine& place) {
    if (entity.scope() == Scope::column) return false;
    Bounds bounds = bounds_at(entity, place);
    if (!is_near_world(bounds.min) || !is_near_world(bounds.max)) return false;
    if (is_near_world(place.origin)) bounds = merged(bounds, {place.origin, place.origin});
    PlacedProp& placed = placed_[entity.id];
    placed.id = number_of(entity.id);
    placed.transform = place;
    placed.bounds = bounds;
    index_.insert(placed);
    return true;
}

void EntityIndex::place(Entity id, const EntityState* entity, const Affine* outer, int depth) {
    const bool has_place = entity != nullptr && outer != nullptr && !hidden_.contains(id);
    Affine own;
    if (has_place) own = local_affine(*entity, time_);
    if (has_place && entity->parent() != Entity::none) own = *outer * own;
    const bool is_listed =
        has_place && (use_ == EntityTable::drawing ? place_for_drawing(*entity, own)
                                                   : place_for_searching(*entity, own));
    if (const auto placed = is_listed ? placed_.end() : placed_.find(id); placed != placed_.end()) {
        index_.remove(placed->second);
        placed_.erase(placed);
    }
    if (depth == EntityState::max_depth) return;
    for (const Entity child_id : layer_.table().children(id)) {
        const EntityState* child = layer_.table().peek(child_id);
        const Affine carried = has_place ? carrying(own, *entity, *child, time_) : own;
        place(child_id, child, has_place ? &carried : nullptr, depth + 1);
    }
}

bool EntityIndex::has_ancestor_in(const absl::flat_hash_set<Entity>& ids,
                                  const EntityState& entity) const {
    const EntityState* above = &entity;
    for (int depth = 0; depth < EntityState::max_depth; ++depth) {
        if (above == nullptr || above->parent() == Entity::none) break;
        if (ids.contains(above->parent())) return true;
        above = layer_.table().peek(above->parent());
    }
    return false;
}

void EntityIndex::hide(Entity id, bool is_hidden) {
    const bool changes = is_hidden ? hidden_.insert(id).second : hidden_.erase(id) > 0;
    if (changes) layer_.watch(use_).touched.insert(id);
}

void EntityIndex::follow(const EntityState& root) {
    const Affine nowhere;
    place(root.id, &root, &nowhere, 0);
}

void EntityIndex::catch_up(TickBlend time) {
    const EntityTable& table = layer_.table();
    auto& [touched, is_overrun] = layer_.watch(use_);
    if (std::exchange(is_overrun, false)) {
        for (const auto& [id, placed] : placed_) touched.insert(id);
        for (const auto& [id, entity] : table.all()) touched.insert(id);
    }
    if (time != time_ || looks_.arrivals() != arrivals_) {
        touched.insert(unsettled_.begin(), unsettled_.end());
        unsettled_.clear();
    }
    time_ = time;
    index_.set_time(time.seconds.value_or(0));
    arrivals_ = looks_.arrivals();
    if (touched.empty()) return;
    // In order, so that the same world is always drawn the same.
    due_.assign(touched.begin(), touched.end());
    std::ranges::sort(due_);
    for (const Entity id : due_) {
        const EntityState* entity = table.peek(id);
        if (entity == nullptr) unsettled_.erase(id);
        if (entity != nullptr && has_ancestor_in(touched, *entity)) continue;
        // What is not saved is dormant while it is attached to something that sleeps.
        const bool has_place =
            entity != nullptr && layer_.is_awake(*entity) && !has_ancestor_in(hidden_, *entity);
        const Affine outer = has_place ? parent_affine(table, *entity, time) : Affine{};
        place(id, entity, has_place ? &outer : nullptr, 0);
    }
    touched.clear();
}

}  // namespace talus

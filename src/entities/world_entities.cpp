#include "entities/world_entities.hpp"

namespace talus {

WorldEntities::WorldEntities(const std::unique_ptr<Archive>& archive, RecordTable& records,
                             EditLayer& edits, Terrain& terrain, BlockReader& reader,
                             const BlockRegistry& blocks, const ChangedBoxes& changes,
                             std::uint64_t seed)
    : looks(archive, records),
      layer(archive.get(), records, edits, terrain, looks),
      stepper(blocks, reader, changes, terrain.columns(), layer, seed) {
    reader.draft().enlist(layer);
    patterns.emplace(prop_kind, EntityDesc{.kind = std::string(prop_kind), .scope = Scope::world});
}

Status WorldEntities::tick(std::int64_t number) {
    layer.load_world_scope(false);
    tick_ = number;
    is_replica_ = is_stalled_ = false;
    return stepper.step(number);
}

void WorldEntities::update(bool has_viewers, bool waits) {
    layer.wake();
    if (has_viewers || layer.is_loading()) layer.load_world_scope(waits);
    is_drawn_ = is_drawn_ || has_viewers;
    place_for_drawing();
    looks.poll(waits);
    place_for_drawing();
    drawn.refit();
}

void WorldEntities::start_drawing() {
    is_drawn_ = true;
    place_for_drawing();
}

void WorldEntities::place_for_drawing() {
    if (is_drawn_) drawn.catch_up(time());
}

bool WorldEntities::move_in_place(Entity id, const Transform& transform) {
    EntityState* const entity = layer.unshared_local(id);
    if (entity == nullptr || entity->parent() != Entity::none || entity->body ||
        entity->traits->grid != 0 || entity->moved_in >= 0 || !layer.table().children(id).empty())
        return false;
    const Transform former = std::exchange(entity->transform, transform);
    if (!check_entity_transform(*entity) ||
        !is_room_for_entity(local_affine(*entity) * look_bounds_of(*entity))) {
        entity->transform = former;
        return false;
    }
    layer.touch(*entity, EntityTable::searching);
    is_drawn_ ? drawn.follow(*entity) : layer.touch(*entity, EntityTable::drawing);
    return true;
}

void WorldEntities::load_world_scope() {
    layer.load_world_scope();
    for (const auto& [id, entity] : layer.table().all()) {
        if (entity->scope() == Scope::world && entity->traits->look)
            looks.model_of(entity->traits->look);
    }
}

void WorldEntities::close(bool has_views) {
    if (has_views) load_world_scope();
    layer.stop_loading();
    looks.poll(true);
}

TickBlend WorldEntities::time() const {
    const double ticks = is_replica_ ? replica_ticks_ : static_cast<double>(tick_ - 1) + blend_;
    return {tick_, is_stalled_ ? 1 : blend_, ticks * EntityStepper::tick_seconds};
}

double WorldEntities::now() const {
    return (is_replica_ ? replica_ticks_ : static_cast<double>(tick_)) *
           EntityStepper::tick_seconds;
}

void WorldEntities::set_time(double ticks) {
    is_replica_ = has_own_clock_ = true;
    replica_ticks_ = ticks;
    tick_ = static_cast<std::int64_t>(std::ceil(ticks));
    blend_ = 1 - (std::ceil(ticks) - ticks);
}

void WorldEntities::set_blend(double blend) {
    if (has_own_clock_) return;
    blend = blend > 0 ? std::min(blend, 1.0) : 0;
    // A blend that starts again with no new tick would replay the last moves.
    if (is_replica_ && blend < blend_) is_stalled_ = !std::exchange(is_tick_fresh_, false);
    replica_ticks_ += blend - blend_ + (blend < blend_ ? 1 : 0);
    blend_ = blend;
}

void WorldEntities::follow_tick(std::int64_t tick) {
    const bool was_replica = std::exchange(is_replica_, true);
    if (std::exchange(tick_, tick) == tick && was_replica) return;
    const double lag = static_cast<double>(tick - 1) + blend_ - replica_ticks_;
    replica_ticks_ += was_replica && std::abs(lag) < 3 ? lag / 8 : lag;
    is_tick_fresh_ = true;
    is_stalled_ = false;
}

}  // namespace talus

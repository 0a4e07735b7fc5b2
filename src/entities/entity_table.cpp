#include "entities/entity_table.hpp"

namespace talus {

const std::set<Entity>& EntityTable::children(Entity parent) const {
    const auto found = children_.find(parent);
    return found == children_.end() ? no_children_ : found->second;
}

const EntityTable::Herd& EntityTable::herd(NodeKey column) const {
    const auto found = herds_.find(column);
    return found == herds_.end() ? no_herd_ : found->second;
}

void EntityTable::touch(const EntityState& entity, Watcher watcher) {
    Watch& watch = watches_[watcher];
    // A search finds the members of herds by their columns.
    if (watch.is_overrun ||
        (watcher == searching && entity.scope() == Scope::column && !children_.contains(entity.id)))
        return;
    watch.touched.insert(entity.id);
    if (watch.touched.size() > 2 * entities_.size() + 1024) watch = {};
}

void EntityTable::touch(const EntityState& entity) {
    touch(entity, drawing);
    touch(entity, searching);
}

void EntityTable::list(const SharedEntity& entity) {
    if (entity->parent() != Entity::none) children_[entity->parent()].insert(entity->id);
    if (entity->scope() == Scope::column) {
        herds_[entity->column].emplace(entity->id, &entity);
        return;
    }
    ++loose_count_;
    if (entity->body) loose_bodies_.insert(entity->id);
}

void EntityTable::unlist(const EntityState& entity) {
    const auto take_out = [&](auto& lists, const auto& key) {
        const auto list = lists.find(key);
        list->second.erase(entity.id);
        if (list->second.empty()) lists.erase(list);
    };
    if (entity.parent() != Entity::none) take_out(children_, entity.parent());
    if (entity.scope() == Scope::column) return take_out(herds_, entity.column);
    --loose_count_;
    loose_bodies_.erase(entity.id);
}

EntityState* EntityTable::unshared_local(Entity id) {
    if (number_of(id) <= EntityState::max_id) return nullptr;
    const auto found = entities_.find(id);
    if (found == entities_.end() || found->second.use_count() > 1) return nullptr;
    // No local entity is made const.
    return const_cast<EntityState*>(found->second.get());
}

SharedEntity EntityTable::set(Entity id, SharedEntity entity) {
    const auto place = entities_.try_emplace(id).first;
    SharedEntity old = std::exchange(place->second, std::move(entity));
    const SharedEntity& now = place->second;
    const bool is_listed_alike = old && now && old->column == now->column &&
                                 old->body.has_value() == now->body.has_value() &&
                                 (old->traits == now->traits ||
                                  (old->parent() == now->parent() && old->scope() == now->scope()));
    if (old && !is_listed_alike) unlist(*old);
    if (now && !is_listed_alike) list(now);
    if (old && old->traits->grid != 0) grids_.erase(id);
    if (now && now->traits->grid != 0) grids_.insert(id);
    if (old || now) touch(now ? *now : *old);
    if (!now) entities_.erase(place);
    return old;
}

}  // namespace talus

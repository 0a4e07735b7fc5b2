// Items: what each player has open, their commands, and what they are told.
#include <talus/block_catalog.hpp>

#include "game/rules/items/items_state.hpp"

namespace talus {
namespace {

/// Whether the middle of a block, or a point near one of its corners, is in sight.
bool can_see_block(const World& world, Vec3d eye, BlockPos block) {
    for (int corner = -1; corner < 8; ++corner) {
        Vec3d point = to_vec3d(block) + Vec3d{0.5, 0.5, 0.5};
        for (int axis = 0; axis < 3 && corner >= 0; ++axis)
            point[axis] += (corner >> axis & 1) != 0 ? 0.45 : -0.45;
        const auto hit = world.raycast({eye, point - eye, length(point - eye), RayTargets::solids});
        if (hit && (!*hit || (*hit)->position == block)) return true;
    }
    return false;
}

}  // namespace

void ItemsState::attach(const std::shared_ptr<ItemsState>& self) {
    host.allow<ChooseSlot>(Role::guest);
    host.allow<CloseContainer>(Role::guest);
    host.on<SlotMove>(
        [self](Player& from, const SlotMove& move) { return self->apply(from, move); });
    host.on<OpenContainer>(
        [self](Player& from, const OpenContainer& asked) { return self->apply(from, asked); });
    host.on<CloseContainer>([self](Player& from, CloseContainer asked) {
        const std::optional<Opening>& opening = self->sessions[from.id].opening;
        if (opening && opening->serial == asked.opening) self->close(from.id);
        return Status();
    });
    host.on<ChooseSlot>([self](Player& from, ChooseSlot asked) -> Status {
        if (asked.slot < 0 || asked.slot >= self->desc.hotbar_slots)
            return item_error("there is no such slot");
        return self->change(from, [&](HolderRecord& record) {
            record.inventory.chosen = asked.slot;
            return Status();
        });
    });
    host.on<CraftRecipe>([self](Player& from, const CraftRecipe& asked) {
        Status made = self->check_use(from, from);
        if (made) made = self->craft(from, asked.recipe);
        if (made) self->host.emit(PlaySound{{"item/craft"}}, from.id);
        return made;
    });

    const auto welcome = [self](const Player& player) {
        self->sessions[player.id].sent.clear();
        for (Message& page : book_pages(self->book)) self->host.emit(std::move(page), player.id);
        self->tell(player);
    };
    for (const Player* player : host.players()) welcome(*player);
    host.add_hooks({.on_join = welcome,
                    .on_leave =
                        [self](const Player& player) {
                            self->sessions.erase(player.id);
                            self->move_lids();
                        },
                    .after_tick = [self] { return self->after_tick(); }});
}

Status ItemsState::check_use(const Player& player, const Holder& holder) const {
    if (player.role == Role::guest || (desc.may_use && !desc.may_use(player, holder)))
        return item_error("you may not do that");
    if (holder == Holder(player)) return {};
    const auto record = load(holder);
    if (!record) return tl::unexpected(record.error());
    if (record->inventory.size() == 0 || std::holds_alternative<PlayerId>(holder.who))
        return item_error("that is not a container");
    // Reach is to the nearest point of its box.
    Bounds box{record->place - Vec3d{0.5, 0.5, 0.5}, record->place + Vec3d{0.5, 0.5, 0.5}};
    if (const auto* entity = std::get_if<Entity>(&holder.who))
        box = entities.bounds(*entity).value_or(box);
    Vec3d away = player.body.eye();
    for (int axis = 0; axis < 3; ++axis)
        away[axis] -= std::clamp(away[axis], box.min[axis], box.max[axis]);
    return length(away) <= desc.reach ? Status() : item_error("that is out of reach");
}

Status ItemsState::open(const Player& player, const Holder& container, std::string title) {
    if (container == Holder(player)) return item_error("that is not a container");
    if (Status allowed = check_use(player, container); !allowed) return allowed;
    if (title.empty()) {
        const auto* entity = std::get_if<Entity>(&container.who);
        title = book.title(entity != nullptr ? entities.get(*entity).value_or(EntityDesc{}).kind
                                             : load(container).value_or(HolderRecord{}).block);
    }
    Session& session = sessions[player.id];
    session.opening = {container, ++openings, std::move(title)};
    session.is_stale = true;
    return {};
}

void ItemsState::close(PlayerId player) {
    if (const auto found = sessions.find(player); found != sessions.end()) {
        found->second.opening.reset();
        found->second.is_stale = true;
    }
}

Status ItemsState::apply(const Player& player, const OpenContainer& command) {
    // Reach comes first, so that neither the answer nor its cost depends on distant land.
    const Vec3d eye = player.body.eye();
    if (length(to_vec3d(command.block) - eye) > desc.reach + 2 ||
        !can_see_block(world, eye, command.block))
        return item_error("that is out of reach");
    if (!BlockCatalog(world).key(world.get(command.block).value_or(Block::air), "slots"))
        return item_error("that is not a container");
    return open(player, command.block, {});
}

Status ItemsState::apply(const Player& player, const SlotMove& command) {
    const std::optional<Opening>& opening = sessions[player.id].opening;
    const auto holder_of = [&](int number) -> Result<Holder> {
        if (number != own_holder && (number != container_holder || !opening))
            return item_error("that container is not open");
        const Holder holder = number == own_holder ? Holder(player) : opening->container;
        return check_use(player, holder).map([&] { return holder; });
    };
    const bool throws = command.to.count == 0;
    const Result<Holder> from = holder_of(command.holder);
    const Result<Holder> to = holder_of(throws ? own_holder : command.to.holder);
    if (!from || !to) return tl::unexpected((from ? to : from).error());
    const auto source = load(*from);
    if (!source) return tl::unexpected(source.error());
    if (command.item.empty() || source->inventory.at(command.slot).item != command.item)
        return item_error("that is no longer there", ErrorCode::not_found);
    if (!throws) return move(*from, command.slot, command.count, *to, command.to);
    return change(*from, [&](HolderRecord& record) {
        // It flies clear of the thrower's own reach, even if they look at their feet.
        const Camera eye{player.body.eye(), player.yaw, std::clamp(player.pitch, -10.0, 30.0)};
        return drop(record.inventory.split(command.slot, command.count),
                    eye.position - Vec3d{0, 0.4, 0}, eye.forward() * 14 + Vec3d{0, 4, 0}, 2);
    });
}

void ItemsState::move_lids() {
    move_lids_aboard();
    std::set<Cell> wanted;
    for (const auto& [id, session] : sessions) {
        const auto* at =
            session.opening ? std::get_if<BlockPos>(&session.opening->container.who) : nullptr;
        if (at != nullptr) wanted.insert({at->x, at->y, at->z});
    }
    std::vector<Cell> changed;
    std::ranges::set_symmetric_difference(wanted, raised_lids, std::back_inserter(changed));
    raised_lids = std::move(wanted);
    const BlockCatalog catalog(world);
    for (const Cell& cell : changed) {
        const BlockPos at{cell[0], cell[1], cell[2]};
        const Block block = world.get(at).value_or(Block::air);
        const auto moved =
            catalog.with(block, "open", raised_lids.contains(cell) ? "true" : "false");
        if (!moved || (!catalog.key(block, "slots") && !holding_blocks.contains(cell))) continue;
        if (transact([&] { return world.set(at, *moved); }))
            host.emit(PlaySound{block_sound(world, BlockAction::use, *moved, at)});
    }
}

void ItemsState::tell(const Player& player) {
    Session& session = sessions[player.id];
    session.is_stale = false;
    const auto inventory_of = [&](const Holder& holder) {
        auto record = load(holder);
        if (!record) host.emit(Notice{record.error().message, true}, player.id);
        return record ? std::move(record->inventory) : Inventory();
    };
    KnownItems known{inventory_of(player), desc.hotbar_slots};
    session.in_hand = known.own.held().item;
    if (const auto& opening = session.opening)
        known.container = {opening->serial, opening->title, inventory_of(opening->container)};
    Message event = Message::of(known);
    if (std::exchange(session.sent, event.data) != event.data)
        host.emit(std::move(event), player.id);
}

Status ItemsState::after_tick() {
    Status outcome = follow_changes();
    const bool picks_up = !host.is_paused() && host.ticks() % (host.desc().tick_rate / 10) == 0;
    if (picks_up)
        std::erase_if(ready_at, [&](const auto& entry) { return entry.second <= host.ticks(); });
    for (const Player* player : host.players()) {
        if (picks_up && outcome) outcome = pick_up(*player);
        const Session& session = sessions[player->id];
        if (session.opening && !check_use(*player, session.opening->container)) close(player->id);
        if (session.is_stale) tell(*player);
    }
    move_lids();
    return outcome;
}

}  // namespace talus

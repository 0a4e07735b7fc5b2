// Items: those on the ground, and those that fall out of a holder that has gone.
#include <climits>
#include <numbers>
#include <sstream>

#include "game/rules/items/items_state.hpp"

namespace talus {
namespace {

/// Steps by the golden angle, so that any number of drops in a row point different ways.
double drop_angle(std::uint64_t drop) {
    return static_cast<double>(drop % 1'024) * 137.508;
}

}  // namespace

Status ItemsState::drop(ItemStack stack, Vec3d position, Vec3d velocity, double wait) {
    if (stack.empty()) return {};
    Character body{.position = position,
                   .velocity = velocity,
                   .width = 0.3,
                   .height = 0.3,
                   .eye_height = 0.15,
                   .step_height = 0};
    if (Status freed = body.climb_out(world); !freed) return freed;
    const int limit = book.stack_limit(stack.item);
    for (int left = stack.count; left > 0; left -= stack.count) {
        stack.count = std::min(left, limit);
        auto model = models.find(stack.item);
        if (model == models.end())
            model = models.emplace(stack.item, book.model(world, stack.item)).first;
        const Bounds box = model->second.bounds();
        const bool is_thin = std::min(box.max.x - box.min.x, box.max.z - box.min.z) < 0.3;
        const auto spawned = entities.spawn({
            .kind = std::string(dropped_item_kind),
            .transform = {body.position, Rotation::about({0, 1, 0}, drop_angle(++drops)),
                          is_thin ? 0.5 : 0.3},
            .model = model->second,
            .body = body,
            .data = encode(stack),
        });
        if (!spawned) return tl::unexpected(spawned.error());
        ready_at[*spawned] = host.ticks() + std::lround(wait * host.desc().tick_rate);
    }
    return {};
}

Status ItemsState::scatter(Inventory& inventory, Vec3d place) {
    for (int slot = 0; slot < inventory.size(); ++slot) {
        const double angle = drop_angle(drops) * std::numbers::pi / 180;
        const double speed = 2 + static_cast<double>(drops % 4);
        const Vec3d velocity{speed * std::cos(angle), 4, speed * std::sin(angle)};
        if (Status dropped = drop(inventory.split(slot, max_stack), place, velocity, 1); !dropped)
            return dropped;
    }
    return {};
}

Status ItemsState::pick_up(const Player& player, Entity dropped) {
    const auto lying = entities.get(dropped);
    const auto stack = lying ? decode<ItemStack>(lying->data) : tl::unexpected(lying.error());
    auto record = load(player);
    if (!stack || !record) return {};
    ItemStack rest = *stack;
    rest.count = record->inventory.add(book, *stack);
    if (rest.count == stack->count) return {};
    const Status taken = transact([&] {
        const Status left =
            rest.empty() ? entities.remove(dropped) : entities.set_data(dropped, encode(rest));
        return left ? store(player, *record) : left;
    });
    if (!taken) return taken.error().code == ErrorCode::read_only ? Status() : taken;
    rest.count = stack->count - rest.count;
    host.emit(ItemsGained{rest}, player.id);
    host.emit(PlaySound{{.name = "item/pickup",
                         .position = lying->transform.position,
                         .volume = 0.6,
                         .pitch_spread = 0.15,
                         .range = 16}});
    return {};
}

Status ItemsState::pick_up(const Player& player) {
    if (desc.pickup_reach == 0 || player.role == Role::guest || player.body.gait == Gait::ghost)
        return {};
    const Vec3d margin{desc.pickup_reach, desc.pickup_reach / 2, desc.pickup_reach};
    const Bounds body = player.body.bounds();
    const auto found = entities.within({body.min - margin, body.max + margin}, dropped_item_kind);
    if (!found || found->empty() || !check_use(player, player)) return {};
    for (const Entity dropped : *found) {
        if (ready_at.contains(dropped)) continue;
        if (Status taken = pick_up(player, dropped); !taken) return taken;
    }
    return {};
}

void ItemsState::find_holders() {
    const std::string prefix = host.desc().name + "/items/";
    for (const std::string& key : world.data_keys(prefix).value_or(std::vector<std::string>())) {
        std::istringstream words(key.substr(prefix.size()));
        std::string what;
        Cell cell{};
        std::uint64_t id = 0;
        words >> what;
        if (what == "block" && words >> cell[0] >> cell[1] >> cell[2]) holding_blocks.insert(cell);
        if (what == "aboard" && words >> cell[0] >> cell[1] >> cell[2] >> id)
            holding_aboard[Entity{id}].insert(cell);
        if (what == "entity" && words >> id) holding_entities.insert(Entity{id});
    }
}

Status ItemsState::spill_if_gone(const Holder& holder, std::optional<Vec3d> place) {
    auto record = stored(holder);
    if (!record) return {};  // It is kept as it is, and whoever opens it is told why it cannot be.
    if (*record) {
        const auto present = load(holder);
        const bool is_gone = present ? present->block != (*record)->block
                                     : present.error().code == ErrorCode::not_found;
        if (!is_gone) return {};
        const Status spilled = transact([&] {
            return scatter((*record)->inventory, place.value_or((*record)->place)).and_then([&] {
                return world.set_data(key_of(holder), std::nullopt);
            });
        });
        if (!spilled) return spilled.error().code == ErrorCode::read_only ? Status() : spilled;
    }
    for (auto& [id, session] : sessions) {
        if (session.opening && session.opening->container == holder) close(id);
    }
    if (const auto* at = std::get_if<BlockPos>(&holder.who))
        holding_blocks.erase({at->x, at->y, at->z});
    if (const auto* entity = std::get_if<Entity>(&holder.who)) holding_entities.erase(*entity);
    return {};
}

void ItemsState::note_holders(const ChangeSet& change, ChangedHolders& changed) const {
    for (const Box& box : holding_blocks.empty() ? std::vector<Box>() : change.boxes()) {
        const auto end = holding_blocks.lower_bound({box.max.x, INT_MIN, INT_MIN});
        for (auto at = holding_blocks.lower_bound({box.min.x, INT_MIN, INT_MIN}); at != end; ++at) {
            if (box.contains({(*at)[0], (*at)[1], (*at)[2]})) changed.blocks.insert(*at);
        }
    }
    if (holding_entities.empty() && holding_aboard.empty()) return;
    for (const auto& [entity, before, after] : change.entities()) {
        if (before && holding_aboard.contains(entity)) changed.bodies[entity] = before->transform;
        if (after || !before || !holding_entities.contains(entity)) continue;
        changed.removed[entity] = std::nullopt;
        if (before->parent == Entity::none)
            changed.removed[entity] = before->transform.position + Vec3d{0, 0.3, 0};
    }
}

Status ItemsState::follow_changes() {
    ChangedHolders changed;
    auto& [blocks, removed, changed_bodies] = changed;
    for (auto next = changes.next(); !next || *next; next = changes.next()) {
        if (next) {
            note_holders(**next, changed);
            continue;
        }
        blocks = holding_blocks;
        for (const auto& [body, cells] : holding_aboard) changed_bodies.try_emplace(body);
        for (const Entity entity : holding_entities) removed.try_emplace(entity);
    }
    // A holder may also have gone while no rules ran, as in `talus edit`, or within the transaction
    // that made it. One block is looked at in each tick, if it is loaded.
    if (!holding_blocks.empty()) {
        const auto next = holding_blocks.upper_bound(last_swept);
        last_swept = next != holding_blocks.end() ? *next : *holding_blocks.begin();
        if (world.peek({last_swept[0], last_swept[1], last_swept[2]})) blocks.insert(last_swept);
    }
    for (const Entity entity : std::exchange(new_entities, {})) removed.try_emplace(entity);

    Status outcome;
    const auto keep_first = [&](Status status) {
        if (outcome) outcome = std::move(status);
    };
    for (const auto& [x, y, z] : blocks) keep_first(spill_if_gone(BlockPos{x, y, z}));
    for (const auto& [entity, place] : removed) keep_first(spill_if_gone(entity, place));
    for (const auto& [body, last] : changed_bodies) keep_first(spill_gone_aboard(body, last));
    return outcome;
}

}  // namespace talus

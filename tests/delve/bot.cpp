#include "delve/bot.hpp"

#include "core/coords.hpp"

namespace delve {

using talus::BlockPos;
using talus::Vec3d;

void Party::give(const Delver& who, const Order& order) const {
    const talus::Inventory pack = run->pack_of(who);
    if (pack.count(order.holds) > 0 && pack.held().item != order.holds) {
        const auto slot =
            static_cast<int>(std::ranges::find(pack.slots, order.holds, &talus::ItemStack::item) -
                             pack.slots.begin());
        const int chosen = std::min(slot, hotbar_slots - 1);
        if (slot != chosen)
            must(host->submit(who.player.id, talus::SlotMove{talus::own_holder,
                                                             slot,
                                                             std::string(order.holds),
                                                             pack.at(slot).count,
                                                             {talus::own_holder, chosen, 1}}));
        must(host->submit(who.player.id, talus::ChooseSlot{chosen}));
    }
    const std::uint32_t buttons = (order.strikes ? 1U : 0U) | (order.uses ? 2U : 0U);
    must(host->submit(who.player.id, talus::Movement{order.intent, buttons, buttons}));
}

void Party::tick(const Order& order) const {
    give(hero, order);
    must(host->tick());
    if (host->ticks() % tick_rate == 0) load();
}

Bot::Bot(Party& party) : party_(party) {
    const Dungeon& dungeon = run_.land->dungeon();
    errands_.push_back({dungeon.gate});
    for (const Floor& floor : dungeon.floors) {
        errands_.push_back({floor.rooms[0].middle});
        for (const Room& room : floor.rooms) {
            if (room.has_chest) errands_.push_back({room.chest(), true});
        }
    }
    errands_.push_back({dungeon.throne()});
}

void Bot::play(double seconds) {
    for (int tick = 0; tick < seconds / tick_seconds && run_.state.fate == Fate::undecided;
         ++tick) {
        if (!hero_.offers.empty())
            must(party_.host->submit(hero_.player.id, TakePerk{std::ranges::min(hero_.offers)}));
        equip();
        party_.tick(think());
    }
}

void Bot::equip() {
    if (is_reckless || run_.state.ticks % 10 != 0) return;
    talus::Inventory pack = run_.pack_of(hero_);
    for (const char* item : {"pick", "stone_sword", "iron_sword", "armour", "roast", "tonic"}) {
        const bool is_early = item == std::string_view("armour") && pack.count("iron_sword") == 0;
        if (is_early || (item_named(item).is_gear && pack.count(item) > 0)) continue;
        if (pack.craft(run_.items->book(), *run_.items->book().recipe(item)))
            must(party_.host->submit(hero_.player.id, talus::CraftRecipe{item}));
    }
}

talus::Intent Bot::facing(Vec3d target) const {
    talus::Camera eye = hero_.eye();
    eye.look_at(target);
    return {.yaw = eye.yaw, .pitch = eye.pitch, .jump = hero_.body().in_liquid};
}

Order Bot::go_to(Vec3d goal, double within) {
    const Vec3d here = hero_.body().position;
    ticks_still_ = length(here - last_place_) < 1 ? ticks_still_ + 1 : 0;
    if (ticks_still_ == 0) last_place_ = here;
    if (length(goal - goal_) > 1.5 || (route_.steps.empty() && run_.state.ticks % 8 == 0) ||
        ticks_still_ % 60 == 59) {
        // In a dead end it has to look further.
        work_ = ticks_still_ > 10 ? std::min(2 * work_, 200'000) : 12'000;
        goal_ = goal;
        route_ =
            must(find_route(party_.world, hero_.body(), goal, {.within = within, .work = work_}));
    }
    talus::Intent intent = must(route_.follow(party_.world, hero_.body()));
    intent.sprint = run_.floor_of(hero_) == 0 && hero_.food > 8 && !hero_.body().in_liquid;
    return {intent};
}

Order Bot::dig(BlockPos block) {
    const Vec3d middle = feet_in(block) + Vec3d{0, 0.4, 0};
    if (length(middle - hero_.body().eye()) > 3.6) return go_to(feet_in(block), 1.5);
    return {facing(middle), "pick", true};
}

Order Bot::loot(BlockPos chest) {
    if (!run_.items->opened(hero_.player))
        return {.intent = facing(feet_in(chest) + Vec3d{0, 0.4, 0}), .uses = true};
    const talus::Inventory inside = must(run_.items->get(chest));
    for (int slot = 0; slot < inside.size(); ++slot) {
        const talus::ItemStack stack = inside.at(slot);
        if (stack.empty()) continue;
        must(party_.host->submit(hero_.player.id,
                                 talus::SlotMove{talus::container_holder,
                                                 slot,
                                                 stack.item,
                                                 stack.count,
                                                 {talus::own_holder, 0, pack_slots}}));
    }
    if (std::ranges::all_of(inside.slots, &talus::ItemStack::empty)) {
        run_.items->close(hero_.player);
        ++errand_;
    }
    return {};
}

std::optional<Order> Bot::collect() {
    for (const talus::Entity item : run_.entities().awake(talus::dropped_item_kind)) {
        const Vec3d place = must(run_.entities().get(item)).transform.position;
        if (length(place - hero_.feet()) < 8 && ++ticks_sought_[item] < 4 * tick_rate)
            return go_to(place, 0);
    }
    return std::nullopt;
}

std::optional<Order> Bot::gather(std::string_view word) {
    const auto is_wanted = [&](BlockPos at) {
        return party_.world.name(must(party_.world.get(at))).find(word) != std::string::npos;
    };
    if (word != std::exchange(quarry_word_, word) || (quarry_ && !is_wanted(*quarry_))) {
        quarry_.reset();
        const BlockPos camp = run_.land->camp();
        const auto distance = [&](BlockPos at) { return length(feet_in(at) - hero_.heart()); };
        talus::for_each_cell(
            {camp - BlockPos{14, 6, 14}, camp + BlockPos{15, 7, 15}}, [&](BlockPos at) {
                if ((quarry_ && distance(at) >= distance(*quarry_)) || !is_wanted(at)) return;
                const int height = at.y - party_.world.ground(at.x, at.z);
                if (height >= 0 && height <= 4) quarry_ = at;
            });
    }
    return quarry_ ? std::optional(dig(*quarry_)) : std::nullopt;
}

std::optional<Order> Bot::fight() {
    const Creature* foe = nullptr;
    const auto distance = [&](const Creature& one) {
        return length(one.body.position - hero_.body().position);
    };
    const std::vector<Creature> creatures = party_.creatures();
    for (const Creature& one : creatures) {
        const bool is_prey = one.kind == boar && party_.count("roast") + party_.count("meat") < 3;
        const bool is_threat = one.kind != boar && one.mood != Mood::calm;
        const Vec3d way = one.heart() - hero_.body().eye();
        if ((is_prey || is_threat) && distance(one) < 14 &&
            (foe == nullptr || distance(one) < distance(*foe)) &&
            !must(party_.world.raycast(
                {hero_.body().eye(), way, length(way), talus::RayTargets::solids})))
            foe = &one;
    }
    if (foe == nullptr) return std::nullopt;
    if (distance(*foe) > 6 || std::abs(foe->body.position.y - hero_.body().position.y) > 1.5)
        return go_to(foe->body.position, 1);
    Order order{facing(foe->heart()), party_.count("iron_sword") > 0 ? "iron_sword" : "stone_sword",
                distance(*foe) < 4};
    const bool dodges = foe->kind == guardian && foe->mood == Mood::winding_up &&
                        foe->mood_ends - run_.entities().now() < 0.65;
    order.intent.forward = dodges ? -1 : (distance(*foe) > 2.4 + foe->body.width / 4 ? 1 : 0);
    order.intent.jump =
        order.intent.jump || (order.intent.forward > 0 && length(hero_.body().last_move) < 0.001);
    return order;
}

std::optional<Order> Bot::look_after_itself() {
    const std::optional<Order> blow = fight();
    if (hero_.health < 0.4 * hero_.full_health() && party_.count("tonic") > 0)
        return Order{.holds = "tonic", .uses = true};
    if (blow) return blow;
    const char* food = party_.count("roast") > 0 ? "roast" : "berries";
    if (hero_.food < 11 && party_.count(food) > 0) return Order{.holds = food, .uses = true};
    if (hero_.food > 10.5 && hero_.health < 0.7 * hero_.full_health() && run_.floor_of(hero_) > 0)
        return Order{};
    const bool is_at_camp = errand_ == 0 && run_.state.ticks * tick_seconds < 90;
    std::optional<Order> order = collect();
    if (!order && is_at_camp && party_.count("stone_sword") == 0)
        order = party_.count("wood") < 7 ? gather("log") : gather("cobblestone");
    if (!order && is_at_camp && party_.count("tonic") == 0) order = gather("bush");
    return order;
}

Order Bot::think() {
    if (const auto order = is_reckless ? std::nullopt : look_after_itself()) return *order;
    const auto [place, is_chest] = errands_[errand_];
    const bool is_done =
        is_chest ? is_reckless || must(party_.world.get(place)) != run_.land->blocks().chest
                 : length(feet_in(place) - hero_.body().position) < 2;
    if (is_done && errand_ + 1 < errands_.size()) ++errand_;
    if (is_done) return {};
    const Vec3d eye = hero_.body().eye();
    const auto hit =
        must(party_.world.raycast({eye, feet_in(place) + Vec3d{0, 0.4, 0} - eye, 2.5}));
    const bool is_in_sight = is_chest && hit && hit->position == place;
    return is_in_sight ? loot(place) : go_to(feet_in(place), 1.12);
}

}  // namespace delve

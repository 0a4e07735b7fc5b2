// Run: its beginning, its heroes, its tick, and what is saved and shown of it.
#include "rules/run.hpp"

#include "rules/figures.hpp"
#include "rules/release_0_1.hpp"

namespace delve {
namespace {

using talus::Player;
using talus::Status;

tl::unexpected<talus::Error> unreadable(const talus::Error& error) {
    return tl::unexpected(talus::Error{"the saved run cannot be read: " + error.message});
}

}  // namespace

std::unique_ptr<talus::Host> Run::open(const std::shared_ptr<Run>& run,
                                       const std::filesystem::path& file, std::uint64_t seed,
                                       std::size_t memory_budget) {
    return must(talus::Host::open(must(talus::World::open({.file = file,
                                                           .preset = "frontier",
                                                           .seed = seed,
                                                           .generator = run->land,
                                                           .memory_budget = memory_budget,
                                                           .undo_budget = 0})),
                                  run));
}

talus::RulesDesc Run::describe() const {
    return {.name = "delve",
            .tick_rate = tick_rate,
            .buttons = {"strike", "use"},
            .day_seconds = 10 * 60,
            .first_hour = 8,
            .ticking_radius = awake_within};
}

Status Run::start(const std::optional<std::string>& saved) {
    models_ = creature_models();
    bolt_model_ = bolt_model();
    const auto can_act = [this](const Player& player, const talus::Holder& /*holder*/) {
        const auto hero = heroes.find(player.id);
        return hero != heroes.end() && hero->second.is_alive() && state.fate == Fate::undecided;
    };
    items.emplace(
        host(), item_book(),
        talus::ItemsDesc{
            .player_slots = pack_slots, .hotbar_slots = hotbar_slots, .may_use = can_act});
    handle_commands();
    if (!saved) {
        const auto text = world().data(key_of_0_1);
        return text ? resume_run_of_0_1(*text) : Status();
    }
    const auto decoded = talus::decode<State>(*saved);
    if (!decoded) return unreadable(decoded.error());
    state = *decoded;
    return {};
}

Status Run::resume_run_of_0_1(std::string_view text) {
    const auto old = read_run_of_0_1(text);
    if (!old) return unreadable(old.error());
    host().set_hour(old->hour);
    const Status spawned = talus::Editor(world()).transact([&] {
        for (const OldCreature& was : old->creatures) {
            Creature creature = spawn(was.kind, was.body.position, was.floor);
            creature.health = was.health;
            if (was.mood != Mood::calm) set_mood(creature, Mood::roused);
            must(entities().set_data(creature.id, talus::encode<Mind>(creature)));
            must(entities().move(creature.id, {creature.body.position, facing(was.yaw)}));
        }
        for (const OldBolt& was : old->bolts)
            spawn_bolt(was.position, was.velocity,
                       {was.damage, was.thrower, entities().now() + was.seconds_left});
        return Status();
    });
    state = old->state;
    return spawned;
}

talus::Result<Hero> Run::resume_hero_of_0_1(Player& player, std::string_view text) {
    const auto old = read_run_of_0_1(text);
    if (!old) return tl::unexpected(old.error());
    player.body = old->avatar.body;
    player.yaw = old->avatar.yaw;
    player.pitch = old->avatar.pitch;
    // The best gear comes first, so that it is in hand, and the rest keeps its order.
    talus::Inventory pack(pack_slots);
    std::vector<talus::ItemStack> left_over;
    for (const std::size_t item : {13, 12, 11, 10, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 14}) {
        talus::ItemStack stack{std::string(item_table[item].name),
                               std::min(old->pack[item], talus::max_stack)};
        if (!stack.empty()) stack.count = pack.add(items->book(), stack);
        if (!stack.empty()) left_over.push_back(stack);
    }
    must(items->set(player, pack));
    for (const talus::ItemStack& stack : left_over) must(items->drop(stack, player.body.eye()));
    return old->hero;
}

void Run::handle_commands() {
    host().on<TakePerk>([this](Player& player, const TakePerk& command) {
        Delver& hero = heroes.at(player.id);
        if (std::ranges::count(hero.offers, command.perk) == 0 || !hero.is_alive()) return Status();
        hero.offers.clear();
        ++hero.perks[command.perk];
        hero.health = std::min(hero.health + 8, hero.full_health());
        return Status();
    });
    host().on<GiveUp>([this](Player& player, const GiveUp& /*command*/) {
        die(heroes.at(player.id), "despair");
        return Status();
    });
}

/// With the party, or else at the camp, facing the beacon.
void Run::place_newcomer(Player& player) {
    const std::vector<Delver*> party = living();
    player.body = {.position = party.empty() ? feet_in(land->camp()) : party.front()->feet()};
    must(player.body.climb_out(world()));
    talus::Camera eye = player.eye();
    eye.look_at(feet_in(land->dungeon().gate));
    player.yaw = eye.yaw;
    player.pitch = 0;
    if (party.empty()) return;
    // A step behind, as far as there is ground for it.
    const talus::Intent back{
        .forward = -1, .yaw = eye.yaw + 40.0 * (player.id % 3) - 40, .sneak = true};
    for (int step = 0; step < 8; ++step) must(player.body.step(world(), back, 0.2));
    player.body.velocity = {};
}

Status Run::join(Player& player, const std::optional<std::string>& saved) {
    if (heroes.size() == max_heroes)
        return tl::unexpected(talus::Error{"the party is full", talus::ErrorCode::too_large});
    talus::Result<Hero> hero = Hero{};
    if (saved) {
        hero = talus::decode<Hero>(*saved);
    } else if (const auto text = player.is_local() ? world().data(key_of_0_1) : std::nullopt) {
        hero = resume_hero_of_0_1(player, *text);
    } else {
        place_newcomer(player);
    }
    if (!hero) return unreadable(hero.error());
    heroes.emplace(player.id, Delver{std::move(*hero), player});
    set_pace();
    return {};
}

void Run::leave(const Player& player) {
    heroes.erase(player.id);
}

std::vector<Delver*> Run::living() {
    std::vector<Delver*> alive;
    for (auto& [id, hero] : heroes) {
        if (hero.is_alive()) alive.push_back(&hero);
    }
    return alive;
}

void Run::follow_clock() {
    if (state.is_night == is_night_at(host().hour())) return;
    state.nights += int{state.is_night};
    state.is_night = !state.is_night;
    for (const Delver* hero : living()) {
        if (floor_of(*hero) == 0) tell(*hero, state.is_night ? "Night falls" : "Dawn");
    }
}

void Run::tell(const Delver& hero, std::string text) const {
    host().emit(Event{.text = std::move(text)}, hero.player.id);
}

void Run::show(const Delver& hero, Event event) const {
    event.who = hero.player.id;
    host().emit(event);
}

/// The night is short, and shorter still while all who are above ground are under a roof.
void Run::set_pace() {
    std::vector<Delver*> above = living();
    std::erase_if(above, [&](const Delver* hero) { return floor_of(*hero) > 0; });
    const auto has_roof = [&](const Delver* hero) { return is_sheltered(*hero); };
    host().set_pace(
        !state.is_night ? 1 : (!above.empty() && std::ranges::all_of(above, has_roof) ? 12 : 2));
}

Status Run::tick() {
    // The run waits for a living hero.
    if (state.fate != Fate::undecided || living().empty()) {
        host().set_pace(0);
        return {};
    }
    ++state.ticks;
    follow_clock();
    for (auto& [id, hero] : heroes) hero.is_alive() ? act(hero) : revive(hero);
    for (Delver* hero : living()) {
        while (state.deepest < floor_of(*hero)) people_floor(++state.deepest);
        if (state.ticks % 80 == 0 && floor_of(*hero) == 0) people_surface(*hero);
        offer_perks(*hero);
        advance_lessons(*hero);
    }
    set_pace();
    return {};
}

/// The world has just moved the entities. All that they then do is one change.
Status Run::after_world_tick() {
    const auto think = [&] {
        for (const talus::Entity id : entities().awake()) {
            if (auto creature = as_creature(entities(), id)) live(*creature);
        }
        for (const talus::Entity id : entities().awake(bolt_kind)) follow_bolt(id);
        return Status();
    };
    return talus::Editor(world()).transact(think, talus::Undoable::no);
}

std::string Run::save() const {
    return talus::encode(state);
}

std::string Run::save_player(const Player& player) const {
    return talus::encode<Hero>(heroes.at(player.id));
}

std::string Run::public_state(const Player& player) const {
    const Delver& hero = heroes.at(player.id);
    return talus::encode(Appearance{pack_of(hero).held().item, hero.health / hero.full_health(),
                                    hero.revival, hero.is_alive(), hero.digging, hero.dug});
}

std::string Run::private_state(const Player& player) const {
    const Delver& hero = heroes.at(player.id);
    const int floor = floor_of(hero);
    Outlook outlook{hero, state, floor, state.is_night && is_sheltered(hero), {}};
    outlook.run.rolls = 0;
    const Dungeon& dungeon = land->dungeon();
    if (floor < Dungeon::floor_count)
        outlook.goal = feet_in(floor == 0 ? dungeon.gate : dungeon.floors[floor].way_in.top);
    return talus::encode(outlook);
}

bool Run::is_sheltered(const Delver& hero) const {
    return floor_of(hero) == 0 && must(world().light(block_at(hero.body().eye()))).sky < 4;
}

double Run::roll() {
    return talus::hash(world().seed(), {++state.rolls, 9, 0}) * 0x1p-32;
}

bool Run::can_see(talus::Vec3d from, talus::Vec3d to) const {
    return !must(world().raycast({from, to - from, length(to - from), talus::RayTargets::solids}));
}

int Run::lamplight(talus::Vec3d at) const {
    const talus::Light light = must(world().light(block_at(at)));
    return std::max({light.red, light.green, light.blue});
}

}  // namespace delve

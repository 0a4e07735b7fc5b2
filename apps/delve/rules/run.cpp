// Run: its beginning, its heroes, its tick, and what is saved and shown of it.
#include "rules/run.hpp"

#include <talus/block_catalog.hpp>

#include "rules/release_0_1.hpp"

namespace delve {
namespace {

using talus::Player;
using talus::Status;

tl::unexpected<talus::Error> unreadable(const talus::Error& error) {
    return tl::unexpected(talus::Error{"the saved run cannot be read: " + error.message});
}

}  // namespace

talus::Block block_of(const talus::World& world, Item item) {
    for (const auto& [its_item, name] : {std::pair{torch, "torch"},
                                         {wood, "planks"},
                                         {stone, "cobblestone"},
                                         {earth, "dirt"},
                                         {coal, "coal_ore"},
                                         {iron, "iron_ore"}}) {
        if (its_item == item) return must(talus::BlockCatalog(world).find(name));
    }
    return talus::Block::air;
}

std::unique_ptr<talus::Host> Run::open(const std::shared_ptr<Run>& run,
                                       const std::filesystem::path& file, std::uint64_t seed,
                                       std::size_t memory_budget) {
    return must(talus::Host::open(must(talus::World::open({.file = file,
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
            .first_hour = 8};
}

Status Run::start(const std::optional<std::string>& saved) {
    handle_commands();
    if (saved) {
        auto decoded = talus::decode<State>(*saved);
        if (!decoded) return unreadable(decoded.error());
        state = std::move(*decoded);
    } else if (const auto text = world().data(key_of_0_1)) {
        auto old = read_run_of_0_1(*text);
        if (!old) return unreadable(old.error());
        state = std::move(old->state);
        host().set_hour(old->hour);
    }
    return {};
}

void Run::handle_commands() {
    const auto on = [this]<class T>(std::type_identity<T> /*command*/, auto handler) {
        host().on<T>([this, handler](Player& player, const T& command) {
            Delver& hero = heroes.at(player.id);
            if (state.fate == Fate::undecided && hero.is_alive()) handler(hero, command);
            return Status();
        });
    };
    on(std::type_identity<Hold>(), [](Delver& hero, Hold hold) { hero.held = hold.item; });
    on(std::type_identity<Craft>(),
       [this](Delver& hero, Craft command) { craft(hero, recipes[command.recipe]); });
    on(std::type_identity<TakePerk>(), [](Delver& hero, TakePerk command) {
        if (std::ranges::count(hero.offers, command.perk) == 0) return;
        hero.offers.clear();
        ++hero.perks[command.perk];
        hero.health = std::min(hero.health + 8, hero.full_health());
    });
    on(std::type_identity<GiveUp>(),
       [this](Delver& hero, GiveUp /*command*/) { die(hero, "despair"); });
}

Status Run::join(Player& player, const std::optional<std::string>& saved) {
    if (heroes.size() == max_heroes)
        return tl::unexpected(talus::Error{"the party is full", talus::ErrorCode::too_large});
    talus::Result<Hero> hero = Hero{};
    if (saved) {
        hero = talus::decode<Hero>(*saved);
    } else if (const auto text = player.is_local() ? world().data(key_of_0_1) : std::nullopt) {
        hero = read_run_of_0_1(*text).map([&](const OldRun& old) {
            player.body = old.avatar.body;
            player.yaw = old.avatar.yaw;
            player.pitch = old.avatar.pitch;
            return old.hero;
        });
    } else {
        player.body = {.position = feet_in(land->camp())};
        must(player.body.climb_out(world()));
        talus::Camera eye = player.eye();
        eye.look_at(feet_in(land->dungeon().gate));
        player.yaw = eye.yaw;
        player.pitch = 0;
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
        if (floor_of(*hero) == 0)
            tell(*hero, {Event::told, {}, state.is_night ? "Night falls" : "Dawn"});
    }
}

/// The night is short, and shorter still while everyone is under a roof.
void Run::set_pace() {
    const auto has_roof = [&](const Delver* hero) { return is_sheltered(*hero); };
    host().set_pace(!state.is_night ? 1 : (std::ranges::all_of(living(), has_roof) ? 12 : 2));
}

Status Run::tick() {
    // The run waits for a living hero.
    if (state.fate != Fate::undecided || living().empty()) {
        host().set_pace(0);
        return {};
    }
    ++state.ticks;
    follow_clock();
    for (Delver* hero : living()) act(*hero);
    for (Creature& creature : state.creatures) live(creature);
    std::erase_if(state.creatures, [](const Creature& creature) { return creature.health <= 0; });
    fly_bolts();

    for (Delver* hero : living()) {
        while (state.deepest < floor_of(*hero)) people_floor(++state.deepest);
        if (state.ticks % 80 == 0 && floor_of(*hero) == 0) people_surface(*hero);
        offer_perks(*hero);
        advance_lessons(*hero);
    }
    set_pace();
    return {};
}

std::string Run::save() const {
    return talus::encode(state);
}

std::string Run::save_player(const Player& player) const {
    return talus::encode<Hero>(heroes.at(player.id));
}

std::string Run::public_state(const Player& player) const {
    const Hero& hero = heroes.at(player.id);
    return talus::encode(Appearance{hero.weapon(), hero.health / hero.full_health()});
}

std::string Run::private_state(const Player& player) const {
    const Delver& hero = heroes.at(player.id);
    const int floor = floor_of(hero);
    Outlook outlook{hero, state, floor, state.is_night && is_sheltered(hero), {}};
    outlook.run.rolls = 0;
    for (Creature& creature : outlook.run.creatures) creature.route = {};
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

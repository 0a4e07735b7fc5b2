// Run: its beginning, its clock and its saving.
#include "rules/run.hpp"

namespace delve {
namespace {

constexpr const char* state_key = "delve/run";
constexpr double seconds_a_day = 10 * 60;

}  // namespace

Run::Run(const std::filesystem::path& file, std::uint64_t seed, std::size_t memory_budget)
    : world(must(talus::World::open({.file = file,
                                     .seed = seed,
                                     .generator = land,
                                     .memory_budget = memory_budget,
                                     .undo_budget = 0}))) {
    for (const auto& [item, name] : {std::pair{torch, "torch"},
                                     {wood, "planks"},
                                     {stone, "cobblestone"},
                                     {earth, "dirt"},
                                     {coal, "coal_ore"},
                                     {iron, "iron_ore"}})
        item_blocks_[item] = must(world.block(name));
    if (const auto saved = world.data(state_key)) {
        state = must(from_text(*saved));
        return;
    }
    state.hero.body.position = feet_in(land->camp());
    must(state.hero.body.climb_out(world));
    talus::Camera eye = state.hero.eye();
    eye.look_at(feet_in(land->dungeon().gate));
    state.hero.yaw = eye.yaw;
}

void Run::tick(const Command& command) {
    if (state.fate != Fate::undecided) return;
    ++state.ticks;
    const bool was_night = is_night();
    const double pace = !was_night ? 1 : (is_sheltered() ? 12 : 2);
    state.hour = std::fmod(state.hour + pace * tick_seconds * 24 / seconds_a_day, 24);
    if (was_night != is_night()) {
        state.nights += int{was_night};
        if (floor() == 0) events.push_back({Event::told, {}, was_night ? "Dawn" : "Night falls"});
    }

    move_hero(command.intent);
    if (command.uses) use(*command.uses);
    if (command.strikes && !strike()) {
        dig();
    } else {
        state.hero.dug = 0;
    }
    for (Creature& creature : state.creatures) live(creature);
    std::erase_if(state.creatures, [](const Creature& creature) { return creature.health <= 0; });
    fly_bolts();

    while (state.deepest < floor()) people_floor(++state.deepest);
    if (state.ticks % 80 == 0 && floor() == 0) people_surface();
    if (state.ticks % 2 == 0) must(world.tick());
    offer_perks();
}

void Run::update(const talus::Camera& viewer) {
    // What is set before an update is saved with the blocks, so the two never disagree.
    if (!world.take_changes().empty() || state.ticks / 80 != kept_tick_ / 80 || kept_tick_ < 0) {
        must(world.set_data(state_key, to_text(state)));
        kept_tick_ = state.ticks;
    }
    must(world.update(viewer));
}

talus::Status Run::save() {
    return world.set_data(state_key, to_text(state)).and_then([&] { return world.save(); });
}

bool Run::is_sheltered() const {
    return floor() == 0 && must(world.light(block_at(state.hero.body.eye()))).sky < 4;
}

double Run::roll() {
    return talus::hash(world.seed(), {++state.rolls, 9, 0}) * 0x1p-32;
}

bool Run::can_see(talus::Vec3d from, talus::Vec3d to) const {
    return !must(world.raycast({from, to - from, length(to - from), talus::RayTargets::solids}));
}

int Run::lamplight(talus::Vec3d at) const {
    const talus::Light light = must(world.light(block_at(at)));
    return std::max({light.red, light.green, light.blue});
}

}  // namespace delve

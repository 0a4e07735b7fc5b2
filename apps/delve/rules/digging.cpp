// Run: taking blocks and putting them down.
#include "rules/run.hpp"

namespace delve {
namespace {

struct Material {
    std::string_view word;  ///< In the block's name.
    double seconds;
    Stack yield = {};
    bool needs_pick = false;
};

/// The first that matches counts. With no time, it cannot be dug.
constexpr auto materials = std::to_array<Material>({
    {"delve:bush", 0.2, {berries, 2}},
    {"delve:chest", 0.4},
    {"delve:", 0},
    {"torch", 0.1, {torch, 1}},
    {"log", 1.1, {wood, 2}},
    {"planks", 0.7, {wood, 1}},
    {"leaves", 0.15},
    {"cactus", 0.4},
    {"coal", 1, {coal, 2}, true},
    {"_ore", 1.3, {iron, 1}, true},
    {"stone", 0.8, {stone, 1}, true},
    {"slate", 0.8, {stone, 1}, true},
    {"rock", 0.8, {stone, 1}, true},
    {"", 0.4, {earth, 1}},
});

Material material_of(const talus::World& world, talus::Block block) {
    const std::string name = world.name(block);
    const Material found = *std::ranges::find_if(materials, [&](const Material& material) {
        return name.find(material.word) != std::string::npos;
    });
    const bool is_weed = found.word.empty() && !world.info(block).solid;
    return is_weed ? Material{"", 0.05} : found;
}

}  // namespace

void Run::make_sound(talus::BlockAction action, talus::Block block, talus::BlockPos at) const {
    host().emit(talus::PlaySound{block_sound(world(), action, block, at)});
}

void Run::dig(Delver& hero) {
    const auto hit = aimed_block(world(), hero.eye());
    const bool swings = hero.busy == 0;
    if (swings) {
        hero.busy = 0.3;
        tell(hero, {Event::swung});
    }
    if (!hit || std::exchange(hero.digging, hit->position) != hit->position) hero.dug = 0;
    if (!hit) return;

    const Material material = material_of(world(), hit->block);
    if (material.seconds == 0 || (material.needs_pick && hero.pack[pick] == 0)) {
        if (swings && material.needs_pick) tell(hero, {Event::told, {}, "That needs a pick"});
        return;
    }
    if (swings) make_sound(talus::BlockAction::dig, hit->block, hit->position);
    hero.dug += tick_seconds / material.seconds * (1 + 0.25 * hero.perks[haste]);
    if (hero.dug < 1) return;
    hero.dug = 0;
    must(world().set(hit->position, talus::Block::air));
    host().emit(Event{Event::broke, feet_in(hit->position) + talus::Vec3d{0, 0.5, 0}, "",
                      world().name(hit->block)});
    make_sound(talus::BlockAction::destroy, hit->block, hit->position);
    if (material.yield.count > 0) gain(hero, material.yield);
    if (hit->block == land->blocks().chest) open_chest(hero, hit->position);
}

void Run::place(Delver& hero, Item item) {
    const auto hit = aimed_block(world(), hero.eye());
    const auto placed =
        hit ? world().placement(block_of(world(), item), *hit, hero.eye().forward()) : std::nullopt;
    if (!placed) return;
    const talus::Bounds cell{to_vec3d(placed->position),
                             to_vec3d(placed->position + talus::BlockPos{1, 1, 1})};
    const auto is_inside = [&](const talus::Character& body) {
        return overlap(cell, body.bounds());
    };
    if (item != torch && (std::ranges::any_of(host().players(), is_inside, &talus::Player::body) ||
                          std::ranges::any_of(state.creatures, is_inside, &Creature::body)))
        return;
    must(world().set(placed->position, placed->block));
    make_sound(talus::BlockAction::place, placed->block, placed->position);
    --hero.pack[item];
    hero.busy = 0.2;
    tell(hero, {Event::swung});
}

void Run::open_chest(Delver& hero, talus::BlockPos at) {
    constexpr auto loot = std::to_array<Stack>(
        {{torch, 6}, {roast, 2}, {tonic, 1}, {tonic, 1}, {wood, 3}, {berries, 4}});
    ++state.chests;
    hero.experience += 3;
    gain(hero, {iron, 1 + static_cast<int>(talus::hash(world().seed(), at) % 3)});
    gain(hero, loot[static_cast<std::size_t>(roll() * loot.size())]);
}

}  // namespace delve

// Run: taking blocks, putting them down, and chests.
#include "rules/run.hpp"

namespace delve {
namespace {

struct Material {
    std::string_view word;  ///< In the block's name.
    double seconds;
    std::string_view yield = {};
    int count = 1;
    bool needs_pick = false;
};

/// The first that matches counts. With no time, it cannot be dug.
constexpr auto materials = std::to_array<Material>({
    {"delve:bush", 0.2, "berries", 2},
    {"delve:chest", 0.4},
    {"delve:", 0},
    {"torch", 0.1, "torch", 1},
    {"log", 1.1, "wood", 2},
    {"planks", 0.7, "wood", 1},
    {"leaves", 0.15},
    {"cactus", 0.4},
    {"coal", 1, "coal", 2, true},
    {"_ore", 1.3, "iron", 1, true},
    {"stone", 0.8, "stone", 1, true},
    {"slate", 0.8, "stone", 1, true},
    {"rock", 0.8, "stone", 1, true},
    {"", 0.4, "earth", 1},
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

void Run::dig(Delver& hero) {
    const auto hit = aimed_block(world(), hero.eye());
    const bool swings = hero.busy == 0;
    if (swings) {
        hero.busy = 0.3;
        show(hero, {Event::swung, hero.heart()});
    }
    if (!hit || std::exchange(hero.digging, hit->position) != hit->position) hero.dug = 0;
    if (!hit) return;

    const Material material = material_of(world(), hit->block);
    if (material.seconds == 0 || (material.needs_pick && pack_of(hero).held().item != "pick")) {
        hero.dug = 0;
        if (swings && material.needs_pick) tell(hero, "That needs a pick in your hand");
        return;
    }
    if (swings) play(block_sound(world(), talus::BlockAction::dig, hit->block, hit->position));
    hero.dug += tick_seconds / material.seconds * (1 + 0.25 * hero.perks[haste]);
    if (hero.dug < 1) return;
    hero.dug = 0;
    if (hit->block == land->blocks().chest) stock_chest(hero, hit->position);
    must(hero.player.act(
        [&] {
            must(world().set(hit->position, talus::Block::air));
            if (material.yield.empty()) return talus::Status();
            return items->give(hero.player, {std::string(material.yield), material.count});
        },
        talus::Writes::permanent));
    show(hero, {Event::broke, feet_in(hit->position) + talus::Vec3d{0, 0.5, 0}, "",
                world().name(hit->block)});
    play(block_sound(world(), talus::BlockAction::destroy, hit->block, hit->position));
}

void Run::place(Delver& hero, std::string_view block) {
    const auto hit = aimed_block(world(), hero.eye());
    const auto placed =
        hit ? world().placement(must(world().block(block)), *hit, hero.eye().forward())
            : std::nullopt;
    if (!placed) return;
    const talus::Bounds cell{to_vec3d(placed->position),
                             to_vec3d(placed->position + talus::BlockPos{1, 1, 1})};
    const auto is_inside = [&](const talus::Character& body) {
        return overlap(cell, body.bounds());
    };
    if (world().info(placed->block).solid &&
        (std::ranges::any_of(host().players(), is_inside, &talus::Player::body) ||
         std::ranges::any_of(creatures_of(entities()), is_inside, &Creature::body)))
        return;
    must(hero.player.act(
        [&] {
            must(world().set(placed->position, placed->block));
            return items->use_held(hero.player);
        },
        talus::Writes::permanent));
    play(block_sound(world(), talus::BlockAction::place, placed->block, placed->position));
    hero.busy = 0.2;
    show(hero, {Event::swung, hero.heart()});
}

/// A chest has no slots until it is found. It then holds a share for each of the party.
void Run::stock_chest(const Delver& finder, talus::BlockPos at) {
    if (must(items->get(at)).size() > 0) return;
    const auto loot = std::to_array<talus::ItemStack>(
        {{"torch", 6}, {"roast", 2}, {"tonic", 1}, {"tonic", 1}, {"wood", 3}, {"berries", 4}});
    const int iron = 1 + static_cast<int>(talus::hash(world().seed(), at) % 3);
    talus::Inventory chest(chest_slots);
    for (std::size_t share = 0; share < heroes.size(); ++share) {
        std::ignore = chest.add(items->book(), {"iron", iron});
        std::ignore =
            chest.add(items->book(),
                      loot[static_cast<std::size_t>(roll() * static_cast<double>(loot.size()))]);
    }
    must(items->set(at, std::move(chest)));
    ++state.chests;
    reward(finder, 3);
}

}  // namespace delve

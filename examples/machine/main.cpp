// A block with a model, a facing, a lit state, data of its own and a tick: a kiln that burns fuel.
#include <cstdio>
#include <talus/behaviour.hpp>
#include <talus/block_catalog.hpp>
#include <talus/interest.hpp>

using namespace talus;

int fuel_in(const World& world, BlockPos kiln) {
    return std::stoi(must(block_data(world, kiln)).value_or("0"));
}

/// Stores what is left, and burns on in a second if there is any.
Status add_fuel(const BlockEvent& kiln, int amount) {
    World& world = kiln.world;
    const int fuel = std::max(fuel_in(world, kiln.position) + amount, 0);
    const char* lit = fuel > 0 ? "true" : "false";
    must(world.set(kiln.position, must(BlockCatalog(world).with(kiln.block, "lit", lit))));
    must(set_block_data(world, kiln.position, std::to_string(fuel)));
    return fuel > 0 ? schedule_tick(world, kiln.position, 20) : Status();
}

Block add_kiln(World& world) {
    const Bounds oven{{0, 0, 0}, {16, 10, 16}};
    const Bounds chimney{{5, 10, 9}, {11, 16, 15}};
    const Block kiln = must(world.add_block({
        .name = "kiln",
        .textures = {"bricks"},
        .properties = {BlockProperty::facing(), BlockProperty::flag("lit")},
        .parts = {BlockPart::boxes({oven, chimney})},
        .turns_with = "facing",
        .cases = {{.when = "lit=true", .textures = {.north = "lamp"}, .light = {{13, 9, 4}}}},
    }));
    must(set_behaviour(world, kiln,
                       {.on_use = [](const BlockEvent& event) { return add_fuel(event, 3); },
                        .on_tick = [](const BlockEvent& event) { return add_fuel(event, -1); }}));
    return kiln;
}

int main() try {
    auto world = must(World::open({.preset = "flat"}));
    const BlockPos place{0, 1, 0};
    must(world.set(place, must(BlockCatalog(world).with(add_kiln(world), "facing", "east"))));
    const auto nearby = must(Interest::create(world, to_vec3d(place)));
    must(world.settle());

    must(use_block(world, place));
    for (int second = 0; second < 4; ++second) {
        std::printf("%s, fuel %d\n", world.name(must(world.get(place))).c_str(),
                    fuel_in(world, place));
        for (int tick = 0; tick < 20; ++tick) must(world.tick());
    }
    return fuel_in(world, place) == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "machine: %s\n", error.what());
    return 1;
}

#include "world/builtin_blocks.hpp"

#include "core/assets.hpp"
#include "core/text.hpp"
#include "formats/png.hpp"

namespace talus {
namespace {

BlockDesc cube(const std::string& name, BlockStyle style = BlockStyle::opaque) {
    return {.name = name, .textures = {name}, .style = style};
}

BlockDesc capped(const std::string& name, const std::string& ends,
                 BlockShape shape = BlockShape::cube) {
    return {.name = name, .textures = {.all = ends, .sides = name}, .shape = shape};
}

BlockDesc turf(const std::string& name) {
    return {.name = name,
            .textures = {.top = name, .bottom = "dirt", .sides = name + "_side"},
            .covered = true};
}

BlockDesc loose(const std::string& name) {
    return {.name = name, .textures = {name}, .falls = true};
}

BlockDesc foliage(const std::string& name) {
    return {.name = name, .textures = {name}, .style = BlockStyle::cutout, .sways = true};
}

BlockDesc glass(const std::string& name, Colour tint) {
    return {.name = name, .textures = {name}, .colour = tint, .style = BlockStyle::translucent};
}

BlockDesc lamp(const std::string& name, std::array<std::uint8_t, 3> light) {
    return {.name = name, .textures = {name}, .light = light};
}

/// In the order of the palette: land, stone, wood, cloth, glass, lights and what grows.
std::vector<BlockDesc> builtins() {
    std::vector<BlockDesc> all;
    const auto add = [&](std::initializer_list<BlockDesc> blocks) {
        all.insert(all.end(), blocks);
    };
    const auto add_with_steps = [&](BlockDesc block, const std::string& prefix) {
        all.push_back(block);
        block.name = prefix + "_slab";
        block.shape = BlockShape::slab;
        all.push_back(block);
        block.name = prefix + "_stairs";
        block.shape = BlockShape::stairs;
        all.push_back(block);
    };

    add({turf("grass"),
         turf("forest_grass"),
         turf("dry_grass"),
         cube("dirt"),
         loose("sand"),
         loose("gravel"),
         cube("snow"),
         cube("ice"),
         {.name = "water",
          .textures = {"water"},
          .style = BlockStyle::translucent,
          .liquid = true}});
    for (const char* name : {"red_rock", "slate", "coal_ore", "iron_ore", "gold_ore",
                             "mossy_cobblestone", "mossy_stone_bricks", "smooth_stone"})
        add({cube(name)});
    add({capped("marble_pillar", "marble", BlockShape::pillar)});
    add_with_steps(cube("stone"), "stone");
    add_with_steps(cube("cobblestone"), "cobblestone");
    add_with_steps(cube("stone_bricks"), "stone_brick");
    add_with_steps(cube("marble"), "marble");
    add_with_steps(capped("sandstone", "sand"), "sandstone");
    add_with_steps(cube("bricks"), "brick");
    add_with_steps(cube("roof_tiles"), "roof");
    add_with_steps(cube("planks"), "plank");
    add_with_steps(cube("dark_planks"), "dark_plank");
    add_with_steps(cube("birch_planks"), "birch_plank");
    for (const char* name : {"log", "birch_log", "pine_log"})
        add({capped(name, "log_end", BlockShape::pillar)});
    add({capped("bookshelf", "planks"), cube("thatch"), cube("plaster")});
    for (const std::string colour :
         {"white", "black", "red", "orange", "yellow", "green", "blue", "purple"})
        add({cube(colour + "_wool")});
    add({glass("glass", {255, 255, 255}), glass("red_glass", {255, 0, 0}),
         glass("yellow_glass", {255, 255, 0}), glass("green_glass", {0, 255, 0}),
         glass("blue_glass", {0, 0, 255}), glass("purple_glass", {255, 0, 255})});
    add({{.name = "torch",
          .textures = {.top = "torch_top", .bottom = "torch_bottom", .sides = "torch"},
          .light = {14, 12, 9},
          .shape = BlockShape::torch},
         lamp("lamp", {15, 14, 12}),
         lamp("white_lamp", {15, 15, 15}),
         lamp("red_lamp", {15, 4, 3}),
         lamp("yellow_lamp", {15, 14, 4}),
         lamp("green_lamp", {3, 15, 5}),
         lamp("blue_lamp", {3, 7, 15}),
         lamp("purple_lamp", {13, 4, 15})});
    for (const char* name :
         {"leaves", "birch_leaves", "pine_leaves", "maple_leaves", "acacia_leaves"})
        add({foliage(name)});
    add({capped("cactus", "cactus_end")});
    for (const char* name : {"tall_grass", "dry_tuft", "fern", "poppy", "buttercup", "cornflower"})
        add({cube(name, BlockStyle::plant)});
    return all;
}

}  // namespace

BlockRegistry builtin_blocks() {
    // Everything here is embedded, so a failure is a broken build and `value` may throw.
    BlockRegistry registry;
    const std::string_view png = asset("atlas.png");
    const Image atlas =
        decode_png({reinterpret_cast<const std::uint8_t*>(png.data()), png.size()}).value();
    if (const Status added = registry.add_atlas(atlas, split(asset("atlas.txt"), " \r\n"));
        !added) {
        throw std::logic_error(added.error().message);
    }
    for (const BlockDesc& desc : builtins()) {
        const auto added = registry.describe(desc).and_then(
            [&](const BlockType& type) { return registry.add(type); });
        if (!added) throw std::logic_error(added.error().message);
    }
    return registry;
}

}  // namespace talus

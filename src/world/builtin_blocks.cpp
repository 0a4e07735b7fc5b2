#include "world/builtin_blocks.hpp"

#include "core/assets.hpp"
#include "core/text.hpp"
#include "formats/png.hpp"

namespace talus {
namespace {

enum Traits : std::uint8_t { none, covered, liquid, has_axis };

struct Builtin {
    const char* name;
    BlockStyle style = BlockStyle::opaque;
    /// A texture that is not given has the block's name.
    const char* sides = nullptr;
    const char* top = nullptr;
    const char* bottom = nullptr;
    Traits traits = none;
    std::array<std::uint8_t, 3> light = {};
    Colour tint = {255, 255, 255};
};

using enum BlockStyle;

constexpr auto builtins = std::to_array<Builtin>({
    {"stone"},
    {"dirt"},
    {"grass", opaque, "grass_side", "grass", "dirt", covered},
    {"forest_grass", opaque, "forest_grass_side", "forest_grass", "dirt", covered},
    {"dry_grass", opaque, "dry_grass_side", "dry_grass", "dirt", covered},
    {"snow"},
    {"sand"},
    {"sandstone", opaque, "sandstone", "sand", "sand"},
    {"red_rock"},
    {"slate"},
    {"gravel"},
    {"coal_ore"},
    {"iron_ore"},
    {"gold_ore"},
    {"water", translucent, nullptr, nullptr, nullptr, liquid},
    {"log", opaque, "log", "log_end", "log_end", has_axis},
    {"birch_log", opaque, "birch_log", "log_end", "log_end", has_axis},
    {"pine_log", opaque, "pine_log", "log_end", "log_end", has_axis},
    {"cactus", opaque, "cactus", "cactus_end", "cactus_end"},
    {"leaves", cutout},
    {"birch_leaves", cutout},
    {"pine_leaves", cutout},
    {"maple_leaves", cutout},
    {"acacia_leaves", cutout},
    {"tall_grass", plant},
    {"dry_tuft", plant},
    {"fern", plant},
    {"poppy", plant},
    {"buttercup", plant},
    {"cornflower", plant},
    {"planks"},
    {"cobblestone"},
    {"bricks"},
    {"glass", translucent},
    {.name = "red_glass", .style = translucent, .tint = {255, 0, 0}},
    {.name = "green_glass", .style = translucent, .tint = {0, 255, 0}},
    {.name = "blue_glass", .style = translucent, .tint = {0, 0, 255}},
    {.name = "yellow_glass", .style = translucent, .tint = {255, 255, 0}},
    {.name = "purple_glass", .style = translucent, .tint = {255, 0, 255}},
    {.name = "lamp", .light = {15, 14, 12}},
    {.name = "red_lamp", .light = {15, 4, 3}},
    {.name = "green_lamp", .light = {3, 15, 5}},
    {.name = "blue_lamp", .light = {3, 7, 15}},
});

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
    for (const Builtin& block : builtins) {
        const auto texture = [&](const char* given) {
            return given != nullptr ? given : block.name;
        };
        BlockType type = registry
                             .describe({.name = block.name,
                                        .textures = {.top = texture(block.top),
                                                     .bottom = texture(block.bottom),
                                                     .sides = texture(block.sides)},
                                        .colour = block.tint,
                                        .style = block.style,
                                        .light = block.light})
                             .value();
        type.covered = block.traits == covered;
        type.liquid = block.traits == liquid;
        type.sways = block.style == cutout;
        const BlockId id = registry.add(std::move(type)).value();
        if (block.traits == has_axis) registry.add_axis_states(id);
    }
    return registry;
}

}  // namespace talus

// Kinds of block.
//
//     must(world.add_texture("marble", must(talus::read_png("marble.png"))));
//     talus::Block marble = must(world.add_block({.name = "marble", .textures = {"marble"}}));
//     talus::Block red = must(world.block("#c03020"));
//     must(world.add_block({.name = "kiln",
//                           .textures = {.all = "bricks", .north = "kiln_door"},
//                           .properties = {talus::BlockProperty::facing(),
//                                          talus::BlockProperty::flag("lit")},
//                           .turns_with = "facing",
//                           .cases = {{.when = "lit=true", .light = {{13, 9, 4}}}}}));
//
// Descriptions are plain values, safe on any thread. BlockCatalog reads a block's properties.
// A Block means something only to the World that gave it out, and only until that world closes.
// Keep the name if you need to store one.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <talus/block_model.hpp>
#include <talus/block_rules.hpp>
#include <talus/types.hpp>
#include <vector>

namespace talus {

/// A kind of block in one particular state. A world holds up to 65,535 of them.
enum class Block : std::uint16_t { air = 0 };  // NOLINT(performance-enum-size)

/// How a block's textures are drawn. With `parts`, they take the place of the cube or the quads.
enum class BlockStyle : std::uint8_t {
    opaque,       ///< A cube that hides what is behind it.
    cutout,       ///< A cube with holes where its texture's alpha is low, such as leaves.
    translucent,  ///< A cube blended by its alpha, such as glass and water.
    plant,        ///< Two crossed cut-out quads, which fade out with distance.
};

/// Shorthand for properties, such as `log[axis=x]`, and the parts and rules that go with them. Any
/// that the description has already are left as they are.
enum class BlockShape : std::uint8_t {
    cube,
    pillar,  ///< A cube that can lie along any axis, as a log does.
    slab,
    stairs,
    torch,  ///< Stands or hangs on a wall. Its faces show the part of a texture that they cover.
};

/// How much light a block stops.
enum class BlockOpacity : std::uint8_t {
    clear,
    dappled,  ///< Light passes, but the sky's is weaker under it, as under leaves.
    partial,  ///< Light gets in and not out again, as with a slab.
    full,
};

/// Names of textures. An empty one falls back: a compass face to `sides`, and the rest to `all`.
///
/// A texture `NAME_emissive` is the emissive mask of `NAME`. Where a block that gives light has any
/// mask, it glows only where a mask is bright and opaque.
struct FaceTextures {
    std::string all = {};
    std::string top = {}, bottom = {}, sides = {};
    std::string north = {}, south = {}, east = {}, west = {};
};

/// What differs in the states that meet a condition. Whatever is unset stays as it was.
struct BlockCase {
    std::string when = {};  ///< As in BlockPart.
    FaceTextures textures = {};
    std::optional<std::array<std::uint8_t, 3>> light = {};
    std::optional<BlockOpacity> opacity = {};
    std::optional<std::vector<Bounds>> collision = {}, selection = {};
    std::optional<bool> climbable = {};
    std::optional<double> friction = {}, route_cost = {};
};

struct BlockDesc {
    std::string name = {};  ///< Lower-case letters, digits, `_`, `:` and `.`; at most 64 of them.
    FaceTextures textures = {};
    /// Of the faces that have no texture. A translucent block also stops any of red, green and blue
    /// lamplight that is less than half as strong in this as the strongest.
    Colour colour = {255, 255, 255};
    BlockStyle style = BlockStyle::opaque;
    /// The red, green and blue that it gives, from 0 to 15.
    std::array<std::uint8_t, 3> light = {};
    BlockShape shape = BlockShape::cube;
    bool falls = false;    ///< Like sand.
    bool liquid = false;   ///< It flows like water. It must be a translucent cube.
    bool covered = false;  ///< From afar its top texture is nearly all that shows, as with grass.
    bool sways = false;    ///< The wind moves it, if it is a cut-out. Plants always sway.

    std::vector<BlockProperty> properties = {};
    std::vector<BlockPart> parts = {};  ///< Empty: a cube, or a plant's crossed quads.
    /// A facing, an axis or a `rotation`. The block is described as it is for `north` or `y`, and
    /// its faces, boxes and supports are turned for the other values.
    std::string turns_with = {};
    std::vector<BlockCase> cases = {};  ///< Later ones win.

    /// In sixteenths. Unset: those of its parts, though a plant or a liquid has no collision. With
    /// no collision boxes it is walked through, and with no selection boxes rays pass it.
    std::optional<std::vector<Bounds>> collision = {}, selection = {};
    std::optional<BlockOpacity> opacity = {};  ///< Unset: by its style and how much it fills.
    bool climbable = false;
    double friction = 1;  ///< The grip of feet on it, from 0 to 100. Ice has about 0.1.
    /// Multiplies the length of a route through it or over it. At least 1; infinity forbids it.
    double route_cost = 1;
    /// It gives way to a block that is placed. Unset: plants and liquids do.
    std::optional<bool> replaceable = {};
    /// A flow destroys it. Unset: if no state of it is solid, climbable or waterlogged.
    std::optional<bool> washes_away = {};

    /// It vanishes unless one of those that apply to its state holds, or none applies. Unset: a
    /// plant stands on a full face or on itself, and a torch needs a full face behind it.
    std::optional<std::vector<BlockSupport>> support = {};
    std::optional<BlockConnection> connects = {};
    /// It forms corners as stairs do, by `facing`, `half` and `shape`, with any other that does.
    bool corners = false;
    std::optional<BlockPair> pair = {};
    std::string toggles = {};  ///< A property that use takes to its next value, such as `open`.
    std::optional<BlockGrowth> growth = {};
    LiquidDesc flow = {};  ///< If it is a liquid, which adds the properties `level` and `falling`.
    /// A liquid, already added, that can share its cell. It adds the flag `waterlogged`. Slabs and
    /// stairs hold `water` unless they name another.
    std::string holds = {};

    std::vector<std::string> tags = {};  ///< For rules to name it by, and for the game.
    std::map<std::string, std::string, std::less<>> keys = {};  ///< The game's own.
    bool full_names = false;  ///< Its states' names list every property, defaults too.
};

struct BlockInfo {
    Block base = Block::air;  ///< Its default state.
    bool solid = false;       ///< It stops a moving box.
    bool liquid = false;
    bool replaceable = true;  ///< Air, plants and liquids give way to a block that is placed.
    /// Within the unit cube: what rays hit and an outline is drawn round. A liquid's reaches its
    /// surface.
    std::vector<Bounds> shape = {};
    /// What stops a moving box, in blocks from its cell's corner. It may reach outside the cell.
    std::vector<Bounds> collision = {};
    bool climbable = false;
    double friction = 1, route_cost = 1;
    Block holds = Block::air;  ///< The liquid that shares its cell, if it is waterlogged.
};

/// The light in one block, each from 0 to 15. It loses 1 for each block that it travels. The sky's
/// does not depend on the time of day.
struct Light {
    std::uint8_t sky = 0, red = 0, green = 0, blue = 0;

    friend constexpr bool operator==(Light, Light) = default;
};

}  // namespace talus

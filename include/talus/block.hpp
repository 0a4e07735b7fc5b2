// Kinds of block.
//
//     must(world.add_texture("marble", must(talus::read_png("marble.png"))));
//     talus::Block marble = must(world.add_block({.name = "marble", .textures = {"marble"}}));
//     talus::Block red = must(world.block("#c03020"));
//
// A Block means something only to the World that gave it out, and only until that world closes.
// Keep the name if you need to store one.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <talus/types.hpp>
#include <vector>

namespace talus {

/// A kind of block in one particular state. A world holds up to 65,535 of them.
enum class Block : std::uint16_t { air = 0 };  // NOLINT(performance-enum-size)

enum class BlockStyle : std::uint8_t {
    opaque,       ///< A cube that hides what is behind it.
    cutout,       ///< A cube with holes where its texture's alpha is low, such as leaves.
    translucent,  ///< A cube blended by its alpha, such as glass and water.
    plant,        ///< Two crossed cut-out quads, which fade out with distance.
};

/// A shape brings its states with it, such as `log[axis=x]`. The last three must be opaque.
enum class BlockShape : std::uint8_t {
    cube,
    pillar,  ///< A cube that can lie along any axis, as a log does.
    slab,
    stairs,
    torch,  ///< Stands or hangs on a wall. Its faces show the part of a texture that they cover.
};

/// Names of textures. An empty one falls back: a compass face to `sides`, and the rest to `all`.
struct FaceTextures {
    std::string all = {};
    std::string top = {}, bottom = {}, sides = {};
    std::string north = {}, south = {}, east = {}, west = {};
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
};

struct BlockInfo {
    Block base = Block::air;  ///< Its default state.
    bool solid = false;       ///< It stops a moving box.
    bool liquid = false;
    bool replaceable = true;  ///< Air, plants and liquids give way to a block that is placed.
    /// Within the unit cube: what rays hit and an outline is drawn round. A liquid's reaches its
    /// surface.
    std::vector<Bounds> shape = {};
};

/// The light in one block, each from 0 to 15. It loses 1 for each block that it travels. The sky's
/// does not depend on the time of day.
struct Light {
    std::uint8_t sky = 0, red = 0, green = 0, blue = 0;

    friend constexpr bool operator==(Light, Light) = default;
};

}  // namespace talus

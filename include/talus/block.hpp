// Kinds of block.
//
//     world.add_texture("marble", talus::read_png("marble.png").value()).value();
//     talus::Block marble = world.add_block({.name = "marble", .textures = {"marble"}}).value();
//     talus::Block red = world.block("#c03020").value();
//
// A Block means something only to the World that gave it out, and only until that world closes.
// Keep the name if you need to store one.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <talus/types.hpp>

namespace talus {

/// A kind of block in one particular state. A world holds up to 65,535 of them.
enum class Block : std::uint16_t { air = 0 };  // NOLINT(performance-enum-size)

enum class BlockStyle : std::uint8_t {
    opaque,       ///< A cube that hides what is behind it.
    cutout,       ///< A cube with holes where its texture's alpha is low, such as leaves.
    translucent,  ///< A cube blended by its alpha, such as glass and water.
    plant,        ///< Two crossed cut-out quads, which fade out with distance.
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
    std::array<std::uint8_t, 3> light =
        {};  ///< The red, green and blue that it gives, from 0 to 15.
};

/// The light in one block, each from 0 to 15. It loses 1 for each block that it travels. The sky's
/// does not depend on the time of day.
struct Light {
    std::uint8_t sky = 0, red = 0, green = 0, blue = 0;

    friend constexpr bool operator==(Light, Light) = default;
};

}  // namespace talus

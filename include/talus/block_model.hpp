// What a block looks like, if it is not a plain cube: boxes with textured faces.
//
//     using talus::BlockPart;
//     must(world.add_block({.name = "stool",
//                           .textures = {"planks"},
//                           .parts = {BlockPart::boxes({{{6, 0, 6}, {10, 8, 10}},
//                                                       {{3, 8, 3}, {13, 10, 13}}})}}));
//
// Every box in a block's description is in sixteenths of a block, from -16 to 32. Units, turns and
// texture coordinates are those of Blockbench's JSON models. These are plain values, safe on any
// thread.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <talus/types.hpp>
#include <vector>

namespace talus {

inline constexpr int max_model_elements = 1024;  ///< In one state, all parts and choices together.
inline constexpr int max_model_faces = 2048;     ///< The same.

enum class BlockSide : std::uint8_t { west, east, down, up, north, south };

struct ModelFace {
    /// Empty: the block's own texture for this side, or else its colour.
    std::string texture = {};
    /// Left, top, right and bottom, in sixteenths of the texture. Unset: what the face would cover
    /// of a cube's.
    std::optional<std::array<double, 4>> uv = {};
    int uv_rotation = 0;  ///< Clockwise: 0, 90, 180 or 270.
    /// A neighbour that covers this side hides the face. Unset: the side that it lies in, if any.
    std::optional<BlockSide> cull = {};
    Colour tint = {255, 255, 255};  ///< Multiplies the texture or the colour.
};

struct ElementRotation {
    Vec3d degrees = {};  ///< Right-handed: about x, then y, then z.
    Vec3d origin = {8, 8, 8};
    bool rescale = false;  ///< Stretches the element to span what it did before it was turned.
};

struct ModelElement {
    Bounds box = {{0, 0, 0}, {16, 16, 16}};  ///< It may be flat.
    /// By BlockSide. A face is seen only from its front.
    std::array<std::optional<ModelFace>, 6> faces = {ModelFace{}, ModelFace{}, ModelFace{},
                                                     ModelFace{}, ModelFace{}, ModelFace{}};
    ElementRotation rotation = {};
    bool shade = true;  ///< If false, every face is lit as a top is, which suits foliage.
};

struct BlockModel {
    std::vector<ModelElement> elements = {};
    /// Turns of the whole model, in multiples of 90 degrees. First x, which takes north down; then
    /// y, which takes north to east.
    int x = 0, y = 0;
    bool uv_lock = false;  ///< Textures keep their place in the world while the model turns.
    int weight = 1;        ///< Its chance among the models of a part, from 1 to 65,535.
    bool ambient_occlusion = true;
    /// These turn with the model. Unset: the boxes around its elements.
    std::optional<std::vector<Bounds>> collision = {}, selection = {};
};

/// A state is drawn with every part whose condition it meets.
struct BlockPart {
    /// One is chosen by a hash of the block's position. The first gives the collision and selection
    /// boxes everywhere.
    std::vector<BlockModel> models = {};
    /// A condition on properties, such as `facing=east|west,open=true`. Commas mean "and", `!=`
    /// means "is none of", and `;` separates alternatives. Empty: every state.
    std::string when = {};

    /// Boxes in the block's own textures.
    [[nodiscard]] static BlockPart boxes(const std::vector<Bounds>& boxes, std::string when = {});
};

}  // namespace talus

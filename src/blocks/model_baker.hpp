// Turns the parts of one block state into faces and boxes.
#pragma once

#include <span>

#include "blocks/baked_model.hpp"
#include "blocks/model_turn.hpp"
#include "blocks/texture_set.hpp"

namespace talus {

struct BakeInput {
    std::vector<std::span<const BlockModel>> parts;  ///< The choices of each.
    ModelTurn turn;                                  ///< After each model's own.
    std::array<int, cube_facings> textures{};        ///< For faces that name none.
    BlockStyle style = BlockStyle::opaque;
};

struct BakeOutput {
    BakedModel model;
    std::vector<Bounds> collision, selection;  ///< In blocks.
    double fill = 0;                           ///< Roughly, the share of its cell that it fills.
};

/// Every texture that the models name must be in `textures`.
BakeOutput bake_model(const BakeInput& input, const TextureSet& textures);

/// One side of a box in blocks, with a texture that repeats in every block.
BakedFace cube_face(int facing, const Bounds& box, unsigned orientation);

void extend_bounds(Bounds& box, Vec3d point);

/// Around boxes in sixteenths once they are turned, in blocks.
std::vector<Bounds> turned_boxes(std::span<const Bounds> boxes, const ModelTurn& turn);

/// The squares of one side of a cell that boxes, in blocks, fill right up to that side.
SideMask side_filled_by(std::span<const Bounds> boxes, int facing);

/// The UvOrientation of a face that is one whole side of the cell and shows one whole texture.
std::optional<std::uint8_t> cube_orientation(const BakedFace& face);

}  // namespace talus

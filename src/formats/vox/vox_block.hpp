// A .vox as the model of one block.
#pragma once

#include <string>
#include <talus/block_model.hpp>
#include <talus/image.hpp>

#include "formats/vox/vox.hpp"

namespace talus {

inline constexpr int max_vox_block_side = 64;

/// Faces are merged whatever their colours, which are baked into one texture.
struct VoxBlock {
    BlockModel model;
    Image texture;
    Image emissive_mask;  ///< Empty if nothing glows.
    std::array<std::uint8_t, 3> light{};
    bool has_glass = false;
};

/// The longest side of the scene's size spans the cell. It stands on the floor, in the middle.
Result<VoxBlock> vox_as_block(const VoxScene& scene, const std::string& texture_name);

}  // namespace talus

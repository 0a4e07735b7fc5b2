#pragma once

#include <span>

#include "formats/vox/vox.hpp"

namespace talus {

inline constexpr int max_vox_model_side = 256;
inline constexpr std::size_t max_vox_colours = 255;

/// One model of a scene, in MagicaVoxel's axes.
struct VoxPiece {
    Box box;
    std::vector<VoxVoxel> voxels;  ///< From the box's lowest corner.
};

/// Colour index i + 1 is `paints[i]`.
Bytes encode_vox(std::span<const VoxPiece> pieces, std::span<const Paint> paints);

}  // namespace talus

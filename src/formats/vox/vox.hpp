// MagicaVoxel files, read as they stand at frame 0.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "blocks/paint.hpp"
#include "core/coords.hpp"
#include "core/file.hpp"

namespace talus {

/// All are checked before any voxel is placed.
namespace vox_limits {
inline constexpr std::uintmax_t file_bytes = 256 << 20;
inline constexpr std::size_t models = 65'536;
inline constexpr std::size_t nodes = 262'144;
inline constexpr int depth = 256;
inline constexpr std::uint64_t instances = 65'536;
/// Each instance counts its model's voxels again.
inline constexpr std::uint64_t placed_voxels = std::uint64_t{1} << 26;
/// The 32³ regions that instances reach into, each counted for itself.
inline constexpr std::uint64_t placed_sections = 262'144;
/// From the origin, along any axis.
inline constexpr int reach = max_vertical;
}  // namespace vox_limits

struct VoxVoxel {
    std::uint8_t x, y, z, colour_index;
};

struct VoxModel {
    BlockPos size;
    std::vector<VoxVoxel> voxels;  ///< Within `size`, and none with colour index 0.
    Box occupied;
};

/// A model at one place, mapping its voxels to Talus's axes.
struct VoxInstance {
    std::size_t model = 0;
    /// For each of our axes: the model's axis that it follows, and which way.
    std::array<int, 3> source_axis{}, direction{};
    BlockPos offset;

    [[nodiscard]] BlockPos place(BlockPos voxel) const {
        return {offset.x + direction[0] * voxel[source_axis[0]],
                offset.y + direction[1] * voxel[source_axis[1]],
                offset.z + direction[2] * voxel[source_axis[2]]};
    }
    [[nodiscard]] Box place(const Box& voxels) const {
        return Box::spanning(place(voxels.min), place(voxels.max - BlockPos{1, 1, 1}));
    }
};

/// What a colour index is made of. Materials other than glass and emissive are plain.
struct VoxMaterial {
    std::uint8_t opacity = 255;
    std::uint8_t light = 0;  ///< From 0 to 15.
};

class Model;

struct VoxScene {
    /// The same voxels and colours, with none of them glass or glowing.
    static Model without_materials(const Model& model);

    std::array<Colour, 256> palette;  ///< By colour index.
    std::vector<VoxModel> models;
    /// The visible ones, depth first. Where they overlap, the later wins.
    std::vector<VoxInstance> instances;
    std::array<VoxMaterial, 256> materials{};  ///< By colour index.

    /// The colour, with its material's opacity as alpha, and its light.
    [[nodiscard]] Paint paint(std::uint8_t colour_index) const {
        Colour colour = palette[colour_index];
        colour.a = materials[colour_index].opacity;
        return {colour, materials[colour_index].light};
    }
};

bool is_vox(ByteSpan start);

Result<VoxScene> parse_vox(ByteSpan file);
Result<VoxScene> read_vox(const std::filesystem::path& file);

}  // namespace talus

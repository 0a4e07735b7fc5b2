#pragma once

#include <map>
#include <string>

#include "formats/vox/vox.hpp"

namespace talus {

/// Puts a .vox file together chunk by chunk, rightly or wrongly.
class VoxWriter {
public:
    using Attributes = std::map<std::string, std::string>;

    VoxWriter& model(BlockPos size, const std::vector<VoxVoxel>& voxels);
    VoxWriter& palette(const std::array<Colour, 256>& entries);
    VoxWriter& transform(int id, int child, const std::vector<Attributes>& frames = {{}},
                         int layer = -1, const Attributes& own = {});
    VoxWriter& group(int id, const std::vector<int>& children);
    VoxWriter& shape(int id, const std::vector<std::pair<int, Attributes>>& models);
    VoxWriter& shape(int id, int model) { return shape(id, {{model, {}}}); }
    VoxWriter& layer(int id, const Attributes& own);
    VoxWriter& material(int colour_index, const Attributes& properties);
    VoxWriter& chunk(const char* name, const Bytes& body);

    [[nodiscard]] Bytes bytes() const;

private:
    Bytes chunks_;
};

}  // namespace talus

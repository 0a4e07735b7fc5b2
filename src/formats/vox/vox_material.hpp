// MagicaVoxel's material properties, to and from what a block can be.
#pragma once

#include <optional>
#include <string_view>

#include "formats/vox/vox.hpp"

namespace talus {

struct VoxProperties {
    std::string_view type = "_diffuse";
    std::optional<double> weight = {};  ///< In older files, the strength of whatever the type is.
    std::optional<double> transparency = {}, emission = {}, power = {};

    /// Ignores other keys, and values that are not numbers.
    void set(std::string_view key, std::string_view value);
};

VoxMaterial material_of(const VoxProperties& properties);
/// Reading these gives the same paint, if it came from a .vox file.
VoxProperties properties_of(Paint paint);

}  // namespace talus

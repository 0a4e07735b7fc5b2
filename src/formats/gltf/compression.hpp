// Compressed geometry. It is decoded into ordinary buffer views straight after parsing, so the rest
// of the reader never sees it. Each library is optional when Talus is a subproject.
#pragma once

#include <string_view>

#include "formats/gltf/gltf_file.hpp"

namespace talus {

extern const bool has_meshoptimizer;
extern const bool has_draco;

inline constexpr auto meshopt_extensions =
    std::to_array<std::string_view>({"EXT_meshopt_compression", "KHR_meshopt_compression"});
inline constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";

/// Bounds what one file's compressed data may grow to.
class DecompressionBudget {
public:
    /// Call this before allocating. Throws a GltfFault that names the extension.
    void charge(std::uint64_t bytes, std::string_view extension);

private:
    std::uint64_t bytes_left_ = model_limits::decompressed_bytes;
};

/// tinygltf refuses a buffer that has no data and indices that have no buffer view, which is how
/// compressed files are written. Returns JSON with placeholders for both, if it needs any.
std::optional<std::string> with_compression_placeholders(std::string_view json);

void decompress_meshopt_views(tinygltf::Model& gltf, DecompressionBudget& budget);
void decompress_draco_primitives(tinygltf::Model& gltf, DecompressionBudget& budget);

}  // namespace talus

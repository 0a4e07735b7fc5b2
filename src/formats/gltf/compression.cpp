#include "formats/gltf/compression.hpp"

#include <fmt/format.h>

#include <algorithm>

#if defined(TALUS_HAS_MESHOPTIMIZER) || defined(TALUS_HAS_DRACO)
#include <nlohmann/json.hpp>
#endif

namespace talus {

void DecompressionBudget::charge(std::uint64_t bytes, std::string_view extension) {
    if (bytes > bytes_left_)
        throw GltfFault(fmt::format("its {} data is too large: the limit is {} MiB when decoded",
                                    extension, model_limits::decompressed_bytes >> 20),
                        ErrorCode::too_large);
    bytes_left_ -= bytes;
}

#if defined(TALUS_HAS_MESHOPTIMIZER) || defined(TALUS_HAS_DRACO)

namespace {

/// The member, or null if the value is not an object that has it.
nlohmann::json& json_member(nlohmann::json& value, std::string_view key, nlohmann::json& null) {
    const auto found = value.find(key);
    return found == value.end() ? null : *found;
}

void fill_fallback_buffers(nlohmann::json& root) {
    nlohmann::json null;
    for (nlohmann::json& buffer : json_member(root, "buffers", null)) {
        for (const std::string_view name : meshopt_extensions) {
            nlohmann::json& extension =
                json_member(json_member(buffer, "extensions", null), name, null);
            if (json_member(extension, "fallback", null) != true) continue;
            buffer["uri"] = "data:application/octet-stream;base64,AAAA";
            buffer["byteLength"] = 3;
        }
    }
}

void fill_draco_index_views(nlohmann::json& root) {
    nlohmann::json null;
    nlohmann::json& accessors = json_member(root, "accessors", null);
    if (!accessors.is_array()) return;
    for (nlohmann::json& mesh : json_member(root, "meshes", null)) {
        for (nlohmann::json& primitive : json_member(mesh, "primitives", null)) {
            const nlohmann::json& indices = json_member(primitive, "indices", null);
            if (!json_member(primitive, "extensions", null).contains(draco_extension) ||
                !indices.is_number_unsigned() || indices.get<std::size_t>() >= accessors.size())
                continue;
            nlohmann::json& accessor = accessors[indices.get<std::size_t>()];
            if (accessor.is_object()) accessor.emplace("bufferView", 0);
        }
    }
}

}  // namespace

std::optional<std::string> with_compression_placeholders(std::string_view json) {
    const auto mentions = [&](std::string_view name) {
        return json.find(name) != std::string_view::npos;
    };
    const bool is_meshopt = has_meshoptimizer && std::ranges::any_of(meshopt_extensions, mentions);
    const bool is_draco = has_draco && mentions(draco_extension);
    if (!is_meshopt && !is_draco) return std::nullopt;
    nlohmann::json root = nlohmann::json::parse(json, nullptr, false);
    // tinygltf reports a syntax error.
    if (root.is_discarded()) return std::nullopt;
    if (is_meshopt) fill_fallback_buffers(root);
    if (is_draco) fill_draco_index_views(root);
    return root.dump();
}

#else

std::optional<std::string> with_compression_placeholders(std::string_view /*json*/) {
    return std::nullopt;
}

#endif

}  // namespace talus

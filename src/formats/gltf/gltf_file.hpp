// A glTF file as tinygltf parses it. tinygltf trusts what it reads, so every index and every range
// of bytes goes through the checks here.
#pragma once

#include <tiny_gltf.h>

#include <cstring>
#include <stdexcept>

#include "core/file.hpp"
#include "formats/gltf/triangle_model.hpp"

namespace talus {

/// Every part of the glTF reader throws this, and `read_gltf` turns it into an Error.
struct GltfFault : std::runtime_error {
    explicit GltfFault(const std::string& message, ErrorCode cause = ErrorCode::invalid)
        : std::runtime_error(message), code(cause) {}
    ErrorCode code;
};

/// Parses a .gltf or .glb and decompresses its geometry. Images stay encoded.
tinygltf::Model load_gltf_file(const std::filesystem::path& file);
/// Its default scene as one model, as `read_gltf` gives it.
TriangleModel flatten_gltf(const tinygltf::Model& gltf);

template <class T>
const T& gltf_item(const std::vector<T>& items, int index, const char* kind) {
    if (index < 0 || index >= std::ssize(items))
        throw GltfFault("it refers to " + std::string(kind) + " " + std::to_string(index) +
                        ", which it does not have");
    return items[index];
}

ByteSpan view_bytes(const tinygltf::Model& gltf, int index);
/// Appends a buffer and a view of all of it. Returns the view's index.
int add_view(tinygltf::Model& gltf, Bytes bytes);

template <class T>
T number_at(const std::uint8_t* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof(T));
    return value;
}

}  // namespace talus

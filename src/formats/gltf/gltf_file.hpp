// A glTF file as tinygltf parses it. That trusts what it reads, so all access to data goes through
// the checks here.
#pragma once

#include <tiny_gltf.h>

#include <stdexcept>

#include "core/file.hpp"
#include "formats/gltf/triangle_model.hpp"

namespace talus {

/// Never leaves the glTF reader.
struct GltfFault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Images are left encoded. Throws a GltfFault, as does everything below.
tinygltf::Model load_gltf_file(const std::filesystem::path& file);

template <class T>
const T& gltf_item(const std::vector<T>& items, int index, const char* kind) {
    if (index < 0 || index >= std::ssize(items))
        throw GltfFault("it refers to " + std::string(kind) + " " + std::to_string(index) +
                        ", which it does not have");
    return items[index];
}

/// An accessor's elements, of up to four numbers. Those that it lacks are 1.
std::vector<std::array<float, 4>> read_vectors(const tinygltf::Model& gltf, int accessor);
std::vector<std::uint32_t> read_indices(const tinygltf::Model& gltf, int accessor);
/// A PNG or a JPEG. It counts against `pixels_left`.
Image read_gltf_image(const tinygltf::Model& gltf, int image, std::size_t& pixels_left);

}  // namespace talus

// Which glTF extensions the reader knows, and checked access to their JSON.
#pragma once

#include <span>
#include <string_view>

#include "formats/gltf/gltf_file.hpp"

namespace talus {

/// Refuses a file that cannot be shown without an extension that this build lacks.
void check_required_extensions(const tinygltf::Model& gltf);
/// Whether the look of a model is right when the reader has done what it does with the extension.
bool is_extension_honoured(std::string_view name);

/// One value in an extension. A member that is absent or of the wrong type gives the default.
class GltfJson {
public:
    GltfJson() = default;
    GltfJson(const tinygltf::ExtensionMap& extensions, std::string_view name);

    explicit operator bool() const { return value_ != nullptr; }
    GltfJson operator[](const std::string& key) const;

    [[nodiscard]] double number(double otherwise) const;
    [[nodiscard]] int integer(int otherwise = -1) const;
    [[nodiscard]] bool boolean(bool otherwise) const;
    [[nodiscard]] std::string text() const;
    /// Replaces the defaults in `numbers` with an array's elements.
    void read_numbers(std::span<double> numbers) const;
    /// An object whose members are all indices.
    [[nodiscard]] std::map<std::string, int> indices() const;

private:
    explicit GltfJson(const tinygltf::Value* value) : value_(value) {}

    const tinygltf::Value* value_ = nullptr;
};

}  // namespace talus

#include "formats/gltf/extensions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/gltf/compression.hpp"

namespace talus {
namespace {

constexpr auto implemented_extensions = std::to_array<std::string_view>(
    {"EXT_mesh_gpu_instancing", "KHR_materials_emissive_strength",
     "KHR_materials_pbrSpecularGlossiness", "KHR_materials_unlit", "KHR_mesh_quantization",
     "KHR_node_visibility", "KHR_texture_transform"});

/// These add metadata, motion or alternatives, and leave the default look at rest as it is.
constexpr auto harmless_extensions = std::to_array<std::string_view>(
    {"EXT_texture_avif", "EXT_texture_webp", "KHR_animation_pointer", "KHR_materials_variants",
     "KHR_texture_basisu", "KHR_xmp", "KHR_xmp_json_ld", "MSFT_lod", "MSFT_texture_dds"});

bool is_listed(std::span<const std::string_view> names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

}  // namespace

void check_required_extensions(const tinygltf::Model& gltf) {
    for (const std::string& name : gltf.extensionsRequired) {
        const bool is_meshopt = is_listed(meshopt_extensions, name);
        if (is_meshopt || name == draco_extension) {
            if (is_meshopt ? has_meshoptimizer : has_draco) continue;
            throw GltfFault(fmt::format("it needs {}, and this copy of Talus was built without {}",
                                        name, is_meshopt ? "meshoptimizer" : "Draco"),
                            ErrorCode::unsupported);
        }
        // Without a refinement of its materials, or its lights, a model is still worth showing.
        if (!is_listed(implemented_extensions, name) && !name.starts_with("KHR_materials_") &&
            name != "KHR_lights_punctual")
            throw GltfFault(fmt::format("it needs {:.60}: export it again without that", name),
                            ErrorCode::unsupported);
    }
}

bool is_extension_honoured(std::string_view name) {
    return is_listed(implemented_extensions, name) || is_listed(harmless_extensions, name) ||
           is_listed(meshopt_extensions, name) || name == draco_extension;
}

GltfJson::GltfJson(const tinygltf::ExtensionMap& extensions, std::string_view name) {
    const auto found = extensions.find(std::string(name));
    if (found != extensions.end()) value_ = &found->second;
}

GltfJson GltfJson::operator[](const std::string& key) const {
    return GltfJson(value_ != nullptr && value_->Has(key) ? &value_->Get(key) : nullptr);
}

double GltfJson::number(double otherwise) const {
    return value_ != nullptr && value_->IsNumber() ? value_->GetNumberAsDouble() : otherwise;
}

int GltfJson::integer(int otherwise) const {
    return static_cast<int>(std::clamp<double>(number(otherwise), INT32_MIN, INT32_MAX));
}

bool GltfJson::boolean(bool otherwise) const {
    return value_ != nullptr && value_->IsBool() ? value_->Get<bool>() : otherwise;
}

std::string GltfJson::text() const {
    return value_ != nullptr && value_->IsString() ? value_->Get<std::string>() : "";
}

void GltfJson::read_numbers(std::span<double> numbers) const {
    if (value_ == nullptr || value_->ArrayLen() < numbers.size()) return;
    int index = 0;
    for (double& element : numbers) element = GltfJson(&value_->Get(index++)).number(element);
}

std::map<std::string, int> GltfJson::indices() const {
    std::map<std::string, int> members;
    if (value_ == nullptr) return members;
    for (const std::string& key : value_->Keys()) members[key] = (*this)[key].integer();
    return members;
}

}  // namespace talus

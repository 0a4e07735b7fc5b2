#include "formats/gltf/notices.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formats/gltf/extensions.hpp"

namespace talus {
namespace {

/// Whether a material reflects enough for a matte version to look different.
bool is_shiny_material(const tinygltf::Material& material) {
    if (const GltfJson glossy{material.extensions, "KHR_materials_pbrSpecularGlossiness"}) {
        std::array specular{1.0, 1.0, 1.0};
        glossy["specularFactor"].read_numbers(specular);
        return std::ranges::max(specular) > 0.25;
    }
    const tinygltf::PbrMetallicRoughness& surface = material.pbrMetallicRoughness;
    return surface.metallicRoughnessTexture.index >= 0 ||
           surface.roughnessFactor < (surface.metallicFactor > 0.5 ? 0.75 : 0.25);
}

void list_undrawn(const tinygltf::Model& gltf, const tinygltf::Material& material,
                  std::set<std::string>& undrawn) {
    for (const int index :
         {material.pbrMetallicRoughness.baseColorTexture.index, material.emissiveTexture.index,
          GltfJson(material.extensions,
                   "KHR_materials_pbrSpecularGlossiness")["diffuseTexture"]["index"]
              .integer()}) {
        if (index >= 0 && index < std::ssize(gltf.textures) && gltf.textures[index].source < 0)
            undrawn.insert("textures that are neither PNG nor JPEG");
    }
    if (material.extensions.contains("KHR_materials_unlit")) return;
    if (material.normalTexture.index >= 0) undrawn.insert("normal maps");
    if (material.occlusionTexture.index >= 0) undrawn.insert("occlusion maps");
    if (is_shiny_material(material)) undrawn.insert("metallic and glossy reflections");
}

}  // namespace

std::vector<std::string> gltf_notices(const tinygltf::Model& gltf,
                                      const std::set<int>& shown_meshes) {
    std::set<std::string> undrawn;
    for (const int mesh : shown_meshes) {
        for (const tinygltf::Primitive& primitive : gltf.meshes[mesh].primitives) {
            if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
                undrawn.insert("points and lines");
            } else if (primitive.material >= 0 && primitive.material < std::ssize(gltf.materials)) {
                list_undrawn(gltf, gltf.materials[primitive.material], undrawn);
            }
        }
    }
    if (!gltf.lights.empty()) undrawn.insert("lights");
    if (gltf.scenes.empty() && !gltf.meshes.empty())
        undrawn.insert("meshes, which are in no scene,");

    std::vector<std::string> notices;
    notices.reserve(undrawn.size() + 1);
    for (const std::string& what : undrawn)
        notices.push_back(fmt::format("its {} are not drawn", what));

    constexpr std::size_t most_named = 12;
    std::set<std::string> ignored;
    for (const auto* names : {&gltf.extensionsRequired, &gltf.extensionsUsed}) {
        for (const std::string& name : *names) {
            if (!is_extension_honoured(name) && name != "KHR_lights_punctual" &&
                ignored.size() < most_named)
                ignored.insert(fmt::format("{:.60}", name));
        }
    }
    if (!ignored.empty())
        notices.push_back(fmt::format("it is drawn without {}", fmt::join(ignored, ", ")));
    return notices;
}

}  // namespace talus

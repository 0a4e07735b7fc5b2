#include <gmock/gmock.h>

#include <talus/prop.hpp>

#include "formats/gltf/gltf.hpp"
#include "support/gltf_writer.hpp"

namespace talus {
namespace {

class GltfFeatures : public testing::Test {
protected:
    TempFolder folder;
    GltfSquare square;

    [[nodiscard]] TriangleModel model() const {
        return must(read_gltf(square.write(folder))).model;
    }
    void expect_bounds(Vec3d min, Vec3d max) const {
        const Bounds bounds = model().bounds;
        EXPECT_LT(length(bounds.min - min) + length(bounds.max - max), 1e-5)
            << bounds.min << " to " << bounds.max;
    }
};

TEST_F(GltfFeatures, ASkinIsPlacedByItsJointsAlone) {
    // As Blender writes a person: the armature is in centimetres and lies on its back.
    square.set("/nodes", R"([
        {"children": [1, 2], "scale": [0.01, 0.01, 0.01], "rotation": [0.70710678, 0, 0, 0.70710678]},
        {"mesh": 0, "skin": 0, "translation": [50, 50, 50]}, {}])");
    square.set("/skins", R"([{"joints": [2]}])");
    square.json["skins"][0]["inverseBindMatrices"] = square.add_floats(
        folder, "MAT4", 1, {100, 0, 0, 0, 0, 0, -100, 0, 0, 100, 0, 0, 0, 0, 0, 1});
    square.primitive()["attributes"]["JOINTS_0"] =
        square.add_floats(folder, "VEC4", 4, std::vector<float>(16, 0));
    square.primitive()["attributes"]["WEIGHTS_0"] =
        square.add_floats(folder, "VEC4", 4, std::vector<float>(16, 0.25));
    expect_bounds({-1, 0, 0}, {1, 2, 0});
    square.set("/nodes/2/translation", "[300, 0, 0]");
    expect_bounds({2, 0, 0}, {4, 2, 0});
}

TEST_F(GltfFeatures, WeightsOfEverySetAreNormalisedAndIndexTheSkinsJoints) {
    // The joints are outside the scene, and have no inverse bind matrices.
    square.set("/nodes", R"([{"mesh": 0, "skin": 0}, {"translation": [0, 0, 4], "children": [2]},
                             {"translation": [0, 8, 0]}])");
    square.set("/skins", R"([{"joints": [2, 1]}])");
    for (const auto& [name, value] : {std::pair{"JOINTS_0", 0.0F},
                                      {"WEIGHTS_0", 1.0F},
                                      {"JOINTS_1", 1.0F},
                                      {"WEIGHTS_1", 3.0F}})
        square.primitive()["attributes"][name] =
            square.add_floats(folder, "VEC4", 4, std::vector(16, value));
    expect_bounds({-1, 2, 4}, {1, 4, 4});
    square.set("/skins/0/joints", "[2]");
    EXPECT_TRUE(fails_with(read_gltf(square.write(folder)), "joint 1"));
    square.set("/nodes/2/children", "[1]");
    EXPECT_TRUE(fails_with(read_gltf(square.write(folder)), "nested"));
}

TEST_F(GltfFeatures, MorphsTakeTheNodesWeightsOrElseTheMeshs) {
    const std::size_t taller =
        square.add_floats(folder, "VEC3", 4, {0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 2, 0});
    square.primitive()["targets"] = {{{"POSITION", taller}}, {{"POSITION", 0}, {"TEXCOORD_0", 1}}};
    expect_bounds({-1, 0, 0}, {1, 2, 0});
    square.set("/meshes/0/weights", "[1, 0]");
    expect_bounds({-1, 0, 0}, {1, 4, 0});
    square.set("/nodes/0/weights", "[0.5, 1]");
    expect_bounds({-2, 0, 0}, {2, 5, 0});
    EXPECT_THAT(model().vertices[1].uv, testing::ElementsAre(2, 2));
}

TEST_F(GltfFeatures, InstancesLieWithinTheirNodeAndCountAgainstTheLimits) {
    square.set("/nodes/0/translation", "[0, 0, 7]");
    auto& attributes =
        square.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    attributes["TRANSLATION"] = square.add_floats(folder, "VEC3", 2, {0, 0, 0, 8, 0, 0});
    attributes["ROTATION"] = square.add_floats(folder, "VEC4", 2, {0, 0, 0, 1, 0, 0, 1, 0});
    attributes["SCALE"] = square.add_floats(folder, "VEC3", 2, {1, 1, 1, 1, 3, 1});
    expect_bounds({-1, -6, 7}, {9, 2, 7});
    EXPECT_EQ(model().surfaces.at(0).indices.size(), 12);

    square.set("/accessors/2", R"({"componentType": 5126, "count": 1000001, "type": "VEC3"})");
    attributes = {{"TRANSLATION", 2}};
    EXPECT_EQ(read_gltf(square.write(folder)).error().code, ErrorCode::too_large);
}

TEST_F(GltfFeatures, HiddenNodesHideTheirChildren) {
    square.set("/nodes", R"([{"mesh": 0, "children": [1]},
        {"extensions": {"KHR_node_visibility": {"visible": false}}, "children": [2]},
        {"mesh": 0, "translation": [9, 0, 0]}])");
    expect_bounds({-1, 0, 0}, {1, 2, 0});
}

TEST_F(GltfFeatures, TextureTransformsScaleThenRotateThenOffset) {
    square.paint(folder, {{1, 1}, {Colour{}}});
    square.set("/extensionsRequired", R"(["KHR_texture_transform"])");
    square.primitive()["attributes"]["TEXCOORD_1"] =
        square.add_floats(folder, "VEC2", 4, {1, 0, 0, 1, 0, 0, 0, 0});
    square.set(
        "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform",
        R"({"offset": [10, 20], "rotation": 1.57079632679, "scale": [2, 3], "texCoord": 1})");
    const TriangleModel read = model();
    EXPECT_THAT(read.vertices[0].uv, testing::ElementsAre(10, 18));
    EXPECT_THAT(read.vertices[1].uv, testing::ElementsAre(13, 20));
    EXPECT_TRUE(read.glow_uvs.empty());
}

TEST_F(GltfFeatures, SpecularGlossinessGivesItsDiffuseColour) {
    square.paint(folder, {{1, 1}, {{0, 255, 0}}});
    square.set("/materials/0", R"({"emissiveFactor": [1, 0, 0.5], "extensions": {
        "KHR_materials_emissive_strength": {"emissiveStrength": 4},
        "KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0, 1, 1, 1], "diffuseTexture": {"index": 0}}}})");
    const TriangleModel read = model();
    EXPECT_EQ(read.vertices[0].colour, (Colour{0, 255, 255}));
    EXPECT_EQ(read.surfaces[0].material.image, 0);
    EXPECT_THAT(read.surfaces[0].material.glow, testing::ElementsAre(4, 0, 2));
}

TEST_F(GltfFeatures, WhatIsPassedOverAndWouldShowGetsOneNotice) {
    square.paint(folder, {{1, 1}, {Colour{}}});
    square.set("/extensionsUsed",
               R"(["KHR_materials_unlit", "KHR_xmp_json_ld", "EXT_texture_webp"])");
    square.set("/materials/1", R"({"name": "unused", "normalTexture": {"index": 0}})");
    EXPECT_THAT(model().notices, testing::IsEmpty());
    for (const auto& [path, value, words] :
         std::initializer_list<std::tuple<const char*, const char*, const char*>>{
             {"/materials/0/normalTexture", R"({"index": 0})", "normal maps"},
             {"/materials/0/occlusionTexture", R"({"index": 0})", "occlusion maps"},
             {"/materials/0/pbrMetallicRoughness/roughnessFactor", "0.2", "reflections"},
             {"/materials/0/pbrMetallicRoughness/baseColorTexture/texCoord", "3", "UV set"},
             {"/meshes/0/primitives/0/mode", "1", "points and lines"},
             {"/textures/0", R"({"extensions": {"EXT_texture_webp": {"source": 0}}})",
              "neither PNG"},
             {"/extensions/KHR_lights_punctual/lights", R"([{"type": "point"}])", "lights"},
             {"/scenes", "[]", "no scene"},
             {"/extensionsUsed", R"(["KHR_materials_transmission"])",
              "KHR_materials_transmission"}}) {
        GltfSquare changed = square;
        changed.set(path, value);
        EXPECT_THAT(must(PropModel::read(changed.write(folder))).notices(),
                    testing::ElementsAre(testing::HasSubstr(words)));
    }
}

}  // namespace
}  // namespace talus

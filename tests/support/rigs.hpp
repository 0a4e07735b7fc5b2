#pragma once

#include <talus/figure.hpp>

#include "support/gltf_writer.hpp"

namespace talus {

/// A square that is skinned to two joints and has two morph targets, and a copy that is carried by
/// a node with a matrix. Its three clips have random keys: step, linear and cubic.
inline GltfSquare rigged_square(const TempFolder& folder, unsigned seed) {
    Random random(seed);
    GltfSquare square;
    const auto numbers = [&](const char* type, int count, int each, double low, double high) {
        std::vector<float> values(static_cast<std::size_t>(count) * each);
        for (float& value : values) value = static_cast<float>(random.real(low, high));
        return square.add_floats(folder, type, count, values);
    };
    square.json.merge_patch(nlohmann::json::parse(R"({
        "scenes": [{"nodes": [0, 1]}], "skins": [{"joints": [2, 1]}], "materials": [{"doubleSided": true}],
        "nodes": [{"mesh": 0, "skin": 0, "weights": [0.5, 0], "translation": [9, 9, 9]},
                  {"name": "hip", "children": [2], "rotation": [0.6, 0, 0, 0.8]},
                  {"name": "knee", "children": [3], "translation": [0, 1, 0], "scale": [1, 1.5, 1]},
                  {"name": "foot", "mesh": 0, "matrix": [0,0.5,0,0, 0.5,0,0,0, 0,0,0.5,0, 1,0,0,1]}]})"));
    square.json["skins"][0]["inverseBindMatrices"] =
        square.add_floats(folder, "MAT4", 2, {1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1, 0, 0, -1, 0, 1,
                                              0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0,  0, 1});
    square.primitive()["attributes"].update(
        {{"JOINTS_0",
          square.add_floats(folder, "VEC4", 4, {0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0})},
         {"WEIGHTS_0", numbers("VEC4", 4, 4, 0, 1)},
         {"NORMAL", numbers("VEC3", 4, 3, 0.2, 1)}});
    for (int target = 0; target < 2; ++target)
        square.primitive()["targets"].push_back({{"POSITION", numbers("VEC3", 4, 3, -0.5, 0.5)},
                                                 {"NORMAL", numbers("VEC3", 4, 3, -0.3, 0.3)}});
    const auto early = square.add_floats(folder, "SCALAR", 3, {0, 0.5, 1.25}),
               late = square.add_floats(folder, "SCALAR", 3, {0.25, 1, 2});
    for (const std::string name : {"STEP", "LINEAR", "CUBICSPLINE"}) {
        nlohmann::json clip{{"name", name}};
        const int keys = name == "CUBICSPLINE" ? 9 : 3;
        const auto add = [&](int node, const char* path, std::size_t times, std::size_t values) {
            clip["channels"].push_back({{"sampler", clip["samplers"].size()},
                                        {"target", {{"node", node}, {"path", path}}}});
            clip["samplers"].push_back(
                {{"input", times}, {"output", values}, {"interpolation", name}});
        };
        add(1, "translation", early, numbers("VEC3", keys, 3, -1, 1));
        add(1, "rotation", early, numbers("VEC4", keys, 4, 0.5, 0.7));
        add(2, "rotation", late, numbers("VEC4", keys, 4, -1, 1));
        add(2, "scale", early, numbers("VEC3", keys, 3, 0.6, 1.4));
        add(0, "weights", late, numbers("SCALAR", 2 * keys, 1, -1, 2));
        square.json["animations"].push_back(clip);
    }
    return square;
}

/// A post with an arm that points along +z, from (0, 2, 0) to its tip at (0, 2, 1). Each clip lasts
/// a second: `left` and `up` hold the post one unit that way, `spin` takes the arm once round y,
/// and `raise` holds the arm straight up.
inline PropModel signpost(Colour colour = {200, 60, 40}) {
    Figure figure(1);
    figure.joint("post", {}).box({{{-0.25, 0, -0.25}, {0.25, 2, 0.25}}, colour, 0});
    figure.joint("arm", {0, 2, 0}, "post").box({{{-0.2, 1.8, 0}, {0.2, 2.2, 1}}, colour, 0});
    figure.joint("tip", {0, 2, 1}, "arm");
    figure.clip("left", 1).move("post", {{0, {1, 0, 0}}});
    figure.clip("up", 1).move("post", {{0, {0, 1, 0}}});
    figure.clip("spin", 1).turn_by("arm", [](double phase) { return Vec3d{0, 360 * phase, 0}; });
    figure.clip("raise", 1).turn("arm", {{0, {-90, 0, 0}}});
    return must(figure.build());
}
enum SignpostClip : std::uint8_t { post_left, post_up, arm_spin, arm_raise };

inline testing::AssertionResult is_close(Vec3d found, Vec3d expected, double within = 1e-4) {
    if (length(found - expected) <= within) return testing::AssertionSuccess();
    return testing::AssertionFailure() << found << " is not " << expected;
}

}  // namespace talus

#include <gmock/gmock.h>

#include <numeric>

#include "formats/gltf/accessors.hpp"
#include "formats/gltf/gltf.hpp"
#include "formats/gltf/rig.hpp"
#include "store/codec.hpp"
#include "store/model_codec.hpp"
#include "support/rigs.hpp"
#include "support/samples.hpp"

namespace talus {
namespace {

using Numbers = std::vector<double>;

Numbers mixed(const Numbers& a, double of_a, const Numbers& b, double of_b) {
    Numbers sum(a.size());
    for (std::size_t i = 0; i < a.size(); ++i) sum[i] = a[i] * of_a + b[i] * of_b;
    return sum;
}

/// The formulas of the glTF specification, in double precision.
Numbers plain_sample(const tinygltf::Model& gltf, const tinygltf::AnimationSampler& sampler,
                     bool is_rotation, double time) {
    GltfAccessors accessors(gltf);
    const GltfVectors times = accessors.vectors(sampler.input),
                      output = accessors.vectors(sampler.output);
    const bool is_cubic = sampler.interpolation == "CUBICSPLINE";
    Numbers all;
    for (const GltfVector& v : output)
        all.insert(
            all.end(), v.begin(),
            v.begin() + tinygltf::GetNumComponentsInType(gltf.accessors[sampler.output].type));
    const auto width = std::ssize(all) / std::ssize(times) / (is_cubic ? 3 : 1);
    const auto element = [&](int i) {
        return Numbers(all.begin() + i * width, all.begin() + (i + 1) * width);
    };
    const auto product = [](const Numbers& a, const Numbers& b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    const auto value = [&](int key) {
        const Numbers v = element(is_cubic ? 3 * key + 1 : key);
        return is_rotation ? mixed(v, 1 / std::sqrt(product(v, v)), v, 0) : v;
    };
    int key = 0;
    while (key + 1 < std::ssize(times) && times[key + 1][0] <= time) ++key;
    if (time <= times[0][0] || key + 1 == std::ssize(times) || sampler.interpolation == "STEP")
        return value(key);
    const double span = times[key + 1][0] - times[key][0], t = (time - times[key][0]) / span;
    const Numbers a = value(key), b = value(key + 1);
    if (is_cubic)
        return mixed(mixed(a, 2 * t * t * t - 3 * t * t + 1, b, -2 * t * t * t + 3 * t * t), 1,
                     mixed(element(3 * key + 2), t * t * t - 2 * t * t + t, element(3 * key + 3),
                           t * t * t - t * t),
                     span);
    const double angle = is_rotation ? std::acos(std::min(std::abs(product(a, b)), 1.0)) : 0;
    const double sign = is_rotation && product(a, b) < 0 ? -1 : 1;
    if (angle < 1e-6) return mixed(a, 1 - t, b, sign * t);
    return mixed(a, std::sin(angle * (1 - t)) / std::sin(angle), b,
                 sign * std::sin(angle * t) / std::sin(angle));
}

/// Writes a clip's values into the file's nodes and flattens that, so no rig has a part in it.
TriangleModel plain_pose(tinygltf::Model gltf, int clip, double time) {
    const tinygltf::Animation animation = std::exchange(gltf.animations, {})[clip];
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
        tinygltf::Node& node = gltf.nodes[channel.target_node];
        const std::map<std::string, Numbers*> paths{{"translation", &node.translation},
                                                    {"rotation", &node.rotation},
                                                    {"scale", &node.scale},
                                                    {"weights", &node.weights}};
        *paths.at(channel.target_path) = plain_sample(gltf, animation.samplers[channel.sampler],
                                                      channel.target_path == "rotation", time);
    }
    return flatten_gltf(gltf);
}

void expect_plain_poses(const std::filesystem::path& file) {
    const tinygltf::Model gltf = load_gltf_file(file);
    const PropModel model = must(PropModel::read(file));
    const double size = length(model.bounds().max - model.bounds().min);
    for (int clip = 0; clip < std::ssize(gltf.animations); ++clip) {
        Animator animator;
        animator.play(clip, 0, {.fade = 0, .end = ClipEnd::hold});
        for (const double share : {0.0, 0.07, 0.25, 0.58, 0.81, 1.5}) {
            const double time = share * model.clips()[clip].duration;
            const TriangleModel expected = plain_pose(gltf, clip, time);
            const auto found = TriangleModel::of(must(model.posed(animator, time)));
            ASSERT_EQ(found->vertices.size(), expected.vertices.size());
            for (std::uint32_t i = 0; i < expected.vertices.size(); ++i) {
                ASSERT_TRUE(is_close(found->position(i), expected.position(i), 3e-5 * size))
                    << file << clip << " at " << time;
                ASSERT_TRUE(is_close(as_vec3d(found->vertices[i].normal),
                                     as_vec3d(expected.vertices[i].normal), 2e-3));
            }
        }
    }
}

TEST(GltfPoses, SkinsNodesAndMorphsMatchAPlainEvaluationInEachInterpolation) {
    for (unsigned seed = 0; seed < 6; ++seed) {
        const TempFolder folder;
        expect_plain_poses(rigged_square(folder, seed).write(folder));
    }
}

TEST(GltfPoses, SamplesHaveTheirClipsAndMatchAPlainEvaluation) {
    const auto samples = samples_of_kind("animated-gltf");
    if (samples.empty()) GTEST_SKIP() << "there are no samples";
    for (const auto& [file, numbers, texts] : samples) {
        EXPECT_EQ(must(read_gltf(file)).joints, numbers.at("/joints"));
        std::size_t index = 0;
        for (const auto& [name, duration] : must(PropModel::read(file)).clips()) {
            const std::string key = "/animations/" + std::to_string(index++);
            EXPECT_NEAR(duration, numbers.at(key + "/duration"), 1e-4);
            EXPECT_EQ(name, texts.contains(key + "/name") ? texts.at(key + "/name") : "");
        }
        EXPECT_FALSE(numbers.contains("/animations/" + std::to_string(index) + "/duration"));
        expect_plain_poses(file);
    }
}

TEST(GltfPoses, BoundsHoldEveryBlendAndTurn) {
    Random random(3);
    for (unsigned seed = 0; seed < 4; ++seed) {
        const TempFolder folder;
        const PropModel model = must(PropModel::read(rigged_square(folder, seed).write(folder)));
        const Bounds all = TriangleModel::of(model)->rig->bounds;
        EXPECT_LT(length(all.max - all.min), 40);
        for (int round = 0; round < 300; ++round) {
            Animator animator;
            for (int i = random.between(1, 3); i > 0; --i)
                animator.blend(random.between(0, 2), random.real(-2, 0),
                               {.weight = std::min(random.real(0, 2), 1.0), .overlay = i == 2});
            animator.turn(random.between(0, 3),
                          {random.real(-1, 1), random.real(-1, 1), random.real(-1, 1), 0.3}, -1);
            const Bounds own = must(model.posed(animator, 0)).bounds();
            for (int axis = 0; axis < 3; ++axis)
                ASSERT_TRUE(own.min[axis] >= all.min[axis] && own.max[axis] <= all.max[axis]);
        }
    }
}

TEST(GltfPoses, DamagedAnimationIsRefusedWithItsCause) {
    const TempFolder folder;
    GltfSquare sound = rigged_square(folder, 1);
    const auto floats = [&](const char* type, const std::vector<float>& numbers) {
        return std::to_string(sound.add_floats(folder, type, 3, numbers));
    };
    const std::vector<std::array<std::string, 3>> faults{
        {"samplers/0/input", floats("SCALAR", {0, 2, 1}),
         "animation 1 has key times that are not numbers in rising order"},
        {"samplers/0/input", floats("SCALAR", {0, NAN, 1}), "rising order"},
        {"samplers/0/output", floats("VEC3", {0, 0, 0, 0, INFINITY, 0, 0, 0, 0}), "not a number"},
        {"samplers/1/output", floats("VEC4", std::vector<float>(12)), "all zeros"},
        {"samplers/1/output", floats("VEC3", std::vector<float>(9, 1)), "number or type"},
        {"samplers/0/output", "0", "number or type"},
        {"samplers/0/output", "999", "accessor 999"},
        {"samplers/0/input", "0", "no key times"},
        {"samplers/0/interpolation", R"("WOBBLY")", "WOBBLY"},
        {"channels/0/sampler", "7", "animation sampler 7"},
        {"channels/4/target/node", "44", "node 44"}};
    for (const auto& [pointer, value, words] : faults) {
        GltfSquare square = sound;
        square.set(("/animations/1/" + pointer).c_str(), value.c_str());
        EXPECT_TRUE(fails_with(PropModel::read(square.write(folder)), words));
    }
}

TEST(GltfPoses, PastALimitAModelStaysAtRestWithANotice) {
    const TempFolder folder;
    GltfSquare square = rigged_square(folder, 1);
    for (std::size_t i = 0; i < rig_limits::joints; ++i) {
        square.json["animations"][0]["channels"].push_back(
            {{"sampler", 0},
             {"target", {{"node", square.json["nodes"].size()}, {"path", "scale"}}}});
        square.json["nodes"].push_back({{"name", "spare"}});
    }
    const PropModel model = must(PropModel::read(square.write(folder)));
    EXPECT_TRUE(model.clips().empty());
    EXPECT_THAT(model.notices(), testing::Contains(testing::HasSubstr("up to 1024 joints")));
}

TEST(GltfPoses, ARigIsStoredWholeAndDamagedBytesAreRefusedOrHarmless) {
    const TempFolder folder;
    const PropModel model = must(PropModel::read(rigged_square(folder, 2).write(folder)));
    const std::string stored = encode_model(*TriangleModel::of(model));
    const auto decoded = [](const std::string& bytes) -> std::optional<PropModel> {
        auto own = decode_model(bytes);
        if (!own) return std::nullopt;
        return TriangleModel::handle(std::make_shared<const TriangleModel>(std::move(*own)));
    };
    Animator animator;
    for (int clip = 0; clip < 3; ++clip) animator.blend(clip, 0, {.weight = 0.4});
    const PropModel copy = decoded(stored).value();
    EXPECT_EQ(copy.joints(), model.joints());
    EXPECT_EQ(copy.find_clip("LINEAR").value(), 1);
    EXPECT_EQ(must(copy.posed(animator, 0.7)).bounds(), must(model.posed(animator, 0.7)).bounds());

    const std::string plain = decompress(stored, 1 << 20).value();
    int refused = 0;
    for (std::size_t at = 0; at < plain.size(); at += 7) {
        std::string damaged = plain;
        damaged[at] = static_cast<char>(damaged[at] ^ 0x75);
        const auto own = decoded(compress(damaged));
        if (own) std::ignore = own->posed(animator, 0.7);
        refused += own ? 0 : 1;
    }
    EXPECT_GT(refused, 40);
    EXPECT_FALSE(decoded(compress(plain.substr(0, plain.size() - 1))));
}

}  // namespace
}  // namespace talus

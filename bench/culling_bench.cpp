// Frustum tests on a 513 × 513 heightmap, which is 256 nodes at full detail.
#include <random>

#include "bench.hpp"
#include "generate/landscape.hpp"
#include "generate/map_relief.hpp"
#include "packs/builtin_blocks.hpp"
#include "scene/culler.hpp"
#include "world/streamer.hpp"

namespace talus::bench {
namespace {

constexpr int side = 512;

std::shared_ptr<const HeightSamples> rolling_map() {
    std::vector<std::uint16_t> values;
    const Fractal hills(1, 200, 4);
    for (int z = 0; z <= side; ++z) {
        Points row;
        for (int x = 0; x <= side; ++x) row.add(x, z);
        const Field heights = hills.sum(row, 0);
        for (int x = 0; x <= side; ++x)
            values.push_back(
                static_cast<std::uint16_t>(128 * unit_clamp(0.5F + 0.6F * heights[x])));
    }
    return std::make_shared<HeightSamples>(
        HeightSamples{{side + 1, side + 1}, std::move(values), 0, 128});
}

/// The map, and nothing around it.
class Island final : public LandMaker {
public:
    explicit Island(const BlockRegistry& blocks)
        : land_(std::make_unique<MapRelief>(rolling_map(), MapRelief::Scale{1, 1}, true, 1), 1,
                true, blocks) {}

    [[nodiscard]] Land generate(NodeKey key, Range buried) const override {
        return intersection(box, key.box({0, 1})).empty() ? Land() : land_.generate(key, buried);
    }
    [[nodiscard]] std::optional<Box> extent() const override { return box; }
    [[nodiscard]] int ground_at(int x, int z) const override { return land_.ground_at(x, z); }
    [[nodiscard]] Viewpoint viewpoint() const override { return land_.viewpoint(); }

private:
    static constexpr Box box{{0, 0, 0}, {side, 129, side}};
    Landscape land_;
};

/// Rejects whole subtrees, but tests everything under a node that passes.
int plain_quadtree_tests(const Node& node, const Frustum& frustum, Vec3d eye) {
    int tests = 1;
    if (frustum.test({to_vec3d(node.bounds.min) - eye, to_vec3d(node.bounds.max) - eye},
                     Frustum::all_sides)) {
        for (const auto& child : node.children)
            tests += child ? plain_quadtree_tests(*child, frustum, eye) : 0;
    }
    return tests;
}

}  // namespace

void measure_culling(Report& report) {
    const BlockRegistry blocks = builtin_blocks();
    const Island island(blocks);
    EditLayer edits;
    Journal journal(0);
    Streamer streamer(island, blocks, edits, journal, 1, SIZE_MAX);
    const Camera overhead{
        .position = {256, 600, 256}, .pitch = -90, .distance = 1024, .detail = 1024};
    require(streamer.settle({&overhead, 1}, [](double) { return Status(); }));
    const Quadtree& tree = streamer.tree();

    constexpr double aspect = 16.0 / 9;
    Culler culler;
    const auto cull = [&](const Camera& camera, bool occlusion) -> const DrawList& {
        return culler.cull(tree, blocks, camera, {.aspect = aspect, .occlusion = occlusion});
    };
    require(cull(overhead, false).nodes.size() == 256, "the map is not 256 nodes");
    const double whole_map_tests = culler.last().node_tests + culler.last().section_tests;

    constexpr int cameras = 2000;
    std::mt19937 random(1);
    const auto between = [&](double low, double high) {
        return std::lerp(low, high, static_cast<double>(random()) * 0x1p-32);
    };
    double ours = 0;
    double with_occlusion = 0;
    double plain = 0;
    for (int i = 0; i < cameras; ++i) {
        Camera camera{.position = {between(0, side), 0, between(0, side)},
                      .yaw = between(0, 360),
                      .fov = 2 * std::atan(1 / aspect) / radians_per_degree,
                      .distance = 1024};
        const BlockPos at = block_at(camera.position);
        camera.position.y = tree.shown_at(at.x, at.z)->column().top + between(0, 30);
        ours += cull(camera, false).node_tests;
        with_occlusion += cull(camera, true).node_tests;
        plain +=
            plain_quadtree_tests(*tree.find({4, 0, 0}), Frustum(camera, aspect), camera.position);
    }
    report.push_back({"cull_node_tests", ours / cameras});
    report.push_back({"cull_node_tests_with_occlusion", with_occlusion / cameras});
    report.push_back({"cull_node_tests_plain_quadtree", plain / cameras});
    report.push_back({"cull_node_tests_flat", 256});
    report.push_back({"cull_tests_whole_map_in_view", whole_map_tests});
}

}  // namespace talus::bench

#include "scene/culler.hpp"

#include "support/tree_checks.hpp"

namespace talus {
namespace {

bool ray_hits(Vec3d way, const Extent& box) {
    double enter = 0;
    double leave = 1e30;
    for (int axis = 0; axis < 3; ++axis) {
        const auto [first, last] =
            std::minmax({box.min[axis] / way[axis], box.max[axis] / way[axis]});
        enter = std::max(enter, first);
        leave = std::min(leave, last);
    }
    return enter <= leave;
}

TEST(Occlusion, HidesOnlyWhatEveryRayToItWouldMiss) {
    Random random(1);
    const auto box_at = [&](double range, double size) {
        const Vec3d middle{random.real(-range, range), random.real(-range, range) / 2,
                           random.real(-range, range)};
        const Vec3d half{random.real(0.1, size), random.real(0.1, 2 * size),
                         random.real(0.1, size)};
        return Extent{middle - half, middle + half};
    };
    int hidden = 0;
    for (int scene = 0; scene < 60; ++scene) {
        OcclusionMap map;
        std::vector<Extent> solids;
        while (solids.size() < 25) {
            const Extent& solid = solids.emplace_back(box_at(60, 12));
            map.add(OcclusionMap::footprint(solid), static_cast<float>(solid.min.y),
                    static_cast<float>(solid.max.y));
        }
        for (int trial = 0; trial < 300; ++trial) {
            const Extent box = box_at(600, 15);
            if (!map.hides(box)) continue;
            ++hidden;
            for (int ray = 0; ray < 40; ++ray) {
                Vec3d to;
                for (int axis = 0; axis < 3; ++axis) {
                    to[axis] = std::lerp(box.min[axis], box.max[axis],
                                         ray < 8 ? ray >> axis & 1 : random.real(0, 1));
                }
                ASSERT_TRUE(std::ranges::any_of(
                    solids, [&](const Extent& solid) { return ray_hits(to, solid); }));
            }
        }
    }
    EXPECT_GT(hidden, 1000);
}

class CullerTest : public testing::Test {
protected:
    const DrawList& cull(const Camera& camera, bool occlusion) {
        must(world.settle(camera));
        return culler.cull(tree_of(world), WorldState::of(world)->blocks, camera,
                           {.aspect = 1, .occlusion = occlusion});
    }

    World world = must(World::open({.preset = "void"}));
    Culler culler;
};

TEST_F(CullerTest, ANodeWhollyInsideOrOutsideTakesOneTest) {
    must(world.fill({{0, 0, 0}, {512, 5, 512}}, must(world.block("stone"))));
    Camera camera{.position = {256, 400, 256}, .pitch = -90, .fov = 90, .detail = 1024};
    EXPECT_EQ(cull(camera, false).nodes.size(), 256);
    EXPECT_EQ(culler.last().node_tests + culler.last().section_tests, 1);
    camera.pitch = 90;
    EXPECT_EQ(cull(camera, false).nodes.size(), 0);
    EXPECT_EQ(culler.last().node_tests, 1);
}

TEST_F(CullerTest, ListsFrontToBackAndLeavesOutWhatARidgeHides) {
    const Block stone = must(world.block("stone"));
    must(world.fill({{-512, -40, -512}, {512, 0, 32}}, stone));
    must(world.fill({{-512, 0, -96}, {512, 100, -64}}, stone));
    const Camera camera{.position = {5, 10, 5}, .detail = 1024};
    const std::size_t in_frustum = cull(camera, false).sections.size();
    int previous_z = INT_MAX;
    for (const SectionDraw& draw : culler.last().sections) {
        if (draw.corner.x != 0) continue;
        EXPECT_LE(draw.corner.z, previous_z);
        previous_z = draw.corner.z;
        EXPECT_TRUE(draw.corner.z >= 0 || (draw.facings >> north & 1) == 0);
    }
    EXPECT_LT(cull(camera, true).sections.size(), in_frustum / 4);
}

TEST_F(CullerTest, CavesAreNotDrawnFromAboveNorTheSurfaceFromACave) {
    must(world.fill({{-256, -200, -256}, {256, 0, 256}}, must(world.block("stone"))));
    must(world.fill({{-10, -110, -200}, {10, -100, 10}}, Block::air));
    const auto draws_at = [&](const Camera& camera, int y) {
        return std::ranges::count_if(cull(camera, true).sections, [&](const SectionDraw& draw) {
            return draw.corner.y == y && draw.corner.z < -96 && std::abs(draw.corner.x) < 64;
        });
    };
    const Camera above{.position = {3, 3, 2}, .pitch = -20, .fov = 100, .detail = 1024};
    const Camera below{.position = {3, -105, 2}, .pitch = 20, .fov = 100, .detail = 1024};
    EXPECT_GT(draws_at(above, -32), 0);
    EXPECT_EQ(draws_at(above, -128), 0);
    EXPECT_GT(draws_at(below, -128), 0);
    EXPECT_EQ(draws_at(below, -32), 0);
}

}  // namespace
}  // namespace talus

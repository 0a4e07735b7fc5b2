#include "core/coords.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

/// The distance at which a ray first runs inside a block, by testing it against the whole cube.
std::optional<double> plain_entry(Vec3d origin, Vec3d way, BlockPos block) {
    double enter = 0;
    double leave = 1e30;
    for (int axis = 0; axis < 3; ++axis) {
        if (way[axis] == 0) {
            if (std::floor(origin[axis]) != block[axis]) return std::nullopt;
            continue;
        }
        const auto [first, last] = std::minmax({(block[axis] - origin[axis]) / way[axis],
                                                (block[axis] + 1 - origin[axis]) / way[axis]});
        enter = std::max(enter, first);
        leave = std::min(leave, last);
    }
    return enter < leave && way != Vec3d{} ? std::optional(enter * length(way)) : std::nullopt;
}

class Collision : public testing::Test {
protected:
    Collision() {
        for (int i = 0; i < 400; ++i)
            must(world.set(blocks.emplace_back(random.inside(grown({}, 9))), stone));
    }

    World world = must(World::open({.preset = "void"}));
    Block stone = must(world.block("stone"));
    Random random{1};
    std::vector<BlockPos> blocks;
};

TEST_F(Collision, RaysAgreeWithTestingEveryBlock) {
    int hits = 0;
    const auto check = [&](Vec3d origin, Vec3d way) {
        std::optional<std::pair<double, BlockPos>> first;
        for (const BlockPos block : blocks) {
            const auto distance = plain_entry(origin, way, block);
            if (distance && (!first || *distance < first->first)) first = {*distance, block};
        }
        const auto hit = must(world.raycast({origin, way}));
        ASSERT_EQ(hit.has_value(), first.has_value()) << origin << way;
        if (!hit) return;
        ++hits;
        EXPECT_EQ(hit->position, first->second) << origin << way;
        EXPECT_NEAR(hit->distance, first->first, 1e-9);
        EXPECT_TRUE(hit->distance == 0 || dot(to_vec3d(hit->normal), way) < 0);
    };
    for (int trial = 0; trial < 40; ++trial) {
        const Vec3d origin = to_vec3d(random.inside(grown({}, 9)));
        for_each_cell(Box::spanning({-1, -1, -1}, {1, 1, 1}), [&](BlockPos way) {
            check(origin, to_vec3d(way));
            check(origin + Vec3d{0.3, 0.55, 0.9},
                  {random.real(-1, 1), random.real(-1, 1), random.real(-1, 1)});
        });
    }
    EXPECT_GT(hits, 500);
}

TEST_F(Collision, RaysHaveAReachAndPassThroughWaterUnlessAsked) {
    must(world.set({100, 0, 0}, must(world.block("water"))));
    must(world.set({100, -10, 0}, stone));
    const Ray down{{100.5, 5, 0.5}, {0, -1e-200, 0}};
    EXPECT_EQ(must(world.raycast(down)).value().distance, 14);
    EXPECT_EQ(must(world.raycast(down)).value().normal, (BlockPos{0, 1, 0}));
    EXPECT_EQ(
        must(world.raycast({down.origin, down.direction, 64, RayTargets::all})).value().distance,
        4);
    EXPECT_FALSE(must(world.raycast({down.origin, down.direction, 13.9})));
    EXPECT_TRUE(fails_with(world.raycast({down.origin, {std::nan(""), 0, 0}}), "numbers"));
    EXPECT_TRUE(fails_with(world.raycast({down.origin, down.direction, 1e9}), "4096"));
}

TEST_F(Collision, AWanderingBoxNeverEntersABlock) {
    const Vec3d size{0.6, 1.8, 0.6};
    Vec3d at{0.2, 12, 0.2};
    int stops = 0;
    for (int step = 0; step < 3000; ++step) {
        const Vec3d motion =
            Vec3d{random.real(-3, 3), random.real(-3, 3), random.real(-3, 3)} - at * 0.2;
        const Sweep sweep = must(world.sweep({at, at + size}, motion));
        stops += sweep.blocked != BlockPos{};
        EXPECT_TRUE(sweep.blocked != BlockPos{} || sweep.moved == motion);
        at = at + sweep.moved;
        const Vec3d inset{1e-5, 1e-5, 1e-5};
        for_each_cell(Box::spanning(block_at(at + inset), block_at(at + size - inset)),
                      [&](BlockPos cell) { ASSERT_EQ(must(world.get(cell)), Block::air) << step; });
    }
    EXPECT_GT(stops, 300);
}

TEST_F(Collision, AFastFallStopsOnAThinFloorAndSlidesAlongItAnywhere) {
    for (const int x : {100, -999'999'900}) {
        must(world.fill({{x - 20, -3, -20}, {x + 20, -2, 20}}, stone));
        for (const double seconds : {0.0001, 0.016, 1.0}) {
            Vec3d at{x + 0.2, 40.7, 0.2};
            for (int step = 0; step * seconds < 1; ++step) {
                at = at +
                     must(world.sweep({at, at + Vec3d{0.6, 1.8, 0.6}}, Vec3d{5, -500, 0} * seconds))
                         .moved;
            }
            EXPECT_NEAR(at.y, -2, 1e-6);
            EXPECT_NEAR(at.x, x + 5.2, 0.1);
        }
    }
    EXPECT_TRUE(fails_with(world.sweep({{0, 0, 0}, {0, 1, 1}}, {1, 0, 0}), "a side"));
}

}  // namespace
}  // namespace talus

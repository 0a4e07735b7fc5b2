#include "support/tree_checks.hpp"

namespace talus {
namespace {

/// How many of the drawn nodes lie over a block.
int times_drawn(const std::map<NodeKey, const Node*>& shown, int x, int z) {
    int times = 0;
    for (NodeKey key{0, x >> section_shift, z >> section_shift}; key.lod <= max_lod;
         key = key.parent()) {
        times += shown.contains(key);
    }
    return times;
}

void expect_ground_drawn_once(const World& world, Vec3d middle, int radius) {
    const auto shown = shown_nodes(world);
    for (int i = 0; i < 41 * 41; ++i) {
        const BlockPos at = block_at(middle) +
                            BlockPos{(i % 41 - 20) * radius / 20, 0, (i / 41 - 20) * radius / 20};
        ASSERT_EQ(times_drawn(shown, at.x, at.z), 1) << at;
    }
}

TEST(Streaming, EveryColumnIsDrawnByExactlyOneLevelWhileClimbingAndFlying) {
    World world = must(World::open({.preset = "hills", .workers = 1}));
    Camera camera{.position = {0, 30, 0}, .pitch = -90, .distance = 4096, .detail = 128};
    must(world.settle(camera));
    EXPECT_EQ(tree_of(world).shown_at(0, 0)->key.lod, 0);
    for (int step = 0; step < 90; ++step) {
        camera.position = camera.position + (step < 30 ? Vec3d{0, 20, 0} : Vec3d{13, -10, 7});
        must(world.update(camera));
        ASSERT_NO_FATAL_FAILURE(
            expect_ground_drawn_once(world, camera.position, step % 2 == 0 ? 300 : 2000));
        if (step != 29) continue;
        must(world.settle(camera));
        EXPECT_GE(tree_of(world).shown_at(0, 0)->key.lod, 2);
    }
}

TEST(Streaming, TheHorizonComesFirstAndThenOnlySharpens) {
    World world = must(World::open({.workers = 0}));
    const Camera camera{.position = {0, 50, 0}, .distance = 16'384, .detail = 128};
    do {
        must(world.update(camera));
    } while (!tree_of(world).is_whole());
    const std::size_t at_horizon = world.stats().mesh_bytes;
    for (int lod = max_lod; !world.stats().complete; must(world.update(camera))) {
        ASSERT_NO_FATAL_FAILURE(expect_ground_drawn_once(world, camera.position, 11'000));
        ASSERT_LE(tree_of(world).shown_at(0, 0)->key.lod, lod);
        lod = tree_of(world).shown_at(0, 0)->key.lod;
    }
    EXPECT_LT(at_horizon * 2, world.stats().mesh_bytes);
}

TEST(Streaming, FullDetailReachesAsFarAsAskedAndNeighboursAreWithinOneLevel) {
    World world = must(World::open({.preset = "flat"}));
    const Camera camera{.position = {-1000.5, 2, 77}, .distance = 65'536, .detail = 200};
    must(world.settle(camera));
    for (const auto& [key, node] : shown_nodes(world)) {
        EXPECT_TRUE(key.lod == 0 || node->distance_from(camera.position) >= camera.detail);
        if (const Node* beside = tree_of(world).shown_at(key.min_x() - 1, key.min_z())) {
            EXPECT_LE(std::abs(beside->key.lod - key.lod), 1);
        }
    }
    expect_ground_drawn_once(world, camera.position, 46'000);
}

TEST(Streaming, BlocksAndMeshesAreTheSameForAnyNumberOfWorkers) {
    const Camera camera{.position = {300, 20, -500}, .distance = 2048, .detail = 96};
    World first = must(World::open({.workers = 0}));
    must(first.settle(camera));
    EXPECT_TRUE(meshes_are_current(first));
    const auto expected = shown_nodes(first);
    for (const int workers : {1, 8}) {
        World world = must(World::open({.workers = workers}));
        must(world.settle(camera));
        const auto shown = shown_nodes(world);
        ASSERT_EQ(shown.size(), expected.size());
        for (const auto& [key, node] : expected)
            ASSERT_TRUE(*shown.at(key)->column().cells == *node->column().cells);
        EXPECT_TRUE(meshes_are_current(world));
    }
}

TEST(Streaming, SeveralViewersEachGetDetailAndLandIsDroppedBehindThem) {
    World world = must(World::open({.preset = "hills"}));
    const std::array viewers{
        Camera{.position = {0, 30, 0}, .distance = 512, .detail = 64},
        Camera{.position = {-999'999'000, 30, 999'999'000}, .distance = 512, .detail = 64}};
    must(world.settle(viewers));
    const std::size_t with_both = world.stats().chunks;
    for (const Camera& viewer : viewers) EXPECT_TRUE(world.peek(block_at(viewer.position)));
    EXPECT_FALSE(world.peek({5000, 30, 0})) << "not loaded is not air";

    must(world.settle(viewers[1]));
    EXPECT_FALSE(world.peek({0, 30, 0}));
    EXPECT_LT(world.stats().chunks, with_both * 2 / 3);
    must(world.settle(std::span<const Camera>()));
    EXPECT_EQ(world.stats().chunks + world.stats().storage_bytes + world.stats().mesh_bytes, 0);
}

TEST(Streaming, BuriedRockIsMadeWhenSomeoneComesNear) {
    World world = must(World::open({}));
    Camera camera = world.viewpoint();
    camera.distance = camera.detail = 160;
    const BlockPos deep{block_at(camera.position).x, -400, block_at(camera.position).z};
    const Box around = grown({deep, deep}, 30);
    std::vector<Block> unloaded;
    for_each_cell(around, [&](BlockPos at) {
        if (at.y % 10 == 0 && at.z % 10 == 0) unloaded.push_back(must(world.get(at)));
    });
    must(world.settle(camera));
    EXPECT_FALSE(world.peek(deep));

    camera.position = to_vec3d(deep);
    must(world.settle(camera));
    std::vector<Block> loaded;
    for_each_cell(around, [&](BlockPos at) {
        if (at.y % 10 == 0 && at.z % 10 == 0) loaded.push_back(world.peek(at).value());
    });
    EXPECT_EQ(loaded, unloaded);
    EXPECT_TRUE(meshes_are_current(world));
}

TEST(Streaming, DetailGivesWayToTheMemoryBudget) {
    constexpr std::size_t budget = 4 << 20;
    World world = must(World::open({.preset = "hills", .memory_budget = budget}));
    const Camera camera{.position = {0, 30, 0}, .distance = 4096, .detail = 512};
    must(world.settle(camera));
    EXPECT_LE(world.stats().storage_bytes + world.stats().mesh_bytes, budget);
    EXPECT_GT(world.stats().mesh_bytes, budget / 4);
    expect_ground_drawn_once(world, camera.position, 2800);
}

TEST(Streaming, AnIdleWorldGivesTheWorkersNothing) {
    World world = must(World::open({.preset = "hills"}));
    const Camera camera{.position = {0, 30, 0}, .distance = 256};
    must(world.settle(camera));
    const auto version = tree_of(world).version();
    for (const double wobble : {0.0, 3.0, 0.0, 3.0}) {
        must(world.update(
            Camera{.position = {0, 30 + wobble, 0}, .yaw = 40 * wobble, .distance = 256}));
        EXPECT_TRUE(world.stats().complete);
    }
    EXPECT_EQ(tree_of(world).version(), version);
    EXPECT_TRUE(fails_with(world.update(Camera{.position = {std::nan(""), 0, 0}}), "camera's x"));
}

}  // namespace
}  // namespace talus

#include "support/editing.hpp"
#include "support/tree_checks.hpp"

namespace talus {
namespace {

TEST(InterestTest, KeepsBlocksLoadedWithNoMeshesAndLetsThemGo) {
    World world = must(World::open({.workers = 1}));
    World unloaded = must(World::open({.workers = 0}));
    Vec3d place{1000.5, -150, -77};
    std::optional interest = must(Interest::create(world, place, 40));
    EXPECT_FALSE(interest->is_loaded());
    Random random(1);
    for (const Vec3d step : {Vec3d{}, {5, 5, 0}, {30, -70, 9}, {900, 200, 0}}) {
        place = place + step;
        must(interest->move(place));
        must(world.settle());
        ASSERT_TRUE(interest->is_loaded() && world.stats().complete);
        for (int i = 0; i < 100; ++i) {
            const Vec3d way{random.real(-1, 1), random.real(-1, 1), random.real(-1, 1)};
            const BlockPos cell = block_at(place + normalised(way) * 40);
            ASSERT_EQ(world.peek(cell), must(unloaded.get(cell))) << cell;
        }
        EXPECT_LE(world.stats().chunks, 36);
        EXPECT_EQ(world.stats().mesh_bytes, 0);
    }
    interest.reset();
    must(world.update());
    EXPECT_EQ(world.stats().chunks + world.stats().storage_bytes, 0);
}

TEST(InterestTest, SharesItsColumnsWithOthersAndWithACamera) {
    World world = must(World::open({.workers = 0}));
    const Interest deep = must(Interest::create(world, {0, -300, 0}, 8));
    std::optional shallow = must(Interest::create(world, {0, -100, 0}, 8));
    must(world.settle(Camera{.position = {0, 200, 0}, .distance = 64, .detail = 256}));
    EXPECT_TRUE(world.peek({0, -300, 0}) && world.peek({0, -100, 0}));
    EXPECT_TRUE(meshes_are_current(world));
    shallow.reset();
    must(world.settle());
    EXPECT_TRUE(deep.is_loaded() && world.peek({0, -300, 0}));
}

TEST(InterestTest, RefusesNonsenseAndMayOutliveItsWorld) {
    std::optional world = must(World::open({.preset = "void", .workers = 1}));
    EXPECT_TRUE(fails_with(Interest::create(*world, {}, 1e9), "radius"));
    EXPECT_FALSE(Interest::create(*world, {std::nan(""), 0, 0}));
    Interest interest = must(Interest::create(*world, {}));
    EXPECT_EQ(interest.move({1e12, 0, 0}).error().code, ErrorCode::outside_world);
    must(world->update());
    world.reset();
    EXPECT_TRUE(interest.move({500, 0, 0}));
}

TEST(InterestTest, SavedEditsArePendingUntilTheyHaveBeenRead) {
    const TempFolder folder;
    const WorldDesc desc{.file = folder / "w.talus", .preset = "flat", .workers = 1};
    World world = must(World::open(desc));
    must(world.fill({{-60, 1, -60}, {60, 2, 60}}, must(world.block("bricks"))));
    reopen(world, desc);
    EXPECT_EQ(world.stats().storage_bytes, 0);
    const Interest interest = must(Interest::create(world, {}, 50));
    const Block glass = must(world.block("glass"));
    for (int x = -50; !interest.is_loaded() || x < 50; x = std::min(x + 1, 50)) {
        must(world.update());
        // Some of these race the job that is reading the same column.
        must(world.set({x, 1, 9}, glass));
        const auto seen = world.peek({x, 1, 0});
        ASSERT_TRUE(!seen || world.name(*seen) == "bricks");
    }
    for (int x = -49; x < 49; ++x) ASSERT_EQ(world.peek({x, 1, 9}), glass);
}

TEST(IncrementalPlanning, AnEditOrAStepCostsNothingForDistantViewers) {
    const auto visits_beside = [](int others) {
        World world = must(World::open({.preset = "flat", .workers = 0}));
        std::vector<Camera> viewers(1 + others,
                                    {.position = {100, 9, 100}, .distance = 64, .detail = 32});
        for (int i = 1; i <= others; ++i) viewers[i].position.x += 3000.0 * i + 20'000;
        must(world.settle(viewers));
        const std::uint64_t before = tree_of(world).visits();
        must(world.set({100, 5, 100}, must(world.block("bricks"))));
        must(world.update(viewers));
        viewers[0].position.x += 3;
        must(world.update(viewers));
        return tree_of(world).visits() - before;
    };
    EXPECT_GT(visits_beside(0), 0);
    EXPECT_EQ(visits_beside(12), visits_beside(0));
}

TEST(IncrementalPlanning, SkirtsAndBoundsAreWhatAFullWalkWouldGive) {
    World world = must(World::open({.preset = "flat", .workers = 0}));
    std::array<Camera, 2> viewers;
    viewers.fill({.position = {0, 9, 0}, .distance = 300, .detail = 40});
    Random random(1);
    for (int step = 0; step < 60; ++step) {
        Vec3d& place = viewers[random.between(0, 1)].position;
        place = place + Vec3d{random.real(-60, 60), 0, random.real(-60, 60)};
        if (step % 4 == 0)
            must(world.sphere(block_at(place) + BlockPos{50, step, 0}, 5,
                              must(world.block("stone"))));
        must(step % 10 == 9 ? world.settle(viewers) : world.update(viewers));
        const auto shown = shown_nodes(world);
        for (const auto& [key, node] : shown) {
            for (std::size_t side = 0; side < skirt_facings.size(); ++side) {
                const BlockPos way = normal_of(skirt_facings[side]);
                ASSERT_EQ((node->skirts >> side & 1) == 0,
                          shown.contains(key.beside(way.x, way.z)));
            }
            for (const Node* above = node->parent; above != nullptr; above = above->parent)
                ASSERT_TRUE(node->bounds.empty() || contains(above->bounds, node->bounds));
        }
        if (step % 10 != 9) continue;
        ASSERT_TRUE(meshes_are_current(world));
        for (const Camera& viewer : viewers) {
            for (const auto& [key, node] : shown)
                ASSERT_TRUE(key.lod == 0 || node->distance_from(viewer.position) > 30);
        }
    }
}

TEST(IncrementalPlanning, AStreamOfEditsIsShownAsItGoes) {
    World world = must(World::open({.preset = "flat", .workers = 0}));
    const Camera camera{.position = {0, 20, 0}, .distance = 64, .detail = 64};
    must(world.settle(camera));
    const Block stone = must(world.block("stone"));
    const auto top_at_origin = [&] { return tree_of(world).shown_at(5, 5)->mesh->bounds.max.y; };
    // With no workers each update runs at least one job, so this many cover every node twice.
    for (int frame = 0; frame < 80 && top_at_origin() < 10; ++frame) {
        for (int i = 0; i < 16; ++i)
            must(world.set({i % 4 * 32 - 59 + frame % 8, 9 + frame / 8, i / 4 * 32 - 59}, stone));
        must(world.update(camera));
    }
    EXPECT_GE(top_at_origin(), 10);
}

}  // namespace
}  // namespace talus

#include <set>
#include <thread>
#include "support/tree_checks.hpp"

namespace talus {
namespace {

constexpr Camera nearby{.position = {0, 20, 0}, .distance = 128, .detail = 64};

TEST(Edits, OnEitherSideOfEveryAxisOnlyTheOneCellChanges) {
    for (int axis = 0; axis < 3; ++axis) {
        for (const int coordinate : {-33, -32, -1, 0, 31, 32}) {
            const TempFolder folder;
            const WorldDesc desc{.file = folder / "w.talus", .preset = "void", .workers = 0};
            World world = must(World::open(desc));
            BlockPos at{5, 5, 5};
            at[axis] = coordinate;
            must(world.set(at, must(world.block("bricks"))));
            for (const int stage : {0, 1, 2}) {
                if (stage == 1) must(world.settle(nearby));
                if (stage == 2) reopen(world, desc);
                std::vector<BlockPos> found;
                for_each_cell(grown(Box::spanning(at, at), 33), [&](BlockPos p) {
                    if (must(world.get(p)) != Block::air) found.push_back(p);
                });
                EXPECT_EQ(found, std::vector{at});
            }
        }
    }
}

TEST(Edits, OnFacesEdgesAndCornersLeaveMeshesEqualToAFullRebuild) {
    World world = must(World::open({.preset = "hills", .workers = 2}));
    const std::array blocks{Block::air, must(world.block("stone")), must(world.block("glass")),
                            must(world.block("leaves")), must(world.block("poppy"))};
    must(world.settle(nearby));
    Random random(1);
    const auto on_border = [&] { return 32 * random.between(0, 1) + random.between(-2, 1); };
    for (int edit = 1; edit <= 500; ++edit) {
        BlockPos at{on_border(), on_border(), on_border()};
        if (edit % 3 == 0) at[random.between(0, 2)] = random.between(0, 31);
        const Block block = blocks[random.between(0, 4)];
        must(world.set(at, block));
        ASSERT_EQ(world.peek(at), block);
        // Jobs are left in flight, to be overtaken by the next edit.
        must(world.update(nearby));
        if (edit % 10 != 0) continue;
        must(world.settle(nearby));
        ASSERT_TRUE(meshes_are_current(world)) << edit;
    }
}

TEST(Edits, ATowerAndAQuarryShowAtEveryLevelAfterReopening) {
    const TempFolder folder;
    const WorldDesc desc{.file = folder / "w.talus", .preset = "flat"};
    World world = must(World::open(desc));
    must(world.fill(Box::spanning({100, 1, 100}, {115, 300, 115}), must(world.block("bricks"))));
    must(world.fill(Box::spanning({-300, -200, -300}, {-100, 0, -100}), Block::air));
    reopen(world, desc);
    const Block bricks = must(world.block("bricks"));
    std::set<int> levels;
    for (const double away : {0, 40, 120, 280, 600, 1240, 2520}) {
        must(world.settle(
            Camera{.position = {108, 50, 108 + away}, .distance = 8192, .detail = 64}));
        const Node& tower = *tree_of(world).shown_at(108, 108);
        const Node& quarry = *tree_of(world).shown_at(-200, -200);
        levels.insert(tower.key.lod);
        EXPECT_EQ(tower.column().cells->get(BlockPos{108, 150, 108} >> tower.key.lod),
                  static_cast<BlockId>(bricks));
        EXPECT_EQ(quarry.column().cells->get(BlockPos{-200, -70, -200} >> quarry.key.lod), air_id);
    }
    EXPECT_GE(levels.size(), 6);
}

TEST(Edits, TheTopOfAThinSpireIsInFullDetail) {
    World world = must(World::open({.preset = "flat"}));
    must(world.set({7, 9000, 7}, must(world.block("bricks"))));
    must(world.settle(Camera{.position = {7, 9005, 7}, .distance = 1000, .detail = 32}));
    EXPECT_EQ(tree_of(world).shown_at(7, 7)->key.lod, 0);
}

TEST(Edits, OneBlockIsMeshedInTheNextUpdateAndTouchesOnlyItsSections) {
    for (const char* preset : {"hills", "void"}) {
        World world = must(World::open({.preset = preset, .workers = 1}));
        must(world.settle(nearby));
        const auto sections = [&] {
            std::set<std::shared_ptr<const SectionMesh>> all;
            for (const auto& [key, node] : shown_nodes(world)) {
                for (const auto& entry : node->mesh->sections) all.insert(entry.mesh);
            }
            return all;
        };
        const auto before = sections();
        must(world.set({10, 110, 10}, must(world.block("stone"))));
        must(world.update(nearby));
        const auto fresh = std::ranges::count_if(sections(), [&](const auto& mesh) {
            return !before.contains(mesh) && !mesh->bounds.empty();
        });
        EXPECT_EQ(fresh, before.empty() ? 1 : 2) << "its own, and any ground that it shades";
        EXPECT_TRUE(meshes_are_current(world));
    }
}

TEST(Edits, ALargeOneAppearsAllAtOnce) {
    World world = must(World::open({.preset = "flat", .workers = 1}));
    const Camera camera{.position = {0, 20, 0}, .distance = 256, .detail = 256};
    must(world.settle(camera));
    must(world.fill({{-128, 1, -128}, {128, 90, 128}}, must(world.block("bricks"))));
    const auto raised = [&] {
        return std::ranges::count_if(shown_nodes(world), [](const auto& shown) {
            return shown.second->mesh->bounds.max.y == 90;
        });
    };
    must(world.update(camera));
    EXPECT_EQ(raised(), 0) << "the frame does not wait for it";
    for (int frame = 0; frame < 100 && raised() == 0; ++frame) {
        std::this_thread::sleep_for(std::chrono::milliseconds(frame));
        must(world.update(camera));
    }
    EXPECT_EQ(raised(), 64);
}

TEST(Edits, AHostLearnsWhatChangedAndCanStopLongWork) {
    World world = must(World::open({.preset = "flat"}));
    const Box box{{-40, 3, 5}, {70, 9, 100}};
    must(world.fill(box, must(world.block("sand"))));
    must(world.undo());
    EXPECT_EQ(world.take_changes(), (std::vector{box, box}));
    for (const double stop_at : {0.2, 0.7}) {
        world.on_progress([&](double share) { return share < stop_at; });
        EXPECT_TRUE(fails_with(world.fill(box, must(world.block("sand"))), "stopped"));
        EXPECT_EQ(must(world.get(box.min)), Block::air);
    }
    EXPECT_TRUE(world.take_changes().empty());
}

TEST(Edits, UndoStaysWithinItsBudgetByForgettingTheOldest) {
    World world = must(World::open({.preset = "void", .undo_budget = 50'000}));
    for (int i = 0; i < 1000; ++i)
        must(world.set({i % 32, i / 32, i % 7}, must(world.block("stone"))));
    EXPECT_LE(WorldState::of(world)->transactions.history().bytes(), 50'000);
    int undone = 0;
    while (world.undo()) ++undone;
    ASSERT_TRUE(undone > 20 && undone < 1000) << undone;
    for (const int i : {999 - undone, 1000 - undone}) {
        EXPECT_EQ(must(world.get({i % 32, i / 32, i % 7})) == Block::air, i == 1000 - undone);
    }
}

TEST(Edits, BadOnesAreRefusedAndChangeNothing) {
    World world = must(World::open({.preset = "void"}));
    const Block stone = must(world.block("stone"));
    EXPECT_TRUE(fails_with(world.set({0, 16'001, 0}, stone), "outside the world"));
    EXPECT_TRUE(fails_with(world.set({INT32_MAX, 0, 0}, stone), "outside the world"));
    EXPECT_TRUE(fails_with(world.fill(Box::spanning({0, 0, 0}, {5, 0, INT32_MIN}), stone),
                           "outside the world"));
    EXPECT_TRUE(fails_with(world.fill(world_box, stone), "the limit is"));
    EXPECT_TRUE(fails_with(world.set({0, 0, 0}, Block{60'000}), "not one of this world's"));
    EXPECT_EQ(must(world.get({0, 0, 0})), Block::air);
    EXPECT_TRUE(fails_with(world.sphere({0, 0, 0}, std::nan(""), stone), "radius"));
    EXPECT_TRUE(fails_with(world.sphere({0, 0, 0}, 1e30, stone), "outside the world"));
    EXPECT_TRUE(
        fails_with(world.paste(must(must(World::open({.preset = "void"})).copy(section_box)), {}),
                   "another world"));
    EXPECT_TRUE(fails_with(world.undo(), "nothing to undo"));
    must(world.set({-max_horizontal, max_vertical, max_horizontal}, stone));
    EXPECT_EQ(must(world.get({-max_horizontal, max_vertical, max_horizontal})), stone);
}

}  // namespace
}  // namespace talus

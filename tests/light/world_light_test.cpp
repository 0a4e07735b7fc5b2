#include <talus/console.hpp>

#include "support/plain_light.hpp"
#include "support/tree_checks.hpp"

namespace talus {
namespace {

std::vector<Light> light_in(const World& world, const Box& box) {
    std::vector<Light> lights;
    for_each_cell(box, [&](BlockPos p) { lights.push_back(must(world.light(p))); });
    return lights;
}

std::map<NodeKey, std::vector<SectionMesh>> finest_meshes(const World& world, const Box& box) {
    std::map<NodeKey, std::vector<SectionMesh>> meshes;
    for (const auto& [key, node] : shown_nodes(world)) {
        if (key.lod != 0 || !box.contains({key.min_x(), 0, key.min_z()})) continue;
        for (const auto& section : node->mesh->sections) meshes[key].push_back(*section.mesh);
    }
    return meshes;
}

TEST(WorldLight, FallsOffFromLampsAndOpeningsAndIsColouredByGlass) {
    World world = must(World::open({.preset = "flat"}));
    const auto ask = [&](const char* line) { return must(run_command(world, line)); };
    EXPECT_EQ(ask("light 0 1 0"), "15 0 0 0");
    EXPECT_EQ(ask("light 0 0 0"), "0 0 0 0");
    ask("fill -30 -200 0 30 -200 0 air");
    EXPECT_EQ(ask("light 0 -200 0"), "0 0 0 0");
    ask("set 0 -200 0 lamp");
    ask("set -2 -200 0 red_glass");
    EXPECT_EQ(ask("light 0 -200 0"), "0 15 14 12");
    EXPECT_EQ(ask("light 3 -200 0"), "0 12 11 9");
    EXPECT_EQ(ask("light -3 -200 0"), "0 12 0 0");
    ask("fill 30 -200 0 30 0 0 air");
    EXPECT_EQ(ask("light 26 -200 0"), "11 0 0 0");
    ask("set 30 900 0 leaves");
    EXPECT_EQ(ask("light 30 -200 0"), "11 0 0 0");
    ask("set 30 15000 0 stone");
    EXPECT_EQ(ask("light 30 -200 0"), "0 0 0 0");
    EXPECT_TRUE(fails_with(world.add_block({.name = "sun", .light = {16, 0, 0}}), "up to 15"));
}

TEST(WorldLight, AfterRandomEditsEqualsAFullRecomputation) {
    constexpr Box arena{{-22, -10, -22}, {22, 44, 22}};
    constexpr auto names =
        std::to_array({"air", "air", "stone", "leaves", "water", "blue_glass", "lamp", "red_lamp"});
    for (unsigned seed = 1; seed <= 3; ++seed) {
        Random random(seed);
        World world = must(World::open({.preset = "hills", .workers = static_cast<int>(seed - 1)}));
        const Camera camera{.position = {0, 30, 0}, .distance = 400, .detail = 48};
        must(world.settle(camera));
        for (int step = 1; step <= 60; ++step) {
            const int kind = random.between(0, names.size() - 1);
            const BlockPos at = random.inside(arena);
            const int side = kind < 6 && step % 3 == 0 ? 24 : 1;
            must(world.fill(
                {at, at + random.inside({{1, 1, 1}, {side + 1, side / 4 + 2, side + 1}})},
                must(world.block(names[kind]))));
            if (step % 7 == 0) must(world.undo());
            must(world.update(camera));
            must(world.light(random.inside(arena)));  // so that stale answers would be kept
            if (step % 4 != 0) continue;
            must(world.settle(camera));
            ASSERT_TRUE(meshes_are_current(world)) << "seed " << seed << ", step " << step;
            if (step % 20 != 0) continue;
            const BlockOptics& optics = WorldState::of(world)->blocks.optics();
            const PlainLight plain({grown(arena, 15).min, {37, 90, 37}}, [&](BlockPos p) {
                return optics[static_cast<BlockId>(must(world.get(p)))];
            });
            int wrong = 0;
            for_each_cell(arena, [&](BlockPos p) {
                const Light ours = must(world.light(p));
                wrong +=
                    plain.at(p) != std::array<int, 4>{ours.sky, ours.red, ours.green, ours.blue};
            });
            ASSERT_EQ(wrong, 0) << "seed " << seed << ", step " << step;
        }
    }
}

TEST(WorldLight, IsTheSameInAnyOrderOfLoading) {
    constexpr Box chunks{{-32, -32, -32}, {64, 64, 64}};
    std::map<NodeKey, std::vector<SectionMesh>> first_meshes;
    std::vector<Light> first_light;
    for (unsigned order = 0; order < 10; ++order) {
        World world =
            must(World::open({.preset = "hills", .workers = static_cast<int>(order % 4)}));
        must(world.sphere({16, 0, 16}, 27, Block::air));
        must(world.fill({{-9, 20, -9}, {40, 21, 40}}, must(world.block("planks"))));
        must(world.set({31, -1, 0}, must(world.block("green_lamp"))));
        Random random(order);
        Camera camera{.distance = 16, .detail = 200};
        for (int visit = 0; visit < 6; ++visit) {
            camera.position = to_vec3d(random.inside(grown(chunks, 40)));
            must(visit % 2 == 0 ? world.settle(camera) : world.update(camera));
            must(world.light(random.inside(chunks)));
        }
        must(world.settle({.distance = 200, .detail = 200}));
        const auto meshes = finest_meshes(world, chunks);
        const auto light = light_in(world, {{-2, -20, -2}, {34, 24, 34}});
        if (order == 0) std::tie(first_meshes, first_light) = std::pair(meshes, light);
        ASSERT_EQ(meshes.size(), 9);
        EXPECT_TRUE(meshes == first_meshes && light == first_light) << "order " << order;
    }
}

TEST(WorldLight, TakingALampFromAChunkCornerRestoresAllEightChunks) {
    World world = must(World::open({.preset = "flat"}));
    const BlockPos corner{0, -32, 0};
    const Box room = grown({corner, corner}, 16);
    must(world.fill(grown(room, -8), Block::air));
    must(world.set(corner + BlockPos{5, 5, 5}, must(world.block("blue_lamp"))));
    const Camera camera{.position = to_vec3d(corner), .distance = 100};
    const auto state = [&] {
        must(world.settle(camera));
        return std::pair(light_in(world, room), finest_meshes(world, grown(room, 32)));
    };
    const auto before = state();
    must(world.set(corner, must(world.block("lamp"))));
    for_each_cell({{-1, -1, -1}, {1, 1, 1}},
                  [&](BlockPos side) { EXPECT_GE(must(world.light(corner + side)).red, 12); });
    EXPECT_TRUE(state().second != before.second);
    must(world.set(corner, Block::air));
    EXPECT_TRUE(state() == before);
}

TEST(WorldLight, ForestFloorsAreShadedButNeverBlack) {
    World world = must(World::open({.seed = 3}));
    const BlockPos middle = block_at(world.viewpoint().position);
    const Block floor = must(world.block("forest_grass"));
    int shaded = 0;
    for (int i = 0; i < 4000 && shaded < 50; ++i) {
        BlockPos at{middle.x + i % 64 * 5, 0, middle.z + i / 64 * 5};
        at.y = must(world.height(at.x, at.z)).value();
        if (!world.name(must(world.get(at))).ends_with("leaves")) continue;
        while (at.y > 0 && must(world.get(at - BlockPos{0, 1, 0})) != floor) --at.y;
        if (at.y <= 0 || must(world.get(at)) != Block::air) continue;
        EXPECT_GE(must(world.light(at)).sky, 9);
        shaded += must(world.light(at)).sky < 15;
    }
    EXPECT_EQ(shaded, 50);
}

TEST(WorldLight, LampsTooSmallForCoarseCellsStillLightThemAfterReopening) {
    const TempFolder folder;
    const WorldDesc desc{.file = folder / "town.talus", .preset = "flat"};
    World world = must(World::open(desc));
    for_each_cell({{0, 2, 0}, {12, 3, 12}}, [&](BlockPos p) {
        must(world.set({p.x * 12, p.y, p.z * 12}, must(world.block("lamp"))));
    });
    must(world.fill(grown({{-900'000, 9, 900'000}, {-900'000, 9, 900'000}}, 20),
                    must(world.block("lamp"))));
    reopen(world, desc);
    const auto lit_level = [&](double range) {
        must(world.settle({.position = {-range, 50, 0}}));
        const Node& node = *tree_of(world).shown_at(70, 70);
        return std::ranges::any_of(
                   node.mesh->sections,
                   [](const auto& section) { return section.mesh->lamp_stride > 0; })
                   ? node.key.lod
                   : -1;
    };
    EXPECT_EQ(lit_level(600), 2);
    EXPECT_EQ(lit_level(5000), 5);
    must(world.fill({{0, 2, 0}, {200, 3, 200}}, Block::air));
    EXPECT_EQ(lit_level(5000), -1);
}

}  // namespace
}  // namespace talus

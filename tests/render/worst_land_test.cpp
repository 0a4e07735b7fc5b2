// Land that defeats merging, sharing and culling must still fit its budgets and be drawn.
#include <fmt/format.h>

#include <talus/console.hpp>
#include <talus/edits.hpp>

#include "renderer/renderer_state.hpp"
#include "support/rendering.hpp"
#include "support/tree_checks.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

class WorstLand : public RenderTest {
protected:
    static constexpr std::size_t memory_budget = 24 << 20, mesh_budget = 16 << 20;

    Block block(std::string_view name) { return must(world.block(name)); }
    /// Repeats what is in a box, doubling it along one axis at a time.
    void repeat(Box box, BlockPos size) {
        for (int axis = 0; axis < 3; ++axis) {
            while (box.max[axis] - box.min[axis] < size[axis]) {
                BlockPos corner = box.min;
                corner[axis] = box.max[axis];
                must(world.paste(must(world.copy(box)), corner));
                box.max[axis] += box.max[axis] - box.min[axis];
            }
        }
    }
    Image picture_within_budgets() {
        Image picture = settled_picture(world, renderer, camera, {48, 32});
        EXPECT_LE(tree_of(world).columns().bytes() + world.stats().mesh_bytes, memory_budget);
        EXPECT_LE(RendererState::of(renderer).backend.pool.ranges().capacity(), mesh_budget);
        EXPECT_EQ(RendererState::of(renderer).backend.batches.dropped(), 0);
        EXPECT_EQ(count(picture, magenta), 0);
        return picture;
    }
    [[nodiscard]] double detail_scale() const {
        return WorldState::of(world)->streamer.view().detail_scale();
    }

    World world = must(World::open({.preset = "flat", .memory_budget = memory_budget}));
    Renderer renderer = must(Renderer::create(world, [] {
        RenderSettings settings = over_magenta();
        settings.time_of_day = 0;
        settings.mesh_budget = mesh_budget;
        return settings;
    }()));
    Camera camera = looking({16, 40, 16}, {24, 0, 24}, 40, 256);
};

TEST_F(WorstLand, ACheckerboardCoarsensAndDetailReturnsAwayFromIt) {
    for (const BlockPos at : {BlockPos{0, 1, 0}, {1, 1, 1}, {1, 2, 0}, {0, 2, 1}})
        must(world.set(at, block("stone")));
    repeat({{0, 1, 0}, {2, 3, 2}}, {128, 32, 128});
    picture_within_budgets();
    EXPECT_LT(detail_scale(), 1);
    camera.position.x -= 1000;
    picture_within_budgets();
    EXPECT_EQ(detail_scale(), 1);
}

TEST_F(WorstLand, GlassCoarsensLongBeforeItFillsTheMemory) {
    for (const BlockPos at : {BlockPos{0, 1, 0}, {1, 1, 1}, {1, 2, 0}, {0, 2, 1}})
        must(world.set(at, block("#4080c080")));
    repeat({{0, 1, 0}, {2, 3, 2}}, {64, 16, 64});
    RenderSettings settings = over_magenta();
    settings.mesh_budget = 8 << 20;
    renderer = must(Renderer::create(world, settings));
    Camera afar = looking({32, 40, 130}, {32, 8, 32}, 40, 256);
    afar.detail = 128;
    settled_picture(world, renderer, afar, {48, 32});
    EXPECT_LT(detail_scale(), 1);
    EXPECT_LT(renderer.stats().quads_drawn, settings.mesh_budget / 128);
}

TEST_F(WorstLand, OneColumnLargerThanThePoolIsDrawnFromTheEyeOutwards) {
    for (const BlockPos at : {BlockPos{0, 1, 0}, {1, 1, 1}, {1, 2, 0}, {0, 2, 1}})
        must(world.set(at, block("stone")));
    repeat({{0, 1, 0}, {2, 3, 2}}, {32, 128, 32});
    RenderSettings settings = over_magenta();
    settings.mesh_budget = 2 << 20;
    renderer = must(Renderer::create(world, settings));
    const Image picture =
        settled_picture(world, renderer, looking({16, 135, 16}, {17, 0, 17}, 40, 64), {48, 32});
    EXPECT_LE(RendererState::of(renderer).backend.pool.ranges().capacity(), settings.mesh_budget);
    EXPECT_NE(centre(picture), magenta);
}

TEST_F(WorstLand, ThousandsOfLampsAllGiveLight) {
    const double dark = brightness(picture_within_budgets());
    must(world.set({-32, 1, -32}, block("lamp")));
    must(world.set({-30, 3, -30}, block("red_lamp")));
    repeat({{-32, 1, -32}, {-28, 5, -28}}, {128, 16, 128});
    EXPECT_GT(brightness(picture_within_budgets()), 2 * dark);
    EXPECT_EQ(must(world.light({92, 14, 92})).green, must(world.light({-32, 2, -32})).green);
}

TEST_F(WorstLand, ThousandsOfColoursSolidAndClearKeepTheirNames) {
    const Box box{{8, 1, 8}, {40, 9, 40}};
    const auto colour_at = [](BlockPos at) {
        return fmt::format("#{:02x}{:02x}{:02x}{}", 6 * at.x, 28 * at.y, 6 * at.z,
                           at.y > 6 ? "80" : "");
    };
    std::vector<Block> cells;
    for_each_cell(box, [&](BlockPos at) { cells.push_back(block(colour_at(at))); });
    must(write_box(world, box, cells));
    renderer.settings().time_of_day = 12;
    const Image picture = picture_within_budgets();
    EXPECT_GT(gap(picture.at(12, 16), picture.at(36, 16)), 20);

    const TempFolder folder;
    must(world.save_as(folder / "colours.talus"));
    reopen(world, {.file = folder / "colours.talus"});
    int wrong = 0;
    for_each_cell(box,
                  [&](BlockPos at) { wrong += world.name(must(world.get(at))) != colour_at(at); });
    EXPECT_EQ(wrong, 0);
}

TEST_F(WorstLand, ABreachedOceanPoursInAtABoundedRate) {
    must(world.fill({{-128, -8, -128}, {128, 1, 128}}, block("water")));
    must(world.settle(camera));
    // Its whole bed goes at once, so there is far more to do than any queue holds.
    must(world.fill({{-128, -40, -128}, {128, -8, 128}}, Block::air));
    const auto water_under_it = [&] {
        return std::stoul(must(run_command(world, "count -128 -40 -128 127 -9 127 water")));
    };
    constexpr std::size_t ticks = 60;
    for (std::size_t tick = 0; tick < ticks; ++tick) {
        must(world.tick());
        must(world.update(camera));
    }
    EXPECT_GT(water_under_it(), 100);
    EXPECT_LE(water_under_it(), ticks * 4 * TickRegion::max_changes);
    picture_within_budgets();
    must(world.undo());
    EXPECT_EQ(water_under_it(), 0);
}

}  // namespace
}  // namespace talus

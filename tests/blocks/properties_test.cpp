#include <talus/block_catalog.hpp>

#include "blocks/neighbours.hpp"
#include "support/building.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

class Properties : public BuildingTest {
protected:
    Block add(const BlockDesc& desc) { return must(world.add_block(desc)); }
    const BlockType& type(std::string_view name) {
        return WorldState::of(world)->blocks.type(static_cast<BlockId>(block(name)));
    }
    std::string name_of(std::optional<BlockId> id) {
        return id ? world.name(static_cast<Block>(*id)) : "none";
    }
    std::string turned(std::string_view name) { return world.name(catalog.turned(block(name))); }
    std::string mirrored(std::string_view name) {
        return world.name(catalog.mirrored(block(name)));
    }
    /// What a click on the ground at (0, 0, 0) places.
    std::string put(std::string_view held, Vec3d looking = {0, -1, -1}, double x = 0.5) {
        const auto placed =
            world.placement(block(held), {.normal = {0, 1, 0}, .point = {x, 1, 0.5}}, looking);
        return placed ? world.name(placed->block) : "nothing";
    }
    void add_paling() {
        BlockDesc paling{.name = "paling",
                         .parts = {BlockPart::boxes({{{6, 0, 6}, {10, 16, 10}}})},
                         .connects = BlockConnection{.tags = {"wicket"}},
                         .holds = "water"};
        paling.parts[0].models[0].collision = std::vector{Bounds{{6, 0, 6}, {10, 24, 10}}};
        for (int turn = 0; turn < 4; ++turn) {
            const std::string side(facing_names[compass[turn]]);
            paling.properties.push_back(BlockProperty::flag(side));
            paling.parts.push_back(BlockPart::boxes({{{7, 8, 0}, {9, 12, 6}}}, side + "=true"));
            paling.parts.back().models[0].y = 90 * turn;
        }
        add(paling);
    }

    BlockCatalog catalog{world};
};

TEST_F(Properties, ReadAndWriteByName) {
    const Block kiln = add({.name = "kiln",
                            .textures = {.all = "bricks", .north = "lamp"},
                            .properties = {BlockProperty::facing(), BlockProperty::flag("lit"),
                                           BlockProperty::range("heat", 1, 3)},
                            .turns_with = "facing",
                            .cases = {{.when = "lit=true,heat!=1", .light = {{12, 0, 0}}}},
                            .toggles = "lit",
                            .growth = BlockGrowth{.property = "heat"},
                            .tags = {"hot"},
                            .keys = {{"hardness", "3"}}});
    EXPECT_EQ(catalog.states(kiln).size(), 24);
    EXPECT_EQ(catalog.property(kiln, "heat"), "1");
    EXPECT_EQ(catalog.property(kiln, "cold"), std::nullopt);
    EXPECT_EQ(world.name(must(catalog.with(block("kiln[heat=3]"), "facing", "west"))),
              "kiln[facing=west,heat=3]");
    EXPECT_TRUE(fails_with(catalog.with(kiln, "heat", "4"), "heat=4"));
    EXPECT_TRUE(catalog.has_tag(block("kiln[lit=true]"), "hot"));
    EXPECT_EQ(catalog.key(kiln, "hardness"), "3");
    EXPECT_EQ(name_of(type("kiln[lit=true]").toggled), "kiln");
    EXPECT_EQ(name_of(type("kiln[heat=2]").grown), "kiln[heat=3]");
    EXPECT_EQ(name_of(type("kiln[heat=3]").grown), "none");

    EXPECT_EQ(type("kiln[lit=true]").glow[0], 0);
    EXPECT_EQ(type("kiln[lit=true,heat=2]").glow[0], 12);
    EXPECT_EQ(type("kiln[facing=east]").kind, BlockKind::opaque);
    EXPECT_EQ(type("kiln[facing=east]").textures[east], type("lamp").textures[up]);
    EXPECT_EQ(type("kiln[facing=east]").textures[north], type("bricks").textures[up]);
    EXPECT_EQ(put("kiln"), "kiln[facing=south]");
}

TEST_F(Properties, TurnAndMirrorByTheirWords) {
    add_paling();
    add({.name = "track",
         .properties = {{"run", {"north_south", "east_west", "south_east", "south_west"}},
                        BlockProperty::range("rotation", 0, 15)}});
    EXPECT_EQ(turned("paling[north=true,west=true]"), "paling[north=true,east=true]");
    EXPECT_EQ(mirrored("paling[north=true,west=true]"), "paling[north=true,east=true]");
    EXPECT_EQ(turned("track[run=east_west,rotation=14]"), "track[rotation=2]");
    EXPECT_EQ(turned("track[run=south_east]"), "track[run=south_west,rotation=4]");
    EXPECT_EQ(mirrored("track[rotation=3]"), "track[rotation=13]");
    EXPECT_EQ(turned("log[axis=x]"), "log[axis=z]");
    EXPECT_EQ(mirrored("log[axis=x]"), "log[axis=x]");
}

TEST_F(Properties, ATurnedOrMirroredStateHasTheTurnedOrMirroredBody) {
    const auto holds = [&](Block state, Vec3d point) {
        return std::ranges::any_of(world.info(state).shape, [&](const Bounds& box) {
            return overlap(box, {point, point + Vec3d{0.001, 0.001, 0.001}});
        });
    };
    for (const char* name : {"stone_stairs", "torch"}) {
        for (const Block state : catalog.states(block(name))) {
            for_each_cell({{}, {4, 2, 4}}, [&](BlockPos cell) {
                const Vec3d at{0.11 + 0.26 * cell.x, 0.3 + 0.4 * cell.y, 0.11 + 0.26 * cell.z};
                EXPECT_EQ(holds(state, at), holds(catalog.turned(state), {1 - at.z, at.y, at.x}));
                EXPECT_EQ(holds(state, at), holds(catalog.mirrored(state), {1 - at.x, at.y, at.z}));
            });
        }
    }
}

TEST_F(Properties, PlacingConnectsFormsCornersAndKeepsWater) {
    add_paling();
    add({.name = "wicket",
         .properties = {BlockProperty::facing()},
         .parts = {BlockPart::boxes({{{0, 0, 7}, {16, 16, 9}}})},
         .turns_with = "facing"});
    set({1, 1, 0}, "stone");
    set({-1, 1, 0}, "wicket");
    set({0, 1, 1}, "wicket");
    set({0, 1, -1}, "paling[east=true]");
    set({0, 1, 0}, "water");
    EXPECT_EQ(put("paling"), "paling[north=true,east=true,west=true,waterlogged=true]");
    const BlockInfo info = world.info(block("paling[east=true,waterlogged=true]"));
    EXPECT_EQ(info.holds, block("water"));
    EXPECT_EQ(info.collision, (std::vector<Bounds>{{{0.375, 0, 0.375}, {0.625, 1.5, 0.625}},
                                                   {{0.625, 0.5, 0.4375}, {1, 0.75, 0.5625}}}));
    EXPECT_EQ(name_of(type("paling[waterlogged=true]").dry), "paling");
    EXPECT_EQ(name_of(type("stone_slab[half=both]").wet), "none");

    fill({-1, 1, -1}, {1, 1, 1}, "air");
    set({0, 1, -1}, "brick_stairs[facing=west]");
    EXPECT_EQ(put("stone_stairs"), "stone_stairs[shape=outer_left]");
    set({1, 1, 0}, "stone_stairs");
    EXPECT_EQ(put("stone_stairs"), "stone_stairs");
    set({0, 1, 1}, "brick_stairs[facing=west]");
    EXPECT_EQ(put("stone_stairs"), "stone_stairs[shape=inner_left]");
}

TEST_F(Properties, AThingOfTwoBlocksNeedsRoomForBoth) {
    add({.name = "hatch",
         .properties = {BlockProperty::facing("facing", Placing::away_from_player),
                        {"half", {"lower", "upper"}},
                        {"hinge", {"left", "right"}, Placing::clicked_side}},
         .pair = BlockPair{}});
    EXPECT_EQ(put("hatch[half=upper]", {0, -1, -1}, 0.2), "hatch");
    EXPECT_EQ(put("hatch", {0, -1, -1}, 0.8), "hatch[hinge=right]");
    set({-1, 1, 0}, "hatch");
    EXPECT_EQ(put("hatch", {0, -1, -1}, 0.2), "hatch[hinge=right]");
    const Placement lower = catalog.other_half({{0, 2, 0}, block("hatch[half=upper]")}).value();
    EXPECT_EQ(lower.position, (BlockPos{0, 1, 0}));
    EXPECT_EQ(lower.block, block("hatch"));
    set({0, 2, 0}, "stone");
    EXPECT_EQ(put("hatch"), "nothing");
}

TEST_F(Properties, SupportIsOptionalAndPlantsStack) {
    add({.name = "moss", .style = BlockStyle::plant, .support = std::vector<BlockSupport>{}});
    add({.name = "cane",
         .support = std::vector{BlockSupport{.full_face = false, .tags = {"sand"}}}});
    const auto stands = [&](std::string_view name, std::string_view on) {
        Neighbours around{};
        around[down] = static_cast<BlockId>(block(on));
        return is_supported(WorldState::of(world)->blocks, static_cast<BlockId>(block(name)),
                            around);
    };
    EXPECT_TRUE(stands("moss", "air"));
    EXPECT_TRUE(stands("fern", "fern"));
    EXPECT_FALSE(stands("fern", "stone_slab"));
    EXPECT_TRUE(stands("cane", "sand"));
    EXPECT_FALSE(stands("cane", "stone"));
}

TEST_F(Properties, MistakesAreRefusedByName) {
    const auto refusal = [&](BlockDesc desc) {
        desc.name = "thing";
        const std::size_t before = world.blocks().size();
        const Error error = world.add_block(desc).error();
        EXPECT_EQ(world.blocks().size(), before);
        EXPECT_NE(error.message.find("'thing'"), std::string::npos);
        return Status(tl::unexpected(error));
    };
    const auto range = [](const char* name) { return BlockProperty::range(name, 0, 99); };
    EXPECT_TRUE(fails_with(refusal({.properties = {range("a"), range("b")}}), "too many states"));
    EXPECT_TRUE(fails_with(refusal({.properties = {BlockProperty::range("a", INT_MIN, INT_MAX)}}),
                           "too many states"));
    const auto boxes = [](std::size_t count) {
        return BlockPart::boxes(std::vector(count, Bounds{{}, {1, 1, 1}}));
    };
    EXPECT_TRUE(fails_with(refusal({.parts = {boxes(5000)}}), "too many elements"));
    EXPECT_TRUE(fails_with(refusal({.parts = {boxes(300), boxes(300)}}), "too many elements"));
    EXPECT_TRUE(
        fails_with(refusal({.parts = {BlockPart::boxes({{{}, {99, 1, 1}}})}}), "-16 to 32"));
    EXPECT_TRUE(fails_with(refusal({.cases = {{.when = "lit=true"}}}), "no property 'lit'"));
    EXPECT_TRUE(fails_with(refusal({.toggles = "open"}), "needs a property 'open'"));
    EXPECT_TRUE(fails_with(refusal({.holds = "stone"}), "not a liquid"));
}

}  // namespace
}  // namespace talus

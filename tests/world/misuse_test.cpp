// What a user may get wrong gives an error, or nothing, and never undefined behaviour.
#include <atomic>
#include <talus/export.hpp>
#include <talus/generator.hpp>
#include <talus/mesh.hpp>
#include <talus/prop.hpp>
#include <talus/route.hpp>
#include <thread>

#include "support/building.hpp"

namespace talus {
namespace {

using Misuse = BuildingTest;

TEST_F(Misuse, NumbersThatAreNotOrAreHuge) {
    Props props(world);
    for (const double bad : {double{NAN}, double{INFINITY}, -1e300}) {
        const Vec3d place{1, bad, bad};
        EXPECT_FALSE(world.update(Camera{.position = place}));
        EXPECT_FALSE(world.set_player({.position = place}));
        EXPECT_FALSE(world.set(block_at(place), Block::air));
        EXPECT_FALSE(world.sphere({}, bad, Block::air));
        EXPECT_FALSE(world.raycast({place, {1, 0, 0}}));
        EXPECT_FALSE(world.sweep({{}, place}, {}));
        EXPECT_FALSE(world.sweep({{}, {1, 1, 1}}, place));
        EXPECT_FALSE(Character{.position = place}.step(world, {}, 0.1));
        EXPECT_FALSE(Character{}.step(world, {}, bad));
        EXPECT_FALSE(props.add({.transform = {.position = place}}));
        EXPECT_FALSE(props.raycast({{}, {1, 0, 0}, bad == INFINITY ? -1 : bad}));
        EXPECT_FALSE(PropModel::from_boxes(std::array{PropBox{{{}, place}, {}}}));
        EXPECT_EQ(must((Route{{place, place}}.follow(world, {}))).forward, 0);
        EXPECT_LE(FixedStep(bad).advance(bad), 60);
    }
    EXPECT_FALSE(overlap({{}, {1, 1, 1}}, {{NAN, 0, 0}, {1, 1, 1}}));
    EXPECT_EQ(FixedStep(0).advance(1), 60);
    EXPECT_FALSE(props.add({.transform = {.rotation = Rotation::about({}, 10)}}));
    EXPECT_TRUE(world.take_changes().empty());
}

TEST_F(Misuse, TheEndsOfTheIntegers) {
    const Block stone = block("stone");
    for (const int end : {INT_MIN, INT_MAX}) {
        const BlockPos far{end, end, end};
        EXPECT_EQ(must(world.get(far)), Block::air);
        EXPECT_EQ(must(world.light(far)).sky, 15);
        EXPECT_EQ(world.ground(end, end), 0);
        EXPECT_FALSE(world.fill(Box::spanning({}, far), stone));
        EXPECT_FALSE(world.sphere(far, 3, stone));
        EXPECT_FALSE(world.copy(Box::spanning({}, far)));
        EXPECT_FALSE(world.paste(must(world.copy({{}, {2, 2, 2}})), far, end));
        EXPECT_FALSE(world.placement(stone, {far, stone, far, 0, {}}, {}));
        EXPECT_FALSE(mesh_box(world, Box::spanning({}, far)));
        EXPECT_FALSE(mesh_chunk(world, {0, {far, far}, end}));
        EXPECT_FALSE(world.icon(stone, end));
    }
}

TEST_F(Misuse, EmptyAndLyingSizes) {
    const TempFolder folder;
    for (const Image& image :
         {Image{}, Image{{16, 16}, {}}, Image{{-16, -16}, std::vector<Colour>(256)}}) {
        EXPECT_FALSE(world.add_texture("bad", image));
        EXPECT_FALSE(write_png(folder / "bad.png", image));
    }
    const Image square{{2, 2}, std::vector<Colour>(4)};
    EXPECT_THROW(std::ignore = square.at(2, 0), std::out_of_range);
    EXPECT_THROW(std::ignore = square.at(-1, 1), std::out_of_range);
    EXPECT_FALSE(PropModel::from_boxes({}));
    EXPECT_FALSE(export_blocks(world, folder / "none.glb", Box{}));
    must(world.update(std::span<const Camera>()));
}

TEST_F(Misuse, StaleAndForeignHandles) {
    constexpr Block foreign{60'000};
    EXPECT_FALSE(world.set({}, foreign));
    EXPECT_FALSE(world.replace({{}, {1, 1, 1}}, foreign, Block::air));
    EXPECT_FALSE(world.texture(foreign, {}));
    EXPECT_FALSE(world.placement(foreign, {{}, foreign, {0, 1, 0}, 0, {}}, {}));

    const TempFolder folder;
    world = must(World::open({.file = folder / "a.talus", .preset = "flat"}));
    const Clipboard clipboard = must(world.copy({{}, {2, 2, 2}}));
    Props props(world);
    const Prop kept = must(props.add({})), gone = must(props.add({}));
    must(props.remove(gone));
    EXPECT_TRUE(fails_with(props.tint(gone, {}), "removed"));
    world = must(World::open({.preset = "flat"}));
    EXPECT_TRUE(fails_with(props.move(kept, {.position = {1, 2, 3}}), "closed"));
    EXPECT_FALSE(world.paste(clipboard, {}));
}

TEST_F(Misuse, AValueThatWasMovedFromIsStillWhole) {
    PropModel cube = must(PropModel::from_boxes(std::array{PropBox{{{}, {1, 1, 1}}, {}}}));
    Props props(world);
    // NOLINTBEGIN(bugprone-use-after-move,performance-move-const-arg)
    const Prop prop = must(Props(std::move(props)).add({.model = std::move(cube)}));
    EXPECT_EQ(cube.bounds().max.y, 1);
    for (const double length : {1e-300, 1e300})
        EXPECT_EQ(must(props.raycast({{0.5, 3, 0.5}, {0, -length, 0}})).value().prop, prop);
    // NOLINTEND(bugprone-use-after-move,performance-move-const-arg)
}

struct Counting final : Generator {
    bool is_refused = false;
    mutable std::atomic<int> chunks = 0;

    [[nodiscard]] std::string name() const override { return "counting"; }
    Status prepare(World& /*world*/) override {
        return is_refused ? tl::unexpected(Error{"refused"}) : Status();
    }
    void generate(Chunk& /*chunk*/) const override {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        ++chunks;
    }
};

TEST_F(Misuse, AGeneratorThatCannotBePreparedLeavesNoNewFile) {
    const TempFolder folder;
    const auto generator = std::make_shared<Counting>();
    const WorldDesc desc{.file = folder / "a.talus", .preset = "flat", .generator = generator};
    generator->is_refused = true;
    EXPECT_TRUE(fails_with(World::open(desc), "refused"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));

    generator->is_refused = false;
    must(World::open(desc));
    generator->is_refused = true;
    EXPECT_FALSE(World::open(desc));
    EXPECT_TRUE(std::filesystem::exists(desc.file));
}

TEST_F(Misuse, AGeneratorIsNotCalledAfterItsWorldHasGone) {
    const auto generator = std::make_shared<Counting>();
    world = must(World::open({.preset = "flat", .generator = generator, .workers = 1}));
    const Props keeps_the_rest_alive(world);
    while (generator->chunks < 20) must(world.update(Camera{}));
    world = must(World::open({.preset = "void"}));
    const int chunks = generator->chunks;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    EXPECT_EQ(generator->chunks, chunks);
}

TEST_F(Misuse, AProgressCallbackThatThrowsChangesNothing) {
    world.on_progress([](double /*share*/) -> bool { throw std::runtime_error("mine"); });
    EXPECT_THROW(std::ignore = world.fill({{}, {200, 9, 200}}, block("bricks")),
                 std::runtime_error);
    world.on_progress({});
    EXPECT_EQ(at({1, 1, 1}), "air");
    set({1, 1, 1}, "bricks");
}

}  // namespace
}  // namespace talus

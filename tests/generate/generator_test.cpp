#include <set>
#include <talus/generator.hpp>
#include <talus/mesh.hpp>

#include "core/coords.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

/// Has a block of its own, and draws whatever a test says.
struct Scripted final : Generator {
    using Draw = std::function<void(Chunk&, Block)>;
    explicit Scripted(Draw drawing, std::string its_name = "test 1")
        : draw(std::move(drawing)), title(std::move(its_name)) {}

    [[nodiscard]] std::string name() const override { return title; }
    Status prepare(World& world) override {
        own = must(world.add_block({.name = "test:own", .colour = {9, 9, 200}}));
        return while_preparing ? while_preparing(world) : Status();
    }
    void generate(Chunk& chunk) const override { draw(chunk, own); }

    Draw draw;
    std::string title;
    std::function<Status(World&)> while_preparing;
    Block own = Block::air;
};

World open_with(const std::string& preset, Scripted::Draw draw, int workers = 0) {
    return must(World::open({.preset = preset,
                             .generator = std::make_shared<Scripted>(std::move(draw)),
                             .workers = workers}));
}

/// The cell sizes at which a block is drawn.
std::set<int> sizes_showing(World& world, const Camera& camera, Block block) {
    must(world.settle(camera));
    std::set<int> sizes;
    for (const ShownChunk& chunk : shown_chunks(world)) {
        if (std::ranges::count(must(mesh_chunk(world, chunk)).faces, block, &MeshFace::block) > 0)
            sizes.insert(chunk.cell_size);
    }
    return sizes;
}

TEST(Generator, StructuresAcrossChunksEqualTheSameEditsLoadedOrNot) {
    Random random(5);
    const Box region{{-50, -90, -50}, {50, 60, 50}};
    std::vector<Box> boxes{{{-32, -64, -32}, {32, 0, 0}}};
    for (int i = 0; i < 30; ++i) boxes.push_back(random.box_inside(region));
    World edited = must(World::open({.workers = 0}));
    const Block own = must(edited.add_block({.name = "test:own"}));
    const Block stone = must(edited.block("stone"));
    const auto apply = [&](auto& target, Block block) {
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            if (i % 3 == 2) {
                static_cast<void>(target.replace(boxes[i], stone, block));
            } else {
                static_cast<void>(target.fill(boxes[i], i % 3 == 0 ? block : Block::air));
            }
        }
    };
    apply(edited, own);
    World made = open_with("wilds", apply, 2);
    for (const bool loaded : {false, true}) {
        if (loaded) must(made.settle(Camera{.position = {0, -20, 0}, .distance = 80}));
        for (int i = 0; i < 4000; ++i) {
            const BlockPos at = random.inside(region);
            ASSERT_EQ(made.name(must(made.get(at))), edited.name(must(edited.get(at)))) << at;
        }
    }
}

TEST(Generator, ALandmarkShowsAtEveryLevelAndASmallThingOnlyNearBy) {
    const Box mast{{-3, 1, 5}, {-2, 300, 6}};
    World marked = open_with("flat", [&](Chunk& chunk, Block own) { chunk.landmark(mast, own); });
    World filled = open_with("flat", [&](Chunk& chunk, Block own) { chunk.fill(mast, own); });
    const Block own = must(marked.block("test:own"));
    for (const double away : {10.0, 300.0, 3000.0, 12000.0}) {
        const Camera camera{.position = {away, 20, 0}, .detail = 64};
        EXPECT_EQ(sizes_showing(marked, camera, own).size(), 1U) << away;
        EXPECT_EQ(sizes_showing(filled, camera, own).empty(), away > 10) << away;
    }
}

TEST(Generator, AnIslandInTheVoidIsFoundThoughCoarseLevelsLackIt) {
    World world = open_with(
        "void", [](Chunk& chunk, Block own) { chunk.fill({{150, 200, 3}, {155, 203, 8}}, own); });
    EXPECT_EQ(sizes_showing(world, {.position = {0, 200, 0}}, must(world.block("test:own"))),
              std::set{1});
}

TEST(Generator, ItsOwnGroundReplacesThePresetsAtEveryLevel) {
    const auto height = [](int x, int z) {
        return 40 + static_cast<int>(30 * perlin(4, x / 90.0, z / 90.0));
    };
    World world = open_with("void", [&](Chunk& chunk, Block own) {
        chunk.lay_ground([&](int x, int z) { return Strata{height(x, z), own, own, 2}; }, Block{1});
    });
    Random random(1);
    for (int i = 0; i < 50; ++i) {
        const BlockPos at = random.inside({{-1'000'000'000, 0, -999}, {1'000'000'000, 1, 999}});
        const int top = height(at.x, at.z);
        EXPECT_EQ(must(world.height(at.x, at.z)), top);
        EXPECT_EQ(world.name(must(world.get({at.x, top - 2, at.z}))), "test:own");
        EXPECT_EQ(must(world.get({at.x, top - 3, at.z})), Block{1});
    }
    Camera camera = world.viewpoint();
    EXPECT_EQ(must(world.get(block_at(camera.position))), Block::air);
    camera.detail = 32;
    camera.distance = 2048;
    EXPECT_GE(sizes_showing(world, camera, must(world.block("test:own"))).size(), 6U);
}

TEST(Generator, GroundIsTheTopOfThePresetsSoil) {
    for (const char* preset : {"wilds", "hills", "flat"}) {
        const World world = must(World::open({.preset = preset, .seed = 3, .workers = 0}));
        const BlockPos eye = block_at(world.viewpoint().position);
        int agreeing = 0;
        for (int i = 0; i < 40; ++i) {
            const BlockPos top{eye.x + i, world.ground(eye.x + i, eye.z), eye.z};
            agreeing += int{world.info(must(world.get(top))).solid &&
                            !world.info(must(world.get(top + BlockPos{0, 1, 0}))).solid};
        }
        EXPECT_GE(agreeing, 34) << preset;  // the rest are trunks and cave mouths
    }
}

TEST(Generator, ADensityFromItsNoiseEqualsTheSameCellsWrittenOrSetOneByOne) {
    const auto density_of = [](const Chunk& chunk) {
        return chunk.noise({.seed = 3, .wavelength = 24, .octaves = 2}, -20, 40);
    };
    const World laid = open_with(
        "void", [&](Chunk& chunk, Block own) { chunk.lay_density(density_of(chunk), own); });
    const World written = open_with("void", [&](Chunk& chunk, Block own) {
        std::vector<std::optional<Block>> cells;
        for (const float value : density_of(chunk).values)
            cells.push_back(value > 0 ? std::optional(own) : std::nullopt);
        chunk.write(-20, cells);
    });
    const World plain = open_with("void", [&](Chunk& chunk, Block own) {
        const Chunk::Grid density = density_of(chunk);
        for (std::size_t i = 0; i < density.values.size(); ++i) {
            if (density.values[i] > 0) chunk.set(density.middle(i), own);
        }
    });
    Random random(8);
    int solid = 0;
    for (int i = 0; i < 200; ++i) {
        const BlockPos at = random.inside({{-40, -25, -40}, {40, 45, 40}});
        const Block block = must(plain.get(at));
        ASSERT_EQ(must(laid.get(at)), block) << at;
        ASSERT_EQ(must(written.get(at)), block) << at;
        solid += block != Block::air;
    }
    EXPECT_NEAR(solid, 85, 40);
    const World wrong = open_with(
        "void", [](Chunk& chunk, Block) { std::ignore = chunk.noise({.wavelength = 0}); });
    EXPECT_TRUE(fails_with(wrong.get({0, 0, 0}), "wavelength"));
}

TEST(Generator, ItMayAskTheBiomeAndAnswerForTheGround) {
    struct Plateau final : Generator {
        [[nodiscard]] std::string name() const override { return "plateau"; }
        [[nodiscard]] std::optional<int> own_ground(int x, int /*z*/) const override {
            return x < 0 ? std::optional(900) : std::nullopt;
        }
        Status prepare(World& world) override {
            return world.block("bricks").map([&](Block found) { bricks = found; });
        }
        void generate(Chunk& chunk) const override {
            for (const int x : {-1, 1}) {
                if (chunk.biome(x, 0) == "west") chunk.set({x, 900, 0}, bricks);
            }
        }
        Block bricks{};
    };
    const LandRecipe halves{.text = R"(
        fields.height = 4
        biome = [{ name = "west", where = "x < 0" }, { name = "east" }])"};
    const World world = must(
        World::open({.generator = std::make_shared<Plateau>(), .workers = 0, .recipe = halves}));
    EXPECT_EQ(world.ground(-1, 0), 900);
    EXPECT_EQ(world.ground(1, 0), 4);
    EXPECT_EQ(must(world.height(-1, 0)), 900);
    EXPECT_EQ(must(world.height(1, 0)), 4);
}

TEST(Generator, OneThatThrowsGivesErrorsAndSpoilsNothingElse) {
    for (const int workers : {0, 2}) {
        World world = open_with(
            "flat",
            [](Chunk& chunk, Block own) {
                chunk.fill({{0, 1, 0}, {99, 2, 9}}, own);
                if (chunk.box().contains({70, 0, 0})) throw std::runtime_error("no room");
                if (chunk.box().contains({70, 0, 900})) throw 7;
                if (chunk.box().contains({70, 0, 990})) chunk.set({}, Block{60'000});
            },
            workers);
        EXPECT_TRUE(fails_with(world.get({70, 1, 0}), "no room"));
        EXPECT_TRUE(fails_with(world.get({70, 1, 900}), "generator failed"));
        EXPECT_TRUE(fails_with(world.get({70, 1, 990}), "block 60000"));
        EXPECT_TRUE(fails_with(world.settle(Camera{.distance = 100}), "no room"));
        must(world.update(Camera{.distance = 100}));
        EXPECT_EQ(world.peek({70, 1, 0}), std::nullopt);
        EXPECT_TRUE(fails_with(world.copy({{60, 0, 0}, {80, 2, 2}}), "no room"));
        EXPECT_EQ(world.name(must(world.get({5, 1, 0}))), "test:own");
    }
}

TEST(Generator, AWorldCannotBeUsedWhileItIsPrepared) {
    const std::array<std::function<Status(World&)>, 4> misuses{
        [](World& world) { return world.get({}).map([](Block /*block*/) {}); },
        [](World& world) { return world.set({}, Block::air); },
        [](World& world) { return world.update(Camera{}); },
        [](World& world) { return world.settle(Camera{}); }};
    for (const auto& misuse : misuses) {
        const auto generator = std::make_shared<Scripted>(nullptr);
        generator->while_preparing = misuse;
        EXPECT_TRUE(fails_with(World::open({.generator = generator}), "prepared"));
    }
    EXPECT_TRUE(fails_with(World::open({.generator = std::make_shared<Scripted>(nullptr, "a\nb")}),
                           "name"));
}

TEST(Generator, AFileOpensForWritingOnlyWithItsOwn) {
    const TempFolder folder;
    const auto named = [](const char* name) {
        return std::make_shared<Scripted>(
            [](Chunk& chunk, Block own) { chunk.set({0, 5, 0}, own); }, name);
    };
    const auto file = folder / "own.talus";
    {
        World world = must(
            World::open({.file = file, .preset = "flat", .seed = 8, .generator = named("a=b 1")}));
        must(world.set({1, 5, 0}, must(world.block("test:own"))));
    }
    EXPECT_TRUE(fails_with(World::open({.file = file}), "needs the generator 'a=b 1'"));
    EXPECT_TRUE(fails_with(World::open({.file = file, .generator = named("a=b 2")}), "'a=b 1'"));
    EXPECT_EQ(must(World::open({.file = file, .mode = FileMode::read})).generator_name(), "a=b 1");
    World world = must(World::open({.file = file, .generator = named("a=b 1")}));
    EXPECT_EQ(world.seed(), 8U);
    for (const int x : {0, 1}) EXPECT_EQ(must(world.get({x, 5, 0})), must(world.block("test:own")));

    must(World::open({.file = folder / "plain.talus"}));
    EXPECT_TRUE(fails_with(World::open({.file = folder / "plain.talus", .generator = named("x")}),
                           "was not made with"));
}

TEST(Generator, ItsNoiseIsSmoothBoundedAndNeverChanges) {
    Random random(2);
    double highest = 0;
    for (int i = 0; i < 20'000; ++i) {
        const double x = random.real(-1e7, 1e7), z = random.real(-50, 50);
        highest = std::max(highest, std::abs(perlin(1, x, z)));
        ASSERT_NEAR(perlin(1, x, z), perlin(1, x + 0.01, z), 0.03);
    }
    EXPECT_GT(highest, 0.5);
    EXPECT_LE(highest, 1);
    EXPECT_EQ(perlin(1, NAN, 0), 0);
}

}  // namespace
}  // namespace talus

// Files and land that every later release must read and make unchanged. Once a version is released,
// its fixtures are never written again.
#include <fstream>
#include <talus/behaviour.hpp>
#include <talus/block_body.hpp>
#include <talus/console.hpp>
#include <talus/figure.hpp>
#include <talus/prop.hpp>

#include "exchange/salvage.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

namespace fs = std::filesystem;

fs::path fixture(const std::string& name) {
    return fs::path(TALUS_FIXTURES) / name;
}

/// Lines of `SOURCE: COMMAND = ANSWER`. A source is a fixture, or a preset and a seed.
struct Pin {
    std::string source, command, answer;
};

std::vector<Pin> read_pins(const std::string& name) {
    std::ifstream file(fixture(name));
    std::vector<Pin> pins;
    for (std::string line; std::getline(file, line);) {
        const std::size_t colon = line.find(": ");
        const std::size_t equals = line.find(" = ");
        pins.push_back({line.substr(0, colon), line.substr(colon + 2, equals - colon - 2),
                        line.substr(equals + 3)});
    }
    return pins;
}

World open_source(const std::string& source, const TempFolder& folder) {
    if (source.ends_with(".talus")) {
        fs::copy_file(fixture(source), folder / source);
        return must(World::open({.file = folder / source, .mode = FileMode::open}));
    }
    const std::size_t space = source.find(' ');
    return must(World::open(
        {.preset = source.substr(0, space), .seed = std::stoull(source.substr(space))}));
}

std::string ask(const Pin& pin) {
    const TempFolder folder;
    World world = open_source(pin.source, folder);
    return must(run_command(world, pin.command));
}

TEST(Fixtures, GiveTheirPinnedAnswers) {
    for (const char* name : {"answers.txt", "answers-2.txt"}) {
        const auto pins = read_pins(name);
        ASSERT_GE(pins.size(), 10);
        for (const Pin& pin : pins)
            EXPECT_EQ(ask(pin), pin.answer) << pin.source << ": " << pin.command;
    }
}

TEST(Fixtures, FormatOneOpensWholeWithItsPlayerAndData) {
    const TempFolder folder;
    const World world = open_source("format-1.talus", folder);
    EXPECT_EQ(world.player(), (Camera{.position = {-1.5, 70.25, 1e9}, .yaw = 33, .pitch = -12.5}));
    EXPECT_EQ(world.data("журнал"), std::string("a\0b", 3));
    EXPECT_TRUE(must(check_world(folder / "format-1.talus")).problems.empty());
}

TEST(Fixtures, FormatTwoOpensWholeWithItsEntitiesBodiesAndTicks) {
    const TempFolder folder;
    World world = open_source("format-2.talus", folder);
    const Entities entities(world);
    const Bounds around{{-64, 0, -64}, {64, 2'048, 64}};
    const EntityDesc bird = must(entities.get(must(entities.within(around, "game:bird")).at(0)));
    EXPECT_EQ(bird.data, std::string("a\0b", 3));
    EXPECT_EQ(bird.model.value().clips().at(bird.animator.playbacks.at(0).clip).name, "flap");
    EXPECT_TRUE(bird.body.value().width == 0.5 && bird.steering.mode == Steering::wander);
    const BlockBodies bodies(world);
    const Entity ship = must(entities.within(around, "game:ship")).at(0);
    EXPECT_EQ(world.name(must(bodies.get(ship, {1, 1, 1}))), "chest");
    EXPECT_EQ(must(bodies.data(ship, {1, 1, 1})), "cargo");
    EXPECT_EQ(Props(world).all().size(), 1);

    int rings = 0;
    must(set_behaviour(world, must(world.block("lamp")),
                       {.on_tick = [&](const BlockEvent& /*bell*/) {
                           ++rings;
                           return Status();
                       }}));
    must(run_command(world, "tick 40"));
    EXPECT_EQ(rings, 1);
    EXPECT_EQ(must(run_command(world, "get 20 1501 20")), "sand");
    EXPECT_TRUE(must(check_world(folder / "format-2.talus")).problems.empty());
}

void write_format_2(const fs::path& file) {
    World world = must(World::open({.file = file, .preset = "frontier", .seed = 7}));
    for (const char* line :
         {"fill -40 1490 -40 40 1500 40 bricks", "set 0 1501 0 door[facing=east,open=true]",
          "set 2 1501 0 sign", R"(data 2 1501 0 {"text":"мир"})", "fill 4 1501 0 6 1501 0 fence",
          "set 8 1501 0 lamp", "fill 10 1510 10 13 1510 13 planks", "set 11 1511 11 chest",
          "weather storm", "tick 3", "set 20 1510 20 sand"})
        must(run_command(world, line));
    must(schedule_tick(world, {8, 1501, 0}, 30));
    must(set_block_data(world, {11, 1511, 11}, "cargo"));
    must(BlockBodies(world).lift(
        {{{10, 1510, 10}, {14, 1512, 14}}, "game:ship", BlockPos{10, 1510, 10}}));
    Figure figure;
    figure.joint("wing", {0, 4, 0}).box({{{-2, 2, -3}, {2, 6, 3}}, {200, 60, 40}});
    figure.clip("flap", 0.4).swing("wing", {0, 0, 40});
    Entities entities(world);
    const Entity bird = must(entities.spawn({.kind = "game:bird",
                                             .transform = {{-5, 1501, -5}},
                                             .model = must(figure.build()),
                                             .body = Character{.width = 0.5},
                                             .steering = {Steering::wander},
                                             .data = std::string("a\0b", 3)}));
    must(entities.play(bird, "flap"));
    must(Props(world).add({.model = must(PropModel::from_block(world, must(world.block("log"))))}));
}

// Run with --gtest_also_run_disabled_tests, and only while format 2 and `frontier` are unreleased.
TEST(Fixtures, DISABLED_Rewrite) {
    for (const char* name : {"format-2.talus", "format-2-recipe.talus"}) fs::remove(fixture(name));
    write_format_2(fixture("format-2.talus"));
    must(World::open({.file = fixture("format-2-recipe.talus"),
                      .recipe = must(LandRecipe::read(fixture("../../examples/islands")))}));
    const auto pins = read_pins("answers-2.txt");
    std::ofstream file(fixture("answers-2.txt"));
    for (const Pin& pin : pins)
        file << pin.source << ": " << pin.command << " = " << ask(pin) << '\n';
}

}  // namespace
}  // namespace talus

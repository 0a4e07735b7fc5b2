// Files and land that every later release must read and make unchanged. Once a version is released,
// its fixtures are never written again.
#include <fstream>
#include <talus/console.hpp>

#include "exchange/salvage.hpp"
#include "support/maps.hpp"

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

std::vector<Pin> read_pins() {
    std::ifstream file(fixture("answers.txt"));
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
    const auto pins = read_pins();
    ASSERT_GE(pins.size(), 10);
    for (const Pin& pin : pins)
        EXPECT_EQ(ask(pin), pin.answer) << pin.source << ": " << pin.command;
}

TEST(Fixtures, FormatOneOpensWholeWithItsPlayerAndData) {
    const TempFolder folder;
    const World world = open_source("format-1.talus", folder);
    EXPECT_EQ(world.player(), (Camera{.position = {-1.5, 70.25, 1e9}, .yaw = 33, .pitch = -12.5}));
    EXPECT_EQ(world.data("журнал"), std::string("a\0b", 3));
    EXPECT_TRUE(must(check_world(folder / "format-1.talus")).problems.empty());
}

// Run with --gtest_also_run_disabled_tests, and only while format 1 and generator 1 are unreleased.
TEST(Fixtures, DISABLED_Rewrite) {
    for (const char* name : {"format-1.talus", "format-1-map.talus"}) fs::remove(fixture(name));
    {
        World world = must(World::open({.file = fixture("format-1.talus"), .seed = 7}));
        must(world.add_block({.name = "game:altar"}));
        for (const char* line :
             {"fill -40 -20 -40 40 60 40 bricks", "sphere 0 40 0 30 air", "set 1 40 1 game:altar",
              "set 2 40 1 log[axis=x]", "fill 0 20 0 9 20 9 #c03020",
              "set 999999999 -16000 -999999999 glass"}) {
            must(run_command(world, line));
        }
        must(world.set_player({.position = {-1.5, 70.25, 1e9}, .yaw = 33, .pitch = -12.5}));
        must(world.set_data("журнал", std::string("a\0b", 3)));
        const Heightmap map = make_heightmap(24, [](int x, int z) {
            return std::max(0, 200 - (x - 12) * (x - 12) - 2 * (z - 9) * (z - 9));
        });
        must(World::open({.file = fixture("format-1-map.talus"), .heightmap = HeightmapDesc{map}}));
    }
    const auto pins = read_pins();
    std::ofstream file(fixture("answers.txt"));
    for (const Pin& pin : pins)
        file << pin.source << ": " << pin.command << " = " << ask(pin) << '\n';
}

}  // namespace
}  // namespace talus

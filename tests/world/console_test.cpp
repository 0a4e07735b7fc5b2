#include <talus/console.hpp>

#include "support/testing.hpp"

namespace talus {
namespace {

class Console : public testing::Test {
protected:
    /// The answers to some lines, in order, with a space between them.
    template <class... Lines>
    std::string say(std::string_view first, Lines... rest) {
        std::string answers = must(run_command(world, first));
        ((answers += " " + must(run_command(world, rest))), ...);
        return answers;
    }

    World world = must(World::open({.preset = "flat"}));
};

TEST_F(Console, AnswersEveryCommand) {
    EXPECT_EQ(say("fill 9 10 9 -10 1 0 bricks"), "ok");
    EXPECT_EQ(say("count -100 -100 -100 100 100 100 bricks"), "2000");
    EXPECT_EQ(say("count 0 -1000 0 999 -1 999 stone"), "997000000");
    EXPECT_EQ(say("replace -10 0 0 -1 1 9 bricks #ff8000"), "ok");
    EXPECT_EQ(say("get -10 1 0"), "#ff8000");
    EXPECT_EQ(say("undo", "get -10 1 0", "redo", "get -10 1 0"), "ok bricks ok #ff8000");
    EXPECT_EQ(say("sphere 0 50 0 1.5 glass", "count -5 45 -5 5 55 5 glass"), "ok 19");
    EXPECT_EQ(say("height 0 0", "height 500 500"), "51 0");
    EXPECT_EQ(say("fill 7 -16000 70 7 0 70 air", "height 7 70"), "ok none");
    EXPECT_TRUE(fails_with(run_command(world, "save"), "no file"));
}

TEST_F(Console, ABareNameWritesTheDefaultStateAndMatchesEveryState) {
    for (const char* line :
         {"set 0 5 0 log", "set 1 5 0 log[axis=x]", "set 2 5 0 log[axis=y]", "set 3 5 0 birch_log"})
        say(line);
    EXPECT_EQ(say("get 1 5 0", "get 2 5 0"), "log[axis=x] log");
    EXPECT_EQ(say("count 0 5 0 9 5 0 log", "count 0 5 0 9 5 0 log[axis=y]"), "3 2");
    say("replace 0 5 0 9 5 0 log sand");
    EXPECT_EQ(say("count 0 5 0 9 5 0 sand"), "3");
}

TEST_F(Console, AHashDependsOnTheNamesAndTheirPlacesInTheBoxAlone) {
    say("sphere 0 0 0 9 #010203");
    const std::string here = say("hash -20 -20 -20 20 20 20");
    world = must(World::open({.preset = "flat"}));
    say("set 900 900 900 #ffffff");
    say("sphere 1003 0 -77 9 #010203");
    EXPECT_EQ(say("hash 983 -20 -97 1023 20 -57"), here);
    EXPECT_NE(say("hash 984 -20 -97 1024 20 -57"), here);
    say("set 1023 20 -57 dirt");
    EXPECT_NE(say("hash 983 -20 -97 1023 20 -57"), here);
}

TEST_F(Console, ReadsLinesAsPeopleTypeThemAndNamesMistakes) {
    EXPECT_EQ(say("\xef\xbb\xbf  SET\t+1  \xe2\x88\x92"
                  "2\xc2\xa0"
                  "3.0 Bricks # a wall\r"),
              "ok");
    EXPECT_EQ(say("get 1 -2 3"), "bricks");
    EXPECT_EQ(say("", " \t\r", "#set 0 0 0 air"), "  ");
    const auto says = [&](const char* line, const char* words) {
        return fails_with(run_command(world, line), words);
    };
    EXPECT_TRUE(says("set 0 0 0 brciks", "did you mean 'bricks'"));
    EXPECT_TRUE(says("flil 0 0 0 1 1 1 air", "did you mean 'fill'"));
    EXPECT_TRUE(says("set 0 0 air", "X Y Z BLOCK"));
    EXPECT_TRUE(says("set 0 0.5 0 air", "Y must be a whole number"));
    EXPECT_TRUE(says("get 0 0 {}", "Z must be a number, not '{}'"));
    EXPECT_TRUE(says("get 99999999999999999999 0 0", "outside the world"));
    EXPECT_TRUE(says("fill -1000000000 -16000 -1000000000 1000000000 16000 1000000000 air",
                     "the limit is 65536"));
}

}  // namespace
}  // namespace talus

// Loading, reloading, and what lasts.
#include <gmock/gmock.h>

#include "script/modded.hpp"

namespace talus {
namespace {

using testing::HasSubstr;

TEST_F(Modded, ABlockAndACommandWorkAndStorageIsSavedWithTheBlocks) {
    write("bells/init.lua",
          "\xef\xbb\xbf"
          R"(
        talus.block("bell", {colour = "#d0a020", on_use = function(x, y, z) talus.set(x, y + 1, z, "lamp") end}))"
          "\r\n"
          R"(
        local deep = talus.storage.deep or {list = {}}
        talus.storage.deep = deep
        talus.command("visits", function(words)
            talus.storage.visits = (talus.storage.visits or 0) + 1
            table.insert(deep.list, words[1])
            return talus.storage.visits .. " " .. talus.get(0, 2, 0) .. " " .. table.concat(deep.list)
        end))");
    open({"bells"});
    ask("set 0 1 0 bell");
    ask("use 0 1 0");
    EXPECT_EQ(ask("visits é"), "1 lamp é");
    open({"bells"});
    EXPECT_EQ(ask("visits b"), "2 lamp éb");
    EXPECT_EQ(log, "");
}

TEST_F(Modded, DependenciesSetTheOrderAndOnlyThoseThatFailAreLeftOut) {
    write("base/init.lua", R"(talus.export("double", function(n) return 2 * n end))");
    write("base/pack.toml", "[mod]\nversion = '1.10'");
    for (const auto& [mod, needs] : {std::pair{"top", "base >= 1.9"},
                                     {"greedy", "base >= 2"},
                                     {"lost", "gone"},
                                     {"self", "self"}}) {
        write(std::string(mod) + "/init.lua", R"(print(talus.call("base", "double", 21)))");
        write(std::string(mod) + "/pack.toml", "[mod]\ndepends = ['" + std::string(needs) + "']");
    }
    open({"top", "greedy", "lost", "self", "base"});
    EXPECT_EQ(log,
              "top: 42\nthe mod greedy needs base >= 2, and this is version 1.10\n"
              "the mod lost needs gone, which is missing: give it with --mod\n"
              "the mod self needs self, which needs it in turn (self)\n");
}

TEST_F(Modded, AReloadKeepsWhatLastsAndAFailedOneChangesNothing) {
    const auto version = [&](const std::string& step, const std::string& more = "") {
        write("m/init.lua", R"(talus.block("mill", {colour = "#808080", on_tick = function(x, y, z)
            talus.set_data(x, y, z, (talus.data(x, y, z) or 0) + )" +
                                step + ") talus.schedule(x, y, z, 1) end})\n" + more);
    };
    version("1");
    open({"m"});
    ask("lua talus.set(0, 5, 0, 'mill') talus.schedule(0, 5, 0, 1)");
    ask("tick 50");
    version("10");
    EXPECT_EQ(ask("reload"), "ok");
    ask("tick 20");
    version("100", "talus.set(1, 5, 0, 'stone') talus.storage.x = 1 nothing()");
    EXPECT_THAT(ask("reload"), HasSubstr("m/init.lua:3: attempt to call a nil value"));
    ask("tick 20");
    EXPECT_EQ(ask("lua talus.data(0, 5, 0), talus.get(1, 5, 0), talus.storage.x"), "22 air nil");
    version("100", "talus.block('bad', {light = 99})");
    EXPECT_THAT(ask("reload"), HasSubstr("m/init.lua:3"));
}

TEST_F(Modded, AFailingCallbackIsNamedAndLosesOnlyItsOwnWork) {
    write("m/init.lua", R"(talus.storage.bag = {n = 1}
        talus.after(0.1, function()
            talus.set(0, 5, 0, "stone") talus.storage.bag.n = 2 talus.give("ada", "poppy") talus.spawn("thing", 0, 9, 0)
            error("oh no")
        end)
        talus.after(0.1, function() talus.set(1, 5, 0, "glass") end))");
    open({"m"});
    ask("tick 5");
    EXPECT_EQ(log, "m/init.lua:4: oh no\n");
    EXPECT_EQ(ask("lua talus.get(0, 5, 0), talus.get(1, 5, 0), talus.storage.bag.n, "
                  "talus.count('ada', 'poppy'), #talus.entities(0, 9, 0, 2, 'thing')"),
              "air glass 1 0 0");
}

TEST_F(Modded, AModThatIsTakenAwayFindsAllAsItWas) {
    write("m/init.lua",
          R"(talus.block("mill", {colour = "#808080", properties = {on = false}, keys = {slots = 2},
            on_tick = function() talus.storage.ticked = true end})
        talus.kind("imp", {model = "stone"}) talus.item("cog", {}))");
    open({"m"});
    EXPECT_EQ(
        ask("lua talus.set(0, 5, 0, 'mill[on=true]') talus.set_data(0, 5, 0, {7}) talus.give({0, "
            "5, 0}, 'cog', 3) "
            "talus.give('ada', 'cog') talus.storage.imp = talus.spawn('imp', 4, 1, 4, {age = 9})"),
        "ok");
    open({});
    ask("set 1 5 0 stone");
    ask("tick 100");
    open({"m"});
    EXPECT_EQ(ask("lua talus.get(0, 5, 0), talus.data(0, 5, 0), talus.count({0, 5, 0}, 'cog'), "
                  "talus.count('ada', 'cog'), "
                  "talus.entity(talus.storage.imp).data.age"),
              "mill[on=true] [7] 3 1 9");
}

TEST_F(Modded, AGameReplacesTheSandboxsRules) {
    write("g/pack.toml", "[mod]\ngame = 'Quarry'");
    write("g/init.lua", R"(talus.key("shout", "k", function(player) print(player) end)
        talus.on("dig", function(_, x, y, z) if x > 0 then talus.set(x, y, z, "glass") end end))");
    open({"g"});
    Player& bob = *host->player(must(host->join("bob", "bob", {.role = Role::builder})));
    must(host->teleport(bob, {0.5, 1, 4.5}));
    for (const double x : {-1.5, 2.5})
        must(host->submit(bob.id,
                          sandbox::Dig{{bob.body.eye(), Vec3d{x, 1, 4.5} - bob.body.eye()}}));
    must(host->submit(bob.id, ModKeyPress{"shout"}));
    must(host->tick());
    EXPECT_EQ(ask("get -2 0 4") + " " + ask("get 2 0 4"), "grass glass");
    EXPECT_EQ(log, "g: bob\n");
    for (const char* line : {"set 1 1 4 stone", "lua 1", "reload"})
        EXPECT_FALSE(host->run_line(&bob, line)) << line;
}

}  // namespace
}  // namespace talus

// A mod cannot hurt its host, or another mod.
#include <gmock/gmock.h>

#include "script/modded.hpp"

namespace talus {
namespace {

TEST_F(Modded, EndlessWorkIsStoppedAndTheNextTickRuns) {
    write("m/init.lua", "function spin() while true do end end");
    open({"m"}, 0.1);
    for (const char* code : {
             "spin()",
             "while true do pcall(spin) end",
             "while true do xpcall(spin, spin) end",
             "while true do coroutine.resume(coroutine.create(spin)) end",
             ("coroutine.wrap(function() local _ <close> = setmetatable({}, {__close = spin}) "
              "spin() end)()"),
             "local _ <close> = setmetatable({}, {__close = spin}) spin()",
             "('a'):rep(40):find(('a*'):rep(40) .. 'b')",
             "('a'):rep(200000):gsub('.-b', '')",
             "('a'):rep(4000000):find(('a'):rep(2000000) .. 'b', 1, true)",
             "table.sort({1, 2, 3}, spin)",
             "print(setmetatable({}, {__tostring = spin}))",
             "while true do collectgarbage() end",
             ("while true do talus.fill(0, 9, 0, 99, 99, 99, 'stone') talus.fill(0, 9, 0, 99, 99, "
              "99, 'air') end"),
         }) {
        EXPECT_THAT(ask(std::string("lua ") + code), testing::HasSubstr("ran for too long"))
            << code;
        must(host->tick());
    }
    EXPECT_EQ(ask("get 5 20 5"), "air");
}

TEST_F(Modded, WhatCouldNotBeStoppedIsRefused) {
    write("m/init.lua", "function deeper() return 1 + deeper() end");
    open({"m"});
    for (const auto& [code, why] : {
             std::pair{"setmetatable({}, {__gc = print})", "finalisers"},
             {"local s = 'x' while true do s = s .. s end", "more memory than its 16 MiB"},
             {"local t = {} for i = 1, 1e9 do t[i] = {} end", "more memory"},
             {"deeper()", "m"},
             {"table.move({}, 1, 1 << 60, 2)", "too long"},
             {"table.concat(setmetatable({}, {__len = function() return 1 << 60 end}))", "__len"},
             {"local t = {} t.t = t talus.storage.t = t", "deep"},
             {"assert(load('\\27Lua'))", "binary chunk"},
             {"require '../w'", "no file"},
             {"talus.paste('../w.talus', 0, 0, 0)", "no file"},
             {"talus.console('stop')", "only test.lua"},
         }) {
        const std::string answer = ask(std::string("lua ") + code);
        EXPECT_THAT(answer, testing::AllOf(testing::StartsWith("error"), testing::HasSubstr(why)))
            << code;
    }
    EXPECT_EQ(ask("lua io or os or debug or package or dofile or loadfile or string.dump or "
                  "#(''):rep(1 << 60)"),
              "0");
}

TEST_F(Modded, EachModHasItsOwnGlobalsAndLibrary) {
    write("a/init.lua",
          "secret = 1 talus.storage.secret = 1 string.upper = nil talus.get = nil "
          "getmetatable('').__index = {}");
    write("b/init.lua", "print(secret, talus.storage.secret, ('x'):upper(), talus.get(0, 0, 0))");
    open({"a", "b"});
    EXPECT_EQ(log, "b: nil nil X grass\n");
}

TEST_F(Modded, AnEventThatRunsOutOfTimeDoesNotCostEveryTick) {
    write("m/init.lua",
          "calls = 0\ntalus.on('tick', function() calls = calls + 1 while true do end end)");
    open({"m"}, 0.05);
    ask("tick 10");
    EXPECT_EQ(ask("lua calls"), "1");
    EXPECT_THAT(log, testing::HasSubstr("m/init.lua:2: it ran for too long"));
}

}  // namespace
}  // namespace talus

// Every binding, with its example and with wrong arguments; and patterns beside Lua's own.
#include <fmt/format.h>

#include "script/bindings/binding.hpp"
#include "script/modded.hpp"
#include "support/vox_writer.hpp"

namespace talus {
namespace {

constexpr const char* scene = R"(
    ada = "ada"
    talus.set(3, 1, 0, "chest")
    id = talus.spawn("ewe", 6.5, 1, 6.5)
    talus.fill(30, 1, 30, 32, 1, 32, "planks")
    ship = talus.lift(30, 1, 30, 32, 1, 32)
)";

TEST_F(Modded, EveryExampleInTheReferenceRuns) {
    std::string loading = "talus.kind('ewe', {model = 'sheep', width = 1})\n";
    std::vector<std::string> later;
    for (const script::BindingGroup& group : script::binding_groups()) {
        for (const script::Binding& binding : group.bindings) {
            const bool is_for_loading =
                std::string_view(binding.help).find("while the mod loads") != std::string::npos;
            (is_for_loading ? loading : later.emplace_back()) +=
                std::string(binding.example) + "\n";
        }
    }
    write("example/init.lua", loading);
    must(write_file(folder / "example/hut.vox",
                    VoxWriter().model({1, 1, 1}, {{0, 0, 0, 1}}).bytes()));
    ASSERT_GT(later.size(), 40U);
    open({"example"});
    for (const std::string& example : later) {
        write("example/test.lua",
              scene + example + "pcall(talus.remove, id) pcall(talus.remove, ship)");
        ASSERT_EQ(ask("reload"), "ok");
        const Status ran = rules->scripts().test("example");
        EXPECT_TRUE(ran) << example << ran.error().message;
    }
}

TEST_F(Modded, WrongArgumentsAreErrorsAndNeverCrashes) {
    write("m/fuzz.lua", R"(return function(rounds)
        local loop = {} loop[1] = loop
        local values = {0, 1, 2, -1, 0.5, 3, 1e300, 0 / 0, 1 / 0, math.mininteger, 1 << 31, true, "", "ada", "ada", "stone",
            "door[", "\0\255", ("x"):rep(70000), "wander", "ewe", print, coroutine.create(print), loop, {}, {3, 1, 0},
            {0 / 0, 1, 1}, {1e99, 0, 0}, id, ship, gone}
        local keys = {"model", "scale", "width", "speed", "position", "yaw", "velocity", "data", "tint", "place", "target",
            "range", "fade", "makes", "needs", "icon", "digs", "volume", "pitch", "widgets", "boxes", "on_use", "like"}
        local function any()
            local value = values[math.random(#values + 1)]
            return math.random(6) == 1 and {[keys[math.random(#keys)]] = value} or value
        end
        local fitting = {player = "ada", id = id, ship = ship, holder = "ada", block = "stone", item = "stone"}
        local failed, passed = 0, 0
        math.randomseed(1)
        for _, signature in ipairs(signatures) do
            for _ = 1, rounds do
                local given = {}
                for i = 2, #signature do
                    given[i - 1] = fitting[signature[i]] or math.random(0, 3)
                    if math.random(#signature) <= 2 then given[i - 1] = any() end
                end
                local is_ok, why = pcall(talus[signature[1]], table.unpack(given, 1, #signature - 1))
                assert(is_ok or type(why) == "string")
                if is_ok then passed = passed + 1 else failed = failed + 1 end
            end
        end
        return failed > 10 * rounds and passed > 5 * rounds
    end)");
    std::string signatures = "signatures = {";
    for (const script::BindingGroup& group : script::binding_groups()) {
        for (const script::Binding& binding : group.bindings)
            signatures += fmt::format(
                "{{'{}', (function(text) local all = {{}} for name in text:gsub(':[^,]*', "
                "''):gmatch('[%w_]+') do all[#all + 1] = name end return table.unpack(all) "
                "end)('{}')}},\n",
                binding.name, binding.parameters);
    }
    write("m/init.lua", signatures + "} talus.kind('ewe', {model = 'sheep', width = 1})");
    write("m/test.lua",
          std::string(scene) +
              "gone = talus.spawn('ewe', 0, 9, 0) talus.remove(gone) assert(require('fuzz')(150))");
    write("early/init.lua", signatures + "} pcall(require('fuzz'), 40)");
    std::filesystem::copy_file(folder / "m/fuzz.lua", folder / "early/fuzz.lua");
    open({"m"}, 600);
    const Status ran = rules->scripts().test("m");
    EXPECT_TRUE(ran || ran.error().message.find("test.lua") == std::string::npos)
        << ran.error().message;
    for (int tick = 0; tick < 30; ++tick) must(host->tick());
    open({"m", "early"}, 600);
    must(host->tick());
    EXPECT_EQ(ask("lua m talus.entity(1 << 40)"), "nil");
}

TEST_F(Modded, PatternsAgreeWithLuasOwn) {
    const std::string trial = R"lua(
        local state = 7
        local function pick(list, most)
            local text = ""
            for _ = 0, most do
                state = (state * 1103515245 + 12345) % (1 << 31)
                text = text .. (list[(state >> 8) % (#list + 6) + 1] or "")
            end
            return text
        end
        local parts = {"a", "b", ".", "%a", "%d", "%S", "[ab]", "[^a]", "[a-c%d]", "*", "+", "-", "?", "%(", "(b(a*))", "(a)", "(.-)",
            "()", "^", "$", "(.)%1", "%b()", "%f[a]", "%%", "[]a]", "%.", "]"}
        local function all(text, pattern)
            local found = {}
            for first, second in text:gmatch(pattern) do found[#found + 1] = first .. "," .. tostring(second) end
            return table.concat(found, ";")
        end
        local function shown(is_ok, ...)
            local words = table.pack(...)
            for i = 1, words.n do words[i] = tostring(words[i]) end
            return is_ok and table.concat(words, " ") or "error"
        end
        function next_case()
            local text, pattern = pick({"a", "a", "b", "1", " ", "(", ")", "."}, 12), pick(parts, 4)
            return table.concat({text, pattern, shown(pcall(string.find, text, pattern, state % 7 - 3)),
                shown(pcall(string.find, text, pattern, 1, true)), shown(pcall(string.match, text, pattern)),
                shown(pcall(all, text, pattern)), shown(pcall(string.gsub, text, pattern, "<%0%1>")),
                shown(pcall(string.gsub, text, pattern, {a = "A", b = false}, 2)),
                shown(pcall(string.gsub, text, pattern, string.upper))}, " | ")
        end)lua";
    write("m/init.lua", trial);
    open({"m"});
    const std::unique_ptr<lua_State, void (*)(lua_State*)> plain(luaL_newstate(), lua_close);
    luaL_openlibs(plain.get());
    ASSERT_EQ(luaL_dostring(plain.get(), trial.c_str()), 0);
    for (int round = 0; round < 5'000; ++round, lua_settop(plain.get(), 0)) {
        ASSERT_EQ(luaL_dostring(plain.get(), "return next_case()"), 0);
        ASSERT_EQ(ask("lua next_case()"), lua_tostring(plain.get(), -1));
    }
    for (const char* malformed : {"(", ")", "%", "[a", "%1", "%f", "%b("})
        EXPECT_TRUE(ask(fmt::format("lua ('a'):match('{}')", malformed)).starts_with("error"))
            << malformed;
}

}  // namespace
}  // namespace talus

// Bindings: what a mod adds, listens to, and offers to other mods.
#include <fmt/ranges.h>

#include <talus/console.hpp>

#include "script/bindings/binding.hpp"

namespace talus::script {
namespace {

int add_block(Call& c) {
    Registrations& all = c.registering();
    Registrations::BlockEntry block{.name = c.text()};
    luaL_checktype(c.lua, 2, LUA_TTABLE);
    luaL_where(c.lua, 1);
    block.place = lua_tostring(c.lua, -1);
    block.place = block.place.substr(0, block.place.rfind(':'));
    const std::map<std::string_view, Callback*> handlers{
        {"on_use", &block.on_use},       {"on_placed", &block.on_placed},
        {"on_broken", &block.on_broken}, {"on_neighbour_changed", &block.on_neighbour_changed},
        {"on_tick", &block.on_tick},     {"on_random_tick", &block.on_random_tick}};
    Json keys = Json::object();
    for (lua_pushnil(c.lua); lua_next(c.lua, 2) != 0; lua_pop(c.lua, 1)) {
        if (lua_type(c.lua, -2) != LUA_TSTRING) c.fail("a block's keys are names");
        const std::string key = lua_tostring(c.lua, -2);
        const auto handler = handlers.find(key);
        if (key.starts_with("on_") && (handler == handlers.end() || !lua_isfunction(c.lua, -1)))
            c.fail(
                fmt::format("'{:.40}' is no handler: those are the functions on_use, on_placed, "
                            "on_broken, on_neighbour_changed, on_tick and on_random_tick",
                            key));
        if (handler != handlers.end()) {
            *handler->second = Callback(c.lua, lua_gettop(c.lua), c.mod);
        } else {
            keys[key] = json_at(c.lua, -1);
        }
    }
    block.random_tick_seconds = std::clamp(keys.value("random_tick_seconds", 60.0), 1.0, 1e9);
    keys.erase("random_tick_seconds");
    block.toml = toml_text(keys);
    all.blocks.push_back(std::move(block));
    return 0;
}

int add_command(Call& c) {
    const std::string name = c.text();
    const Callback run = c.callback();
    const std::string role = c.has_more() ? c.text() : "builder";
    if (name.empty() || name.size() > 32 ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_:") != std::string::npos)
        c.fail("a command's name is up to 32 lower-case letters, digits, _ and :");
    std::string taken =
        " ban forget help invite kick lua model mods players protect protected role rollback say "
        "stop time tp transfer unban unprotect who withdraw ";
    for (const std::string& usage : command_usages())
        taken += usage.substr(0, usage.find(' ')) + " ";
    if (taken.find(" " + name + " ") != std::string::npos)
        c.fail(fmt::format("'{}' is one of the engine's own commands", name));
    for (const Role least : {Role::guest, Role::builder, Role::operator_}) {
        if (role != name_of(least)) continue;
        c.registering().verbs.insert_or_assign(name, Registrations::Verb{run, least});
        return 0;
    }
    c.fail("a role is guest, builder or operator");
}

int listen(Call& c) {
    constexpr auto events = std::to_array<std::string_view>(
        {"join", "leave", "chat", "tick", "dig", "use", "place", "hit", "touch"});
    const std::string event = c.text();
    if (std::ranges::count(events, event) == 0)
        c.fail(fmt::format("there is no event '{:.40}': there are {}", event,
                           fmt::join(events, ", ")));
    c.registering().listeners.emplace(event, c.callback());
    return 0;
}

template <bool Repeats>
int add_timer(Call& c) {
    const int ticks = std::max(static_cast<int>(std::lround(20 * c.number(0, 1e7))), 1);
    auto& timers = c.mod.registered.timers;
    if (timers.size() >= 100'000) c.fail("a mod may have up to 100,000 timers");
    timers.emplace(c.runtime.ticks + ticks,
                   Registrations::Timer{c.callback(), Repeats ? ticks : 0});
    return 0;
}

int call_export(Call& c) {
    const std::string mod_name = c.text();
    const std::string name = c.text();
    const Mod* other = c.runtime.mod_named(mod_name);
    if (other == nullptr || !other->registered.exports.contains(name))
        c.fail(fmt::format("no mod '{:.40}' has exported '{:.40}'", mod_name, name));
    if (lua_gettop(c.lua) > 18) c.fail("an export takes up to 16 arguments");
    std::vector<Json> given;
    while (c.taken < lua_gettop(c.lua)) given.push_back(c.value());
    return c.give(must(other->registered.exports.at(name).call([&](lua_State* lua) {
        luaL_checkstack(lua, 20, nullptr);
        for (const Json& value : given) push_json(lua, value);
        return static_cast<int>(given.size());
    })));
}

int run_console_line(Call& c) {
    if (!c.mod.is_testing) c.fail("only test.lua has the console");
    const std::string line = c.text();
    return c.give(must(c.runtime.need_host().run_line(c.has_more() ? &c.player() : nullptr, line)));
}

int raise_event(Call& c) {
    if (!c.mod.is_testing) c.fail("only test.lua can feign an event");
    const std::string event = c.text();
    const Json given = c.value();
    if (!given.is_array() || given.size() > 16)
        c.fail("an event's arguments are a list of up to 16");
    const auto arguments = [&](lua_State* lua) {
        luaL_checkstack(lua, 20, nullptr);
        for (const Json& value : given) push_json(lua, value);
        return static_cast<int>(given.size());
    };
    if (const auto key = c.mod.registered.keys.find(event); key != c.mod.registered.keys.end())
        return c.give(key->second.pressed.notify(arguments) == true);
    return c.give(c.runtime.announce(event, arguments));
}

constexpr auto content = std::to_array<Binding>({
    {"block", "name:string, desc:table", "",
     "Adds a block or changes one, while the mod loads. It takes the keys of a pack's block, the "
     "handlers `on_use`, `on_placed`, `on_broken`, `on_neighbour_changed`, `on_tick` and "
     "`on_random_tick`, and `random_tick_seconds`.",
     R"lua(talus.block("bell", {colour = "#d0a020", on_use = function(x, y, z) talus.set(x, y + 1, z, "lamp") end}))lua",
     add_block},
    {"command", "name:string, run:function, role?:string", "",
     "Adds a console command, while the mod loads. `run` gets the words after its name and the "
     "player, if any, and returns the answer. It needs a builder unless `role` says otherwise.",
     R"lua(talus.command("hello", function(words) return "hello " .. #words end, "guest"))lua",
     add_command},
    {"on", "event:string, listener:function", "", "Listens to an event, while the mod loads.",
     R"lua(talus.on("join", function(player) talus.tell(player, "Welcome") end))lua", listen},
    {"key", "action:string, control:string, pressed:function", "",
     "Binds a control such as `k`, while the mod loads. `pressed` gets the player.",
     R"lua(talus.key("wave", "k", function(player) talus.say(player .. " waves") end))lua",
     [](Call& c) {
         const std::string action = c.text().substr(0, 64);
         c.registering().keys.insert_or_assign(
             action, Registrations::Key{c.text().substr(0, 32), c.callback()});
         return 0;
     }},
    {"export", "name:string, run:function", "",
     "Offers a function to other mods, while the mod loads.",
     R"lua(talus.export("double", function(n) return 2 * n end))lua",
     [](Call& c) {
         const std::string name = c.text().substr(0, 64);
         c.registering().exports[name] = c.callback();
         return 0;
     }},
    {"call", "mod name:string, ...:any", "any",
     "Calls what a mod has exported. The arguments and the result are copied.",
     R"lua(assert(talus.call("example", "double", 21) == 42))lua", call_export},
    {"after", "seconds:number, run:function", "",
     "Calls a function once. A timer is not saved, and ends with a reload.",
     R"lua(talus.after(2, function() print("later") end))lua", add_timer<false>},
    {"every", "seconds:number, run:function", "",
     "Calls a function again and again, until it returns false.",
     R"lua(talus.every(60, function() talus.say("A minute has passed") end))lua", add_timer<true>},
    {"log", "...:any", "", "Writes to the log, as `print` does.",
     R"lua(talus.log("here", {1, 2}))lua",
     [](Call& c) {
         c.runtime.log(c.mod.name + ": " + shown_values(c.lua));
         return 0;
     }},
    {"console", "line:string, player?:string", "string",
     "Only in `test.lua`: runs a console line, and returns its answer.",
     R"lua(talus.console("tick 20"))lua", run_console_line},
    {"feign", "event:string, arguments:any[]", "boolean",
     "Only in `test.lua`: raises an event or a key's action, and returns whether a listener dealt "
     "with it.",
     R"lua(talus.feign("chat", {ada, "hello"}))lua", raise_event},
});

}  // namespace

std::span<const Binding> content_bindings() {
    return content;
}

}  // namespace talus::script

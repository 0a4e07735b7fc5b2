// The standard library, less what reaches outside Lua, and with guards where C code could loop
// out of the count hook's sight.
#include <cstring>

#include "script/sandbox/vm.hpp"

namespace talus::script {
namespace {

/// Hooks are off inside a finaliser, and after a hook's own error until a `pcall` has caught it.
/// So there are no finalisers, no handler runs once the time is up, and each coroutine has a
/// `pcall`.
constexpr const char* prelude = R"lua(
local is_late, less = ...
local error, pcall, rawget, type = error, pcall, rawget, type
local load, setmetatable, xpcall, collect = load, setmetatable, xpcall, collectgarbage
local rep, sort, create, wrap = string.rep, table.sort, coroutine.create, coroutine.wrap
dofile, loadfile, warn, string.dump = nil

function _G.load(text, name, _, ...)
    if type(text) ~= "string" then error("load takes only a string", 2) end
    return load(text, "=" .. (type(name) == "string" and name or "load"), "t", ...)
end
function _G.setmetatable(value, metatable)
    if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then
        error("a mod cannot have finalisers (__gc)", 2)
    end
    return setmetatable(value, metatable)
end
function _G.xpcall(body, handler, ...)
    return xpcall(body, function(fault) if is_late() then return fault end return handler(fault) end, ...)
end
function _G.collectgarbage(what)
    if is_late() then return 0 end
    return collect(what == "count" and what or "collect")
end
function string.rep(text, count, between)
    if text == "" and (between or "") == "" then return "" end
    return rep(text, count, between)
end

local function rethrow(is_ok, ...)
    if is_ok then return ... end
    error((...), 0)
end
local function guarded(body)
    if type(body) ~= "function" then error("a coroutine is made of a function", 3) end
    return function(...) return rethrow(pcall(body, ...)) end
end
function coroutine.create(body) return create(guarded(body)) end
function coroutine.wrap(body) return wrap(guarded(body)) end

-- Comparisons are made in Lua, where the hook sees them.
function table.sort(list, order)
    return sort(list, order and function(a, b) return order(a, b) end or less)
end
)lua";

/// The library's own function is its upvalue. A length or a range can be feigned, at no cost in
/// memory.
template <int First, int Last>
int with_short_range(lua_State* lua) {
    constexpr double longest = 1 << 23;
    Vm::of(lua).check_time(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (luaL_getmetafield(lua, 1, "__len") != LUA_TNIL)
        raise(lua, "the table library takes no table with __len");
    const auto length = static_cast<double>(lua_rawlen(lua, 1));
    if (length > longest ||
        (First > 0 && luaL_optnumber(lua, Last, length) - luaL_optnumber(lua, First, 1) > longest))
        raise(lua, "that is too long a range of a table");
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

int is_late(lua_State* lua) {
    lua_pushboolean(lua, int{Vm::of(lua).is_out_of_time()});
    return 1;
}

int is_less(lua_State* lua) {
    Vm::of(lua).check_time(lua);
    lua_pushboolean(lua, lua_compare(lua, 1, 2, LUA_OPLT));
    return 1;
}

}  // namespace

void open_safe_library(lua_State* lua) {
    for (const luaL_Reg& library : {luaL_Reg{LUA_GNAME, luaopen_base},
                                    {LUA_COLIBNAME, luaopen_coroutine},
                                    {LUA_MATHLIBNAME, luaopen_math},
                                    {LUA_UTF8LIBNAME, luaopen_utf8},
                                    {LUA_TABLIBNAME, luaopen_table},
                                    {LUA_STRLIBNAME, luaopen_string}})
        luaL_requiref(lua, library.name, library.func, 1);
    set_pattern_functions(lua);
    lua_pop(lua, 1);
    for (const luaL_Reg& guard : {luaL_Reg{"insert", with_short_range<0, 0>},
                                  {"remove", with_short_range<0, 0>},
                                  {"move", with_short_range<2, 3>},
                                  {"concat", with_short_range<3, 4>}}) {
        lua_getfield(lua, -1, guard.name);
        lua_pushcclosure(lua, guard.func, 1);
        lua_setfield(lua, -2, guard.name);
    }
    lua_settop(lua, 0);
    if (luaL_loadbufferx(lua, prelude, std::strlen(prelude), "=library", "t") != LUA_OK)
        lua_error(lua);
    lua_pushcfunction(lua, is_late);
    lua_pushcfunction(lua, is_less);
    lua_call(lua, 2, 0);
}

}  // namespace talus::script

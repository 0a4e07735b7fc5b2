#include "script/bindings/binding.hpp"

#include <fmt/ranges.h>

#include <cmath>

namespace talus::script {
namespace {

/// Its upvalues are the mod and the binding.
int dispatch(lua_State* lua) {
    Call call(lua, *static_cast<Mod*>(lua_touserdata(lua, lua_upvalueindex(1))));
    call.mod.vm.check_time(lua);
    return static_cast<const Binding*>(lua_touserdata(lua, lua_upvalueindex(2)))->run(call);
}

int show_table(lua_State* lua) {
    return push(lua, plain_line(json_at(lua, 1)));
}

}  // namespace

int push(lua_State* lua, bool value) {
    lua_pushboolean(lua, int{value});
    return 1;
}
int push(lua_State* lua, double value) {
    lua_pushnumber(lua, value);
    return 1;
}
int push(lua_State* lua, int value) {
    lua_pushinteger(lua, value);
    return 1;
}
int push(lua_State* lua, Entity entity) {
    lua_pushinteger(lua, static_cast<lua_Integer>(entity));
    return 1;
}
int push(lua_State* lua, BlockPos position) {
    return push_all(lua, position.x, position.y, position.z);
}
int push(lua_State* lua, const std::string& text) {
    lua_pushlstring(lua, text.data(), text.size());
    return 1;
}
int push(lua_State* lua, const Json& value) {
    push_json(lua, value);
    return 1;
}

std::string plain_line(const Json& value) {
    std::string line = value.is_string()
                           ? value.get<std::string>()
                           : value.dump(-1, ' ', false, Json::error_handler_t::replace);
    line.resize(std::min<std::size_t>(line.size(), 16'384));
    std::ranges::replace_if(
        line, [](unsigned char byte) { return byte < 0x20 || byte == 0x7f; }, ' ');
    return line;
}

std::string shown_values(lua_State* lua) {
    std::string line;
    for (int index = 1, count = std::min(lua_gettop(lua), 64); index <= count; ++index) {
        const int top = lua_gettop(lua);
        luaL_checkstack(lua, 3, nullptr);
        const bool is_plain_table =
            lua_istable(lua, index) && luaL_getmetafield(lua, index, "__tostring") == LUA_TNIL;
        // A table that JSON cannot hold is shown by its address.
        lua_pushcfunction(lua, catching<show_table>);
        lua_pushvalue(lua, index);
        if (!is_plain_table || lua_pcall(lua, 1, 1, 0) != LUA_OK)
            luaL_tolstring(lua, index, nullptr);
        line += (index > 1 ? " " : "") + plain_line(lua_tostring(lua, -1));
        lua_settop(lua, top);
    }
    return line;
}

bool Call::has_more() {
    if (!lua_isnoneornil(lua, taken + 1)) return true;
    ++taken;
    return false;
}

double Call::number(double low, double high) {
    const double value = luaL_checknumber(lua, ++taken);
    if (value >= low && value <= high) return value;
    fail(fmt::format("argument {} is {}, and must be from {:.0f} to {:.0f}", taken, value, low,
                     high));
}

int Call::whole(double low, double high) {
    return static_cast<int>(std::floor(number(low, high)));
}

std::string_view Call::view() {
    std::size_t size = 0;
    const char* bytes = luaL_checklstring(lua, ++taken, &size);
    if (size > 64 << 10) fail(fmt::format("argument {} is over 64 KiB", taken));
    return {bytes, size};
}

BlockPos Call::position() {
    return block_at(point());
}

Vec3d Call::point() {
    return {number(-max_horizontal, max_horizontal), number(-1e6, 1e6),
            number(-max_horizontal, max_horizontal)};
}

Box Call::box() {
    const BlockPos first = position();
    return Box::spanning(first, position());
}

Block Call::block_named(std::string_view name) const {
    const absl::string_view key(name.data(), name.size());
    if (const auto known = runtime.known_blocks.find(key); known != runtime.known_blocks.end())
        return known->second;
    if (mod.is_loading) mod.lay_blocks();
    const Block found = must(world.block(name));
    if (runtime.known_blocks.size() < 4'096) runtime.known_blocks.emplace(name, found);
    return found;
}

Entity Call::entity() {
    return static_cast<Entity>(luaL_checkinteger(lua, ++taken));
}

Player& Call::player() {
    const std::string_view name = view();
    for (Player* each : runtime.need_host().players()) {
        if (each->name == name) return *each;
    }
    fail(fmt::format("nobody named '{:.40}' is playing", name));
}

Holder Call::holder() {
    if (lua_type(lua, taken + 1) == LUA_TSTRING) return player();
    if (!lua_istable(lua, taken + 1)) return entity();
    const auto [x, y, z] = value().get<std::array<double, 3>>();
    if (std::max({std::abs(x), std::abs(y), std::abs(z)}) > max_horizontal)
        fail("that block is outside the world");
    return block_at({x, y, z});
}

Json Call::fields(std::initializer_list<std::string_view> keys) {
    Json table = value();
    if (table.is_null() || table == Json::array()) return Json::object();
    if (!table.is_object())
        fail(fmt::format("argument {} must be a table with names as keys", taken));
    for (auto item = table.begin(); item != table.end(); ++item) {
        if (std::ranges::count(keys, item.key()) == 0)
            fail(fmt::format("there is no field '{:.40}': there are {}", item.key(),
                             fmt::join(keys, ", ")));
    }
    return table;
}

Items& Call::items() const {
    std::ignore = runtime.need_host();
    return *runtime.items;
}

Registrations& Call::registering() const {
    if (!mod.is_loading) fail("that can be done only while the mod loads");
    const Registrations& all = mod.registered;
    std::size_t bytes = 0;
    for (const auto& block : std::span(all.blocks).subspan(all.blocks_laid))
        bytes += block.toml.size();
    if (bytes > 1 << 20 || std::max({all.blocks.size(), all.items.size(), all.recipes.size(),
                                     all.kinds.size(), all.verbs.size(), all.keys.size(),
                                     all.exports.size(), all.listeners.size()}) >= 2'048)
        fail("a mod may add up to 2,048 things of a sort");
    return mod.registered;
}

int Call::done(const Status& status) const {
    if (!status) fail(status.error().message);
    return 0;
}

std::vector<BindingGroup> binding_groups() {
    return {{"Adding to the game", content_bindings()},
            {"The world", world_bindings()},
            {"Entities and block bodies", entity_bindings()},
            {"Items", item_bindings()},
            {"Players", player_bindings()}};
}

void push_bindings(lua_State* lua, Mod& mod) {
    lua_newtable(lua);
    for (const BindingGroup& group : binding_groups()) {
        for (const Binding& binding : group.bindings) {
            lua_pushlightuserdata(lua, &mod);
            lua_pushlightuserdata(lua, const_cast<Binding*>(&binding));
            lua_pushcclosure(lua, catching<dispatch>, 2);
            lua_setfield(lua, -2, binding.name);
        }
    }
}

}  // namespace talus::script

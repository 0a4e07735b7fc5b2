// Mod: `talus.storage`, whose entries are the world's data under `mod/NAME/`.
//
// A plain value is written at once. A table stays live, so that a change deep inside it counts: it
// is written at the end of a callback that took it, and otherwise with each save.
#include "script/bindings/binding.hpp"

namespace talus::script {
namespace {

Mod& storing_mod(lua_State* lua) {
    return *static_cast<Mod*>(lua_touserdata(lua, lua_upvalueindex(1)));
}

void write_if_changed(lua_State* lua, World& world, const std::string& key, int index) {
    std::optional<std::string> text;
    if (!lua_isnil(lua, index)) text = json_text(json_at(lua, index));
    if (text == world.data(key)) return;
    const Status written = world.set_data(key, std::move(text));
    // A world that is only being looked at keeps nothing.
    if (!written && written.error().code != ErrorCode::read_only)
        raise(lua, written.error().message);
}

}  // namespace

std::string Mod::storage_key(lua_State* lua, int index) const {
    if (lua_type(lua, index) != LUA_TSTRING) raise(lua, "a key of talus.storage must be a string");
    return "mod/" + name + "/" + std::string(lua_tostring(lua, index), lua_rawlen(lua, index));
}

void Mod::keep_table(lua_State* lua, const std::string& key, int index) {
    if (const auto old = stored_tables_.extract(key)) vm.release(old.mapped());
    lately_taken_.erase(key);
    if (!lua_istable(lua, index)) return;
    lua_pushvalue(lua, index);
    stored_tables_[key] = luaL_ref(lua, LUA_REGISTRYINDEX);
    lately_taken_.insert(key);
}

int Mod::read_stored(lua_State* lua) {
    Mod& mod = storing_mod(lua);
    const std::string key = mod.storage_key(lua, 2);
    if (const auto live = mod.stored_tables_.find(key); live != mod.stored_tables_.end()) {
        mod.lately_taken_.insert(key);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, live->second);
        return 1;
    }
    push_json_text(lua, mod.runtime.world.data(key).value_or("null"));
    mod.keep_table(lua, key, -1);
    return 1;
}

int Mod::write_stored(lua_State* lua) {
    Mod& mod = storing_mod(lua);
    mod.vm.check_time(lua);
    const std::string key = mod.storage_key(lua, 2);
    luaL_checkany(lua, 3);
    write_if_changed(lua, mod.runtime.world, key, 3);
    mod.keep_table(lua, key, 3);
    return 0;
}

/// `pairs` goes through a copy of the entries.
int Mod::list_stored(lua_State* lua) {
    Mod& mod = storing_mod(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    const std::string prefix = "mod/" + mod.name + "/";
    lua_getglobal(lua, "next");
    lua_newtable(lua);
    for (const std::string& key : must(mod.runtime.world.data_keys(prefix))) {
        mod.vm.check_time(lua);
        lua_pushlstring(lua, key.data() + prefix.size(), key.size() - prefix.size());
        lua_pushvalue(lua, -1);
        lua_gettable(lua, 1);
        lua_rawset(lua, -3);
    }
    return 2;
}

void Mod::push_storage(lua_State* lua) {
    lua_newtable(lua);
    lua_newtable(lua);
    for (const luaL_Reg& method : {luaL_Reg{"__index", catching<read_stored>},
                                   {"__newindex", catching<write_stored>},
                                   {"__pairs", catching<list_stored>}}) {
        lua_pushlightuserdata(lua, this);
        lua_pushcclosure(lua, method.func, 1);
        lua_setfield(lua, -2, method.name);
    }
    lua_pushboolean(lua, 0);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
}

void Mod::write_storage(lua_State* lua, bool all) {
    const auto write = [&](const std::string& key) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, stored_tables_.at(key));
        write_if_changed(lua, runtime.world, key, -1);
        lua_pop(lua, 1);
    };
    for (const std::string& key : lately_taken_) write(key);
    lately_taken_.clear();
    for (auto table = stored_tables_.begin(); all && table != stored_tables_.end(); ++table)
        write(table->first);
}

void Mod::restore_storage(lua_State* lua) {
    for (const std::string& key : std::exchange(lately_taken_, {})) {
        lua_settop(lua, 0);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, stored_tables_.at(key));
        push_json_text(lua, runtime.world.data(key).value_or("null"));
        if (!lua_istable(lua, 2)) {
            keep_table(lua, key, 2);
            continue;
        }
        // In place, since the mod may hold the table.
        for (const int source : {1, 2}) {
            for (lua_pushnil(lua); lua_next(lua, source) != 0; lua_pop(lua, 1)) {
                lua_pushvalue(lua, -2);
                source == 1 ? lua_pushnil(lua) : lua_pushvalue(lua, -2);
                lua_rawset(lua, 1);
            }
        }
    }
}

}  // namespace talus::script

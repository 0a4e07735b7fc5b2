#include "script/values.hpp"

#include <absl/strings/numbers.h>
#include <fmt/ranges.h>

#include <cmath>

namespace talus::script {
namespace {

constexpr int deepest_value = 32;

class JsonReader {
public:
    explicit JsonReader(lua_State* lua) : lua_(lua) {}

    Json read(int index, int depth) {
        spend(16);
        switch (lua_type(lua_, index)) {
            case LUA_TNONE:
            case LUA_TNIL: return nullptr;
            case LUA_TBOOLEAN: return lua_toboolean(lua_, index) != 0;
            case LUA_TSTRING: return text(index);
            case LUA_TTABLE: return table(lua_absindex(lua_, index), depth);
            case LUA_TNUMBER:
                if (lua_isinteger(lua_, index) != 0) return lua_tointeger(lua_, index);
                if (!std::isfinite(lua_tonumber(lua_, index)))
                    raise(lua_, "a number here must be finite");
                return lua_tonumber(lua_, index);
            default:
                raise(lua_,
                      fmt::format("a {} cannot be stored or sent", luaL_typename(lua_, index)));
        }
    }

private:
    /// A small table can hold another many times over.
    void spend(std::size_t bytes) {
        bytes_ += bytes;
        if (bytes_ > 16 << 20) raise(lua_, "that value is over 16 MiB");
    }
    std::string text(int index) {
        std::size_t size = 0;
        const char* bytes = lua_tolstring(lua_, index, &size);
        spend(size);
        return {bytes, size};
    }
    std::string key(int index) {
        if (lua_isinteger(lua_, index) != 0) return fmt::format("#{}", lua_tointeger(lua_, index));
        if (lua_type(lua_, index) != LUA_TSTRING)
            raise(lua_, "a key here must be a string or a whole number");
        const std::string name = text(index);
        return name.starts_with('#') ? "#" + name : name;
    }
    bool is_list(int index) {
        lua_Integer count = 0, highest = 0;
        for (lua_pushnil(lua_); lua_next(lua_, index) != 0; ++count, spend(1)) {
            lua_pop(lua_, 1);
            const lua_Integer place = lua_isinteger(lua_, -1) != 0 ? lua_tointeger(lua_, -1) : 0;
            highest = place < 1 ? LUA_MAXINTEGER : std::max(highest, place);
        }
        return highest == count;
    }
    Json table(int index, int depth) {
        if (depth == deepest_value) raise(lua_, "that table is over 32 deep, or holds itself");
        luaL_checkstack(lua_, 4, nullptr);
        const bool has_order = is_list(index);
        Json all = has_order ? Json::array() : Json::object();
        for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1)) {
            Json& place = has_order ? all[static_cast<std::size_t>(lua_tointeger(lua_, -2) - 1)]
                                    : all[key(-2)];
            place = read(-1, depth + 1);
        }
        return all;
    }

    lua_State* lua_;
    std::size_t bytes_ = 0;
};

void push_key(lua_State* lua, std::string_view key) {
    if (std::int64_t number = 0;
        key.starts_with('#') && absl::SimpleAtoi({key.data() + 1, key.size() - 1}, &number))
        return lua_pushinteger(lua, number);
    if (key.starts_with("##")) key.remove_prefix(1);
    lua_pushlstring(lua, key.data(), key.size());
}

void push_nested(lua_State* lua, const Json& value, int depth) {
    if (depth > deepest_value) raise(lua, "that data is over 32 deep");
    luaL_checkstack(lua, 3, nullptr);
    if (value.is_boolean()) return lua_pushboolean(lua, int{value.get<bool>()});
    if (value.is_number_integer()) return lua_pushinteger(lua, value.get<lua_Integer>());
    if (value.is_number()) return lua_pushnumber(lua, value.get<double>());
    if (value.is_null()) return lua_pushnil(lua);
    if (const auto* text = value.get_ptr<const std::string*>()) {
        lua_pushlstring(lua, text->data(), text->size());
        return;
    }
    const int size = static_cast<int>(value.size());
    lua_createtable(lua, value.is_array() ? size : 0, value.is_array() ? 0 : size);
    lua_Integer place = 0;
    for (auto item = value.begin(); item != value.end(); ++item) {
        value.is_array() ? lua_pushinteger(lua, ++place) : push_key(lua, item.key());
        push_nested(lua, *item, depth + 1);
        lua_rawset(lua, -3);
    }
}

}  // namespace

Json json_at(lua_State* lua, int index) {
    return JsonReader(lua).read(index, 0);
}

void push_json(lua_State* lua, const Json& value) {
    push_nested(lua, value, 0);
}

std::string json_text(const Json& value) {
    try {
        return value.dump();
    } catch (const Json::type_error&) {
        throw std::runtime_error("a string that is stored or sent must be UTF-8");
    }
}

void push_json_text(lua_State* lua, std::string_view text) {
    const Json value = Json::parse(text, nullptr, false);
    if (!value.is_discarded()) return push_json(lua, value);
    lua_pushlstring(lua, text.data(), text.size());
}

std::string toml_text(const Json& value) {
    if (!value.is_structured()) return json_text(value);
    std::vector<std::string> items;
    for (auto item = value.begin(); item != value.end(); ++item)
        items.push_back((value.is_array() ? "" : json_text(item.key()) + " = ") + toml_text(*item));
    return value.is_array() ? fmt::format("[{}]", fmt::join(items, ", "))
                            : fmt::format("{{{}}}", fmt::join(items, ", "));
}

}  // namespace talus::script

// The table of bindings, from which the `talus` table, the reference and the annotations are made.
#pragma once

#include <span>

#include "script/runtime.hpp"

namespace talus::script {

/// Turns what the engine throws, as `must` does, into a Lua error.
template <lua_CFunction Function>
int catching(lua_State* lua) {
    try {
        return Function(lua);
    } catch (const Json::exception& error) {
        const std::string_view what = error.what();
        raise(lua, "a table has a wrong or missing field: " +
                       std::string(what.substr(what.find("] ") + 2)));
    } catch (const std::exception& error) {
        raise(lua, error.what());
    }
}

// Each pushes one value, but a position is three.
int push(lua_State* lua, bool value);
int push(lua_State* lua, double value);
int push(lua_State* lua, int value);
int push(lua_State* lua, Entity entity);
int push(lua_State* lua, BlockPos position);
int push(lua_State* lua, const std::string& text);
int push(lua_State* lua, const Json& value);
template <class T>
int push(lua_State* lua, const std::optional<T>& value) {
    return value ? push(lua, *value) : push(lua, Json());
}
template <class... Values>
int push_all(lua_State* lua, const Values&... values) {
    int count = 0;
    ((count += push(lua, values)), ...);
    return count;
}

/// A string as it is, and anything else as JSON, with no control characters.
[[nodiscard]] std::string plain_line(const Json& value);
/// All that is on the stack, as `print` shows it.
[[nodiscard]] std::string shown_values(lua_State* lua);

/// One call from Lua. Each reader takes the next argument, and raises an error if it is wrong.
class Call {
public:
    Call(lua_State* its_lua, Mod& its_mod)
        : lua(its_lua), mod(its_mod), runtime(mod.runtime), world(runtime.world) {}

    /// Passes over the next argument if it is nil or absent.
    [[nodiscard]] bool has_more();
    [[nodiscard]] double number(double low = -2e9, double high = 2e9);
    /// A fraction is rounded down, as for the block that a point is in.
    [[nodiscard]] int whole(double low = -2e9, double high = 2e9);
    [[nodiscard]] std::string_view view();
    [[nodiscard]] std::string text() { return std::string(view()); }
    [[nodiscard]] BlockPos position();
    [[nodiscard]] Vec3d point();
    /// From two corners.
    [[nodiscard]] Box box();
    [[nodiscard]] Block block() { return block_named(view()); }
    [[nodiscard]] Entity entity();
    [[nodiscard]] Player& player();
    /// A player's name, an entity's id, or a block as `{x, y, z}`.
    [[nodiscard]] Holder holder();
    [[nodiscard]] Json value() { return json_at(lua, ++taken); }
    /// A table that may have only these keys. Nil counts as an empty one.
    [[nodiscard]] Json fields(std::initializer_list<std::string_view> keys);
    [[nodiscard]] Callback callback() { return {lua, ++taken, mod}; }

    [[nodiscard]] Block block_named(std::string_view name) const;
    [[nodiscard]] Items& items() const;
    /// For what may be added only while the mod loads. The list may hold only so many.
    [[nodiscard]] Registrations& registering() const;
    [[noreturn]] void fail(std::string_view message) const { raise(lua, message); }

    template <class... Values>
    [[nodiscard]] int give(const Values&... values) const {
        return push_all(lua, values...);
    }
    /// No results, or the error.
    [[nodiscard]] int done(const Status& status) const;

    lua_State* const lua;
    Mod& mod;
    Runtime& runtime;
    World& world;
    int taken = 0;
};

struct Binding {
    const char* name;
    /// Such as `x y z:integer, block?:string`. A type is as lua-language-server writes it.
    const char* parameters;
    const char* results;
    const char* help;
    const char* example;
    int (*run)(Call&);
};

struct BindingGroup {
    const char* title;
    std::span<const Binding> bindings;
};

[[nodiscard]] std::span<const Binding> content_bindings();
[[nodiscard]] std::span<const Binding> world_bindings();
[[nodiscard]] std::span<const Binding> entity_bindings();
[[nodiscard]] std::span<const Binding> item_bindings();
[[nodiscard]] std::span<const Binding> player_bindings();
[[nodiscard]] std::vector<BindingGroup> binding_groups();

/// Pushes the `talus` table.
void push_bindings(lua_State* lua, Mod& mod);

}  // namespace talus::script

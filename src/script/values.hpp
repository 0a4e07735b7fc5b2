// Lua's values as JSON, which is how they are stored and how tables reach the engine.
#pragma once

#include <nlohmann/json.hpp>

#include "script/sandbox/vm.hpp"

namespace talus::script {

using Json = nlohmann::json;

/// Raises a Lua error for what JSON cannot hold. A whole-number key outside a list is spelt `#5`.
/// No metamethod is called.
[[nodiscard]] Json json_at(lua_State* lua, int index);
void push_json(lua_State* lua, const Json& value);
/// Throws if a string is not UTF-8.
[[nodiscard]] std::string json_text(const Json& value);
/// Text that is not JSON is pushed as a string.
void push_json_text(lua_State* lua, std::string_view text);
/// As one line of TOML.
[[nodiscard]] std::string toml_text(const Json& value);

}  // namespace talus::script

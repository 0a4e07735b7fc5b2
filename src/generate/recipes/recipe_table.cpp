#include "generate/recipes/recipe_table.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace talus {

std::string no_such(std::string_view kind, std::string_view typed,
                    std::span<const std::string_view> known) {
    std::string message = fmt::format("there is no {} '{}'", kind, typed.substr(0, 64));
    if (const auto nearest = nearest_name(typed.substr(0, 64), known))
        message += fmt::format("; did you mean '{}'?", *nearest);
    return message;
}

std::span<const TomlValue> list_of(const TomlValue* value, std::size_t most) {
    if (value == nullptr) return {};
    if (!value->is_array()) return {value, 1};
    if (value->items.size() > most)
        throw LocatedMistake(*value, fmt::format("'{}' may have {} items", value->key, most));
    return value->items;
}

std::span<const TomlValue> entries_of(const TomlValue* value, std::size_t most) {
    if (value == nullptr) return {};
    if (!value->is_table() || value->items.size() > most) {
        throw LocatedMistake(
            *value, fmt::format("'{}' must be a table of at most {} entries", value->key, most));
    }
    return value->items;
}

double number_in(const TomlValue& value, double low, double high) {
    const auto number =
        value.kind == TomlValue::Kind::number ? parse_number(value.text) : std::nullopt;
    if (number && *number >= low && *number <= high) return *number;
    throw LocatedMistake(value, fmt::format("'{}' must be a number from {} to {}",
                                            value.key.empty() ? value.text : value.key, low, high));
}

const std::string& text_of(const TomlValue& value) {
    if (value.kind == TomlValue::Kind::string) return value.text;
    throw LocatedMistake(value, fmt::format("'{}' must be text in quotes",
                                            value.key.empty() ? value.text : value.key));
}

RecipeTable::RecipeTable(const TomlValue& table, std::string_view keys) : table_(table) {
    if (!table.is_table())
        throw LocatedMistake(table, "a table such as { key = value } is needed here");
    const std::vector<std::string_view> known = split(keys, " ");
    for (const TomlValue& entry : table.items) {
        if (std::ranges::find(known, entry.name()) == known.end())
            throw LocatedMistake(entry, no_such("key", entry.key, known));
    }
}

const TomlValue& RecipeTable::required(std::string_view key) const {
    if (const TomlValue* value = find(key)) return *value;
    throw LocatedMistake(table_, fmt::format("'{}' is missing", key));
}

float RecipeTable::number(std::string_view key, double low, double high, double by_default) const {
    const TomlValue* value = find(key);
    return static_cast<float>(value != nullptr ? number_in(*value, low, high) : by_default);
}

int RecipeTable::integer(std::string_view key, int low, int high, int by_default) const {
    const float value = number(key, low, high, by_default);
    if (value != std::floor(value))
        throw LocatedMistake(required(key), fmt::format("'{}' must be a whole number", key));
    return static_cast<int>(value);
}

bool RecipeTable::flag(std::string_view key) const {
    const TomlValue* value = find(key);
    if (value != nullptr && value->kind != TomlValue::Kind::boolean)
        throw LocatedMistake(*value, fmt::format("'{}' must be true or false", key));
    return value != nullptr && value->text == "true";
}

int RecipeTable::choice(std::string_view key, std::string_view names) const {
    const std::vector<std::string_view> known = split(names, " ");
    const TomlValue& value = required(key);
    const auto found = std::ranges::find(known, text_of(value));
    if (found == known.end())
        throw LocatedMistake(value, fmt::format("'{}' must be one of: {}", key, names));
    return static_cast<int>(found - known.begin());
}

}  // namespace talus

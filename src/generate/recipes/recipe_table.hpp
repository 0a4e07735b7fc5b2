// Typed reads of a recipe's TOML. Each throws a RecipeMistake that names the line.
#pragma once

#include <fmt/format.h>

#include <span>

#include "formats/toml/toml_document.hpp"
#include "generate/fields/field_graph.hpp"

namespace talus {

struct LocatedMistake : RecipeMistake {
    LocatedMistake(const TomlValue& value, const std::string& message)
        : RecipeMistake(fmt::format("line {}: {}", value.line, message)) {}
};

/// Blames a value for any mistake that is not yet another's.
template <class Read>
auto blaming(const TomlValue& value, Read read) {
    try {
        return read();
    } catch (const LocatedMistake&) {
        throw;
    } catch (const RecipeMistake& mistake) {
        throw LocatedMistake(value, mistake.what());
    }
}

template <class T>
T value_or_blame(Result<T> result, const TomlValue& value) {
    if (!result) throw LocatedMistake(value, result.error().message);
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// "there is no `kind` 'typed'", with the nearest of the known names.
std::string no_such(std::string_view kind, std::string_view typed,
                    std::span<const std::string_view> known);

/// A list's items, none for null, and anything else as a list of one.
std::span<const TomlValue> list_of(const TomlValue* value, std::size_t most);
/// A table's entries, and none for null.
std::span<const TomlValue> entries_of(const TomlValue* value, std::size_t most);
double number_in(const TomlValue& value, double low, double high);
const std::string& text_of(const TomlValue& value);

class RecipeTable {
public:
    /// Refuses any key but these, which are separated by spaces.
    RecipeTable(const TomlValue& table, std::string_view keys);

    [[nodiscard]] const TomlValue& whole() const { return table_; }
    [[nodiscard]] const TomlValue* find(std::string_view key) const { return table_.find(key); }
    [[nodiscard]] const TomlValue& required(std::string_view key) const;
    [[nodiscard]] float number(std::string_view key, double low, double high,
                               double by_default) const;
    [[nodiscard]] int integer(std::string_view key, int low, int high, int by_default) const;
    [[nodiscard]] bool flag(std::string_view key) const;
    /// The index of its value among names that are separated by spaces.
    [[nodiscard]] int choice(std::string_view key, std::string_view names) const;

private:
    const TomlValue& table_;
};

}  // namespace talus

// The names that a recipe's expressions use. A field is parsed when it is first asked for, so they
// may be written in any order.
#pragma once

#include <map>

#include "generate/recipes/recipe_table.hpp"

namespace talus {

/// Everything here may throw a RecipeMistake.
class RecipeFields {
public:
    RecipeFields(const TomlValue& root, FieldGraph& graph, std::uint32_t seed);

    [[nodiscard]] bool has(std::string_view name) const { return definitions_.contains(name); }
    FieldId named(std::string_view name);
    /// Parses those that nothing uses too, so that their mistakes are named.
    void check_all();

    /// `label` seeds its noise, which so stays the same when the rest of the recipe changes.
    /// It may depend on nothing in `forbidden`, a mask of FieldNode::Uses.
    FieldId parse(const TomlValue& value, std::string_view label, int forbidden = FieldNode::depth);
    /// A table's, or a constant if it has no such key.
    FieldId parse(const RecipeTable& table, std::string_view key, std::string_view label,
                  float by_default, int forbidden = FieldNode::depth);
    /// One of `[fields]` that the engine reads, if it is there.
    std::optional<FieldId> special(std::string_view name, int forbidden);

    /// The index of the first rule whose `where` is positive or left out, or else `otherwise`.
    FieldId first_match(std::span<const TomlValue> rules, std::string_view label,
                        std::size_t otherwise);
    FieldId biome_index();

private:
    struct Definition {
        const TomlValue* value;
        int biome = -1;
        std::optional<FieldId> field = {};
        bool is_open = false;
    };

    void define(const TomlValue& value, const std::string& name, int biome);
    std::optional<FieldId> built_in(std::string_view name);
    void forbid(FieldId field, const TomlValue& value, int forbidden) const;

    FieldGraph& graph_;
    std::uint32_t seed_;
    bool has_rivers_;
    std::span<const TomlValue> biomes_;
    std::map<std::string, Definition, std::less<>> definitions_;
    std::optional<FieldId> biome_index_;
    int depth_ = 0;
};

std::uint32_t seed_for(std::uint32_t seed, std::string_view label);

}  // namespace talus

#include "generate/recipes/recipe_fields.hpp"

#include <algorithm>

#include "core/hash.hpp"
#include "generate/fields/expression.hpp"
#include "generate/recipes/land_design.hpp"

namespace talus {
namespace {

constexpr auto built_in_names = std::to_array<std::string_view>(
    {"river_distance", "river_level", "river_water", "x", "z", "y", "cell", "slope"});
constexpr std::size_t most_fields = 1024;
constexpr int deepest_chain = 48;

}  // namespace

std::uint32_t seed_for(std::uint32_t seed, std::string_view label) {
    for (const char letter : label) seed = mix(seed + static_cast<unsigned char>(letter));
    return seed;
}

RecipeFields::RecipeFields(const TomlValue& root, FieldGraph& graph, std::uint32_t seed)
    : graph_(graph),
      seed_(seed),
      has_rivers_(root.find("rivers") != nullptr),
      biomes_(list_of(root.find("biome"), recipe_limits::rules)) {
    for (const TomlValue& field : entries_of(root.find("fields"), most_fields))
        define(field, field.key, -1);
    for (std::size_t i = 0; i < biomes_.size(); ++i) {
        const RecipeTable biome(biomes_[i], "name where cover soil rock depth water");
        const TomlValue& name = biome.required("name");
        std::string spelt = text_of(name);
        std::ranges::replace(spelt, ' ', '_');
        define(name, spelt, static_cast<int>(i));
    }
}

void RecipeFields::define(const TomlValue& value, const std::string& name, int biome) {
    if (name.empty() || name.size() > 64 || name[0] < 'a' ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789") != std::string::npos) {
        throw LocatedMistake(
            value, fmt::format("'{}' cannot be a name: start with a letter, and use up to 64 of "
                               "a-z, 0-9 and '_'",
                               name.substr(0, 64)));
    }
    if (std::ranges::count(built_in_names, name) > 0 ||
        !definitions_.emplace(name, Definition{&value, biome}).second)
        throw LocatedMistake(value, fmt::format("the name '{}' is taken", name));
}

std::optional<FieldId> RecipeFields::built_in(std::string_view name) {
    const auto place = std::ranges::find(built_in_names, name) - built_in_names.begin();
    if (place == std::ssize(built_in_names)) return std::nullopt;
    if (name == "slope") return graph_.add({.op = FieldOp::slope, .operands = {named("height")}});
    constexpr std::array plain{FieldOp::x, FieldOp::z, FieldOp::y, FieldOp::cell};
    if (place >= 3) return graph_.add({.op = plain[place - 3]});
    if (!has_rivers_) throw RecipeMistake(fmt::format("'{}' needs a [rivers] table", name));
    return graph_.add({.op = FieldOp::river, .count = static_cast<int>(place)});
}

FieldId RecipeFields::named(std::string_view name) {
    if (const auto field = built_in(name)) return *field;
    const auto found = definitions_.find(name);
    if (found == definitions_.end()) {
        std::vector<std::string_view> known(built_in_names.begin(), built_in_names.end());
        for (const auto& [other, definition] : definitions_) known.push_back(other);
        throw RecipeMistake(no_such("field", name, known));
    }
    Definition& definition = found->second;
    if (definition.field) return *definition.field;
    if (std::exchange(definition.is_open, true))
        throw RecipeMistake(fmt::format("'{}' depends on itself", name));
    if (++depth_ > deepest_chain) {
        throw RecipeMistake(fmt::format("fields may refer to each other {} deep", deepest_chain));
    }
    if (definition.biome < 0) {
        definition.field = parse(*definition.value, name, 0);
    } else {
        const FieldId index = biome_index();
        const FieldId own = graph_.constant(static_cast<float>(definition.biome));
        const FieldId apart =
            graph_.apply(FieldOp::abs, graph_.apply(FieldOp::subtract, index, own));
        definition.field = graph_.apply(FieldOp::less, apart, graph_.constant(0.5F));
    }
    --depth_;
    return *definition.field;
}

void RecipeFields::check_all() {
    for (const auto& entry : definitions_)
        blaming(*entry.second.value, [&] { return named(entry.first); });
}

void RecipeFields::forbid(FieldId field, const TomlValue& value, int forbidden) const {
    const int used = graph_[field].uses & forbidden;
    if (used == 0) return;
    const char* what = (used & FieldNode::slope) != 0 ? "slope" : "rivers";
    if ((used & FieldNode::depth) != 0) what = "y or noise3: only a volume's density can";
    throw LocatedMistake(value, fmt::format("'{}' cannot depend on {}", value.key, what));
}

FieldId RecipeFields::parse(const TomlValue& value, std::string_view label, int forbidden) {
    const FieldId field = blaming(value, [&] {
        if (value.kind == TomlValue::Kind::number)
            return graph_.constant(static_cast<float>(number_in(value, -1e9, 1e9)));
        return parse_expression(text_of(value), graph_, seed_for(seed_, label), seed_,
                                [&](std::string_view name) { return named(name); });
    });
    forbid(field, value, forbidden);
    return field;
}

FieldId RecipeFields::parse(const RecipeTable& table, std::string_view key, std::string_view label,
                            float by_default, int forbidden) {
    const TomlValue* value = table.find(key);
    if (value == nullptr) return graph_.constant(by_default);
    return parse(*value, fmt::format("{}.{}", label, key), forbidden);
}

std::optional<FieldId> RecipeFields::special(std::string_view name, int forbidden) {
    if (!has(name)) return std::nullopt;
    const TomlValue& value = *definitions_.find(name)->second.value;
    const FieldId field = blaming(value, [&] { return named(name); });
    forbid(field, value, forbidden);
    return field;
}

FieldId RecipeFields::first_match(std::span<const TomlValue> rules, std::string_view label,
                                  std::size_t otherwise) {
    FieldId index = graph_.constant(static_cast<float>(otherwise));
    for (std::size_t i = rules.size(); i-- > 0;) {
        const TomlValue* where = rules[i].find("where");
        const FieldId test =
            where != nullptr ? parse(*where, fmt::format("{} {}", label, i)) : graph_.constant(1);
        index = graph_.apply(FieldOp::select, test, graph_.constant(static_cast<float>(i)), index);
    }
    return index;
}

FieldId RecipeFields::biome_index() {
    if (!biome_index_)
        biome_index_ = first_match(biomes_, "biome", std::max<std::size_t>(biomes_.size(), 1) - 1);
    return *biome_index_;
}

}  // namespace talus

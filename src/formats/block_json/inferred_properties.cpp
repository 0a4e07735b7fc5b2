#include "formats/block_json/inferred_properties.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "blocks/properties.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

/// Values in this list come first, in its order, and so make the default.
constexpr auto usual_first_values = std::to_array<std::string_view>(
    {"false", "none", "north", "east", "south", "west", "y", "bottom", "lower", "straight",
     "single", "left", "foot", "floor", "north_south"});

}  // namespace

bool InferredProperties::note(const std::string& name, std::string_view value, bool is_variant) {
    Seen& seen = seen_[name];
    seen.values.emplace(value);
    seen.is_complete = seen.is_complete || is_variant;
    return seen_.size() <= 32 && seen.values.size() <= 256;
}

std::vector<std::string> InferredProperties::values_of(const std::string& name, Seen seen) const {
    const auto all_are = [&](auto test) { return std::ranges::all_of(seen.values, test); };
    if (all_are([](const std::string& value) { return value == "true" || value == "false"; })) {
        seen.values = {"false", "true"};
    } else if (!seen.is_complete) {
        if (all_are([](const std::string& value) { return facing_named(value).has_value(); })) {
            seen.values.insert({"north", "east", "south", "west"});
        } else if (all_are(
                       [](const std::string& value) { return parse_integer(value).has_value(); })) {
            if (has_constant_part) seen.values.emplace("0");
        } else if (has_constant_part || facing_named(name)) {
            seen.values.emplace("none");
        }
    }
    std::vector<std::string> values(seen.values.begin(), seen.values.end());
    std::ranges::sort(values, {}, [](const std::string& value) {
        return std::tuple(std::ranges::find(usual_first_values, value) - usual_first_values.begin(),
                          parse_integer(value).value_or(0), value);
    });
    return values;
}

Placing InferredProperties::placing_of(const std::string& name, const Seen& seen) const {
    if (name == "axis") return Placing::out_of_face;
    if (name == "hinge") return Placing::clicked_side;
    if (seen.values.contains("top") && seen.values.contains("bottom")) return Placing::clicked_half;
    if (name != "facing" && name != "rotation") return Placing::as_held;
    // Stairs, doors and gates face the way that the player does.
    return seen_.contains("shape") || seen_.contains("hinge") || seen_.contains("in_wall")
               ? Placing::away_from_player
               : Placing::towards_player;
}

std::vector<BlockProperty> InferredProperties::properties() const {
    std::vector<BlockProperty> all;
    all.reserve(seen_.size());
    for (const auto& [name, seen] : seen_)
        all.push_back({name, values_of(name, seen), placing_of(name, seen)});
    return all;
}

}  // namespace talus

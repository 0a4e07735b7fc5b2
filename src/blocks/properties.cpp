#include "blocks/properties.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

constexpr int max_property_values = 256;
constexpr std::size_t max_properties = 32;
constexpr int rotation_steps = 16;

bool is_property_word(std::string_view word) {
    return !word.empty() && word.size() <= 64 &&
           word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") ==
               std::string_view::npos;
}

std::optional<int> place_of_value(const BlockProperty& property, std::string_view value) {
    const auto found = std::ranges::find(property.values, value);
    if (found == property.values.end()) return std::nullopt;
    return static_cast<int>(found - property.values.begin());
}

Status check_property(const BlockProperty& property) {
    if (!is_property_word(property.name))
        return fail("has a property '{}': name it with a-z, 0-9 and '_'", property.name);
    if (property.values.empty()) return fail("has no values for property '{}'", property.name);
    if (property.values.size() > max_property_values) {
        return fail(ErrorCode::too_large, "has too many states: '{}' may have up to {} values",
                    property.name, max_property_values);
    }
    if (property.placing > Placing::clicked_side)
        return fail("has no valid way of placing '{}'", property.name);
    for (const std::string& value : property.values) {
        if (!is_property_word(value))
            return fail("has '{}={}': write values with a-z, 0-9 and '_'", property.name, value);
        if (std::ranges::count(property.values, value) > 1)
            return fail("has '{}={}' twice", property.name, value);
    }
    return {};
}

}  // namespace

BlockProperty BlockProperty::flag(std::string name, bool by_default) {
    return {std::move(name), {by_default ? "true" : "false", by_default ? "false" : "true"}};
}

BlockProperty BlockProperty::range(std::string name, int first, int last) {
    BlockProperty property{std::move(name)};
    // One value too many is enough for the block to be refused.
    for (long long value = first; value <= last && property.values.size() <= max_property_values;
         ++value)
        property.values.push_back(std::to_string(value));
    return property;
}

BlockProperty BlockProperty::facing(std::string name, Placing placing) {
    return {std::move(name), {"north", "east", "south", "west"}, placing};
}

std::optional<Facing> facing_named(std::string_view name) {
    const auto index = std::ranges::find(facing_names, name) - facing_names.begin();
    return index < cube_facings ? std::optional(static_cast<Facing>(index)) : std::nullopt;
}

bool is_rotation(const BlockProperty& property) {
    return property.name == "rotation" && property.values.size() == rotation_steps &&
           place_of_value(property, "0") && place_of_value(property, "15");
}

Status check_properties(std::span<const BlockProperty> properties) {
    if (properties.size() > max_properties)
        return fail(ErrorCode::too_large, "has more than {} properties", max_properties);
    double states = 1;
    for (const BlockProperty& property : properties) {
        if (Status sound = check_property(property); !sound) return sound;
        if (std::ranges::count(properties, property.name, &BlockProperty::name) > 1)
            return fail("has two properties named '{}'", property.name);
        states *= static_cast<double>(property.values.size());
    }
    if (states > max_block_states) {
        return fail(ErrorCode::too_large, "has too many states: {:.0f}, and the limit is {}",
                    states, max_block_states);
    }
    return {};
}

/// A turn or a reflection, as what it does to words.
struct StateSpace::Symmetry {
    std::array<std::string_view, 6> from, to;
    int rotation_sign, rotation_offset;

    [[nodiscard]] std::string_view word(std::string_view given) const {
        const auto index = std::ranges::find(from, given) - from.begin();
        return index < std::ssize(from) ? to[index] : given;
    }

    [[nodiscard]] std::string value(const BlockProperty& property, const std::string& given) const {
        if (is_rotation(property)) {
            const long long step = parse_integer(given).value_or(0) % rotation_steps;
            return std::to_string((rotation_offset + rotation_sign * step) % rotation_steps);
        }
        if (given.find('_') == std::string::npos) return std::string(word(given));
        std::vector<std::string_view> words = split(given, "_");
        for (std::string_view& one : words) one = word(one);
        std::string joined = fmt::to_string(fmt::join(words, "_"));
        if (place_of_value(property, joined)) return joined;
        // A rail that is `north_south` is never called `south_north`.
        std::ranges::reverse(words);
        return fmt::to_string(fmt::join(words, "_"));
    }
};

int StateSpace::stride(std::size_t property) const {
    std::size_t product = 1;
    for (std::size_t i = 0; i < property; ++i) product *= properties_[i].values.size();
    return static_cast<int>(product);
}

int StateSpace::stride(const BlockProperty& property) const {
    return stride(static_cast<std::size_t>(&property - properties_.data()));
}

int StateSpace::digit(int state, const BlockProperty& property) const {
    return state / stride(property) % static_cast<int>(property.values.size());
}

const BlockProperty* StateSpace::find(std::string_view name) const {
    for (const BlockProperty& property : properties_) {
        if (property.name == name) return &property;
    }
    return nullptr;
}

std::string_view StateSpace::value(int state, std::string_view name) const {
    const BlockProperty* property = find(name);
    if (property == nullptr) return {};
    return property->values[digit(state, *property)];
}

std::optional<int> StateSpace::with(int state, std::string_view name,
                                    std::string_view value) const {
    const BlockProperty* property = find(name);
    if (property == nullptr) return std::nullopt;
    const std::optional<int> place = place_of_value(*property, value);
    if (!place) return std::nullopt;
    return state + (*place - digit(state, *property)) * stride(*property);
}

std::optional<int> StateSpace::advanced(int state, std::string_view name) const {
    const int next = cycled(state, name);
    return next > state ? std::optional(next) : std::nullopt;
}

int StateSpace::cycled(int state, std::string_view name) const {
    const BlockProperty* property = find(name);
    if (property == nullptr) return state;
    const int place = digit(state, *property);
    return state + (place + 1 < std::ssize(property->values) ? 1 : -place) * stride(*property);
}

int StateSpace::transformed(int state, const Symmetry& symmetry) const {
    int result = state;
    for (const BlockProperty& property : properties_) {
        const std::string& old = property.values[digit(state, property)];
        result = with(result, symmetry.word(property.name), symmetry.value(property, old))
                     .value_or(result);
    }
    return result;
}

int StateSpace::turned(int state) const {
    static constexpr Symmetry turn{{"north", "east", "south", "west", "x", "z"},
                                   {"east", "south", "west", "north", "z", "x"},
                                   1,
                                   rotation_steps / 4};
    return transformed(state, turn);
}

int StateSpace::mirrored(int state) const {
    static constexpr Symmetry mirror{
        {"east", "west", "left", "right"}, {"west", "east", "right", "left"}, -1, rotation_steps};
    return transformed(state, mirror);
}

std::string StateSpace::suffix(int state, bool with_defaults) const {
    std::string text;
    for (const BlockProperty& property : properties_) {
        const int place = digit(state, property);
        if (place == 0 && !with_defaults) continue;
        text += text.empty() ? '[' : ',';
        text.append(property.name).append("=").append(property.values[place]);
    }
    if (!text.empty()) text += ']';
    return text;
}

Result<int> StateSpace::parse(std::string_view typed) const {
    int state = 0;
    std::vector<std::string_view> given;
    for (const std::string_view term : split(typed, ", ")) {
        const std::string_view name = term.substr(0, term.find('='));
        const BlockProperty* property = find(name);
        if (property == nullptr) return fail("its default is {}", suffix(0, true));
        const auto next = with(state, name, term.substr(std::min(name.size() + 1, term.size())));
        if (!next) {
            return fail("it has [{}={}]", name,
                        fmt::join(property->values, fmt::format("] [{}=", name)));
        }
        if (*next != state && std::ranges::find(given, name) != given.end())
            return fail("'{}' is given twice", name);
        given.push_back(name);
        state = *next;
    }
    return state;
}

Status StateSpace::narrow(std::vector<bool>& states, std::string_view term) const {
    const std::size_t equals = term.find('=');
    if (equals == std::string_view::npos) return fail("'{}' is not NAME=VALUE", term);
    const bool negates = term.substr(0, equals).ends_with('!');
    const std::string_view name = trimmed(term.substr(0, equals - (negates ? 1 : 0)));
    const BlockProperty* property = find(name);
    if (property == nullptr) return fail("there is no property '{}'", name);
    std::vector<bool> listed(property->values.size());
    for (const std::string_view value : split(term.substr(equals + 1), "| ")) {
        const std::optional<int> place = place_of_value(*property, value);
        if (!place) return fail("'{}' is never '{}'", name, value);
        listed[*place] = true;
    }
    const auto step = static_cast<std::size_t>(stride(*property));
    for (std::size_t state = 0; state < states.size(); ++state) {
        if (listed[state / step % listed.size()] == negates) states[state] = false;
    }
    return {};
}

Result<std::vector<bool>> StateSpace::meeting(std::string_view condition) const {
    std::vector<bool> any(size(), trimmed(condition).empty());
    for (const std::string_view alternative : split(trimmed(condition), ";")) {
        std::vector<bool> all(any.size(), true);
        for (const std::string_view term : split(alternative, ",")) {
            if (const Status sound = narrow(all, term); !sound)
                return fail("has a condition '{}', but {}", condition, sound.error().message);
        }
        for (std::size_t state = 0; state < any.size(); ++state) {
            if (all[state]) any[state] = true;
        }
    }
    return any;
}

}  // namespace talus

#include "packs/pack_values.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "core/text.hpp"
#include "packs/pack_files.hpp"

namespace talus {

void PackWarnings::add(int line, const std::string& message) {
    std::string full =
        line == 0 ? message : fmt::format("{}, line {}: {}", list_file_, line, message);
    if (std::ranges::find(kept_, full) != kept_.end()) return;
    if (is_full()) {
        ++dropped_;
    } else {
        kept_.push_back(std::move(full));
    }
}

std::vector<std::string> PackWarnings::take() {
    if (dropped_ > 0) kept_.push_back(fmt::format("{}: and {} more mistakes", folder_, dropped_));
    return std::move(kept_);
}

bool PackValues::refuse(const TomlValue& value, const std::string& message) {
    warnings_.add(value.line, message);
    return false;
}

bool PackValues::refuse_name(const TomlValue& value, std::string_view typed,
                             std::span<const std::string_view> known) {
    const auto nearest = warnings_.is_full() ? std::nullopt : nearest_name(typed, known);
    return refuse(
        value,
        nearest ? fmt::format("'{}' is not known here; did you mean '{}'?", typed, *nearest)
                : fmt::format("'{:.60}' is not known here: use {}", typed, fmt::join(known, ", ")));
}

template <class Choice>
bool PackValues::read_choice(const TomlValue& value, std::string_view names, Choice& target) {
    const std::vector<std::string_view> choices = split(names, " ");
    const auto found = std::ranges::find(choices, setting_name(value.text));
    if (found == choices.end()) return refuse_name(value, value.text, choices);
    target = static_cast<Choice>(found - choices.begin());
    return true;
}

bool PackValues::read_numbers(const TomlValue& value, std::span<double> target,
                              std::string_view form) {
    const std::vector<std::string_view> words = split(value.text, ", ");
    if (words.size() != target.size() ||
        !std::ranges::all_of(words, [](auto word) { return parse_number(word).has_value(); }))
        return refuse(value, fmt::format("'{:.60}' is not {}", value.text, form));
    std::ranges::transform(words, target.begin(),
                           [](auto word) { return parse_number(word).value_or(0); });
    return true;
}

std::vector<int> PackValues::whole_numbers(const TomlValue& value, int most) {
    std::vector<int> numbers;
    for (const std::string_view word : split(value.text, "[], \t")) {
        const auto number = parse_integer(word);
        if (!number || *number < 0 || *number > most) return {};
        numbers.push_back(static_cast<int>(*number));
    }
    return numbers;
}

bool PackValues::read(const TomlValue& value, bool& target) {
    return read_choice(value, "false true", target);
}

bool PackValues::read(const TomlValue& value, int& target) {
    const auto number = parse_integer(value.text);
    if (!number || *number < -1'000'000 || *number > 1'000'000)
        return refuse(value,
                      fmt::format("'{:.60}' is not a whole number of up to a million", value.text));
    target = static_cast<int>(*number);
    return true;
}

bool PackValues::read(const TomlValue& value, double& target) {
    if (value.text != "inf") return read_numbers(value, {&target, 1}, "a number");
    target = std::numeric_limits<double>::infinity();
    return true;
}

bool PackValues::read(const TomlValue& value, std::string& target) {
    if (value.is_table()) return refuse(value, "text in quotes is needed here");
    target = value.text;
    return true;
}

bool PackValues::read(const TomlValue& value, TextureField target) {
    if (!read(value, target.name)) return false;
    target.name = texture_name(target.name);
    return true;
}

bool PackValues::read(const TomlValue& value, Colour& target) {
    const std::string text = lower_case(trimmed(value.text));
    const auto colour = text == "magenta" ? Colour{255, 0, 255} : parse_colour(text);
    if (!colour) {
        return refuse(value,
                      fmt::format(R"('{:.60}' is not a colour: write "#rrggbb", such as "#ff00ff")",
                                  value.text));
    }
    target = *colour;
    return true;
}

bool PackValues::read(const TomlValue& value, Light& target) {
    const std::vector<int> levels = whole_numbers(value, 15);
    if (levels.size() != 1 && levels.size() != 3) {
        return refuse(
            value,
            fmt::format("'{:.60}' is not a light: write 0 to 15, or [red, green, blue] of those",
                        value.text));
    }
    for (std::size_t i = 0; i < target.size(); ++i)
        target[i] = static_cast<std::uint8_t>(levels[i % levels.size()]);
    return true;
}

bool PackValues::read(const TomlValue& value, Vec3d& target) {
    std::array<double, 3> given{};
    if (!read_numbers(value, given, "[x, y, z]")) return false;
    target = {given[0], given[1], given[2]};
    return true;
}

bool PackValues::read(const TomlValue& value, Bounds& target) {
    std::array<double, 6> given{};
    if (!read_numbers(value, given, "a box: write [x0, y0, z0, x1, y1, z1], in sixteenths"))
        return false;
    if (std::ranges::min(given) < -16 || std::ranges::max(given) > 32)
        return refuse(value, "a box must lie within -16 to 32 sixteenths");
    for (int axis = 0; axis < 3; ++axis) {
        target.min[axis] = std::min(given[axis], given[axis + 3]);
        target.max[axis] = std::max(given[axis], given[axis + 3]);
    }
    return true;
}

bool PackValues::read(const TomlValue& value, std::vector<Bounds>& target) {
    if (value.items.empty() || value.items[0].is_array()) return read<Bounds>(value, target);
    Bounds box;
    if (!read(value, box)) return false;
    target = {box};
    return true;
}

bool PackValues::read(const TomlValue& value, std::array<double, 4>& target) {
    return read_numbers(value, target, "[left, top, right, bottom]");
}

bool PackValues::read(const TomlValue& value, BlockStyle& target) {
    return read_choice(value, "opaque cutout translucent plant", target);
}

bool PackValues::read(const TomlValue& value, BlockShape& target) {
    return read_choice(value, "cube pillar slab stairs torch", target);
}

bool PackValues::read(const TomlValue& value, BlockOpacity& target) {
    return read_choice(value, "clear dappled partial full", target);
}

bool PackValues::read(const TomlValue& value, BlockSide& target) {
    return read_choice(value, "west east down up north south", target);
}

bool PackValues::read(const TomlValue& value, Placing& target) {
    return read_choice(
        value, "as_held towards_player away_from_player out_of_face clicked_half clicked_side",
        target);
}

}  // namespace talus

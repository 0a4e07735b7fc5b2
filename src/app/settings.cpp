#include <fmt/format.h>

#include <array>
#include <talus/settings.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "render/effects.hpp"

namespace talus {
namespace {

// Each reader's error says what it would have taken.

template <class Flag>
Status read_flag(std::string_view text, Flag& flag) {
    const bool yes = text == "true" || text == "on" || text == "yes" || text == "1";
    const bool no = text == "false" || text == "off" || text == "no" || text == "0";
    if (!yes && !no) return fail("true or false");
    flag = yes;
    return {};
}

Status read_number(std::string_view text, double low, double high, double& number) {
    const auto value = parse_number(text);
    if (!value || *value < low || *value > high) return fail("a number from {} to {}", low, high);
    number = *value;
    return {};
}

Status read_mebibytes(std::string_view text, double most, std::size_t& bytes) {
    double mebibytes = 0;
    return read_number(text, 1, most, mebibytes).map([&] {
        bytes = static_cast<std::size_t>(mebibytes * (1 << 20));
    });
}

template <class Enum>
Status read_choice(std::string_view text, std::initializer_list<std::string_view> names,
                   Enum& choice) {
    const auto* found = std::ranges::find(names, text);
    if (found == names.end()) return fail("one of {}", fmt::join(names, ", "));
    choice = static_cast<Enum>(found - names.begin());
    return {};
}

Status read_time(std::string_view text, double& hours) {
    const std::size_t colon = text.find(':');
    const long long hour = parse_integer(text.substr(0, colon)).value_or(-1);
    const long long minute =
        colon == std::string_view::npos ? 0 : parse_integer(text.substr(colon + 1)).value_or(-1);
    if (hour < 0 || hour > 24 || minute < 0 || minute > (hour == 24 ? 0 : 59)) {
        return fail("HH:MM, from 00:00 to 24:00");
    }
    hours = static_cast<double>(hour * 60 + minute) / 60;
    return {};
}

Status read_background(std::string_view text, std::optional<Colour>& background) {
    const auto colour = parse_colour(text);
    if (!colour && text != "sky") return fail("sky, or a colour as #rrggbb");
    background = colour;
    return {};
}

Status read_shadow_size(std::string_view text, std::optional<int>& size) {
    const long long texels = parse_integer(text).value_or(0);
    if (texels < min_shadow_size || texels > max_shadow_size)
        return fail("a whole number from {} to {}", min_shadow_size, max_shadow_size);
    size = static_cast<int>(texels);
    return {};
}

struct Key {
    std::string_view name;
    Status (*read)(Settings&, std::string_view);
};

using Text = std::string_view;
constexpr auto keys = std::to_array<Key>({
    {"background", [](Settings& s, Text t) { return read_background(t, s.render.background); }},

    {"culling", [](Settings& s, Text t) { return read_flag(t, s.render.culling); }},
    {"detail",
     [](Settings& s, Text t) {
         return read_number(t, Camera::min_detail, Camera::max_detail, s.detail);
     }},
    {"distance",
     [](Settings& s, Text t) {
         return read_number(t, Camera::min_distance, Camera::max_distance, s.distance);
     }},
    {"fog", [](Settings& s, Text t) { return read_flag(t, s.render.fog); }},
    {"fov", [](Settings& s, Text t) { return read_number(t, 1, 170, s.fov); }},
    {"memory_budget",
     [](Settings& s, Text t) { return read_mebibytes(t, 65'536, s.memory_budget); }},
    {"mesh_budget",
     [](Settings& s, Text t) { return read_mebibytes(t, 2047, s.render.mesh_budget); }},

    {"occlusion", [](Settings& s, Text t) { return read_flag(t, s.render.occlusion); }},
    {"overlay", [](Settings& s, Text t) { return read_flag(t, s.overlay); }},
    {"quality", [](Settings& s,
                   Text t) { return read_choice(t, {"low", "medium", "high"}, s.render.quality); }},
    {"shadow_size", [](Settings& s, Text t) { return read_shadow_size(t, s.render.shadow_size); }},

    {"time", [](Settings& s, Text t) { return read_time(t, s.render.time_of_day); }},
    {"view",
     [](Settings& s, Text t) {
         return read_choice(t, {"lit", "mask", "normals", "levels", "wireframe"}, s.render.view);
     }},
    {"vsync", [](Settings& s, Text t) { return read_flag(t, s.vsync); }},
});

}  // namespace

Status Settings::set(std::string_view key, std::string_view value) {
    const std::string name = lower_case(trimmed(key));
    const std::string text = lower_case(trimmed(value));
    std::vector<std::string_view> names;
    std::optional<Status> read;
    const auto is = [&](std::string_view known) { return names.emplace_back(known) == name; };
    for (const Key& known : keys) {
        if (is(known.name)) read = known.read(*this, text);
    }
    for (const Switch& effect : switches) {
        if (is(effect.name)) read = read_flag(text, render.*effect.wish);
    }
    for (const Dial& dial : dials) {
        if (is(dial.name)) read = read_number(text, dial.low, dial.high, render.*dial.value);
    }
    if (read && !*read)
        return fail("{} cannot be '{}': it takes {}", name, value, read->error().message);
    if (read) return {};
    std::ranges::sort(names);
    if (const auto nearest = nearest_name(name, names)) {
        return fail("there is no setting named '{}'; did you mean '{}'?", key, *nearest);
    }
    return fail("there is no setting named '{}'; the settings are {}", key, fmt::join(names, ", "));
}

}  // namespace talus

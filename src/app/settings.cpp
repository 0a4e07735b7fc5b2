#include <fmt/format.h>

#include <array>
#include <talus/settings.hpp>

#include "core/error.hpp"
#include "core/text.hpp"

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

/// Scripts may switch off an effect that this version does not have.
Status read_absent_effect(Settings& /*settings*/, std::string_view text) {
    bool on = true;
    if (!read_flag(text, on) || on)
        return fail("false, because this version does not have that effect");
    return {};
}

struct Key {
    std::string_view name;
    Status (*read)(Settings&, std::string_view);
};

using Text = std::string_view;
constexpr auto keys = std::to_array<Key>({
    {"background", [](Settings& s, Text t) { return read_background(t, s.render.background); }},
    {"bloom", read_absent_effect},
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
    {"msaa", [](Settings& s, Text t) { return read_flag(t, s.render.msaa); }},
    {"occlusion", [](Settings& s, Text t) { return read_flag(t, s.render.occlusion); }},
    {"overlay", [](Settings& s, Text t) { return read_flag(t, s.overlay); }},
    {"quality", [](Settings& s,
                   Text t) { return read_choice(t, {"low", "medium", "high"}, s.render.quality); }},
    {"shadows", read_absent_effect},
    {"ssao", read_absent_effect},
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
    std::vector<std::string_view> names;
    for (const Key& known : keys) {
        names.push_back(known.name);
        if (known.name != name) continue;
        const Status read = known.read(*this, lower_case(trimmed(value)));
        if (!read) return fail("{} cannot be '{}': it takes {}", name, value, read.error().message);
        return {};
    }
    if (const auto nearest = nearest_name(name, names)) {
        return fail("there is no setting named '{}'; did you mean '{}'?", key, *nearest);
    }
    return fail("there is no setting named '{}'; the settings are {}", key, fmt::join(names, ", "));
}

}  // namespace talus

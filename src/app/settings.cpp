// Settings: each one to and from text.
#include <fmt/ranges.h>

#include <algorithm>
#include <talus/settings.hpp>

#include "app/controls.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "render/effects.hpp"

namespace talus {
namespace {

// A field reads and shows one member. The error from `read` says what it would have taken.

struct Flag {
    bool& value;

    [[nodiscard]] Status read(std::string_view text) const {
        const bool yes = text == "true" || text == "on" || text == "yes" || text == "1";
        const bool no = text == "false" || text == "off" || text == "no" || text == "0";
        if (!yes && !no) return fail("true or false");
        value = yes;
        return {};
    }
    [[nodiscard]] std::string show() const { return value ? "true" : "false"; }
};

template <class T>
struct Number {
    T& value;
    double low, high;
    double unit = 1;

    [[nodiscard]] Status read(std::string_view text) const {
        std::string plain(text);
        // A comma before three digits groups thousands, and any other is a decimal point.
        if (const std::size_t comma = plain.find(','); comma != std::string::npos)
            plain.replace(comma, 1, plain.size() - comma == 4 && high >= 1000 ? "" : ".");
        const auto number = parse_number(plain);
        if (!number || *number < low || *number > high)
            return fail("a number from {} to {}", low, high);
        value = static_cast<T>(*number * unit);
        return {};
    }
    [[nodiscard]] std::string show() const {
        return fmt::format("{:.6g}", static_cast<double>(value) / unit);
    }
};

/// `auto` leaves it to the quality level.
template <class T, class MakeField>
struct Wish {
    std::optional<T>& value;
    MakeField field_of;

    [[nodiscard]] Status read(std::string_view text) const {
        T given{};
        if (text != "auto") {
            if (const Status valid = field_of(given).read(text); !valid)
                return fail("{}, or auto", valid.error().message);
        }
        value = text == "auto" ? std::nullopt : std::optional(given);
        return {};
    }
    [[nodiscard]] std::string show() const { return value ? field_of(*value).show() : "auto"; }
};

template <class T, class MakeField>
Wish<T, MakeField> requested(std::optional<T>& value, MakeField field_of) {
    return {value, field_of};
}

template <class Enum>
struct Choice {
    Enum& value;
    std::string_view names;

    [[nodiscard]] Status read(std::string_view text) const {
        const auto known = split(names, ", ");
        const auto found = std::ranges::find(known, text);
        if (found == known.end()) return fail("one of {}", names);
        value = static_cast<Enum>(found - known.begin());
        return {};
    }
    [[nodiscard]] std::string show() const {
        const auto known = split(names, ", ");
        return std::string(known[static_cast<std::size_t>(value) % known.size()]);
    }
};

struct Time {
    double& hours;

    [[nodiscard]] Status read(std::string_view text) const {
        if (std::ranges::count(text, ':') == 2 && text.ends_with(":00")) text.remove_suffix(3);
        const std::size_t colon = text.find(':');
        const long long hour = parse_integer(text.substr(0, colon)).value_or(-1);
        const long long minute = colon == std::string_view::npos
                                     ? 0
                                     : parse_integer(text.substr(colon + 1)).value_or(-1);
        if (hour < 0 || hour > 24 || minute < 0 || minute > (hour == 24 ? 0 : 59))
            return fail("HH:MM, from 00:00 to 24:00");
        hours = static_cast<double>(hour * 60 + minute) / 60;
        return {};
    }
    [[nodiscard]] std::string show() const {
        const long minutes = std::lround(hours * 60);
        return fmt::format("{:02}:{:02}", minutes / 60, minutes % 60);
    }
};

struct Background {
    std::optional<Colour>& value;

    [[nodiscard]] Status read(std::string_view text) const {
        const auto colour = parse_colour(text);
        if (!colour && text != "sky") return fail("sky, or a colour as #rrggbb");
        value = colour;
        return {};
    }
    [[nodiscard]] std::string show() const {
        return value ? fmt::format("#{:02x}{:02x}{:02x}", value->r, value->g, value->b) : "sky";
    }
};

struct Controls {
    std::string& value;

    [[nodiscard]] Status read(std::string_view text) const {
        return parse_bindings(text).map(
            [&](const std::vector<Binding>& bindings) { value = spell(bindings); });
    }
    [[nodiscard]] std::string show() const { return value; }
};

template <class Visit>
void for_each_field(Settings& settings, Visit visit) {
    constexpr double mebibyte = 1 << 20;
    RenderSettings& render = settings.render;
    visit("ambient_volume", Number<double>{settings.volumes.ambient, 0, 1});
    visit("background", Background{render.background});
    visit("antialiasing", requested(render.antialiasing, [](Antialiasing& kind) {
              return Choice<Antialiasing>{kind, "none, msaa, taa"};
          }));
    visit("render_scale", requested(render.render_scale, [](double& scale) {
              return Number<double>{scale, min_render_scale, max_render_scale};
          }));
    visit("software_tuning", requested(render.software_tuning, [](bool& on) { return Flag{on}; }));
    visit("weather", requested(render.weather, [](Weather& kind) {
              return Choice<Weather>{kind, "clear, overcast, rain, storm, snow, fog"};
          }));
    visit("culling", Flag{render.culling});
    visit("detail", Number<double>{settings.detail, Camera::min_detail, Camera::max_detail});
    visit("distance",
          Number<double>{settings.distance, Camera::min_distance, Camera::max_distance});
    visit("fog", Flag{render.fog});
    visit("fov", Number<double>{settings.fov, 1, 170});
    visit("fullscreen", Flag{settings.fullscreen});
    visit("invert_look", Flag{settings.invert_look});
    visit("look_speed", Number<double>{settings.look_speed, 0.1, 10});
    visit("memory_budget", Number<std::size_t>{settings.memory_budget, 1, 65'536, mebibyte});
    visit("mesh_budget", Number<std::size_t>{render.mesh_budget, 1, 2047, mebibyte});
    visit("music_volume", Number<double>{settings.volumes.music, 0, 1});
    visit("occlusion", Flag{render.occlusion});
    visit("overlay", Flag{settings.overlay});
    visit("quality", Choice<Quality>{render.quality, "low, medium, high"});
    visit("shadow_size", requested(render.shadow_size, [](int& size) {
              return Number<int>{size, min_shadow_size, max_shadow_size};
          }));
    visit("time", Time{render.time_of_day});
    visit("ui_scale", Number<double>{settings.ui_scale, 0.5, 3});
    visit("view", Choice<View>{render.view, "lit, mask, normals, levels, wireframe"});
    visit("volume", Number<double>{settings.volumes.master, 0, 1});
    visit("vsync", Flag{settings.vsync});
    for (const Switch& effect : switches)
        visit(effect.name, requested(render.*effect.requested, [](bool& on) { return Flag{on}; }));
    for (const NumericSetting& setting : numeric_settings)
        visit(setting.name, Number<double>{render.*setting.value, setting.low, setting.high});
    for (auto& [action, controls] : settings.keys) visit("keys." + action, Controls{controls});
}

/// Calls `use(field)`, or says what might have been meant.
template <class Use>
Status with_field(Settings& settings, std::string_view key, Use use) {
    const std::string wanted = setting_name(key);
    std::vector<std::string> names;
    std::optional<Status> used;
    for_each_field(settings, [&](const std::string& name, const auto& field) {
        if (name == wanted) used = use(field);
        names.push_back(name);
    });
    if (used) return *used;
    if (const auto nearest =
            nearest_name(wanted, std::vector<std::string_view>(names.begin(), names.end())))
        return fail("there is no setting named '{}'; did you mean '{}'?", key, *nearest);
    std::erase_if(names, [&](const std::string& name) {
        return name.starts_with("keys.") != wanted.starts_with("keys.");
    });
    std::ranges::sort(names);
    return fail("there is no setting named '{:.60}'; the settings are {}", key,
                fmt::join(names, ", "));
}

}  // namespace

std::map<std::string, std::string, std::less<>> Settings::standard_keys() {
    return {{"forward", "w, pad_left_stick_up"},
            {"back", "s, pad_left_stick_down"},
            {"left", "a, pad_left_stick_left"},
            {"right", "d, pad_left_stick_right"},
            {"jump", "space, pad_a"},
            {"sneak", "left_shift, pad_b"},
            {"sprint", "left_ctrl, pad_left_stick"},
            {"look_up", "up, pad_right_stick_up"},
            {"look_down", "down, pad_right_stick_down"},
            {"look_left", "left, pad_right_stick_left"},
            {"look_right", "right, pad_right_stick_right"},
            {"debug", "f3"}};
}

Status Settings::set(std::string_view key, std::string_view value) {
    const std::string name = setting_name(key);
    const auto read = [&](const auto& field) {
        return field.read(lower_case(trimmed(value))).map_error([&](const Error& wanted) {
            return Error{
                fmt::format("{} cannot be '{:.60}': it takes {}", name, value, wanted.message)};
        });
    };
    return with_field(*this, key, read).map([&] {
        has_quality = has_quality || name == "quality";
        has_memory_budget = has_memory_budget || name == "memory_budget";
        has_mesh_budget = has_mesh_budget || name == "mesh_budget";
    });
}

void Settings::fit_budgets_to_detail() {
    // Land grows with the square of the detail, and the defaults hold this much of it.
    constexpr double detail_of_defaults = 360;
    const double growth =
        std::max(std::pow(std::min(detail, Camera::max_detail) / detail_of_defaults, 2), 1.0);
    const auto fit = [&](std::size_t& budget, std::size_t usual, bool is_set) {
        if (!is_set && budget == usual)
            budget = static_cast<std::size_t>(static_cast<double>(usual >> 20) * growth) << 20;
    };
    fit(memory_budget, WorldDesc{}.memory_budget, has_memory_budget);
    fit(render.mesh_budget, RenderSettings{}.mesh_budget, has_mesh_budget);
}

Result<std::string> Settings::get(std::string_view key) const {
    Settings copy = *this;
    std::string shown;
    return with_field(copy, key,
                      [&](const auto& field) {
                          shown = field.show();
                          return Status();
                      })
        .map([&] { return shown; });
}

}  // namespace talus

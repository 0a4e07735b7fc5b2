#include "game/view/settings_menu.hpp"

#include <fmt/ranges.h>

#include <iterator>
#include <sstream>

namespace talus {
namespace {

std::vector<std::string> controls_in(std::string list) {
    std::ranges::replace(list, ',', ' ');
    std::istringstream stream(list);
    return {std::istream_iterator<std::string>(stream), {}};
}

}  // namespace

void SettingsMenu::change(const std::string& key, const std::string& value) {
    shell_.check(shell_.change(key, value));
}

/// The control replaces the action's others on the same kind of device, and is taken from any other
/// action.
void SettingsMenu::rebind(const std::string& action, const std::string& control) {
    const auto keys = shell_.settings().keys;
    for (const auto& [name, list] : keys) {
        std::vector<std::string> bound = controls_in(list);
        const auto is_displaced = [&, is_own = name == action](const std::string& old) {
            return is_own ? old.starts_with("pad_") == control.starts_with("pad_") : old == control;
        };
        if (name == "accept" || (std::erase_if(bound, is_displaced) == 0 && name != action))
            continue;
        if (name == action) {
            bound.insert(control.starts_with("pad_") ? bound.end() : bound.begin(), control);
        } else {
            shell_.tell(fmt::format("That was the control for {}", for_people(name)));
        }
        change("keys." + name, fmt::format("{}", fmt::join(bound, ", ")));
    }
}

bool SettingsMenu::ask_for_control(Ui& ui, const Action& action) {
    ui.panel({.title = action.label},
             [&] { ui.label("Press the new key or button, or Esc to leave it as it is."); });
    const auto control = shell_.input().pressed_control();
    if (control && control != "escape" && control != "pad_start") rebind(action.name, *control);
    return control.has_value();
}

std::optional<Action> SettingsMenu::controls(Ui& ui) {
    std::optional<Action> asked;
    int column = 0;
    for (const Action& action : ShellState::of(shell_).actions) {
        if (column++ % 2 == 0) {
            ui.row({3, 2.3, 0.2, 3, 2.3});
        } else {
            ui.label("");
        }
        ui.label(action.label);
        if (ui.button(shell_.input().describe(action.name), Tone::muted)) asked = action;
    }
    for (int blank = 0; column % 2 != 0 && blank < 3; ++blank) ui.label("");
    slider(ui, "Look speed", "look_speed", shell_.settings().look_speed, 0.2, 4);
    toggle(ui, "Invert up and down", "invert_look");
    return asked;
}

void SettingsMenu::toggle(Ui& ui, const char* label, const char* key, bool by_default) {
    const std::string value = shell_.settings().get(key).value_or("auto");
    bool on = value == "auto" ? by_default : value == "true";
    if (ui.toggle(label, on)) change(key, on ? "true" : "false");
}

void SettingsMenu::slider(Ui& ui, const char* label, const char* key, double value, double low,
                          double high) {
    if (ui.slider(label, value, low, high))
        change(key, fmt::format("{:.{}f}", value, high > 20 ? 0 : 2));
}

void SettingsMenu::graphics(Ui& ui) {
    const Settings& settings = shell_.settings();
    constexpr auto effects =
        std::to_array<std::pair<const char*, const char*>>({{"Shadows", "shadows"},
                                                            {"Ambient occlusion", "ssao"},
                                                            {"Bloom", "bloom"},
                                                            {"Clouds", "clouds"},
                                                            {"Fine water", "fine_water"},
                                                            {"Swaying plants", "sway"},
                                                            {"Sun shafts", "sun_shafts"}});
    constexpr auto levels = std::to_array<std::string_view>({"Low", "Medium", "High"});
    if (int level = static_cast<int>(settings.render.quality);
        ui.choice("Quality", level, levels)) {
        change("quality", std::string(levels[level]));
        for (const auto& [label, key] : effects) {
            if (settings.get(key) != "auto") change(key, "auto");
        }
    }
    constexpr auto smoothings = std::to_array<std::string_view>({"Auto", "None", "MSAA", "TAA"});
    if (int kind =
            settings.render.antialiasing ? static_cast<int>(*settings.render.antialiasing) + 1 : 0;
        ui.choice("Anti-aliasing", kind, smoothings))
        change("antialiasing", std::string(smoothings[kind]));
    slider(ui, "View distance", "distance", settings.distance, 128, Camera::max_distance);
    slider(ui, "Full detail out to", "detail", settings.detail, 32, Camera::max_detail);
    slider(ui, "Field of view", "fov", settings.fov, 30, 120);
    slider(ui, "Brightness", "exposure", settings.render.exposure, 0.5, 3);
    slider(ui, "Render scale", "render_scale", settings.render.render_scale.value_or(1), 0.5, 1);
    int column = 0;
    for (const auto& [label, key] : effects) {
        if (column % 2 == 0) ui.row({1, 1});
        toggle(ui, label, key,
               settings.render.quality >= (column++ == 0 ? Quality::medium : Quality::high));
    }
    toggle(ui, "Vsync", "vsync");
    toggle(ui, "Full screen", "fullscreen");
    constexpr auto sizes = std::to_array<std::string_view>({"Small", "Normal", "Large"});
    if (int size = int{settings.ui_scale > 0.9} + int{settings.ui_scale > 1.1};
        ui.choice("Text size", size, sizes))
        change("ui_scale", std::array{"0.8", "1", "1.3"}[size]);
}

void SettingsMenu::sound(Ui& ui) {
    const Volumes& volumes = shell_.settings().volumes;
    slider(ui, "Volume", "volume", volumes.master, 0, 1);
    slider(ui, "Ambience", "ambient_volume", volumes.ambient, 0, 1);
    slider(ui, "Music", "music_volume", volumes.music, 0, 1);
}

std::optional<Action> SettingsMenu::show(Ui& ui) {
    constexpr auto pages = std::to_array<std::string_view>({"Controls", "Graphics", "Sound"});
    std::optional<Action> asked;
    ui.choice("", page_, pages);
    ui.scroll(std::min(ui.size().y - 220, 460.0), [&] {
        if (page_ == 0) asked = controls(ui);
        if (page_ == 1) graphics(ui);
        if (page_ == 2) sound(ui);
    });
    return asked;
}

}  // namespace talus

#include "sandbox/pause_menu.hpp"

#include <fmt/ranges.h>

#include <sstream>

#include <iterator>
#include "sandbox/actions.hpp"

namespace sandbox {
namespace {

using talus::Tone;

std::vector<std::string> controls_in(std::string list) {
    std::ranges::replace(list, ',', ' ');
    std::istringstream stream(list);
    return {std::istream_iterator<std::string>(stream), {}};
}

}  // namespace

/// It replaces the action's controls on the same kind of device, and is taken from any other
/// action.
void PauseMenu::rebind(const std::string& control) {
    const std::string action = std::exchange(rebinding_, "");
    if (control == "escape" || control == "pad_start") return;
    const auto keys = shell_.settings().keys;
    for (const auto& [name, list] : keys) {
        std::vector<std::string> controls = controls_in(list);
        const auto is_displaced = [&, is_own = name == action](const std::string& old) {
            return is_own ? old.starts_with("pad_") == control.starts_with("pad_") : old == control;
        };
        if (name == "accept" || (std::erase_if(controls, is_displaced) == 0 && name != action))
            continue;
        if (name == action)
            controls.insert(control.starts_with("pad_") ? controls.end() : controls.begin(),
                            control);
        if (name != action)
            shell_.notices.tell(fmt::format("That was the control for {}", for_people(name)));
        shell_.change("keys." + name, fmt::format("{}", fmt::join(controls, ", ")));
    }
}

void PauseMenu::controls(talus::Ui& ui) {
    int column = 0;
    const auto list = [&](std::string_view label, const std::string& action) {
        if (column++ % 2 == 0) {
            ui.row({3, 2, 0.2, 3, 2});
        } else {
            ui.label("");
        }
        ui.label(label);
        if (ui.button(shell_.input().describe(action), Tone::muted)) rebinding_ = action;
    };
    for (const Action& action : actions) list(action.label, std::string(action.name));
    for (int slot = 1; slot <= hotbar_slots; ++slot)
        list(fmt::format("Slot {}", slot), fmt::format("slot_{}", slot));
}

void PauseMenu::toggle(talus::Ui& ui, const char* label, const char* key, bool by_default) {
    const std::string value = shell_.settings().get(key).value_or("auto");
    bool on = value == "auto" ? by_default : value == "true";
    if (ui.toggle(label, on)) shell_.change(key, on ? "true" : "false");
}

void PauseMenu::slider(talus::Ui& ui, const char* label, const char* key, double value, double low,
                       double high) {
    if (ui.slider(label, value, low, high))
        shell_.change(key, fmt::format("{:.{}f}", value, high > 20 ? 0 : 2));
}

void PauseMenu::graphics(talus::Ui& ui, talus::Renderer& renderer) {
    const talus::Settings& settings = shell_.settings();
    constexpr auto effects =
        std::to_array<std::pair<const char*, const char*>>({{"Shadows", "shadows"},
                                                            {"Ambient occlusion", "ssao"},
                                                            {"Bloom", "bloom"},
                                                            {"Clouds", "clouds"},
                                                            {"Fine water", "fine_water"},
                                                            {"Swaying plants", "sway"},
                                                            {"Anti-aliasing", "msaa"}});
    constexpr auto levels = std::to_array<std::string_view>({"Low", "Medium", "High"});
    if (int level = static_cast<int>(settings.render.quality);
        ui.choice("Quality", level, levels)) {
        shell_.change("quality", std::string(levels[level]));
        for (const auto& [label, key] : effects) {
            if (settings.get(key) != "auto") shell_.change(key, "auto");
        }
    }
    slider(ui, "View distance", "distance", settings.distance, 128, talus::Camera::max_distance);
    slider(ui, "Full detail out to", "detail", settings.detail, 32, talus::Camera::max_detail);
    slider(ui, "Field of view", "fov", settings.fov, 30, 120);
    slider(ui, "Brightness", "exposure", settings.render.exposure, 0.5, 3);
    int column = 0;
    for (const auto& [label, key] : effects) {
        if (column % 2 == 0) ui.row({1, 1});
        toggle(ui, label, key,
               settings.render.quality >=
                   (column++ == 0 ? talus::Quality::medium : talus::Quality::high));
    }
    toggle(ui, "Vsync", "vsync");
    toggle(ui, "Full screen", "fullscreen");
    constexpr auto sizes = std::to_array<std::string_view>({"Small", "Normal", "Large"});
    if (int size = int{settings.ui_scale > 0.9} + int{settings.ui_scale > 1.1};
        ui.choice("Text size", size, sizes))
        shell_.change("ui_scale", std::array{"0.8", "1", "1.3"}[size]);

    if (shell_.unsaved_keys.empty()) return;
    const double time_of_day = renderer.settings().time_of_day;
    renderer.settings() = settings.render;
    renderer.settings().time_of_day = time_of_day;
}

PauseMenu::Choice PauseMenu::buttons(talus::Ui& ui, Saving saving) {
    Choice choice = Choice::none;
    const auto offer = [&](const char* label, Choice meaning, Tone tone = Tone::plain) {
        if (ui.button(label, tone)) choice = meaning;
    };
    if (saving == Saving::impossible) {
        ui.row({1, 1, 1});
    } else if (saving == Saving::file) {
        ui.row({1, 1, 1, 1, 1});
    } else {
        ui.row({1, 1, 1, 1});
    }
    offer("Resume", Choice::resume, Tone::accent);
    if (saving == Saving::file) offer("Back up", Choice::back_up);
    if (saving != Saving::impossible)
        offer("Save as\u2026", Choice::save_as,
              saving == Saving::failing ? Tone::danger : Tone::plain);
    offer("Worlds", Choice::worlds);
    offer("Quit", Choice::quit);
    return choice;
}

PauseMenu::Choice PauseMenu::show(talus::Ui& ui, const std::string& title,
                                  talus::Renderer& renderer, Saving saving, bool is_brief) {
    if (!rebinding_.empty()) {
        ui.panel({.title = for_people(rebinding_)},
                 [&] { ui.label("Press the new key or button, or Esc to leave it as it is."); });
        if (const auto control = shell_.input().pressed_control()) rebind(*control);
        return Choice::none;
    }
    Choice choice = shell_.input().pressed("menu") ? Choice::resume : Choice::none;
    ui.panel(is_brief ? talus::PanelDesc{.width = 340, .anchor = {1, 0}}
                      : talus::PanelDesc{.title = title,
                                         .width = 700,
                                         .offset = {0, saving == Saving::failing ? 16.0 : 0}},
             [&] {
                 const Choice pressed = buttons(ui, is_brief ? Saving::impossible : saving);
                 if (pressed != Choice::none) choice = pressed;
                 if (is_brief) return;
                 constexpr auto pages = std::to_array<std::string_view>({"Controls", "Graphics"});
                 ui.choice("", page_, pages);
                 ui.scroll(std::min(ui.size().y - 220, 460.0), [&] {
                     if (page_ == 1) return graphics(ui, renderer);
                     controls(ui);
                     slider(ui, "Look speed", "look_speed", shell_.settings().look_speed, 0.2, 4);
                     toggle(ui, "Invert up and down", "invert_look");
                 });
             });
    return choice;
}

}  // namespace sandbox

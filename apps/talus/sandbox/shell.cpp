#include "sandbox/shell.hpp"

#include <talus/files.hpp>

#include "interrupts.hpp"
#include "sandbox/actions.hpp"

namespace sandbox {

Preferences::Preferences(const cli::Options& options, talus::Quality quality) {
    for (const Action& action : actions) settings.keys.emplace(action.name, action.controls);
    for (int slot = 1; slot <= hotbar_slots; ++slot)
        settings.keys["slot_" + std::to_string(slot)] = std::to_string(slot);
    settings.keys["menu"] = "escape, pad_start";
    settings.keys["accept"] = "enter, num_enter";
    settings.render.quality = quality;

    const double usual_time = std::exchange(settings.render.time_of_day, -1);
    if (const auto folder = talus::user_folder(talus::Folder::settings, "talus")) {
        file = *folder / "settings.toml";
        problems = settings.read(file);
    }
    if (const talus::Status applied = options.apply_to(settings); !applied)
        problems.push_back(applied.error().message);
    time_stands_still = settings.render.time_of_day >= 0;
    if (!time_stands_still) settings.render.time_of_day = usual_time;
}

void Shell::change(const std::string& key, const std::string& value) {
    if (!notices.check(
            settings().set(key, value).and_then([&] { return window.apply(settings()); })))
        return;
    if (std::ranges::count(unsaved_keys, key) == 0) unsaved_keys.push_back(key);
}

void Shell::save_changes() {
    for (const std::string& key : std::exchange(unsaved_keys, {})) {
        if (!preferences.file.empty() && !notices.check(settings().store(preferences.file, key)))
            return;
    }
}

bool Shell::next_frame() {
    const bool goes_on = window.next_frame() && !cli::is_interrupted();
    if (input().pressed("fullscreen"))
        change("fullscreen", settings().fullscreen ? "false" : "true");
    // Not while a slider is being dragged.
    if (!goes_on || !input().held("dig")) save_changes();
    return goes_on;
}

}  // namespace sandbox

#pragma once

#include <deque>
#include <talus/game/interrupts.hpp>
#include <talus/game/saves.hpp>
#include <talus/game/shell.hpp>

#include "game/view/sound_output.hpp"

namespace talus {

/// Behind a warning.
inline constexpr Colour alarm_backdrop{150, 40, 32, 235};

struct ShellState {
    struct ShownNotice {
        std::string text;
        double seconds_left;
        bool is_warning;
    };

    ShellState(ShellDesc its_desc, Window its_window);
    static ShellState& of(Shell& shell) { return *shell.state_; }

    /// Does what works on every screen. False when the user or the system wants the program to end.
    bool next_frame();
    Status change(const std::string& key, const std::string& value);
    void store_changes();

    void add(ShownNotice notice);
    void warn(const std::string& text);
    void click_if_used(const Ui& ui);
    void draw_notices(Ui& ui, double top);

    ShellDesc desc;
    Window window;
    Saves saves{desc.name};
    std::vector<Action> actions;  ///< Those that the menu lists, in its order.
    InterruptCatcher interrupts;
    SoundOutput sound;

    Settings settings;
    int settings_revision = 0;
    std::vector<std::string> unstored_keys;
    double since_change = 0;
    bool is_quitting = false;
    std::deque<ShownNotice> notices;
};

}  // namespace talus

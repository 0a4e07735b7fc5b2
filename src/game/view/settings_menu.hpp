#pragma once

#include <talus/game/game.hpp>

#include "game/view/shell_state.hpp"

namespace talus {

/// The pages of settings. A change goes through `Shell::change`, and so applies at once.
class SettingsMenu {
public:
    explicit SettingsMenu(Shell& shell) : shell_(shell) {}

    /// Inside a panel. Returns the action that the user has asked to rebind, if any.
    std::optional<Action> show(Ui& ui);
    /// Inside no panel. True once the action has its new control, or the user has backed out.
    bool ask_for_control(Ui& ui, const Action& action);

private:
    std::optional<Action> controls(Ui& ui);
    void graphics(Ui& ui);
    void sound(Ui& ui);
    void rebind(const std::string& action, const std::string& control);
    void change(const std::string& key, const std::string& value);
    void toggle(Ui& ui, const char* label, const char* key, bool by_default = false);
    void slider(Ui& ui, const char* label, const char* key, double value, double low, double high);

    Shell& shell_;
    int page_ = 0;
};

}  // namespace talus

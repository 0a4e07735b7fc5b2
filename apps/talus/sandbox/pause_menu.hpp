#pragma once

#include "sandbox/shell.hpp"

namespace sandbox {

class PauseMenu {
public:
    enum class Choice : std::uint8_t { none, resume, back_up, save_as, worlds, quit };
    /// Which of the buttons for saving are offered.
    enum class Saving : std::uint8_t { impossible, no_file, file, failing };

    explicit PauseMenu(Shell& shell) : shell_(shell) {}

    /// A change of settings applies to the renderer at once. `is_brief` leaves the view clear for
    /// the debug UI.
    Choice show(talus::Ui& ui, const std::string& title, talus::Renderer& renderer, Saving saving,
                bool is_brief);

private:
    static Choice buttons(talus::Ui& ui, Saving saving);
    void controls(talus::Ui& ui);
    void graphics(talus::Ui& ui, talus::Renderer& renderer);
    void rebind(const std::string& control);
    void toggle(talus::Ui& ui, const char* label, const char* key, bool by_default = false);
    void slider(talus::Ui& ui, const char* label, const char* key, double value, double low,
                double high);

    Shell& shell_;
    int page_ = 0;
    std::string rebinding_;
};

}  // namespace sandbox

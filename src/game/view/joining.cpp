// The screen that takes an invitation.
#include <fmt/format.h>

#include <atomic>
#include <fstream>
#include <future>
#include <talus/files.hpp>
#include <talus/game/game.hpp>

#include "game/view/player_name.hpp"
#include "game/view/shell_state.hpp"

namespace talus {
#ifdef TALUS_HAS_NET
namespace {

std::filesystem::path name_file(const ShellDesc& program) {
    return user_folder(Folder::settings, program.name)
        .map([](const std::filesystem::path& folder) { return folder / "name.txt"; })
        .value_or("");
}

class JoinScreen {
public:
    JoinScreen(Shell& shell, ConnectionDesc desc) : shell_(shell), desc_(std::move(desc)) {
        if (desc_.name.empty()) desc_.name = remembered_name(ShellState::of(shell).desc);
        desc_.world.memory_budget = shell.settings().memory_budget;
        desc_.progress = [this](double share) {
            share_ = share;
            return !is_cancelled_;
        };
        if (!desc_.invitation.empty()) start();
    }
    JoinScreen(const JoinScreen&) = delete;
    JoinScreen& operator=(const JoinScreen&) = delete;
    ~JoinScreen() { is_cancelled_ = true; }

    /// False once it is over.
    bool show(Ui& ui) {
        if (attempt_.valid() &&
            attempt_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
            Result<Connection> outcome = attempt_.get();
            if (outcome) {
                connection = std::move(*outcome);
                return false;
            }
            problem_ = for_people(outcome.error().message) + ".";
        }
        bool goes_back = shell_.input().pressed("menu");
        ui.panel({.title = "Join", .width = 600}, [&] {
            const bool entered = ask(ui);
            ui.row({1, 1});
            if ((ui.button(attempt_.valid() ? "Joining\u2026" : "Join", Tone::accent) || entered) &&
                !attempt_.valid())
                start();
            goes_back = ui.button("Cancel") || goes_back;
        });
        return !goes_back;
    }

    std::optional<Connection> connection;

private:
    /// Returns whether Enter was pressed.
    bool ask(Ui& ui) {
        const FieldEvent pasted =
            ui.field("Invitation", desc_.invitation,
                     {.hint = "Paste it here: talus://\u2026", .takes_keyboard = true});
        const FieldEvent named =
            ui.field("Your name", desc_.name, {.hint = "As others will see it"});
        if (attempt_.valid()) {
            ui.meter(share_, {110, 190, 90});
        } else if (!problem_.empty()) {
            ui.label(problem_, Tone::danger);
        }
        return pasted == FieldEvent::enter || named == FieldEvent::enter;
    }
    void start() {
        remember_name(ShellState::of(shell_).desc, desc_.name);
        share_ = 0;
        attempt_ = std::async(std::launch::async, Connection::open, desc_);
    }

    Shell& shell_;
    ConnectionDesc desc_;
    std::string problem_;
    std::atomic<double> share_ = 0;
    std::atomic<bool> is_cancelled_ = false;
    std::future<Result<Connection>> attempt_;  ///< Last, since destroying it waits for its thread.
};

}  // namespace

std::string remembered_name(const ShellDesc& program) {
    std::string name;
    std::getline(std::ifstream(name_file(program)), name);
    return name;
}

void remember_name(const ShellDesc& program, const std::string& name) {
    if (!name.empty()) std::ofstream(name_file(program)) << name << '\n';
}

std::optional<Connection> ask_to_join(Shell& shell, ConnectionDesc desc,
                                      const std::function<void()>& draw_behind) {
    JoinScreen screen(shell, std::move(desc));
    shell.run_menu([&](Ui& ui) {
        if (draw_behind) draw_behind();
        return screen.show(ui);
    });
    return std::move(screen.connection);
}
#endif

}  // namespace talus

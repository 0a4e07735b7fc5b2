#pragma once

#include <talus/game/game.hpp>

#include "view/companions.hpp"
#include "view/effects.hpp"
#include "view/hud.hpp"

namespace delve {

[[nodiscard]] std::vector<talus::Action> actions();

/// What a player of Delve sees and works.
class PlayView final : public talus::GameView {
public:
    explicit PlayView(talus::Game& game);

    void take_input() override;
    void on_event(const talus::Message& message) override;
    void prepare(talus::Camera& camera) override;
    void draw_hud(talus::Ui& ui) override;
    [[nodiscard]] std::string hint() override;
    [[nodiscard]] std::optional<talus::Screen> screen(std::string_view name,
                                                      std::string_view data) override;

    [[nodiscard]] bool is_over() const { return sight_.run.fate != Fate::undecided; }

private:
    void follow_rules();

    talus::Game& game_;
    Sight sight_;
    talus::ItemView items_{game_, {.close_action = "craft", .pauses = true}};
    Companions companions_{game_.world()};
    Effects effects_{game_};
    Hud hud_;
    talus::Camera shown_;
    std::string_view forced_screen_;  ///< The one that the run calls for, if any.
    bool is_choosing_ = false;        ///< A perk.
    double adaptation_ = 1;
    double fallen_ = 0;  ///< How far the eye has sunk, from 0 to 1.
};

}  // namespace delve

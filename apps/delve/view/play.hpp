#pragma once

#include <talus/game.hpp>

#include "view/effects.hpp"
#include "view/figures.hpp"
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
    Icons icons_{game_.shell().window().ui(), game_.world()};
    Figures figures_{game_.world()};
    Effects effects_{game_.world()};
    Hud hud_;
    talus::Camera shown_;
    std::string_view forced_screen_;  ///< The one that the run calls for, if any.
    double adaptation_ = 1, seconds_dead_ = 0;
};

}  // namespace delve

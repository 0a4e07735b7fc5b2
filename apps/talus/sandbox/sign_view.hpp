#pragma once

#include <map>
#include <talus/game/game.hpp>
#include <talus/view_effects.hpp>

#include "sandbox/rules/signs.hpp"

namespace sandbox {

/// Shows what is written on the signs nearby, and has the screen that writes one.
class SignView {
public:
    explicit SignView(talus::Game& game) : game_(game) {}

    /// Once a frame.
    void follow(double seconds);
    /// The sign in the world changes as the player types.
    [[nodiscard]] talus::Screen editor(const WriteSign& sign);

private:
    using Cell = std::array<int, 3>;
    struct Writing {
        talus::Block block;
        std::string text;
        talus::Effect decal = talus::Effect::none;
    };

    /// The nearest that are written on, nearest first.
    [[nodiscard]] std::vector<std::pair<talus::BlockPos, Writing>> nearby() const;
    void show_editor(talus::Ui& ui);

    talus::Game& game_;
    talus::ViewEffects effects_{game_.renderer()};
    std::map<Cell, Writing> shown_;
    double look_again_in_ = 0;

    std::optional<WriteSign> draft_;  ///< Until the rules have it.
    std::array<std::string, 4> lines_;
    int editors_ = 0;  ///< For a moment there are two, when one takes the place of another.
};

}  // namespace sandbox

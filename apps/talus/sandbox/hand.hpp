#pragma once

#include <talus/game/item_view.hpp>
#include <talus/view_effects.hpp>

namespace sandbox {

/// The player's own arm and what it holds, in the first-person view.
class Hand {
public:
    Hand(talus::Game& game, talus::ItemView& items);

    void swing();
    /// Once a frame, after `ViewEffects::update`. A lamp in hand shines even if it is not `seen`.
    void show(double seconds, bool is_seen);

private:
    void animate(double seconds);
    void shine(talus::Block held);
    /// From the hand's own space to the eye's.
    [[nodiscard]] talus::Transform wrist() const;

    talus::Game& game_;
    talus::ItemView& items_;
    talus::ViewEffects effects_{game_.renderer()};
    talus::PropModel arm_;

    std::string shown_;  ///< It lags behind what is held, while the hand goes down to change it.
    double lowered_ = 1, swing_ = 1;
    double stride_ = 0, bob_ = 0;
};

}  // namespace sandbox

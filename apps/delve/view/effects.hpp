#pragma once

#include <map>
#include <talus/game/item_view.hpp>
#include <talus/view_effects.hpp>

#include "view/sight.hpp"

namespace delve {

/// What makes blows felt, and the dark bearable: the hand, cracks, sparks, carried light, the
/// creatures' steps and a shaken camera.
class Effects {
public:
    explicit Effects(talus::Game& game);

    void notice(const Event& event);
    /// Also shakes the camera.
    void show(const Sight& sight, talus::ItemView& items, talus::Camera& camera);

private:
    void burst_sparks(talus::Vec3d at, talus::Colour colour, int count, double speed);
    void show_hand(const Sight& sight, talus::ItemView& items);
    void show_hero(const Appearance& hero, talus::Vec3d eye);
    void show_creatures(const Sight& sight, const talus::Camera& camera);

    talus::Game& game_;
    talus::ViewEffects effects_{game_.renderer()};
    talus::PropModel fist_;
    talus::Entity slam_ring_;
    std::map<talus::Entity, talus::Footsteps> footsteps_;
    double since_swing_ = 1, shake_ = 0, clock_ = 0;
};

}  // namespace delve

#pragma once

#include <deque>
#include <random>
#include <talus/prop.hpp>

#include "view/sight.hpp"

namespace delve {

/// What makes blows felt, in the world: the weapon in hand, bolts, debris and a shaken camera.
class Effects {
public:
    explicit Effects(talus::World& world);

    void notice(const Event& event, talus::World& world);
    /// Moves its props, and shakes the camera.
    void show(const Sight& sight, talus::Camera& camera, double seconds, double blend);

private:
    struct Chip {
        talus::Prop prop;
        talus::Vec3d position, velocity;
        double seconds_left;
    };

    void burst(talus::Vec3d at, talus::Colour colour, int count, double speed, bool glows = false);
    void show_weapon(const Sight& sight, const talus::Camera& camera);
    void show_dangers(const State& state, double blend);

    talus::Props props_;
    talus::PropModel chip_, spark_;
    std::deque<Chip> chips_;
    std::vector<talus::Prop> sparks_;  ///< Of this frame only.
    talus::Prop weapon_ = talus::Prop::none;
    Item held_ = item_count;
    double since_swing_ = 1, shake_ = 0, clock_ = 0;
    std::minstd_rand random_;
};

}  // namespace delve

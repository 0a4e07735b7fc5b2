#pragma once

#include <talus/game/game.hpp>
#include <talus/script.hpp>
#include <talus/view_effects.hpp>

namespace sandbox {

/// What mods ask of a player's view: keys, particles and the camera. No mod runs here.
class ModView {
public:
    explicit ModView(talus::Game& game) : game_(game) {}

    void on_event(const talus::Message& event);
    void take_input() const;
    /// Moves the camera, while a mod holds it.
    void prepare(talus::Camera& camera) const;
    [[nodiscard]] bool holds_camera() const { return camera_.position.has_value(); }

private:
    talus::Game& game_;
    talus::ModKeys keys_;
    talus::ModCamera camera_;
};

}  // namespace sandbox

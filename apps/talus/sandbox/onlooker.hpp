#pragma once

#include <talus/game/game.hpp>
#include <talus/view_effects.hpp>

#include "sandbox/avatars/chase_camera.hpp"
#include "sandbox/avatars/crowd.hpp"

namespace sandbox {

/// Shows the players: the others with their names, and oneself in the third-person view.
class Onlooker {
public:
    explicit Onlooker(talus::Game& game) : game_(game) {}

    void take_input();
    void on_event(const talus::Message& event);
    /// After `ViewEffects::update`, and before anything aims. `steered` is the vessel to show
    /// whole.
    void prepare(talus::Camera& camera, talus::Entity steered);

    [[nodiscard]] bool is_third_person() const { return is_third_person_; }

private:
    talus::Game& game_;
    talus::ViewEffects effects_{game_.renderer()};
    Crowd crowd_{game_.world()};
    ChaseCamera chase_{game_.world()};
    bool is_third_person_ = false;
};

}  // namespace sandbox

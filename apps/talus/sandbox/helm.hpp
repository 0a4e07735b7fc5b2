#pragma once

#include <talus/game/game.hpp>

#include "sandbox/rules/vessel_messages.hpp"

namespace sandbox {

/// A player's controls for vessels: launching, steering, landing, and aiming at their blocks.
class Helm {
public:
    explicit Helm(talus::Game& game) : game_(game) {}

    void take_input(const std::optional<talus::Box>& selection);
    void on_event(const talus::Message& event);
    void draw_hints(talus::Ui& ui) const;

    /// The vessel whose helm this player has, if any.
    [[nodiscard]] talus::Entity steered() const;
    /// The block of a vessel that is under the crosshair.
    [[nodiscard]] std::optional<talus::BlockBodyHit> target() const;
    /// A command that aims at that block, to be filled in.
    [[nodiscard]] static WorkAboard work_on(const talus::BlockBodyHit& target);

private:
    talus::Game& game_;
    talus::BlockBodies bodies_{game_.world()};
    int speed_ = 0;
};

}  // namespace sandbox

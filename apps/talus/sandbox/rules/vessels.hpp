#pragma once

#include <map>
#include <set>
#include <talus/game/items.hpp>

#include "sandbox/rules/vessel_messages.hpp"

namespace sandbox {

/// Launches selections as block bodies, flies them, builds on them and lands them. A vessel holds
/// its speed and course while anyone is aboard, and otherwise comes to rest.
class Vessels {
public:
    static constexpr double top_speed = 20, top_speed_astern = 6;  ///< In blocks a second.

    /// It takes the commands in vessel_messages.hpp.
    Vessels(talus::Host& host, talus::Items& items);
    Vessels(const Vessels&) = delete;
    Vessels& operator=(const Vessels&) = delete;

    /// After each of the world's ticks.
    [[nodiscard]] talus::Status tick();

private:
    /// A vessel that has a helmsman, or is still under way.
    struct Voyage {
        talus::PlayerId helmsman = 0;
        talus::Vec3d bow = {0, 0, -1};          ///< One of its own axes.
        double speed = 0, climb = 0, turn = 0;  ///< In blocks or degrees a second.
        bool is_at_detent = false;  ///< The throttle rests at 0 until its key is let go.

        void answer_to(const talus::Intent& intent);
    };

    [[nodiscard]] talus::Status launch(talus::Player& player, const talus::Box& box);
    [[nodiscard]] talus::Status land(talus::Player& player, talus::Entity vessel);
    [[nodiscard]] talus::Status board(talus::Player& player);
    [[nodiscard]] talus::Status toggle_helm(talus::Player& player);
    void leave_helm(Voyage& voyage);
    [[nodiscard]] talus::Status sail(talus::Entity vessel, Voyage& voyage);

    [[nodiscard]] talus::Result<std::optional<talus::BlockBodyHit>> target(
        const talus::Player& player, const WorkAboard& command) const;
    [[nodiscard]] talus::Status work(talus::Player& player, const WorkAboard& command);
    /// Whether it had a use.
    [[nodiscard]] talus::Result<bool> use(const talus::Player& player,
                                          const talus::BlockBodyHit& hit);
    [[nodiscard]] talus::Status dig(const talus::BlockBodyHit& hit);
    [[nodiscard]] talus::Status place(const talus::Player& player, const talus::BlockBodyHit& hit);
    [[nodiscard]] bool is_in_the_way(talus::Entity vessel, const talus::Placement& part) const;
    void make_sound(talus::BlockAction action, talus::Block block, const talus::BlockBodyHit& hit);

    talus::Host& host_;
    talus::Items& items_;
    talus::BlockBodies bodies_{host_.world()};
    talus::Entities entities_{host_.world()};
    std::map<talus::Entity, Voyage> voyages_;
    std::set<talus::PlayerId> users_;  ///< Those whose last fresh press of `place` worked a block.
};

}  // namespace sandbox

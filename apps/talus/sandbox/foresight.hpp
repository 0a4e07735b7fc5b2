#pragma once

#include <talus/game/game.hpp>

#include "sandbox/rules/messages.hpp"

namespace sandbox {

/// Whether mods have replaced the sandbox's rules.
[[nodiscard]] bool is_modded_game(talus::Game& game);

/// On a server, shows the likely outcome of a Dig or a Place that has just been sent.
class Foresight {
public:
    explicit Foresight(talus::Game& game) : game_(game) {}

    void dig(const talus::RayHit& hit);
    void place(const Place& command, const talus::RayHit& hit, talus::Block held);

private:
    /// Whether the block has a use.
    bool use(const talus::RayHit& hit);
    [[nodiscard]] bool is_in_the_way(const talus::Placement& part) const;

    talus::Game& game_;
    bool has_used_block_ = false;  ///< With the last fresh press of `place`.
};

}  // namespace sandbox

// Characters among block bodies: being carried, and stepping in the frame of what carries them.
#pragma once

#include "bodies/pose.hpp"
#include "physics/obstacles.hpp"

namespace talus {

/// The land and the bodies that a character may touch, which include the one that it rides.
struct Decks {
    Obstacles& land;
    const BlockRegistry& blocks;
    std::span<const PosedGrid> bodies;
};

/// Whether a rider is still over the cells of a body, which is where it last saw it.
[[nodiscard]] bool is_still_aboard(const Character& rider, const Box& cells);
/// Moves a rider as its body has moved since, to `now`. The land stops it.
void carry_rider(Character& rider, const Transform& now, Obstacles& land);

/// As `step_character` and `depenetrate`, for arguments that are sound.
[[nodiscard]] Result<Character> step_on_decks(const Decks& decks, Character body, Intent intent,
                                              double seconds);
[[nodiscard]] Result<Character> depenetrate_on_decks(const Decks& decks, const Character& given);

}  // namespace talus

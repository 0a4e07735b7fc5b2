// The kinematic character controller: walking, climbing, swimming and flying among obstacles.
#pragma once

#include <talus/character.hpp>

#include "physics/obstacles.hpp"

namespace talus {

[[nodiscard]] Status check_character(const Character& body);
/// The character after one step. Fails on a size or a number that makes no sense.
[[nodiscard]] Result<Character> step_character(Obstacles& obstacles, const Character& body,
                                               const Intent& intent, double seconds);
/// The character once it is clear of every solid. See `Character::climb_out`.
[[nodiscard]] Result<Character> depenetrate(Obstacles& obstacles, const Character& body);

}  // namespace talus

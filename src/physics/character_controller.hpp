// The kinematic character controller.
#pragma once

#include <talus/character.hpp>

#include "blocks/registry.hpp"
#include "terrain/block_reader.hpp"

namespace talus {

[[nodiscard]] Status step_character(BlockReader& reader, const BlockRegistry& blocks,
                                    Character& body, const Intent& intent, double seconds);
[[nodiscard]] Status depenetrate(BlockReader& reader, const BlockRegistry& blocks, Character& body);

}  // namespace talus

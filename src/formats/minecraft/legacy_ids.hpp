// The numeric blocks of Minecraft before 1.13, under today's names. Safe on any thread.
//
// The game then worked out part of a state from the neighbours: a fence's arms, the corners of
// stairs, the rest of a door. So a state is named by a cell and its context, which together make a
// good key for a cache.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <string>

#include "core/facing.hpp"

namespace talus {

/// The id times 16, plus the data value.
using LegacyCell = std::uint16_t;

constexpr LegacyCell legacy_cell(int id, int data) {
    return static_cast<LegacyCell>(id << 4 | (data & 15));
}

/// False for nearly every cell, whose context is then 0.
bool legacy_has_context(LegacyCell cell);
/// Gives the cell on one side, or 0 where it is not known.
using LegacyNeighbours = absl::FunctionRef<LegacyCell(Facing)>;
/// Asks only for the neighbours that matter.
std::uint8_t legacy_context(LegacyCell cell, LegacyNeighbours around);

/// As `StateName::text` gives it. An id that the game never had is `legacy:ID[data=DATA]`.
std::string legacy_state(LegacyCell cell, std::uint8_t context = 0);

}  // namespace talus

#pragma once

#include <talus/image.hpp>

#include "rules/items.hpp"

namespace delve {

/// 16 pixels square. Items that are blocks have none, and show their block.
[[nodiscard]] talus::Image item_sprite(Item item);

enum class Tile : std::uint8_t { bush, chest_side, chest_top };
[[nodiscard]] talus::Image tile_sprite(Tile tile);

}  // namespace delve

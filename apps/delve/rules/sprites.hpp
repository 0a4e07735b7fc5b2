#pragma once

#include <string_view>
#include <talus/image.hpp>

namespace delve {

/// 16 pixels square. Items that are blocks have none, and show their block.
[[nodiscard]] talus::Image item_sprite(std::string_view item);

enum class Tile : std::uint8_t { bush, chest_side, chest_top };
[[nodiscard]] talus::Image tile_sprite(Tile tile);

}  // namespace delve

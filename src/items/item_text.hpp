// What packs' items and blocks' keys have in common.
#pragma once

#include <optional>
#include <string_view>
#include <talus/game/inventory.hpp>

namespace talus {

inline constexpr int max_icon_side = 64;

/// `coal`, or `coal 2`.
std::optional<ItemStack> parse_item_stack(std::string_view text);

}  // namespace talus

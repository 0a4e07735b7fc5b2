// Blocks that are only a colour. Their names say all there is to know about them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "blocks/block_type.hpp"

namespace talus {

struct Paint {
    Colour colour;  ///< Translucent unless its alpha is 255.
    int light = 0;  ///< Of its strongest channel, from 0 to 15.

    friend bool operator==(Paint, Paint) = default;
};

/// `#rrggbb` or `#rrggbbaa`, and then `[light=N]` if it glows.
std::string name_of(Paint paint);
std::optional<Paint> parse_paint(std::string_view name);

BlockType block_of(Paint paint);

}  // namespace talus

#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tile_painting.hpp"

namespace talus::painting {

using Tiles = std::vector<std::pair<std::string, Image>>;

Tiles natural_tiles();
Tiles building_tiles();

// For assets/extras.toml.
Tiles furnishing_tiles();
Tiles farm_tiles();
Tiles volcanic_tiles();
Image lava_strip();

// For assets/stand_ins.toml. Their grey pixels take a block's colour.
Tiles pattern_tiles();
Tiles sprite_tiles();

}  // namespace talus::painting

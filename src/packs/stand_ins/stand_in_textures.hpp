#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "blocks/texture_set.hpp"

namespace talus {

/// Paints the textures of one world's stand-ins, each when it is first wanted.
class StandInTextures {
public:
    /// Returns the name of a texture in the set. `layers` are joined by `+`, the top one first.
    /// Each is a tile of assets/stand_ins.png or a texture of the set, and then perhaps `#rrggbb`,
    /// which becomes its mean colour. Of a tile, only the grey pixels take that colour.
    [[nodiscard]] std::string paint(const std::string& layers, TextureSet& textures);
    /// Everything will be painted again, since what it was made from may have changed.
    void forget() { painted_.clear(); }

private:
    std::map<std::string, std::string> painted_;
};

/// Weighted by alpha. Of a strip, over all its frames.
Colour mean_colour(const Image& image);
/// Whether a picture has so little colour that it is meant to be tinted.
bool is_grey(const Image& image);

}  // namespace talus

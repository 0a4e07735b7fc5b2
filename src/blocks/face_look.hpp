// What is painted on a block's faces, for the renderer, icons and export alike.
#pragma once

#include <tuple>
#include <vector>

#include "blocks/block_type.hpp"
#include "blocks/texture_set.hpp"

namespace talus {

struct FaceLook {
    int texture = no_texture;
    Colour colour = no_tint;  ///< The texture's tint, or with no texture the face's own colour.
    int mask = no_texture;    ///< If it glows, only where this emissive mask says.
    int glow = 0;             ///< From 0 to `full_light`.

    [[nodiscard]] auto key() const {
        return std::tuple(texture, colour.r, colour.g, colour.b, colour.a, mask, glow);
    }
};

/// Finds the emissive masks of a set of textures once, and then the look of any face.
class FaceLooks {
public:
    explicit FaceLooks(const TextureSet& textures);

    /// Whether any of its faces has a mask. Then those that have none do not glow.
    [[nodiscard]] bool is_masked(const BlockType& type) const;
    [[nodiscard]] FaceLook of(const BlockType& type, bool masked, int texture, Colour tint) const;

private:
    [[nodiscard]] int mask_of(int texture) const {
        return texture == no_texture ? no_texture : masks_[texture];
    }

    std::vector<int> masks_;  ///< By texture.
};

/// One frame of a texture, tinted, at a given size.
Image tinted_frame(const Texture& texture, int frame, Colour tint, int side);

/// How much a texel of an emissive mask glows, from 0 to 1.
inline double mask_strength(Colour texel) {
    constexpr double bright = 128;
    return std::min(std::max({texel.r, texel.g, texel.b}) / bright, 1.0) * texel.a / 255;
}

}  // namespace talus

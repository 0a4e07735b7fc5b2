// Lava, and what it cools to.
#include <numbers>

#include "tiles.hpp"

namespace talus::painting {

/// Plates of crust between bright seams, under a slow pulse that loops.
Image lava_strip() {
    constexpr int frames = 16;
    Image strip{{side, side * frames}, {}};
    for (int frame = 0; frame < frames; ++frame) {
        const Image tile = paint([&](int x, int y) {
            const Pebble plate = pebble(241, x, y, 3);
            const float phase =
                static_cast<float>(frame) / frames + plate.tone + patches(242, x, y, 8, 8);
            const float heat = 0.72F - 0.17F * std::min(plate.margin, 3.0F) +
                               0.13F * std::sin(2 * std::numbers::pi_v<float> * phase) +
                               0.12F * (patches(243, x, y, 2, 2) - 0.5F);
            return pick({0xa3260c, 0xc2380d, 0xdb4d0f, 0xec6612, 0xf88419, 0xfda629, 0xffcb4a},
                        heat);
        });
        strip.pixels.insert(strip.pixels.end(), tile.pixels.begin(), tile.pixels.end());
    }
    return strip;
}

Tiles volcanic_tiles() {
    return {{"obsidian", paint([](int x, int y) {
                 const Pebble facet = pebble(251, x, y, 3);
                 if (facet.margin < 0.6F && facet.lit > 0.1F) return rgb(0x4d4366);
                 return pick({0x14111c, 0x1b1726, 0x241e33, 0x2f2742},
                             0.2F + 0.5F * facet.tone + 0.35F * facet.lit);
             })}};
}

}  // namespace talus::painting

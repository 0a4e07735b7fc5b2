// Surfaces and overlays for stand-ins. Only the differences between their greys matter.
#include <array>

#include "tiles.hpp"

namespace talus::painting {
namespace {

constexpr Colour no_paint{0, 0, 0, 0};

/// `tone` is 1 for the block's own colour.
Colour grey(float tone) {
    return scaled({160, 160, 160}, tone);
}

/// From -`amount` to `amount`.
float jitter(std::uint32_t seed, int x, int y, float amount) {
    return (grain(seed, x, y) - 0.5F) * 2 * amount;
}

float clouds(std::uint32_t seed, int x, int y, float amount) {
    return (patches(seed, x, y, 4, 4) - 0.5F) * 2 * amount;
}

int from_edge(int x, int y) {
    return std::min({x, y, side - 1 - x, side - 1 - y});
}

/// Light on the top and left of a ring, and shade on the rest.
float bevel(int x, int y, int ring, float amount) {
    if (from_edge(x, y) != ring) return 0;
    return x + y < side - 1 ? amount : -amount;
}

Image bond(std::uint32_t seed, int width, int height, int offset) {
    return paint([=](int x, int y) {
        const int along = (x + y / height * offset) % side;
        if (along % width == width - 1 || y % height == height - 1) return grey(0.62F);
        return grey(1.04F + jitter(seed, along / width, y / height, 0.09F) +
                    (y % height == 0 ? 0.1F : 0) + jitter(seed + 1, x, y, 0.035F));
    });
}

Colour speckled_pixel(int x, int y) {
    const float fleck = grain(302, x, y);
    return grey((fleck > 0.88F ? 1.18F : fleck < 0.13F ? 0.8F : 1) + clouds(303, x, y, 0.09F));
}

Colour chiselled_pixel(int x, int y) {
    const int diamond = (std::abs(2 * x - 15) + std::abs(2 * y - 15)) / 2;
    const float groove = from_edge(x, y) > 2 && (diamond == 5 || diamond == 1) ? -0.24F : 0;
    return grey(1 + bevel(x, y, 0, 0.14F) + (from_edge(x, y) == 2 ? -0.2F : groove) +
                jitter(305, x, y, 0.03F));
}

Colour metal_pixel(int x, int y) {
    const bool is_rivet = (x == 2 || x == 13) && (y == 2 || y == 13);
    const int streak = (x + y) % side;
    return grey((is_rivet ? 0.78F : 1) + bevel(x, y, 0, 0.14F) +
                (streak == 9 || streak == 10 || streak == 13 ? 0.06F : 0) +
                clouds(306, x, y, 0.04F));
}

Colour glazed_pixel(int x, int y) {
    const int ring = static_cast<int>(std::hypot(static_cast<float>(x), static_cast<float>(y)));
    if (ring == 6 || ring == 13) return rgb(0xf2ead8);
    return grey(ring < 6 ? 0.75F : ring > 13 ? 1.2F + ((x + y) % 4 == 0 ? -0.3F : 0) : 1);
}

Colour staves_pixel(int x, int y) {
    if (y == 3 || y == 12) return rgb(x % 4 == 1 ? 0x62646c : 0x42434a);
    return grey((x % 4 == 3 ? 0.68F : 1) + jitter(309, x / 4, 0, 0.08F) +
                (patches(310, x, y, 1, 8) - 0.5F) * 0.16F);
}

Colour ore_pixel(int x, int y) {
    const Pebble lump = pebble(311, x, y, 4);
    return lump.tone > 0.2F && lump.margin > 1.3F && from_edge(x, y) > 0 ? grey(1 + 0.7F * lump.lit)
                                                                         : no_paint;
}

Colour fringe_pixel(int x, int y) {
    const int depth = 3 + static_cast<int>(3.5F * patches(312, x, 0, 2, 1));
    if (y > depth) return no_paint;
    return grey((y == depth ? 0.8F : 1) + jitter(313, x, y, 0.08F));
}

Colour rail_pixel(float across, float along) {
    const float from_middle = std::abs(across - 7.5F);
    if (from_middle > 4 && from_middle < 6) return rgb(from_middle > 5 ? 0x76787e : 0xb4b6bb);
    if (from_middle > 7 || static_cast<int>(along + 3) % 4 > 1) return no_paint;
    return grey(static_cast<int>(along + 3) % 4 == 0 ? 1.1F : 0.85F);
}

/// It joins the bottom of the tile to the right.
Colour bend_pixel(int x, int y) {
    const float east = 15.5F - static_cast<float>(x);
    const float south = 15.5F - static_cast<float>(y);
    return rail_pixel(std::hypot(east, south) - 0.5F, std::atan2(east, south) * 10.2F);
}

Colour flame_stick_pixel(int x, int y) {
    if (y < 7) return grey(x == 7 || x == 8 ? 1.25F : 1.1F - 0.04F * static_cast<float>(y));
    return rgb(y == 7 ? 0x35302c : x % 2 == 0 ? 0x4a341d : 0x604527);
}

Tiles surface_tiles() {
    return {
        {"plain", paint([](int x, int y) {
             return grey(1 + clouds(300, x, y, 0.025F) + jitter(301, x, y, 0.012F));
         })},
        {"speckled", paint(speckled_pixel)},
        {"polished", paint([](int x, int y) {
             return grey(1 + bevel(x, y, 0, 0.12F) + clouds(304, x, y, 0.05F) +
                         jitter(304, x, y, 0.02F));
         })},
        {"chiselled", paint(chiselled_pixel)},
        {"metal", paint(metal_pixel)},
        {"small_bricks", bond(320, 8, 4, 4)},
        {"tiles", bond(322, 4, 4, 0)},
        {"flags", bond(324, 8, 8, 0)},
        {"glazed", paint(glazed_pixel)},
        {"crystal", paint([](int x, int y) {
             const Pebble facet = pebble(307, x, y, 4);
             return grey(0.8F + 0.35F * facet.tone + 0.3F * facet.lit +
                         (facet.margin < 0.5F ? -0.15F : 0));
         })},
        {"ribs", paint([](int x, int y) {
             constexpr std::array across{0.78F, 1.0F, 1.1F, 1.0F};
             return grey(across[x % 4] + clouds(308, x, y, 0.05F));
         })},
        {"furrows", paint([](int x, int y) {
             return grey((y % 4 == 0 ? 0.72F : 1.05F) + jitter(314, x, y, 0.1F));
         })},
        {"staves", paint(staves_pixel)},
        {"flame_stick", paint(flame_stick_pixel)},
    };
}

template <class Covers>
Image overlay(Covers covers) {
    return paint(
        [&](int x, int y) { return covers(x, y) ? grey(1 + jitter(330, x, y, 0.08F)) : no_paint; });
}

Tiles overlay_tiles() {
    return {
        {"ore", paint(ore_pixel)},
        {"fringe", paint(fringe_pixel)},
        {"rim", overlay([](int x, int y) { return from_edge(x, y) == 0; })},
        {"band", overlay([](int /*x*/, int y) { return y > 5 && y < 10; })},
        {"grid", overlay([](int x, int y) { return x % 5 == 0 || y % 5 == 0; })},
        {"cracks", overlay([](int x, int y) {
             return pebble(331, x, y, 2).margin < 0.9F && grain(332, x, y) < 0.9F;
         })},
        {"spots", overlay([](int x, int y) {
             return (x + y / 5 * 3) % 6 < 2 && y % 5 > 2 &&
                    grain(333, (x + y / 5 * 3) / 6, y / 5) < 0.8F;
         })},
        {"specks", overlay([](int x, int y) { return grain(334, x, y) < 0.13F; })},
        {"porthole", overlay([](int x, int y) {
             return from_edge(x, y) > 4 && std::abs(x - y) < 5 && std::abs(x + y - 15) < 5;
         })},
        {"mesh",
         overlay([](int x, int y) { return from_edge(x, y) == 0 || x % 3 == 0 || y % 3 == 0; })},
        {"bars", overlay([](int x, int y) {
             return (x + 1) % 4 < 1 || x == 8 || x == 0 || y == 2 || y == 13;
         })},
        {"lichen", overlay([](int x, int y) {
             return patches(335, x, y, 4, 4) + 0.4F * grain(336, x, y) > 0.82F;
         })},
        {"rail", paint([](int x, int y) {
             return rail_pixel(static_cast<float>(x), static_cast<float>(y));
         })},
        {"rail_bend", paint(bend_pixel)},
        {"web", overlay([](int x, int y) {
             const int ring = (std::abs(2 * x - 15) + std::abs(2 * y - 15)) / 2;
             return x == y || x + y == 15 || x == 7 || y == 8 || ring == 5 || ring == 9;
         })},
        {"pad", overlay([](int x, int y) {
             return std::hypot(2 * x - 15, 2 * y - 15) < 14.5 &&
                    (y < 8 || 2 * std::abs(x - 8) > y - 9);
         })},
    };
}

}  // namespace

Tiles pattern_tiles() {
    Tiles all = surface_tiles();
    for (auto& tile : overlay_tiles()) all.push_back(std::move(tile));
    return all;
}

}  // namespace talus::painting

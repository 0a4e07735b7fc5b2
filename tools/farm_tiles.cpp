// Crops, reeds and vines.
#include <array>

#include "tiles.hpp"

namespace talus::painting {
namespace {

Image blank_tile() {
    return paint([](int, int) { return Colour{0, 0, 0, 0}; });
}

/// Wraps at the edges.
void dab(Image& tile, int x, int y, Colour colour) {
    tile.at(x & (side - 1), y & (side - 1)) = colour;
}

Colour between(Colour from, Colour to, float share) {
    const auto channel = [&](std::uint8_t a, std::uint8_t b) {
        return static_cast<std::uint8_t>(
            std::lerp(static_cast<float>(a), static_cast<float>(b), share));
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b)};
}

/// Shoots grow tall, come into ear at age 4, and then turn from green to gold.
Image wheat(int age) {
    const float ripeness = std::clamp(static_cast<float>(age - 3) / 4, 0.0F, 1.0F);
    const auto colour = [&](float tone) {
        return between(pick({0x3f7a2e, 0x4f9136, 0x66a842, 0x86bd55}, tone),
                       pick({0xa07f2e, 0xbf9b3a, 0xdab84c, 0xf0d672}, tone), ripeness * ripeness);
    };
    constexpr std::array heights{3, 5, 7, 9, 11, 13, 14, 15};
    Image tile = blank_tile();
    for (int stalk = 0; stalk < 5; ++stalk) {
        const int foot = 1 + 3 * stalk + stalk / 3;
        const int height =
            heights[age] - static_cast<int>(grain(221, stalk, 0) * (age < 2 ? 2.0F : 4.0F));
        const int lean = stalk % 2 == 0 ? 1 : -1;
        for (int up = 0; up < height; ++up) {
            const float along = static_cast<float>(up) / static_cast<float>(height);
            const int y = side - 1 - up;
            if (age >= 4 && up >= height - 5) {
                dab(tile, foot, y, colour(std::array{0.95F, 0.6F}[up % 2]));
                if (up < height - 1)
                    dab(tile, foot + lean, y, colour(std::array{0.55F, 0.85F}[up % 2]));
            } else {
                dab(tile, foot + (age < 4 && up == height - 1 ? lean : 0), y,
                    colour(0.1F + 0.7F * along));
            }
        }
        if (age >= 1) dab(tile, foot - lean, side - 2 - height / 4 - stalk % 2, colour(0.5F));
    }
    return tile;
}

Image carrots(int age) {
    const Ramp ramp{0x2f6e2a, 0x428c34, 0x62ad44, 0xd9691c, 0xf28f2e};
    switch (age) {
        case 0: return sprite(ramp, {"..2.2......2.2..", "...1........1..."});
        case 1:
            return sprite(ramp, {"...2........2...", ".2.1.2....2.1.2.", "..101......101..",
                                 "...0........0..."});
        case 2:
            return sprite(ramp, {"...2........2...", ".2.12......21.2.", "21.1.22..22.1.12",
                                 ".110.1....1.011.", "..001......100..", "...0........0..."});
        default:
            return sprite(ramp, {"...2........2...", "..212.2..2.212..", "2..1.21..12.1..2",
                                 "12.121....121.21", ".110.1.22.1.011.", "21.01011..010.12",
                                 "..000......000..", "..443......443..", "..433......433.."});
    }
}

/// Jointed canes, which run on into the tile above.
Image reeds() {
    const Ramp cane{0x5c8a3a, 0x74a346, 0x8fb957, 0xc0d083};
    Image tile = blank_tile();
    for (const auto& [x, joint, way] : {std::array{2, 1, -1}, {7, 5, 1}, {12, 3, 1}}) {
        for (int y = 0; y < side; ++y) {
            const int below_joint = (y + 8 - joint) % 8;
            dab(tile, x, y, rgb(cane[below_joint == 0 ? 3 : 2]));
            dab(tile, x + 1, y, rgb(cane[below_joint == 1 ? 0 : 1]));
        }
        for (const int turn : {1, -1}) {
            const int from = way * turn > 0 ? x + 2 : x - 1;
            const int y = joint + (turn > 0 ? 8 : 16);
            dab(tile, from, y - 1, rgb(0x4f8334));
            dab(tile, from, y - 2, rgb(0x5f963d));
            dab(tile, from + way * turn, y - 3, rgb(0x5f963d));
            dab(tile, from + way * turn, y - 4, rgb(0x7cb04c));
        }
    }
    return tile;
}

/// Winding stems, with leaves to either side.
Image vine() {
    const Ramp green{0x28551f, 0x336b27, 0x428231, 0x5a9c3e};
    Image tile = blank_tile();
    const auto stem_at = [](int stem, int y) {
        return 2 + 5 * stem + static_cast<int>(3.5F * patches(231 + stem, 0, y, 1, 4)) - 1;
    };
    for (int stem = 0; stem < 3; ++stem) {
        for (int y = 0; y < side; ++y) dab(tile, stem_at(stem, y), y, rgb(0x3f4a22));
    }
    for (int leaf = 0; leaf < 12; ++leaf) {
        const int stem = leaf % 3;
        const int y = leaf / 3 * 4 + stem + static_cast<int>(2 * grain(235, leaf, 0));
        const int x = stem_at(stem, y) + (leaf / 3 % 2 == 0 ? 0 : -2);
        const float tone = 0.3F * grain(236, leaf, 0);
        for (const auto& [dx, dy] :
             {std::pair{0, 0}, {1, 0}, {2, 0}, {0, 1}, {1, 1}, {2, 1}, {1, 2}})
            dab(tile, x + dx, y + dy,
                pick(green,
                     tone + 0.65F - 0.2F * static_cast<float>(dy) - 0.1F * static_cast<float>(dx)));
    }
    return tile;
}

}  // namespace

Tiles farm_tiles() {
    Tiles tiles{{"reeds", reeds()}, {"vine", vine()}};
    for (int age = 0; age < 8; ++age)
        tiles.emplace_back("wheat_" + std::to_string(age), wheat(age));
    for (int age = 0; age < 4; ++age)
        tiles.emplace_back("carrots_" + std::to_string(age), carrots(age));
    return tiles;
}

}  // namespace talus::painting

// What people make: masonry, timber, cloth, glass and lights.
#include <array>

#include "tiles.hpp"

namespace talus::painting {
namespace {

/// Rows of `height` pixels with a joint every `length`, staggered.
Image courses(std::uint32_t seed, const Ramp& ramp, std::uint32_t joint, int length, int height) {
    return paint([&](int x, int y) {
        const int row = y / height;
        const int along = (x + row * (length / 2 + (length == side ? 3 : 0))) % side;
        if (y % height == height - 1 || along % length == 0) return rgb(joint);
        return pick(ramp, 0.35F * grain(seed, along / length, row) +
                              0.5F * patches(seed, x, y, 4, 1) + (y % height == 0 ? 0.22F : 0.0F));
    });
}

Image glass() {
    return paint([](int x, int y) {
        if (x == 0 || y == 0) return rgb(0xe6f4f7, 225);
        if (x == side - 1 || y == side - 1) return rgb(0xa9c9d2, 225);
        const bool glint = (x + y == 8 && x > 2 && x < 7) || (x + y == 11 && x > 3 && x < 9);
        return glint ? rgb(0xffffff, 130) : rgb(0xc4e2ea, 40);
    });
}

Image tinted_glass(std::uint32_t rim, std::uint32_t pane) {
    Image tile = glass();
    for (Colour& pixel : tile.pixels)
        pixel = pixel.a > 200 ? rgb(rim, 215) : rgb(pane, pixel.a > 100 ? 90 : 130);
    return tile;
}

/// Four panes in an iron frame, brightest in the middle.
Image lamp(const Ramp& ramp) {
    return paint([&](int x, int y) {
        if (std::min(x, y) == 0 || std::max(x, y) == side - 1) return rgb(0x3d3833);
        const float from_middle =
            std::hypot(static_cast<float>(x) - 7.5F, static_cast<float>(y) - 7.5F);
        const bool bar = (x == 7 || x == 8 || y == 7 || y == 8) && from_middle > 3;
        return bar ? rgb(0x5c5147) : pick(ramp, 1.15F - from_middle / 8 + 0.15F * grain(95, x, y));
    });
}

Image unknown() {
    return paint([](int x, int y) { return rgb((x / 4 + y / 4) % 2 == 0 ? 0xd93fd0 : 0x2b2233); });
}

/// Dressed stones of `length` × 8 pixels, lit from the upper left.
Image ashlar(std::uint32_t seed, const Ramp& ramp, std::uint32_t joint, int length) {
    return paint([&](int x, int y) {
        const int along = (x + y / 8 * 8) % length;
        if (y % 8 == 7 || along == length - 1) return rgb(joint);
        const float lit = y % 8 == 0 || along == 0 ? 0.35F : 0.0F;
        const float shaded = y % 8 == 6 || along == length - 2 ? 0.25F : 0.0F;
        return pick(ramp, 0.2F + lit - shaded + 0.35F * patches(seed, x, y, 4, 2) +
                              0.2F * grain(seed, x, y));
    });
}

Image mossy(std::uint32_t seed, const Image& wall) {
    return paint([&](int x, int y) {
        const Colour under = wall.at(x, y);
        const float height = static_cast<float>(under.g) / 160;
        const float growth = patches(seed, x, y, 4, 4) + 0.2F * grain(seed + 1, x, y);
        if (growth - 0.5F * height < 0.27F) return under;
        return pick({0x3d5a2c, 0x4b6b33, 0x5a7c3b, 0x6b8c46},
                    height - 0.4F + 0.4F * grain(seed + 2, x, y));
    });
}

Image smooth_stone() {
    const Image face = mottled(131, {0x9d9c99, 0xa2a19e, 0xa7a6a2}, 8, 8, 0.3F);
    return paint([&](int x, int y) {
        if (std::max(x, y) == side - 1) return rgb(0x858482);
        return std::min(x, y) == 0 ? rgb(0xb2b1ad) : face.at(x, y);
    });
}

Image marble() {
    return paint([](int x, int y) {
        const float vein = std::abs(patches(141, x + y, y, 8, 8) - 0.5F);
        return pick({0xcfcdca, 0xdcdad6, 0xe5e3de, 0xeae8e3, 0xefede8},
                    std::min(7 * vein, 0.65F) + 0.3F * patches(142, x, y, 2, 2));
    });
}

Image fluting() {
    return paint([](int x, int y) {
        constexpr std::array flute{0.75F, 0.05F, 0.35F, 0.7F};
        return pick({0xc2c0bc, 0xd3d1cd, 0xdfddd8, 0xe8e6e1, 0xefede8},
                    flute[x % 4] + 0.2F * patches(143, x, y, 2, 8));
    });
}

/// Rounded tiles, each row shaded by the one above.
Image roof_tiles() {
    return paint([](int x, int y) {
        const int along = (x + y / 4 * 2) % side;
        constexpr std::array curve{0.0F, 0.3F, 0.35F, 0.2F};
        constexpr std::array slope{-0.25F, 0.1F, 0.25F, 0.35F};
        return pick({0x7a3524, 0x96452b, 0xab5433, 0xbb633b, 0xc97548},
                    curve[along % 4] + slope[y % 4] + 0.3F * grain(151, along / 4, y / 4));
    });
}

Image thatch() {
    return paint([](int x, int y) {
        const int down_bundle = (y + static_cast<int>(2.5F * grain(161, x, 0))) % 8;
        return pick({0x8a6d2f, 0xa4853b, 0xb99a47, 0xc9ac56, 0xd8be6b},
                    0.07F * static_cast<float>(down_bundle) + 0.55F * patches(162, x, y, 1, 4));
    });
}

Image bookshelf(const Ramp& wood) {
    const Ramp spines{0x8c2f2a, 0x2f4f86, 0x3c6e3a, 0xb8923a, 0x5d3a72, 0xc9bfa3, 0x2e6c70};
    return paint([&](int x, int y) {
        if (x == 0 || x == side - 1 || y % 8 == 0 || y % 8 == 7)
            return pick(wood, 0.6F * patches(171, x, y, 4, 1) + (y % 8 == 7 ? 0.4F : 0.0F));
        const int book = (x + 1) / 2;
        const int top = 1 + static_cast<int>(2.5F * grain(172, book, y / 8));
        if (y % 8 < top) return rgb(0x2e2114);
        const Colour spine = rgb(spines[(book * 3 + y / 8 * 2) % spines.size()]);
        return scaled(spine, (x % 2 == 0 ? 0.8F : 1.0F) * (y % 8 == top + 1 ? 1.25F : 1.0F));
    });
}

Image wool(std::uint32_t dye) {
    return paint([&](int x, int y) {
        const float weave = (x / 2 + y) % 2 == 0 ? 0.04F : 0.0F;
        return scaled(rgb(dye),
                      0.9F + weave + 0.08F * patches(181, x, y, 2, 2) + 0.03F * grain(182, x, y));
    });
}

/// In bands, since a torch's faces show whichever part of the tile they cover. The wood is dark so
/// that it does not glow.
Image torch() {
    return paint([](int x, int y) {
        constexpr std::array flame{0xffb23eU, 0xffb23eU, 0xffd66bU, 0xffe9a0U,
                                   0xffd05cU, 0xffa632U, 0xe8701fU};
        const bool is_heart = x == 7 || x == 8;
        if (y < std::ssize(flame))
            return rgb(is_heart || y > 5 ? flame[y] : flame[std::max(y + 1, 4)]);
        if (y == std::ssize(flame)) return rgb(0x35302c);
        return pick({0x4a341d, 0x553c22, 0x604527},
                    0.5F * static_cast<float>(x % 2) + 0.5F * grain(191, x, y));
    });
}

/// The rim is where a torch on a wall shows the top of its stick.
Image torch_top() {
    return paint([](int x, int y) {
        return rgb(std::min(x, y) == 0 || std::max(x, y) == side - 1 ? 0x604527 : 0xffd66b);
    });
}

}  // namespace

Tiles building_tiles() {
    const Ramp wood{0x9a7646, 0xa98351, 0xb6905b, 0xc29d67};
    const Image cobbles = pebbles(7, {0x505257, 0x6c6e73, 0x7d7f83, 0x8d8e90, 0x9f9f9f}, 3, 0.8F);
    const Image stone_bricks =
        ashlar(12, {0x737372, 0x807f7d, 0x8a8986, 0x94938f, 0xa3a19c}, 0x58585a, side);
    return {
        {"cobblestone", cobbles},
        {"mossy_cobblestone", mossy(13, cobbles)},
        {"stone_bricks", stone_bricks},
        {"mossy_stone_bricks", mossy(17, stone_bricks)},
        {"smooth_stone", smooth_stone()},
        {"marble", marble()},
        {"marble_pillar", fluting()},
        {"roof_tiles", roof_tiles()},
        {"thatch", thatch()},
        {"plaster", mottled(14, {0xdfd4bb, 0xe3d9c1, 0xe7dec8, 0xebe3cf}, 8, 8, 0.35F)},
        {"dark_planks", courses(15, {0x4d3521, 0x583d26, 0x63462c, 0x6e4f33}, 0x352314, side, 4)},
        {"birch_planks", courses(16, {0xc6b282, 0xd0bd8d, 0xd9c798, 0xe1d1a5}, 0xa38e60, side, 4)},
        {"bookshelf", bookshelf(wood)},
        {"white_wool", wool(0xecebe6)},
        {"black_wool", wool(0x2f2f36)},
        {"red_wool", wool(0xb5352f)},
        {"orange_wool", wool(0xe2802b)},
        {"yellow_wool", wool(0xebc63e)},
        {"green_wool", wool(0x4c8c3f)},
        {"blue_wool", wool(0x3a5cad)},
        {"purple_wool", wool(0x7f45a8)},
        {"torch", torch()},
        {"torch_top", torch_top()},
        {"torch_bottom", mottled(18, {0x4a341d, 0x553c22}, 2, 2, 0.5F)},
        {"white_lamp", lamp({0xb4c2d1, 0xd2dde8, 0xebf2f8, 0xffffff})},
        {"yellow_lamp", lamp({0xc9a813, 0xecd028, 0xfdee62, 0xfffcc2})},
        {"purple_lamp", lamp({0x7426b5, 0x9c42e0, 0xc77dff, 0xeed6ff})},
        {"bricks", courses(8, {0x8a4132, 0x9a4b38, 0xa85740, 0xb6664c}, 0xb3a99a, 8, 4)},
        {"planks", courses(9, wood, 0x73552f, side, 4)},
        {"glass", glass()},
        {"red_glass", tinted_glass(0xa8281f, 0xe0362b)},
        {"green_glass", tinted_glass(0x21853a, 0x35c254)},
        {"blue_glass", tinted_glass(0x2447ad, 0x3566e6)},
        {"yellow_glass", tinted_glass(0xc79f1c, 0xf5d33b)},
        {"purple_glass", tinted_glass(0x7a2b9e, 0xab47d9)},
        {"lamp", lamp({0xe09a3a, 0xf5bd55, 0xffdf8a, 0xfff6d0})},
        {"red_lamp", lamp({0xb3261e, 0xe2412e, 0xff7a5c, 0xffc9b5})},
        {"green_lamp", lamp({0x1f9440, 0x38c257, 0x7fe88a, 0xd3ffd0})},
        {"blue_lamp", lamp({0x2648c4, 0x3d70ee, 0x79a8ff, 0xd0e4ff})},
        {"unknown", unknown()},
    };
}

}  // namespace talus::painting

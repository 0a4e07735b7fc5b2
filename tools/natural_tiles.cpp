// Rock, soil, water and what grows.
#include <array>

#include "tiles.hpp"

namespace talus::painting {
namespace {

Image stone() {
    return mottled(11, {0x7a7976, 0x83827e, 0x8c8a85, 0x94928c, 0x9e9b94}, 8, 2, 0.25F);
}

Image dirt() {
    const Image soil = mottled(21, {0x654630, 0x725037, 0x7d593d, 0x886344, 0x936e4d}, 4, 2, 0.45F);
    return paint([&](int x, int y) {
        if (grain(24, x, y) > 0.975F) return rgb(0x9a8e80);
        return grain(24, x, y - 1) > 0.975F ? rgb(0x593d2a) : soil.at(x, y);
    });
}

Image turf(const Ramp& ramp) {
    return mottled(31, ramp, 4, 4, 0.55F);
}

/// Turf that hangs over dirt and shades it.
Image turf_side(const Ramp& ramp) {
    const Image soil = dirt();
    return paint([&](int x, int y) {
        const int hang = 5 + static_cast<int>(3.5F * patches(41, x, 0, 2, 1) + 2 * grain(42, x, 0));
        if (y < hang) {
            const float fall = static_cast<float>(y) / static_cast<float>(hang);
            return pick(ramp, 0.55F - 0.45F * fall + 0.45F * patches(43, x, y, 1, 2));
        }
        return y == hang ? rgb(0x533a28) : soil.at(x, y);
    });
}

Image ore(std::uint32_t seed, const Ramp& ramp) {
    const Image rock = stone();
    const auto in_vein = [&](int x, int y) { return patches(seed, x, y, 2, 2) > 0.72F; };
    return paint([&](int x, int y) {
        if (in_vein(x, y)) return rgb(ramp[in_vein(x, y - 1) ? (in_vein(x, y + 1) ? 1 : 0) : 2]);
        return in_vein(x, y - 1) ? rgb(0x5f6166) : rock.at(x, y);
    });
}

Image bark(std::uint32_t seed, const Ramp& ramp) {
    return paint([&](int x, int y) {
        return pick(ramp,
                    0.75F * patches(seed, x, y, 1, 8) + 0.25F * patches(seed + 1, x, y, 2, 2));
    });
}

Image birch_bark() {
    const Image white = mottled(61, {0xc9c5b6, 0xd8d5c8, 0xe4e1d6, 0xeeece3}, 4, 4, 0.3F);
    return paint([&](int x, int y) {
        const float scar = patches(64, x, y, 4, 1);
        if (scar > 0.8F) return rgb(scar > 0.86F ? 0x3b3631 : 0x77716a);
        return white.at(x, y);
    });
}

Image rings(const Ramp& ramp, const Ramp& rim) {
    return paint([&](int x, int y) {
        const float dx = std::abs(static_cast<float>(x) - 7.5F);
        const float dy = std::abs(static_cast<float>(y) - 7.5F);
        if (std::max(dx, dy) > 7) return pick(rim, grain(71, x, y));
        const float radius = std::lerp(std::max(dx, dy), std::hypot(dx, dy), 0.45F);
        return pick(ramp, 0.4F + 0.33F * std::cos(radius * 2.4F) + 0.2F * grain(72, x, y));
    });
}

Image leaves(std::uint32_t seed, const Ramp& ramp) {
    return paint([&](int x, int y) {
        const Pebble leaf = pebble(seed, x, y, 5);
        if (leaf.margin < 0.75F && grain(seed + 5, x, y) > 0.6F) return Colour{0, 0, 0, 0};
        return pick(
            ramp, 0.1F + 0.5F * leaf.tone + 0.3F * leaf.lit + 0.13F * std::min(leaf.margin, 2.0F));
    });
}

Image blades(std::uint32_t seed, const Ramp& ramp) {
    Image tile = paint([](int, int) { return Colour{0, 0, 0, 0}; });
    for (int blade = 0; blade < 9; ++blade) {
        const float offset = static_cast<float>(blade) - 4;
        const float height = 6 + 7 * grain(seed, blade, 0) - 0.5F * std::abs(offset);
        const float lean = offset * 0.55F + 3 * (grain(seed, blade, 1) - 0.5F);
        for (int up = 0; static_cast<float>(up) < height; ++up) {
            const float t = static_cast<float>(up) / height;
            const int x =
                std::clamp(static_cast<int>(8 + offset * 1.3F + lean * t * t), 0, side - 1);
            tile.at(x, side - 1 - up) = pick(ramp, 0.1F + 0.65F * t + 0.3F * grain(seed, blade, 2));
        }
    }
    return tile;
}

Image flower(std::uint32_t dark, std::uint32_t light, std::uint32_t heart) {
    return sprite({0x3f7a2e, 0x579a3a, dark, light, heart},
                  {".....33.........", "....3333........", "...334432.......", "...234422..33...",
                   "....2222..3432..", ".....20...2322..", "......0....20...", "......1....0....",
                   "..11..1...10....", "...10.1...1.11..", "....001..1010...", "......0..00.....",
                   "......0..0......"});
}

Image fern() {
    return sprite({0x2c5a2a, 0x3b7233, 0x4f8c3d},
                  {".......2........", "......212.......", ".......1....2...", "..2..22122.212..",
                   ".212..111..12...", "..1122212221122.", "2221.11011.01...", "..110..0..10122.",
                   ".221011011011...", "...110.0.00112..", "..11.00000......", ".......0........"});
}

Image cactus() {
    return paint([](int x, int y) {
        if (x % 4 == 2 && (y + x / 4 * 2) % 4 == 0) return rgb(0xd9dcae);
        constexpr std::array ribs{0.05F, 0.5F, 0.75F, 0.4F};
        return pick({0x39682f, 0x467c38, 0x538d40, 0x629d4a}, ribs[x % 4] + 0.2F * grain(81, x, y));
    });
}

Image water() {
    Image tile = mottled(91, {0x2768a6, 0x296ca9, 0x2b70ad, 0x2f76b2, 0x367eb8}, 8, 2, 0.08F);
    for (Colour& pixel : tile.pixels) pixel.a = 190;
    return tile;
}

Image ice() {
    return paint([](int x, int y) {
        if (pebble(121, x, y, 2).margin < 0.55F) return rgb(0xd3e8f8);
        return pick({0x93bde6, 0x9dc5ea, 0xa8cdee, 0xb5d6f2}, patches(122, x + y, y, 4, 8));
    });
}

}  // namespace

Tiles natural_tiles() {
    const Ramp green{0x5c8b3c, 0x649441, 0x6c9c46, 0x75a44c, 0x80ad55};
    const Ramp deep_green{0x4d7c38, 0x54843c, 0x5b8c41, 0x639446, 0x6e9d4d};
    const Ramp straw{0x8c914c, 0x959951, 0x9ea157, 0xa8a85f, 0xb3b16a};
    const Ramp oak{0x453220, 0x553e27, 0x654a2f, 0x735637, 0x826340};
    const Ramp wood{0x9a7646, 0xa98351, 0xb6905b, 0xc29d67};
    return {
        {"stone", stone()},
        {"dirt", dirt()},
        {"grass", turf(green)},
        {"grass_side", turf_side(green)},
        {"forest_grass", turf(deep_green)},
        {"forest_grass_side", turf_side(deep_green)},
        {"dry_grass", turf(straw)},
        {"dry_grass_side", turf_side(straw)},
        {"snow", mottled(1, {0xe2eaf4, 0xeaf0f8, 0xf0f5fa, 0xf6f9fc}, 8, 4, 0.35F)},
        {"sand", mottled(2, {0xd3bf8a, 0xdac793, 0xe0ce9b, 0xe6d6a6}, 8, 2, 0.55F)},
        {"sandstone", mottled(3, {0xbfa16c, 0xcaad77, 0xd3b882, 0xdcc390}, 16, 2, 0.25F)},
        {"red_rock", mottled(4, {0xa15a38, 0xad6540, 0xb87048, 0xc27d53}, 16, 2, 0.25F)},
        {"slate", mottled(5, {0x606166, 0x696a6e, 0x717275, 0x7b7b7d}, 8, 1, 0.2F)},
        {"gravel", pebbles(6, {0x6a6661, 0x7c7771, 0x8b857d, 0x99938b, 0xaaa49b}, 6, 0.3F)},
        {"coal_ore", ore(51, {0x1d1e22, 0x2c2d32, 0x45474d})},
        {"iron_ore", ore(52, {0x9c6b4c, 0xc08e6b, 0xdfb592})},
        {"gold_ore", ore(53, {0xc08f1f, 0xebbd35, 0xffe987})},
        {"water", water()},
        {"ice", ice()},
        {"log", bark(54, oak)},
        {"birch_log", birch_bark()},
        {"pine_log", bark(56, {0x35251b, 0x432e20, 0x513827, 0x60432e})},
        {"log_end", rings(wood, oak)},
        {"cactus", cactus()},
        {"cactus_end", rings({0x4e873d, 0x5d9847, 0x6ea855}, {0x39682f, 0x467c38})},
        {"leaves", leaves(101, {0x2c5e25, 0x376e2a, 0x437f30, 0x528f37, 0x65a141})},
        {"birch_leaves", leaves(102, {0x53802f, 0x629137, 0x73a23f, 0x86b24a, 0x9bc159})},
        {"pine_leaves", leaves(103, {0x1d422c, 0x245033, 0x2c5d3a, 0x366b42, 0x43794b})},
        {"maple_leaves", leaves(104, {0x9c4a1f, 0xb45e24, 0xc8742a, 0xd88d34, 0xe5a643})},
        {"acacia_leaves", leaves(105, {0x4c6a28, 0x597a2d, 0x688933, 0x79983c, 0x8ba748})},
        {"tall_grass", blades(111, {0x528036, 0x60903e, 0x70a048, 0x82b055, 0x98c066})},
        {"dry_tuft", blades(112, {0x8a8a42, 0xa09c4d, 0xb5ac5b, 0xc9bd70})},
        {"fern", fern()},
        {"poppy", flower(0xb3261e, 0xe23f2e, 0x3a1c1c)},
        {"buttercup", flower(0xe0ad1c, 0xfbdb3b, 0xf08f1a)},
        {"cornflower", flower(0x4a5fcf, 0x7590f2, 0xf2efd0)},
    };
}

}  // namespace talus::painting

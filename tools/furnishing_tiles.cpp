// What a house is fitted with: doors, chests, signs, lanterns and furnaces.
#include <array>

#include "tiles.hpp"

namespace talus::painting {
namespace {

constexpr Colour hole{0, 0, 0, 0};

struct Area {
    int left, top, right, bottom;  ///< All included.

    [[nodiscard]] bool holds(int x, int y) const {
        return x >= left && x <= right && y >= top && y <= bottom;
    }
};

Colour iron(int x, int y, float tone) {
    return pick({0x26262b, 0x33343a, 0x43444b, 0x585a62, 0x747780}, tone + 0.2F * grain(201, x, y));
}

/// Wood whose grain runs down the tile.
Colour upright(const Ramp& wood, int x, int y, float tone) {
    return pick(wood, tone + 0.3F * patches(202, x, y, 1, 8) + 0.06F * grain(203, x, y));
}

Colour lying(const Ramp& wood, int x, int y, float tone) {
    return upright(wood, y, x, tone);
}

Image timber(const Ramp& wood) {
    return paint([&](int x, int y) { return upright(wood, x, y, 0.42F); });
}

/// Boards sunk into a frame, which shades their top and left.
Colour sunken_boards(const Ramp& wood, const Area& panel, int x, int y) {
    if (x == panel.left || y == panel.top) return pick(wood, 0.05F);
    return upright(wood, x, y, (x - panel.left) % 3 == 0 ? 0.08F : 0.3F);
}

/// Two tiles high, with its hinges on the left. `y` runs from 0 to 31.
Colour door_pixel(const Ramp& wood, int x, int y) {
    constexpr Area window{3, 3, 12, 11};
    constexpr Area panel{3, 19, 12, 28};
    if ((y == 1 || y == 30 || y == 15) && x < 6 - (y == 15 ? 2 : 0))
        return iron(x, y, x % 2 == 1 ? 0.6F : 0.25F);
    if (Area{12, 14, 13, 17}.holds(x, y))
        return y == 15 || y == 16 ? rgb(x + y == 27 ? 0xf4d77a : 0xc79a32) : iron(x, y, 0.2F);
    if (window.holds(x, y))
        return x == 7 || x == 8 || y == 7 ? upright(wood, x, y, x == 8 ? 0.2F : 0.45F) : hole;
    if (panel.holds(x, y)) return sunken_boards(wood, panel, x, y);
    if (x == side - 1 || y == 31) return pick(wood, 0.2F);
    if (x < 3 || x > 12) return upright(wood, x, y, x == 0 ? 0.6F : 0.48F);
    return lying(wood, x, y, y == 0 || y == 12 || y == 29 ? 0.68F : 0.45F);
}

Image door_half(const Ramp& wood, int top) {
    return paint([&](int x, int y) { return door_pixel(wood, x, top + y); });
}

Image trapdoor(const Ramp& wood) {
    return paint([&](int x, int y) {
        constexpr Area panel{3, 3, 12, 12};
        if ((x == 4 || x == 11) && y > 10) return iron(x, y, y % 2 == 0 ? 0.6F : 0.25F);
        if (Area{6, 4, 9, 7}.holds(x, y) && !Area{7, 5, 8, 6}.holds(x, y))
            return iron(x, y, y == 4 ? 0.6F : 0.3F);
        if (panel.holds(x, y)) return sunken_boards(wood, panel, x, y);
        if (std::max(x, y) == side - 1) return pick(wood, 0.2F);
        return y < 3 || y > 12 ? lying(wood, x, y, 0.5F) : upright(wood, x, y, 0.5F);
    });
}

/// Boards with two iron straps, in a dark rim. The chest covers `area` of the tile.
Image chest_face(const Ramp& wood, const Area& area, bool has_seam, bool has_straps) {
    return paint([&](int x, int y) {
        const bool is_rim = x <= area.left || x >= area.right || y <= area.top || y >= area.bottom;
        if (has_seam && y == 6) return rgb(0x24170c);
        if (has_straps && (x == 4 || x == 11)) return iron(x, y, y % 3 == 1 ? 0.75F : 0.3F);
        if (is_rim || (has_seam && y == 5)) return lying(wood, x, y, 0.0F);
        return lying(wood, x, y, y % 3 == 0 ? 0.22F : 0.5F);
    });
}

Image chest_inside(const Ramp& wood) {
    return paint([&](int x, int y) {
        return Area{3, 3, 12, 12}.holds(x, y)
                   ? scaled(lying(wood, x, y, 0.2F), x == 3 || y == 3 ? 0.25F : 0.4F)
                   : lying(wood, x, y, 0.3F);
    });
}

/// The board covers the top nine rows. It is blank, since text is drawn on it.
Image sign_face(const Ramp& wood) {
    return paint([&](int x, int y) {
        const bool is_edge = x == 0 || x == side - 1 || y == 0 || y == 8;
        return lying(wood, x, y, is_edge ? 0.25F : 0.8F);
    });
}

/// A lantern shows columns 5 to 10 of rows 4 to 10.
Image lantern_glass() {
    return paint([](int x, int y) {
        if (Area{5, 4, 10, 10}.holds(x, y) && (x == 5 || x == 10)) return iron(x, y, 0.25F);
        const float from_flame =
            std::hypot(static_cast<float>(x) - 7.5F, 0.7F * (static_cast<float>(y) - 7.8F));
        return pick({0xe8932e, 0xf7b548, 0xffd878, 0xfff3c4}, 1.15F - from_flame / 3.2F);
    });
}

/// White where a tile is the colour of fire.
Image fire_mask(const Image& tile) {
    return paint([&](int x, int y) {
        const Colour pixel = tile.at(x, y);
        return rgb(pixel.r > 170 && pixel.r > pixel.b + 50 ? 0xffffff : 0);
    });
}

Image furnace_wall() {
    return paint([](int x, int y) {
        const Ramp stone{0x4c4c50, 0x67676a, 0x777778, 0x868584, 0x989692};
        if (y < 2) return pick(stone, (y == 0 ? 0.8F : 0.55F) + 0.15F * grain(211, x, y));
        const int row = (y - 3) / 4;
        const int along = (x + row * 3 + 2) % 8;
        if (y == 2 || y % 4 == 2 || along == 0) return rgb(stone[0]);
        return pick(stone, 0.2F + 0.25F * grain(212, (x + row * 3 + 2) / 8 % 2, row) +
                               0.2F * grain(213, x, y) + (y % 4 == 3 ? 0.2F : 0.0F));
    });
}

Image furnace_top() {
    const Image slab = mottled(214, {0x7d7c7b, 0x868584, 0x8f8d8a}, 4, 4, 0.4F);
    return paint([&](int x, int y) {
        if (Area{5, 5, 10, 10}.holds(x, y))
            return x % 2 == 1 && x < 10 && y > 5 && y < 10 && x > 5 ? rgb(0x141214)
                                                                    : iron(x, y, 0.35F);
        if (std::max(x, y) == side - 1) return rgb(0x67676a);
        return std::min(x, y) == 0 ? rgb(0x989692) : slab.at(x, y);
    });
}

/// An arch of pale stones over a grate. Digits are fire, or else cold coals and darkness.
Image furnace_front(bool is_lit) {
    constexpr std::array<std::string_view, 12> mouth{
        ".....aAaaAa.....", "...aAa    aAa...", "...A   0    A...", "..aa  010 0 aa..",
        "..A 0 121010 A..", "..a 10232121 a..", "..A0212332320A..", "..a1323333231a..",
        "..AcccCcccCccA..", "..aIiIiIiIiIia..", "..AiiiiiiiiiiA..", "................"};
    const Ramp fire{0xd8401a, 0xf57c1f, 0xffb53a, 0xffe98c};
    const Image wall = furnace_wall();
    return paint([&](int x, int y) {
        const char mark = y < 4 ? '.' : mouth[y - 4][x];
        switch (mark) {
            case '.': return wall.at(x, y);
            case 'a': return rgb(0xa5a29c);
            case 'A': return rgb(0x8f8c87);
            case 'i': return iron(x, y, 0.2F);
            case 'I': return iron(x, y, 0.6F);
            case 'c': return rgb(is_lit ? 0xc2361a : 0x2a2729);
            case 'C': return rgb(is_lit ? 0xff9a2e : 0x3d3a3b);
            case ' ': return rgb(is_lit ? 0x2e120c : 0x121012);
            default: return rgb(is_lit ? fire[mark - '0'] : 0x171517);
        }
    });
}

}  // namespace

Tiles furnishing_tiles() {
    const Ramp oak{0x634726, 0x7f5f35, 0x977343, 0xa98351, 0xb6905b, 0xc6a26b};
    const Ramp dark{0x2b1c10, 0x3d2918, 0x4d3521, 0x583d26, 0x65482d, 0x745437};
    const Ramp birch{0x8f7a4e, 0xab9666, 0xc3ae7e, 0xd0bd8d, 0xdbc99a, 0xe6d7ac};
    const Ramp chest{0x4f3117, 0x7a4d20, 0x95622a, 0xa87134, 0xb9823f};
    Tiles tiles;
    for (const auto& [prefix, wood] :
         {std::pair<std::string, Ramp>{"", oak}, {"dark_", dark}, {"birch_", birch}}) {
        tiles.emplace_back(prefix + "timber", timber(wood));
        tiles.emplace_back(prefix + "door_upper", door_half(wood, 0));
        tiles.emplace_back(prefix + "door_lower", door_half(wood, side));
        tiles.emplace_back(prefix + "trapdoor", trapdoor(wood));
    }
    const Tiles rest{
        {"chest_front", chest_face(chest, {1, 2, 14, 15}, true, true)},
        {"chest_end", chest_face(chest, {1, 2, 14, 15}, true, false)},
        {"chest_lid", chest_face(chest, {1, 1, 14, 14}, false, true)},
        {"chest_inside", chest_inside(chest)},
        {"brass", mottled(215, {0xc79a32, 0xdcb347, 0xefcf6c}, 2, 2, 0.5F)},
        {"wrought_iron", paint([](int x, int y) { return iron(x, y, 0.3F); })},
        {"sign_face", sign_face(oak)},
        {"lantern_glass", lantern_glass()},
        {"lantern_glass_emissive", fire_mask(lantern_glass())},
        {"furnace_wall", furnace_wall()},
        {"furnace_flue", furnace_top()},
        {"furnace_mouth", furnace_front(false)},
        {"furnace_fire", furnace_front(true)},
        {"furnace_fire_emissive", fire_mask(furnace_front(true))},
    };
    tiles.insert(tiles.end(), rest.begin(), rest.end());
    return tiles;
}

}  // namespace talus::painting

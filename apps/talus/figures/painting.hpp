// Helpers for shaping and painting figures.
#pragma once

#include <map>
#include <talus/figure.hpp>

namespace figures {

using talus::BlockSide;
using talus::Colour;
using talus::FigureTexel;
using Paint = std::function<Colour(const FigureTexel&)>;

inline Colour shaded(Colour colour, double gain) {
    for (std::uint8_t* channel : {&colour.r, &colour.g, &colour.b})
        *channel = static_cast<std::uint8_t>(std::min(*channel * gain, 255.0));
    return colour;
}

inline bool is_flank(const FigureTexel& texel) {
    return texel.side == BlockSide::west || texel.side == BlockSide::east;
}

/// From 0 to 1, and the same all over each cube of `size` units.
inline double blotch(const FigureTexel& texel, double size) {
    const talus::BlockPos cell =
        talus::block_at(texel.point * (1 / size) + talus::Vec3d{99.3, 99.3, 99.3});
    auto hash = static_cast<std::uint32_t>((cell.x * 1009 + cell.y) * 1013 + cell.z);
    for (int round = 0; round < 3; ++round) hash = (hash ^ (hash >> 15)) * 0x2c1b3c6dU;
    return (hash >> 24) / 255.0;
}

/// Pixel art on one side, over `rest`. A letter that is not in the palette leaves a texel alone.
inline Paint drawing(BlockSide side, std::vector<std::string> rows, std::map<char, Colour> palette,
                     Paint rest = {}) {
    return [side, rows = std::move(rows), palette = std::move(palette),
            rest = std::move(rest)](const FigureTexel& texel) {
        if (texel.side == side && texel.y < std::ssize(rows) &&
            texel.x < std::ssize(rows[texel.y])) {
            if (const auto ink = palette.find(rows[texel.y][texel.x]); ink != palette.end())
                return ink->second;
        }
        return rest ? rest(texel) : texel.colour;
    };
}

/// Another colour under a height.
inline Paint below(double height, Colour colour) {
    return [=](const FigureTexel& texel) { return texel.point.y < height ? colour : texel.colour; };
}

/// The left or the right of a figure. Its boxes and turns are given as for the left.
struct Side {
    std::string name;
    double sign;

    [[nodiscard]] talus::Vec3d at(talus::Vec3d point) const {
        return {point.x * sign, point.y, point.z};
    }
    [[nodiscard]] talus::Bounds box(talus::Vec3d min, talus::Vec3d max) const {
        return sign > 0 ? talus::Bounds{min, max}
                        : talus::Bounds{{-max.x, min.y, min.z}, {-min.x, max.y, max.z}};
    }
    [[nodiscard]] talus::Vec3d turn(talus::Vec3d degrees) const {
        return {degrees.x, degrees.y * sign, degrees.z * sign};
    }
    /// How far its limbs lag in a stride.
    [[nodiscard]] double phase() const { return sign > 0 ? 0 : 0.5; }
};

inline std::array<Side, 2> both_sides() {
    return {{{"left_", 1}, {"right_", -1}}};
}

/// Bends a knee while its leg, which swings with that lag, comes forward.
inline talus::FigureClip::Curve knee_bend(double degrees, double lag) {
    return [=](double phase) {
        const double lift = std::max(-std::cos(6.283185307179586 * (phase - lag + 0.07)), 0.0);
        return talus::Vec3d{degrees * lift * lift * (3 - 2 * lift), 0, 0};
    };
}

}  // namespace figures

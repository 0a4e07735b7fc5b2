// Brushes for 16 × 16 tiles. Every pattern wraps, so tiles join without a seam.
#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <string_view>
#include <talus/image.hpp>

#include "core/hash.hpp"

namespace talus::painting {

inline constexpr int side = 16;

/// Colours from dark to light, as 0xrrggbb.
using Ramp = std::vector<std::uint32_t>;

inline Colour rgb(std::uint32_t hex, std::uint8_t alpha = 255) {
    return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
            static_cast<std::uint8_t>(hex), alpha};
}

inline Colour scaled(Colour colour, float by) {
    const auto channel = [&](std::uint8_t value) {
        return static_cast<std::uint8_t>(std::min(static_cast<float>(value) * by, 255.0F));
    };
    return {channel(colour.r), channel(colour.g), channel(colour.b), colour.a};
}

inline Colour pick(const Ramp& ramp, float tone) {
    const int last = static_cast<int>(ramp.size()) - 1;
    return rgb(ramp[std::clamp(static_cast<int>(tone * static_cast<float>(last + 1)), 0, last)]);
}

inline float grain(std::uint32_t seed, int x, int y) {
    return unit_float(hash_position(mix(seed), x & (side - 1), y & (side - 1)));
}

/// Soft patches of about `width` × `height` pixels, both powers of two.
inline float patches(std::uint32_t seed, int x, int y, int width, int height) {
    x &= side - 1;
    y &= side - 1;
    const int left = x / width * width;
    const int top = y / height * height;
    const float u = static_cast<float>(x - left) / static_cast<float>(width);
    const float v = static_cast<float>(y - top) / static_cast<float>(height);
    const auto row = [&](int at) {
        return std::lerp(grain(seed, left, at), grain(seed, left + width, at), u);
    };
    return std::lerp(row(top), row(top + height), v);
}

struct Pebble {
    float tone;    ///< The same all over one pebble.
    float margin;  ///< Pixels from the next pebble.
    float lit;     ///< Positive on its upper left.
};

/// A mosaic of `across` × `across` pebbles.
inline Pebble pebble(std::uint32_t seed, int x, int y, int across) {
    const float spacing = static_cast<float>(side) / static_cast<float>(across);
    float nearest = 99;
    float second = 99;
    Pebble found{};
    for (int j = -1; j <= across; ++j) {
        for (int i = -1; i <= across; ++i) {
            const auto jitter = [&](std::uint32_t stream) {
                return grain(seed + stream, (i + across) % across, (j + across) % across);
            };
            const float dx =
                static_cast<float>(x) - (static_cast<float>(i) + 0.8F * jitter(0)) * spacing;
            const float dy =
                static_cast<float>(y) - (static_cast<float>(j) + 0.8F * jitter(1)) * spacing;
            const float distance = std::sqrt(dx * dx + dy * dy);
            second = std::min(second, std::max(distance, nearest));
            if (distance < nearest) {
                nearest = distance;
                found = {jitter(2), 0, -(dx + dy) / spacing};
            }
        }
    }
    found.margin = second - nearest;
    return found;
}

template <class Pixel>
Image paint(Pixel pixel) {
    Image tile{{side, side}, {}};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) tile.pixels.push_back(pixel(x, y));
    }
    return tile;
}

/// Grain over patches, as on most natural surfaces.
inline Image mottled(std::uint32_t seed, const Ramp& ramp, int width, int height,
                     float graininess) {
    return paint([&](int x, int y) {
        const float soft =
            0.6F * patches(seed, x, y, width, height) +
            0.4F * patches(seed + 1, x, y, std::max(1, width / 2), std::max(1, height / 2));
        return pick(ramp,
                    std::lerp(0.5F + (soft - 0.5F) * 1.7F, grain(seed + 2, x, y), graininess));
    });
}

inline Image pebbles(std::uint32_t seed, const Ramp& ramp, int across, float gap) {
    return paint([&](int x, int y) {
        const Pebble stone = pebble(seed, x, y, across);
        if (stone.margin < gap) return rgb(ramp[0]);
        return pick(ramp,
                    0.3F + 0.45F * stone.tone + 0.25F * stone.lit + 0.12F * grain(seed, x, y));
    });
}

/// Draws rows of digits, which index the ramp, standing on the bottom edge. Anything else is clear.
inline Image sprite(const Ramp& ramp, std::initializer_list<std::string_view> rows) {
    const int top = side - static_cast<int>(rows.size());
    return paint([&](int x, int y) {
        const char mark = y < top ? '.' : rows.begin()[y - top][x];
        return mark >= '0' && mark <= '9' ? rgb(ramp[mark - '0']) : Colour{0, 0, 0, 0};
    });
}

}  // namespace talus::painting

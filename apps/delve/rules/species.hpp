#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace delve {

enum Kind : std::uint8_t {
    boar,      ///< Grazes, and runs from whoever hurts it.
    husk,      ///< Plods after the hero and swings.
    skitter,   ///< Darts in and leaps, but will not stay in torchlight.
    shade,     ///< Keeps its distance and throws bolts.
    guardian,  ///< Slams the ground when near, and throws a fan of bolts when not.
    kind_count
};

struct Species {
    std::string_view entity_kind, name;
    double health, damage;
    double width, height, speed;
    double range;    ///< From which it starts an attack.
    double wind_up;  ///< Seconds of warning that every attack gives.
    double rest;     ///< Seconds after one.
    int experience;
};

// clang-format off
inline constexpr std::array<Species, kind_count> species{{
    // entity kind    name          health damage width height speed range wind-up rest  experience
    {"delve:boar",     "a boar",        7,    0,    0.8,  0.9,   3.4,   0,    0,     0,    2},
    {"delve:husk",     "a husk",       14,    5,    0.6,  1.8,   3.0,   2.0,  0.55,  0.8,  5},
    {"delve:skitter",  "a skitter",     7,    3,    0.8,  0.6,   4.8,   4.5,  0.45,  1.1,  4},
    {"delve:shade",    "a shade",       9,    4,    0.6,  1.8,   2.4,  13,    0.8,   1.9,  6},
    {"delve:guardian", "the guardian", 440,  12,    1.8,  3.4,   2.9,   3.8,  0.95,  1.2, 50},
}};
// clang-format on

/// A creature of the surface that is further than this from every hero is gone.
inline constexpr double awake_within = 48;
/// Of the guardian's slam.
inline constexpr double slam_radius = 4.6;

}  // namespace delve

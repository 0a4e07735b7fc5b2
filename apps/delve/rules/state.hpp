// All of a run that is not blocks. The rules keep nothing else, so saving this saves the run.
#pragma once

#include <string>
#include <talus/route.hpp>
#include <vector>

#include "rules/items.hpp"
#include "rules/species.hpp"

namespace delve {

inline constexpr double tick_seconds = 1.0 / 40;
inline constexpr double full_stomach = 20;

struct Hero {
    talus::Character body;
    double yaw = 0, pitch = 0;
    double health = 30, food = full_stomach;
    int level = 1, experience = 0;
    std::array<int, item_count> pack{};
    std::array<int, perk_count> perks{};
    std::vector<Perk> offers;  ///< To choose one from.

    double busy = 0;  ///< Seconds until the next blow or use.
    double since_hurt = 100;
    talus::BlockPos digging;
    double dug = 0;  ///< The share of that block.

    [[nodiscard]] double full_health() const { return 30 + 8 * perks[vigour]; }
    [[nodiscard]] int experience_needed() const { return 4 + 10 * level; }
    [[nodiscard]] talus::Vec3d heart() const { return body.position + talus::Vec3d{0, 1.1, 0}; }
    [[nodiscard]] talus::Camera eye() const { return {body.eye(), yaw, pitch}; }
    /// The best that is carried, or `item_count` for bare hands.
    [[nodiscard]] Item weapon() const {
        for (const Item item : {iron_sword, stone_sword, club}) {
            if (pack[item] > 0) return item;
        }
        return item_count;
    }
};

enum class Mood : std::uint8_t { calm, roused, winding_up, leaping, resting };

struct Creature {
    int id = 0;
    Kind kind = boar;
    int floor = 0;  ///< Where it was born: 0 is the surface.
    talus::Character body;
    talus::Route route;
    double yaw = 0, health = 0;
    Mood mood = Mood::calm;
    double mood_left = 0;  ///< Seconds, in the moods that end by themselves.
    double plan_in = 0, since_hurt = 100;
    double walked = 0;

    [[nodiscard]] double toughness() const {
        return kind == guardian ? 1 : 1 + 0.35 * std::max(floor - 1, 0);
    }
    [[nodiscard]] double full_health() const { return species[kind].health * toughness(); }
    [[nodiscard]] talus::Vec3d heart() const {
        return body.position + talus::Vec3d{0, 0.6 * body.height, 0};
    }
};

struct Bolt {
    talus::Vec3d position, velocity;
    double damage = 0;
    Kind thrower = shade;
    double seconds_left = 4;
};

enum class Fate : std::uint8_t { undecided, won, died };

struct State {
    Hero hero;
    std::vector<Creature> creatures;
    std::vector<Bolt> bolts;
    int ticks = 0, rolls = 0, last_id = 0;
    double hour = 8;

    Fate fate = Fate::undecided;
    std::string killer;
    int deepest = 0, kills = 0, chests = 0, nights = 0;
    int lesson = 0;  ///< How far the hints have got.
};

[[nodiscard]] std::string to_text(const State& state);
[[nodiscard]] talus::Result<State> from_text(std::string_view text);

}  // namespace delve

// All of a run that is not blocks or bodies: a Hero for each player, and one State for them all.
// New members go at the end of `fields`, so that saved runs still open.
#pragma once

#include <string>
#include <talus/protocol.hpp>
#include <talus/route.hpp>
#include <vector>

#include "rules/items.hpp"
#include "rules/species.hpp"

namespace delve {

inline constexpr int tick_rate = 40;
inline constexpr double tick_seconds = 1.0 / tick_rate;
inline constexpr double full_stomach = 20;
inline constexpr int lesson_count = 8;

constexpr bool is_night_at(double hour) {
    return hour < 5.5 || hour > 18.5;
}

struct Hero {
    double health = 30, food = full_stomach;
    int level = 1, experience = 0;
    std::array<int, item_count> pack{};
    std::array<int, perk_count> perks{};
    std::vector<Perk> offers;  ///< To choose one from.

    double busy = 0;  ///< Seconds until the next blow or use.
    double since_hurt = 100;
    talus::BlockPos digging;
    double dug = 0;  ///< The share of that block.

    Item held = torch;
    int lesson = 0;      ///< How far the hints have got.
    std::string killer;  ///< Empty while they live.

    void fields(auto& f) {
        f(health, food, level, experience, pack, perks, offers, busy, since_hurt, digging, dug,
          held, lesson, killer);
        f.require(held < hotbar_slots && lesson >= 0 &&
                  std::ranges::all_of(offers, [](Perk perk) { return perk < perk_count; }));
    }

    [[nodiscard]] double full_health() const { return 30 + 8 * perks[vigour]; }
    [[nodiscard]] int experience_needed() const { return 4 + 10 * level; }
    [[nodiscard]] bool is_alive() const { return killer.empty(); }
    [[nodiscard]] bool can_craft(const Recipe& recipe) const {
        return (!is_gear(recipe.made.item) || pack[recipe.made.item] == 0) &&
               std::ranges::all_of(recipe.cost,
                                   [&](Stack cost) { return pack[cost.item] >= cost.count; });
    }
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

    void fields(auto& f) {
        f(id, kind, floor, body, route.steps, route.arrives, yaw, health, mood, mood_left, plan_in,
          since_hurt, walked);
        f.require(kind < kind_count && mood <= Mood::resting);
    }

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

    void fields(auto& f) {
        f(position, velocity, damage, thrower, seconds_left);
        f.require(thrower < kind_count);
    }
};

enum class Fate : std::uint8_t { undecided, won, died };

struct State {
    std::vector<Creature> creatures;
    std::vector<Bolt> bolts;
    int ticks = 0, rolls = 0, last_id = 0;
    bool is_night = false;

    Fate fate = Fate::undecided;
    int deepest = 0, kills = 0, chests = 0, nights = 0;

    void fields(auto& f) {
        f(creatures, bolts, ticks, rolls, last_id, is_night, fate, deepest, kills, chests, nights);
        f.require(fate <= Fate::died && deepest >= 0);
    }
};

}  // namespace delve

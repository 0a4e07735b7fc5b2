// All of a run that is not blocks, entities or items: a Hero for each player, and one State for
// them all. New members go at the end of `fields`, so that saved runs still open.
#pragma once

#include <algorithm>
#include <string>
#include <talus/game/protocol.hpp>
#include <vector>

#include "rules/items.hpp"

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
    std::array<int, perk_count> perks{};
    std::vector<Perk> offers;  ///< To choose one from.

    double busy = 0;  ///< Seconds until the next blow or use.
    double since_hurt = 100;
    talus::BlockPos digging;
    double dug = 0;  ///< The share of that block.

    int lesson = 0;      ///< How far the hints have got.
    std::string killer;  ///< Empty while they live.
    double revival = 0;  ///< From 0 to 1, as a companion helps them up.

    void fields(auto& f) {
        f(health, food, level, experience, perks, offers, busy, since_hurt, digging, dug, lesson,
          killer, revival);
        f.require(lesson >= 0 &&
                  std::ranges::all_of(offers, [](Perk perk) { return perk < perk_count; }));
    }

    [[nodiscard]] double full_health() const { return 30 + 8 * perks[vigour]; }
    [[nodiscard]] int experience_needed() const { return 4 + 10 * level; }
    [[nodiscard]] bool is_alive() const { return killer.empty(); }
};

enum class Fate : std::uint8_t { undecided, won, died };

struct State {
    int ticks = 0, rolls = 0;
    bool is_night = false;

    Fate fate = Fate::undecided;
    int deepest = 0, kills = 0, chests = 0, nights = 0;

    void fields(auto& f) {
        f(ticks, rolls, is_night, fate, deepest, kills, chests, nights);
        f.require(fate <= Fate::died && deepest >= 0);
    }
};

}  // namespace delve

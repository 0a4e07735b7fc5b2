// What the hero can carry, make and become.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace delve {

/// The first `hotbar_slots` are those that can be used.
enum Item : std::uint8_t {
    torch,
    wood,
    stone,
    earth,
    berries,
    roast,
    tonic,
    coal,
    iron,
    meat,
    pick,
    club,
    stone_sword,
    iron_sword,
    armour,
    item_count
};
inline constexpr int hotbar_slots = tonic + 1;

inline constexpr std::array<std::string_view, item_count> item_names{
    "torch", "wood", "stone", "earth", "berries",     "roast",      "tonic", "coal",
    "iron",  "meat", "pick",  "club",  "stone sword", "iron sword", "armour"};

/// One of each is all that anyone needs.
constexpr bool is_gear(Item item) {
    return item >= pick;
}

struct Stack {
    Item item = wood;
    int count = 0;
};

struct Recipe {
    Stack made;
    std::array<Stack, 2> cost;
    std::string_view use;
};

inline constexpr auto recipes = std::to_array<Recipe>({
    {{pick, 1}, {{{wood, 3}}}, "Digs stone, coal and iron"},
    {{club, 1}, {{{wood, 2}}}, "3 damage"},
    {{stone_sword, 1}, {{{wood, 1}, {stone, 4}}}, "5 damage"},
    {{iron_sword, 1}, {{{wood, 1}, {iron, 5}}}, "8 damage"},
    {{armour, 1}, {{{iron, 8}}}, "Stops a third of every blow"},
    {{torch, 4}, {{{wood, 1}, {coal, 1}}}, "Nothing is born in its light"},
    {{roast, 1}, {{{meat, 1}, {wood, 1}}}, "A full meal"},
    {{tonic, 1}, {{{berries, 6}}}, "Heals half your health"},
});

enum Perk : std::uint8_t { vigour, might, haste, stride, hide, leech, thrift, perk_count };

struct PerkText {
    std::string_view name, effect;
};

inline constexpr std::array<PerkText, perk_count> perk_texts{{
    {"Vigour", "8 more health"},
    {"Might", "Blows are a quarter harder"},
    {"Haste", "Strike and dig a quarter faster"},
    {"Stride", "Move an eighth faster"},
    {"Hide", "Take a sixth less damage"},
    {"Leech", "Each kill heals 2"},
    {"Thrift", "Hunger comes slower, and wounds close faster"},
}};

}  // namespace delve

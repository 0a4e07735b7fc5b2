// What a hero can carry, make and become.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <talus/game/inventory.hpp>

namespace delve {

inline constexpr int hotbar_slots = 9, pack_slots = 27, chest_slots = 9;

struct Item {
    std::string_view name, description;
    std::string_view block = {};  ///< What using it places.
    double damage = 2;            ///< Of a blow with it.
    double food = 0;
    bool is_gear = false;  ///< It does not stack.
};

/// In the order in which release 0.1 counted them.
inline constexpr auto item_table = std::to_array<Item>({
    {"torch", "Nothing is born in its light", "torch"},
    {"wood", "For tools, fuel and walls", "planks"},
    {"stone", "For a sword, and for walls", "cobblestone"},
    {"earth", "For walls", "dirt"},
    {.name = "berries", .description = "A mouthful", .food = 2},
    {.name = "roast", .description = "A full meal", .food = 10},
    {"tonic", "Heals half your health"},
    {"coal", "For torches"},
    {"iron", "For a sword and armour"},
    {"meat", "It needs roasting"},
    {.name = "pick", .description = "Digs stone, coal and iron", .is_gear = true},
    {.name = "club", .description = "3 damage", .damage = 3, .is_gear = true},
    {.name = "stone_sword", .description = "5 damage", .damage = 5, .is_gear = true},
    {.name = "iron_sword", .description = "8 damage", .damage = 8, .is_gear = true},
    {.name = "armour", .description = "Carried, it stops a third of every blow", .is_gear = true},
});

/// A bare hand if there is no such item.
[[nodiscard]] Item item_named(std::string_view name);
/// Those items, and their recipes.
[[nodiscard]] talus::ItemBook item_book();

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

// What passes between Delve's rules and its view. Striking and using go with the movement, as the
// buttons "strike" and "use".
#pragma once

#include "rules/state.hpp"

namespace delve {

/// Chooses what "use" uses.
struct Hold {
    static constexpr std::string_view topic = "hold";
    Item item = torch;
    void fields(auto& f) {
        f(item);
        f.require(item < hotbar_slots);
    }
};

struct Craft {
    static constexpr std::string_view topic = "craft";
    std::size_t recipe = 0;
    void fields(auto& f) {
        f(recipe);
        f.require(recipe < recipes.size());
    }
};

struct TakePerk {
    static constexpr std::string_view topic = "perk";
    Perk perk = vigour;
    void fields(auto& f) { f(perk); }
};

struct GiveUp {
    static constexpr std::string_view topic = "give_up";
};

/// Something that a player should see or be told.
struct Event {
    static constexpr std::string_view topic = "event";
    enum Type : std::uint8_t { swung, hit, slain, hurt, broke, slammed, found, told };
    Type type = told;
    talus::Vec3d at = {};
    std::string text = {};
    std::string block = {};
    void fields(auto& f) { f(type, at, text, block); }
};

/// What the others see of a hero.
struct Appearance {
    Item weapon = item_count;
    double health_share = 1;
    void fields(auto& f) {
        f(weapon, health_share);
        f.require(weapon <= item_count);
    }
};

/// A player's private state: their hero, and the run as they see it.
struct Outlook {
    Hero hero;
    State run;  ///< Without its rolls and its creatures' routes.
    int floor = 0;
    bool is_sheltered = false;         ///< From the night.
    std::optional<talus::Vec3d> goal;  ///< The beacon, or the next stairs.
    void fields(auto& f) { f(hero, run, floor, is_sheltered, goal); }
};

/// The block within reach of an eye.
[[nodiscard]] inline std::optional<talus::RayHit> aimed_block(const talus::World& world,
                                                              const talus::Camera& eye) {
    return must(world.raycast({eye.position, eye.forward(), 4.5}));
}

/// The block that an item is, or air.
[[nodiscard]] talus::Block block_of(const talus::World& world, Item item);

}  // namespace delve

// What passes between Delve's rules and its view. Striking and using go with the movement, as the
// buttons "strike" and "use", and Items has its own commands.
#pragma once

#include <talus/world.hpp>

#include "rules/state.hpp"

namespace delve {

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
    enum Type : std::uint8_t { swung, hit, slain, hurt, broke, slammed, revived, told };
    Type type = told;
    talus::Vec3d at = {};
    std::string text = {};
    std::string block = {};
    talus::PlayerId who = 0;  ///< Whose doing or suffering it is, if anyone's.
    void fields(auto& f) { f(type, at, text, block, who); }
};

/// What the others see of a hero.
struct Appearance {
    std::string held;
    double health_share = 1, revival = 0;
    bool is_alive = true;
    talus::BlockPos digging;
    double dug = 0;
    void fields(auto& f) { f(held, health_share, revival, is_alive, digging, dug); }
};

/// A player's private state: their hero, and the run as they see it.
struct Outlook {
    Hero hero;
    State run;  ///< Without its rolls.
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

}  // namespace delve

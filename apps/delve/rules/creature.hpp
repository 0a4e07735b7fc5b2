// Creatures and bolts are entities: the engine saves, moves, draws and sends them. These are the
// data that Delve keeps in them. Times are on the clock of `Entities::now`.
#pragma once

#include <talus/encoding.hpp>
#include <talus/entity.hpp>

#include "rules/species.hpp"

namespace delve {

enum class Mood : std::uint8_t { calm, roused, winding_up, leaping, resting, dying };

struct Mind {
    int floor = 0;  ///< Where it was born: 0 is the surface.
    double health = 1, full_health = 1;
    Mood mood = Mood::calm;
    double mood_ends = 0;  ///< In the moods that end by themselves. Otherwise, when it began.
    double hurt_at = -100;

    void fields(auto& f) {
        f(floor, health, full_health, mood, mood_ends, hurt_at);
        f.require(mood <= Mood::dying && floor >= 0 && floor < 100 && full_health > 0);
    }
};

/// A copy of an entity, as the rules and the view read it.
struct Creature : Mind {
    talus::Entity id = talus::Entity::none;
    Kind kind = boar;
    talus::Character body;
    talus::Vec3d ahead;

    /// Multiplies its health, its blows and the experience that it gives.
    [[nodiscard]] double toughness() const {
        return kind == guardian ? 1 : 1 + 0.35 * std::max(floor - 1, 0);
    }
    [[nodiscard]] talus::Vec3d heart() const {
        return body.position + talus::Vec3d{0, 0.6 * body.height, 0};
    }
};

/// Those that are awake and alive.
[[nodiscard]] std::vector<Creature> creatures_of(const talus::Entities& entities);
/// Empty if the entity is something else.
[[nodiscard]] std::optional<Creature> as_creature(const talus::Entities& entities,
                                                  talus::Entity id);

inline constexpr std::string_view bolt_kind = "delve:bolt";

struct Bolt {
    double damage = 0;
    Kind thrower = shade;
    double ends = 0;

    void fields(auto& f) {
        f(damage, thrower, ends);
        f.require(thrower < kind_count);
    }
};

/// Turns a model, which faces +z, to a camera's yaw.
[[nodiscard]] inline talus::Rotation facing(double yaw) {
    return talus::Rotation::about({0, 1, 0}, 180 - yaw);
}

}  // namespace delve

#include "view/hud.hpp"

#include <fmt/format.h>

#include <talus/game/shell.hpp>

#include "rules/dungeon.hpp"

namespace delve {
namespace {

using talus::Colour;
using talus::Point;
using talus::Rect;
using talus::Ui;
using talus::Vec3d;

constexpr Colour blood{214, 58, 52}, amber{255, 190, 90}, leaf{130, 210, 110};
constexpr double note_seconds = 2.5;

Colour faded(Colour colour, double share) {
    colour.a = static_cast<std::uint8_t>(colour.a * std::clamp(share, 0.0, 1.0));
    return colour;
}

/// Over the hotbar's two ends, which leaves its middle for the name of what is held.
void draw_vitals(Ui& ui, const Hero& hero, Rect hotbar) {
    const double width = hotbar.width, half = 0.32 * width;
    const Point at{hotbar.x, hotbar.y - 38};
    const auto gauge = [&](double x, const char* name, double value, double full, Colour colour) {
        ui.bar({x, at.y, half, 20}, value / full, colour);
        ui.text({x + half / 2, at.y + 1},
                fmt::format("{} {:.0f}", name, std::ceil(std::max(value, 0.0))), {.align = 0.5});
    };
    gauge(at.x, "Health", hero.health, hero.full_health(), blood);
    gauge(at.x + width - half, "Food", hero.food, full_stomach, {196, 130, 44});
    ui.bar({at.x, at.y + 26, width, 5}, 1.0 * hero.experience / hero.experience_needed(), leaf);
}

/// A red edge after a blow, and a faint one for as long as death is near.
void draw_pain(Ui& ui, const Hero& hero) {
    const double pain =
        std::max(1 - hero.since_hurt / 0.7, hero.health < hero.full_health() / 4 ? 0.4 : 0.0);
    constexpr int bands = 16;
    for (int band = 0; band < bands && pain > 0; ++band) {
        const double inset = 6 * band + 3;
        ui.border({inset, inset, ui.size().x - 2 * inset, ui.size().y - 2 * inset},
                  faded({200, 10, 10, 190}, pain * std::pow(1 - 1.0 * band / bands, 2)), 0, 6);
    }
}

void draw_creature_bars(Ui& ui, const Sight& sight, const talus::Camera& camera) {
    for (const Creature& creature : sight.creatures) {
        const double share = creature.health / creature.full_health;
        if (creature.kind == guardian && creature.mood != Mood::calm) {
            ui.bar({ui.size().x / 2 - 200, 76, 400, 20}, share, {226, 110, 40});
            ui.text({ui.size().x / 2, 77}, "The guardian", {.align = 0.5});
        } else if (sight.now - creature.hurt_at < 4) {
            const auto head = ui.project(
                camera, creature.body.position + Vec3d{0, creature.body.height + 0.3, 0});
            if (head) ui.bar({head->x - 28, head->y, 56, 5}, share, blood);
        }
    }
}

void draw_party(Ui& ui, const Sight& sight) {
    Point at{20, 150};
    for (const Companion& other : sight.companions) {
        const double distance = length(other.avatar.body.position - sight.self.body.position);
        ui.box({at.x - 8, at.y - 5, 166, 38}, talus::hud_backdrop, 6);
        ui.text(at, other.avatar.name, {.colour = other.colour()});
        if (!other.is_alive || distance > 12)
            ui.text({at.x + 150, at.y},
                    fmt::format("{}{:.0f}", other.is_alive ? "" : "fallen, ", distance),
                    {.align = 1});
        ui.bar({at.x, at.y + 21, 150, 6}, other.is_alive ? other.health_share : other.revival,
               other.is_alive ? blood : leaf);
        at.y += 44;
    }
}

/// Over the next place to make for, or at the side that one should turn to.
void draw_bearing(Ui& ui, const Sight& sight, const talus::Camera& camera) {
    if (!sight.goal) return;
    const int floor = sight.floor;
    const Vec3d goal = *sight.goal;
    const Vec3d way = goal - camera.position;
    if (length(way) < 8 || (floor == 0 && std::hypot(way.x, way.z) < 24)) return;
    const auto seen = ui.project(camera, {goal.x, camera.position.y, goal.z});
    const bool is_ahead = seen && seen->x > 90 && seen->x < ui.size().x - 90;
    const bool is_right = dot(way, camera.right()) > 0;
    const std::string text =
        fmt::format("{} {:.0f}", floor == 0 ? "Beacon" : "Stairs", length(way));
    ui.text({is_ahead ? seen->x : (is_right ? ui.size().x - 90 : 90), 112},
            is_ahead ? text : (is_right ? text + " >" : "< " + text),
            {.colour = amber, .align = 0.5, .backdrop = talus::hud_backdrop});
}

}  // namespace

void Hud::notice(const Event& event) {
    if (event.text.empty()) return;
    const Note::Type type = event.type == Event::told ? Note::news : Note::damage;
    if (type == Note::news)
        std::erase_if(notes_, [](const Note& note) { return note.type == Note::news; });
    notes_.push_back({type, event.text, event.at});
}

void Hud::draw_notes(Ui& ui, const talus::Camera& camera) {
    double line = ui.size().y / 2 + 40;
    for (const auto& [type, text, place, age] : notes_) {
        const double opacity = 2 * (note_seconds - age);
        if (type == Note::news) {
            ui.text({ui.size().x / 2, ui.size().y * 0.28}, text,
                    {.colour = faded({255, 255, 255}, opacity), .align = 0.5, .large = true});
        } else if (type == Note::gain) {
            ui.text({ui.size().x / 2 + 40, line}, text,
                    {.colour = faded({190, 240, 160}, opacity)});
            line += 22;
        } else if (const auto at = ui.project(camera, place)) {
            ui.text({at->x + 30, at->y - 30 - 70 * age}, text,
                    {.colour = faded({255, 230, 120}, 3 - 4 * age), .align = 0.5, .large = true});
        }
    }
}

void Hud::draw(Ui& ui, const Sight& sight, talus::ItemView& items, const talus::Camera& camera,
               double seconds) {
    draw_pain(ui, sight.hero);
    draw_creature_bars(ui, sight, camera);
    draw_bearing(ui, sight, camera);
    draw_notes(ui, camera);
    for (Note& note : notes_) note.age += seconds;
    std::erase_if(notes_, [](const Note& note) { return note.age > note_seconds; });

    if (sight.hero.revival > 0)
        ui.bar({ui.size().x / 2 - 80, ui.size().y / 2 + 24, 160, 10}, sight.hero.revival, leaf);
    draw_party(ui, sight);
    draw_vitals(ui, sight.hero, items.draw_hotbar(ui));
    const std::string where = sight.floor > 0
                                  ? fmt::format("Floor {} of {}", sight.floor, Dungeon::floor_count)
                                  : fmt::format("{:02.0f}:{:1.0f}0", std::floor(sight.hour),
                                                std::floor(6 * std::fmod(sight.hour, 1)));
    ui.text({ui.size().x - 24, ui.size().y - 56},
            fmt::format("Level {}\n{}", sight.hero.level, where),
            {.align = 1, .backdrop = talus::hud_backdrop});
}

}  // namespace delve

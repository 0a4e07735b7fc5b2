#include "view/hud.hpp"

#include <fmt/format.h>

#include <talus/shell.hpp>

#include "rules/dungeon.hpp"

namespace delve {
namespace {

using talus::Colour;
using talus::Point;
using talus::Rect;
using talus::Ui;
using talus::Vec3d;

constexpr Colour blood{214, 58, 52}, amber{255, 190, 90};
constexpr double slot_side = 56, note_seconds = 2.5;

Colour faded(Colour colour, double share) {
    colour.a = static_cast<std::uint8_t>(colour.a * std::clamp(share, 0.0, 1.0));
    return colour;
}

void draw_vitals(Ui& ui, const Hero& hero) {
    const double width = hotbar_slots * slot_side, half = width / 2 - 6;
    const Point at{(ui.size().x - width) / 2, ui.size().y - slot_side - 58};
    const auto gauge = [&](double x, const char* name, double value, double full, Colour colour) {
        ui.bar({x, at.y, half, 20}, value / full, colour);
        ui.text({x + half / 2, at.y + 1},
                fmt::format("{} {:.0f}", name, std::ceil(std::max(value, 0.0))), {.align = 0.5});
    };
    gauge(at.x, "Health", hero.health, hero.full_health(), blood);
    gauge(at.x + width - half, "Food", hero.food, full_stomach, {196, 130, 44});
    ui.bar({at.x, at.y + 28, width, 5}, 1.0 * hero.experience / hero.experience_needed(),
           {130, 210, 110});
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
    for (const Creature& creature : sight.run.creatures) {
        const double share = creature.health / creature.full_health();
        if (creature.kind == guardian && creature.mood != Mood::calm) {
            ui.bar({ui.size().x / 2 - 200, 76, 400, 20}, share, {226, 110, 40});
            ui.text({ui.size().x / 2, 77}, "The guardian", {.align = 0.5});
        } else if (creature.since_hurt < 4) {
            const auto head = ui.project(
                camera, creature.body.position + Vec3d{0, creature.body.height + 0.3, 0});
            if (head) ui.bar({head->x - 28, head->y, 56, 5}, share, blood);
        }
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
    if (event.type == Event::told)
        std::erase_if(notes_, [](const Note& note) { return note.event.type == Event::told; });
    notes_.push_back({event});
}

void Hud::draw_notes(Ui& ui, const talus::Camera& camera) {
    double line = ui.size().y / 2 + 40;
    for (const auto& [event, age] : notes_) {
        const double opacity = 2 * (note_seconds - age);
        if (event.type == Event::told) {
            ui.text({ui.size().x / 2, ui.size().y * 0.28}, event.text,
                    {.colour = faded({255, 255, 255}, opacity), .align = 0.5, .large = true});
        } else if (event.type == Event::found) {
            ui.text({ui.size().x / 2 + 40, line}, event.text,
                    {.colour = faded({190, 240, 160}, opacity)});
            line += 22;
        } else if (const auto at = ui.project(camera, event.at)) {
            ui.text({at->x + 30, at->y - 30 - 70 * age}, event.text,
                    {.colour = faded({255, 230, 120}, 3 - 4 * age), .align = 0.5, .large = true});
        }
    }
}

void Hud::draw_pack(Ui& ui, const Sight& sight, const Icons& icons) const {
    const auto& pack = sight.hero.pack;
    const auto draw_slot = [&](Rect place, Item item) {
        ui.box({place.x + 1, place.y + 1, place.width - 2, place.height - 2}, talus::hud_backdrop,
               7);
        ui.picture({place.x + 6, place.y + 6, place.width - 12, place.height - 12},
                   icons.of(item, ui), faded({255, 255, 255}, pack[item] > 0 ? 1 : 0.25));
        if (pack[item] > 0 && !is_gear(item))
            ui.text({place.x + place.width - 5, place.y + place.height - 22},
                    std::to_string(pack[item]), {.align = 1});
    };
    Rect place{(ui.size().x - hotbar_slots * slot_side) / 2, ui.size().y - slot_side - 14,
               slot_side, slot_side};
    for (int item = 0; item < hotbar_slots; ++item, place.x += slot_side) {
        draw_slot(place, static_cast<Item>(item));
        ui.text({place.x + 6, place.y + 2}, std::to_string(item + 1),
                {.colour = {255, 255, 255, 110}});
        if (item == chosen) ui.border(place, {255, 255, 255, 235}, 7);
    }
    place = {14, ui.size().y - 60, 46, 46};
    for (int item = hotbar_slots; item < item_count; ++item) {
        if (pack[item] == 0) continue;
        draw_slot(place, static_cast<Item>(item));
        place.y -= place.height;
    }
}

void Hud::draw(Ui& ui, const Sight& sight, const Icons& icons, const talus::Camera& camera,
               double seconds) {
    draw_pain(ui, sight.hero);
    draw_creature_bars(ui, sight, camera);
    draw_bearing(ui, sight, camera);
    draw_notes(ui, camera);
    for (Note& note : notes_) note.age += seconds;
    std::erase_if(notes_, [](const Note& note) { return note.age > note_seconds; });

    const Point middle{std::round(ui.size().x / 2), std::round(ui.size().y / 2)};
    if (sight.hero.dug > 0)
        ui.bar({middle.x - 26, middle.y + 18, 52, 5}, sight.hero.dug, {255, 255, 255});

    draw_vitals(ui, sight.hero);
    draw_pack(ui, sight, icons);
    const std::string where = sight.floor > 0
                                  ? fmt::format("Floor {} of {}", sight.floor, Dungeon::floor_count)
                                  : fmt::format("{:02.0f}:{:1.0f}0", std::floor(sight.hour),
                                                std::floor(6 * std::fmod(sight.hour, 1)));
    ui.text({ui.size().x - 24, ui.size().y - 56},
            fmt::format("Level {}\n{}", sight.hero.level, where),
            {.align = 1, .backdrop = talus::hud_backdrop});
}

}  // namespace delve

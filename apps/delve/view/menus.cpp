#include "view/menus.hpp"

#include <fmt/format.h>

#include "rules/dungeon.hpp"

namespace delve {
namespace {

using talus::Tone;

void show_pair(talus::Ui& ui, std::string_view name, std::string_view value) {
    ui.row({1, 1});
    ui.label(name, Tone::muted);
    ui.label(value);
}

}  // namespace

void show_perks(talus::Ui& ui, talus::Game& game, const Hero& hero) {
    const std::string title = fmt::format("Level {}", hero.level);
    ui.panel({.title = title, .width = 520}, [&] {
        ui.label("Choose one. It lasts for this run.", Tone::muted);
        for (const Perk perk : hero.offers) {
            if (ui.card({}, perk_texts[perk].name, perk_texts[perk].effect))
                game.send(TakePerk{perk});
        }
    });
}

void show_pause(talus::Ui& ui, talus::Game& game, bool& is_giving_up) {
    ui.panel({.title = "Delve"}, [&] {
        ui.label("Reach the beacon, go down, and slay the guardian.");
        for (const auto& [name, action] : {std::pair{"Strike and dig", "strike"},
                                           {"Place, eat and open", "use"},
                                           {"Pack and crafting", "craft"},
                                           {"Jump", "jump"},
                                           {"Sprint", "sprint"}})
            show_pair(ui, name, game.input().describe(action));
        if (game.can_invite()) ui.row({1, 1.3, 1.3});
        if (ui.button("Resume", Tone::accent)) game.close();
        if (game.can_invite() && ui.button("Invite friends")) game.open("invite");
        if (game.can_invite() && ui.button("Join a friend")) game.leave(talus::Ending::join);
        if (game.is_save_failing() && ui.button("Save as…", Tone::danger)) game.open("save_as");
        ui.row({1, 1});
        if (ui.button("Settings")) game.open("settings");
        if (ui.button(game.is_remote() ? "Quit" : "Save and quit")) game.leave(talus::Ending::quit);
        if (ui.button(is_giving_up ? "Really give up?" : "Give up this run", Tone::danger) &&
            std::exchange(is_giving_up, true))
            game.send(GiveUp{});
    });
}

void show_summary(talus::Ui& ui, talus::Game& game, const Sight& sight) {
    const State& state = sight.run;
    const Hero& hero = sight.hero;
    const auto seconds = static_cast<int>(state.ticks * tick_seconds);
    std::string perks;
    for (int perk = 0; perk < perk_count; ++perk) {
        const int count = hero.perks[perk];
        if (count > 0)
            perks += fmt::format("{}{}", perks.empty() ? "" : ", ", perk_texts[perk].name);
        if (count > 1) perks += fmt::format(" ×{}", count);
    }
    ui.panel({.title = state.fate == Fate::won
                           ? "The guardian has fallen"
                           : (sight.companions.empty() ? "You died" : "The party has fallen"),
              .width = 480},
             [&] {
                 if (state.fate == Fate::died) show_pair(ui, "Killed by", hero.killer);
                 show_pair(ui, "Time", fmt::format("{}:{:02}", seconds / 60, seconds % 60));
                 show_pair(ui, "Deepest floor",
                           state.deepest == 0
                               ? "none"
                               : fmt::format("{} of {}", state.deepest, Dungeon::floor_count));
                 show_pair(ui, "Level", std::to_string(hero.level));
                 show_pair(ui, "Slain", std::to_string(state.kills));
                 show_pair(ui, "Chests", std::to_string(state.chests));
                 show_pair(ui, "Seed", std::to_string(game.world().seed()));
                 if (!perks.empty()) ui.label(perks, Tone::accent);
                 ui.row({1, 1});
                 if (ui.button(game.is_remote() ? "Play alone" : "New run", Tone::accent))
                     game.leave(talus::Ending::leave);
                 if (ui.button("Quit")) game.leave(talus::Ending::quit);
             });
}

}  // namespace delve

#include "view/menus.hpp"

#include <fmt/format.h>

namespace delve {
namespace {

using talus::Tone;

std::string cost_of(const Recipe& recipe, const Hero& hero) {
    if (is_gear(recipe.made.item) && hero.pack[recipe.made.item] > 0) return "You have it";
    std::string text;
    for (const auto [item, count] : recipe.cost) {
        if (count == 0) continue;
        text += fmt::format("{}{}/{} {}", text.empty() ? "" : ", ", hero.pack[item], count,
                            item_names[item]);
    }
    return text;
}

void show_pair(talus::Ui& ui, std::string_view name, std::string_view value) {
    ui.row({1, 1.4});
    ui.label(name, Tone::muted);
    ui.label(value);
}

}  // namespace

Choice show_crafting(talus::Ui& ui, Run& run, const Icons& icons) {
    Choice choice = Choice::none;
    ui.panel({.title = "Craft", .width = 900}, [&] {
        for (std::size_t i = 0; i < recipes.size(); ++i) {
            const Recipe& recipe = recipes[i];
            if (i % 2 == 0) ui.row({1, 1});
            std::string name(item_names[recipe.made.item]);
            name[0] = static_cast<char>(std::toupper(name[0]));
            if (recipe.made.count > 1) name += fmt::format(" ×{}", recipe.made.count);
            if (ui.card(icons.of(recipe.made.item, ui, run), name,
                        fmt::format("{}. {}", cost_of(recipe, run.state.hero), recipe.use),
                        run.can_craft(recipe) ? Tone::accent : Tone::muted))
                run.craft(recipe);
        }
        if (ui.button("Close")) choice = Choice::resume;
    });
    return choice;
}

void show_perks(talus::Ui& ui, Run& run) {
    const std::string title = fmt::format("Level {}", run.state.hero.level);
    ui.panel({.title = title, .width = 520}, [&] {
        ui.label("Choose one. It lasts for this run.", Tone::muted);
        for (const Perk perk : std::vector(run.state.hero.offers)) {
            if (ui.card({}, perk_texts[perk].name, perk_texts[perk].effect)) run.choose(perk);
        }
    });
}

Choice show_pause(talus::Ui& ui, const talus::Input& input, bool& is_giving_up) {
    Choice choice = Choice::none;
    ui.panel({.title = "Delve"}, [&] {
        ui.label("Reach the beacon, go down, and slay the guardian.");
        for (const auto& [name, action] : {std::pair{"Strike and dig", "strike"},
                                           {"Place and eat", "use"},
                                           {"Craft", "craft"},
                                           {"Jump", "jump"},
                                           {"Sprint", "sprint"}})
            show_pair(ui, name, input.describe(action));
        if (ui.button("Resume", Tone::accent)) choice = Choice::resume;
        if (ui.button("Save and quit")) choice = Choice::quit;
        if (ui.button(is_giving_up ? "Really give up?" : "Give up this run", Tone::danger) &&
            std::exchange(is_giving_up, true))
            choice = Choice::give_up;
    });
    return choice;
}

Choice show_summary(talus::Ui& ui, const Run& run) {
    const State& state = run.state;
    const auto seconds = static_cast<int>(state.ticks * tick_seconds);
    std::string perks;
    for (int perk = 0; perk < perk_count; ++perk) {
        const int count = state.hero.perks[perk];
        if (count > 0)
            perks += fmt::format("{}{}", perks.empty() ? "" : ", ", perk_texts[perk].name);
        if (count > 1) perks += fmt::format(" ×{}", count);
    }
    Choice choice = Choice::none;
    ui.panel(
        {.title = state.fate == Fate::won ? "The guardian has fallen" : "You died", .width = 480},
        [&] {
            if (state.fate == Fate::died) show_pair(ui, "Killed by", state.killer);
            show_pair(ui, "Time", fmt::format("{}:{:02}", seconds / 60, seconds % 60));
            show_pair(ui, "Deepest floor",
                      state.deepest == 0
                          ? "none"
                          : fmt::format("{} of {}", state.deepest, Dungeon::floor_count));
            show_pair(ui, "Level", std::to_string(state.hero.level));
            show_pair(ui, "Slain", std::to_string(state.kills));
            show_pair(ui, "Chests", std::to_string(state.chests));
            show_pair(ui, "Seed", std::to_string(run.world.seed()));
            if (!perks.empty()) ui.label(perks, Tone::accent);
            ui.row({1, 1});
            if (ui.button("New run", Tone::accent)) choice = Choice::new_run;
            if (ui.button("Quit")) choice = Choice::quit;
        });
    return choice;
}

}  // namespace delve

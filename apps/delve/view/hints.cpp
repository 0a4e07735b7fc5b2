#include "view/hints.hpp"

#include <fmt/format.h>

namespace delve {

std::string hint(Run& run, const talus::Input& input) {
    State& state = run.state;
    const Hero& hero = state.hero;
    const auto key = [&](const char* action) { return input.describe(action); };
    const auto use = [&](Item item) {
        return fmt::format("choose {} with {} and press {}", item_names[item],
                           input.describe("slot_" + std::to_string(item + 1)), key("use"));
    };
    const bool is_below = run.floor() > 0;

    if (hero.health < hero.full_health() / 3 && hero.pack[tonic] > 0)
        return "You are badly hurt: " + use(tonic);
    if (hero.food < 7) {
        const Item food = hero.pack[roast] > 0 ? roast : berries;
        if (hero.pack[food] > 0) return "You are hungry: " + use(food);
        return is_below ? "You are hungry. Chests may hold food"
                        : "You are hungry. Pick berries, or hunt a boar";
    }
    if (run.is_night() && run.is_sheltered()) return "Sheltered. The night passes quickly";
    if (!is_below && state.nights == 0 && state.hour > 17 && state.hour < 20.5)
        return "Things come out at night. Fight, or wall yourself in with a roof: " +
               use(hero.pack[stone] > 8 ? stone : earth);

    const std::array<std::pair<bool, std::string>, 8> lessons{{
        {hero.pack[wood] >= 6 || hero.pack[pick] > 0,
         fmt::format("Walk to a tree with {} {} {} {}, and hold {} on its trunk for 6 wood",
                     key("forward"), key("left"), key("back"), key("right"), key("strike"))},
        {hero.pack[pick] > 0, fmt::format("Press {} and craft a pick", key("craft"))},
        {hero.pack[stone] >= 4 || hero.pack[stone_sword] > 0,
         "Dig 4 stone from a boulder, and its black coal too"},
        {hero.pack[stone_sword] > 0,
         fmt::format("Press {} and craft a stone sword and torches", key("craft"))},
        {hero.pack[berries] + hero.pack[meat] + hero.pack[roast] > 0,
         "Pick red berries, or hunt a boar"},
        {length(hero.body.position - feet_in(run.land->camp())) > 90,
         fmt::format("Make for the beacon, and mine iron on the way. {} sprints", key("sprint"))},
        {state.deepest > 0, ""},
        {state.chests > 0,
         "Break chests for iron. Blue lamps mark the stairs. For light, " + use(torch)},
    }};
    if (is_below) state.lesson = std::max(state.lesson, 7);
    while (state.lesson < std::ssize(lessons) && lessons.at(state.lesson).first) ++state.lesson;
    return state.lesson < std::ssize(lessons) ? lessons.at(state.lesson).second : "";
}

}  // namespace delve

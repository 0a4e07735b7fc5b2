#include "view/hints.hpp"

#include <fmt/format.h>

namespace delve {

std::string hint_for(const Sight& sight, const talus::Input& input) {
    const Hero& hero = sight.hero;
    const auto key = [&](const char* action) { return input.describe(action); };
    const auto use = [&](Item item) {
        return fmt::format("choose {} with {} and press {}", item_names[item],
                           input.describe("slot_" + std::to_string(item + 1)), key("use"));
    };
    const bool is_below = sight.floor > 0;

    if (!hero.is_alive()) return "You have fallen. The others go on";
    if (hero.health < hero.full_health() / 3 && hero.pack[tonic] > 0)
        return "You are badly hurt: " + use(tonic);
    if (hero.food < 7) {
        const Item food = hero.pack[roast] > 0 ? roast : berries;
        if (hero.pack[food] > 0) return "You are hungry: " + use(food);
        return is_below ? "You are hungry. Chests may hold food"
                        : "You are hungry. Pick berries, or hunt a boar";
    }
    if (sight.is_sheltered) return "Sheltered. The night passes quickly";
    if (!is_below && sight.run.nights == 0 && sight.hour > 17 && sight.hour < 20.5)
        return "Things come out at night. Fight, or wall yourself in with a roof: " +
               use(hero.pack[stone] > 8 ? stone : earth);

    const std::array<std::string, lesson_count> lessons{
        fmt::format("Walk to a tree with {} {} {} {}, and hold {} on its trunk for 6 wood",
                    key("forward"), key("left"), key("back"), key("right"), key("strike")),
        fmt::format("Press {} and craft a pick", key("craft")),
        "Dig 4 stone from a boulder, and its black coal too",
        fmt::format("Press {} and craft a stone sword and torches", key("craft")),
        "Pick red berries, or hunt a boar",
        fmt::format("Make for the beacon, and mine iron on the way. {} sprints", key("sprint")),
        "",
        "Break chests for iron. Blue lamps mark the stairs. For light, " + use(torch),
    };
    return hero.lesson < lesson_count ? lessons[hero.lesson] : "";
}

}  // namespace delve

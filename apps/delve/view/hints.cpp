#include "view/hints.hpp"

#include <fmt/format.h>

namespace delve {

std::string hint_for(const Sight& sight, const talus::Input& input) {
    const Hero& hero = sight.hero;
    const auto key = [&](const char* action) { return input.describe(action); };
    const auto has = [&](const char* item) { return sight.pack.count(item) > 0; };
    const auto hold = [&](const char* item) {
        const auto slot = std::ranges::find(sight.pack.slots, item, &talus::ItemStack::item) -
                          sight.pack.slots.begin();
        const std::string name = item == std::string_view("stone_sword") ? "sword" : item;
        return slot < hotbar_slots
                   ? fmt::format("take the {} in hand with {}", name,
                                 input.describe("slot_" + std::to_string(slot + 1)))
                   : fmt::format("press {}, drag the {} to the bottom row, take it in hand",
                                 key("craft"), name);
    };
    const auto use = [&](const char* item) {
        return fmt::format("{} and press {}", hold(item), key("use"));
    };
    const bool is_below = sight.floor > 0;

    if (!hero.is_alive()) return "You have fallen. A companion who stands by you will help you up";
    for (const Companion& other : sight.companions) {
        if (!other.is_alive) return fmt::format("Stand by {} to help them up", other.avatar.name);
    }
    if (hero.health < hero.full_health() / 3 && has("tonic"))
        return "You are badly hurt: " + use("tonic");
    if (!hero.offers.empty())
        return fmt::format("A new level. Press {} to choose a perk", key("craft"));
    if (hero.food < 7) {
        const char* food = has("roast") ? "roast" : "berries";
        if (has(food)) return "You are hungry: " + use(food);
        return is_below ? "You are hungry. Chests may hold food"
                        : "You are hungry. Pick berries, or hunt a boar";
    }
    if (sight.is_sheltered) return "Sheltered. The night passes quickly";
    if (!is_below && sight.run.nights == 0 && sight.hour > 17 && sight.hour < 20.5)
        return fmt::format(
            "Things come out at night. Fight, or dig earth and wall yourself in, with a roof. {} "
            "places what you hold",
            key("use"));

    const std::array<std::string, lesson_count> lessons{
        fmt::format("Walk to a tree with {} {} {} {}, and hold {} on its trunk for 6 wood",
                    key("forward"), key("left"), key("back"), key("right"), key("strike")),
        fmt::format("Press {} and craft a pick", key("craft")),
        "Dig 4 stone from a boulder, and its black coal too" +
            (sight.pack.held().item == "pick" ? "" : ": " + hold("pick")),
        fmt::format("Press {} and craft a stone sword and torches", key("craft")),
        "Pick red berries, or hunt a boar" +
            (has("stone_sword") && sight.pack.held().item != "stone_sword"
                 ? ": " + hold("stone_sword")
                 : ""),
        fmt::format("Make for the beacon, and mine iron on the way. {} sprints", key("sprint")),
        "",
        fmt::format(
            "Open chests with {} for iron. Blue lamps mark the stairs. A torch in hand gives light",
            key("use")),
    };
    return hero.lesson < lesson_count ? lessons[hero.lesson] : "";
}

}  // namespace delve

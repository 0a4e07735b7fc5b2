#include "sandbox/hotbar.hpp"

#include <sstream>

#include "sandbox/notices.hpp"

namespace sandbox {
namespace {

/// Every word that was typed is somewhere in the name.
bool matches(const std::string& name, std::string search) {
    for (char& c : search) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    std::istringstream words(search);
    for (std::string word; words >> word;) {
        if (name.find(word) == std::string::npos) return false;
    }
    return true;
}

}  // namespace

Hotbar::Hotbar(talus::World& world) {
    constexpr std::array<const char*, hotbar_slots> names{
        "planks",       "cobblestone", "log",   "bricks", "glass",
        "plank_stairs", "plank_slab",  "torch", "lamp"};
    std::ranges::transform(names, slots.begin(), [&](const char* name) {
        return world.block(name).value_or(talus::Block::air);
    });
}

void Hotbar::pick(talus::Block block) {
    const auto* slot = std::ranges::find(slots, block);
    if (slot != slots.end()) chosen = static_cast<int>(slot - slots.begin());
    slots[chosen] = block;
}

void Hotbar::take_input(const talus::Input& input, bool with_wheel) {
    for (int slot = 0; slot < hotbar_slots; ++slot) {
        if (input.pressed("slot_" + std::to_string(slot + 1))) chosen = slot;
    }
    const int steps = int{input.pressed("next_slot")} - int{input.pressed("previous_slot")} -
                      (with_wheel ? input.wheel() : 0);
    chosen = (chosen + steps % hotbar_slots + hotbar_slots) % hotbar_slots;
}

void Hotbar::draw(talus::Ui& ui, const talus::World& world, double seconds) {
    constexpr double side = 52;
    const talus::Rect bar{(ui.size().x - hotbar_slots * side) / 2, ui.size().y - side - 14,
                          hotbar_slots * side, side};
    ui.box({bar.x - 4, bar.y - 4, bar.width + 8, bar.height + 8}, backdrop, 9);
    for (int slot = 0; slot < hotbar_slots; ++slot)
        ui.picture({bar.x + slot * side + 4, bar.y + 4, side - 8, side - 8},
                   ui.icon(world, slots[slot]));
    ui.border({bar.x + chosen * side, bar.y, side, side}, {255, 255, 255, 235}, 7);

    name_seconds_ = std::exchange(last_named_, held()) == held() ? name_seconds_ - seconds : 2;
    if (name_seconds_ > 0)
        ui.text({ui.size().x / 2, bar.y - 32}, for_people(world.name(held())), {.align = 0.5});
}

bool Hotbar::show_list(talus::Ui& ui, const talus::World& world) {
    bool is_done = false;
    ui.panel({.title = "Blocks", .width = 612}, [&] {
        const bool entered = ui.field("", search_,
                                      {.hint = "Type to search; Enter takes the first",
                                       .takes_keyboard = true}) == talus::FieldEvent::enter;
        std::vector<talus::Block> found = world.blocks();
        std::erase_if(found,
                      [&](talus::Block block) { return !matches(world.name(block), search_); });
        // The shortest name is the likeliest: "glass" before "red glass".
        if (!search_.empty())
            std::ranges::sort(found, {}, [&](talus::Block block) {
                return std::pair(world.name(block).size(), block);
            });
        if (entered && !search_.empty() && !found.empty()) slots[chosen] = found.front();
        is_done = entered && !found.empty();
        ui.scroll(std::min(ui.size().y - 280, 420.0), [&] {
            if (found.empty()) ui.label("No block has that name.", talus::Tone::muted);
            for (const talus::Block block : found) {
                if (ui.tile(ui.icon(world, block), for_people(world.name(block)), block == held()))
                    slots[chosen] = block;
            }
        });
        ui.label("Your hotbar. A block that you click goes in the green slot.", talus::Tone::muted);
        for (int slot = 0; slot < hotbar_slots; ++slot) {
            if (ui.tile(ui.icon(world, slots[slot]), for_people(world.name(slots[slot])),
                        slot == chosen))
                chosen = slot;
        }
    });
    return is_done;
}

}  // namespace sandbox

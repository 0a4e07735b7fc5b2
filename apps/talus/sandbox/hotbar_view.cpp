#include "sandbox/hotbar_view.hpp"

#include <sstream>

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

talus::Block HotbarView::block_in(int slot) const {
    return game_.world().block(hotbar_.slots[slot]).value_or(talus::Block::air);
}

void HotbarView::choose(int slot) {
    if (std::exchange(hotbar_.chosen, slot) != slot) game_.send(hotbar_);
}

void HotbarView::hold(talus::Block block) {
    hotbar_.slots[hotbar_.chosen] = game_.world().name(block);
    game_.send(hotbar_);
}

void HotbarView::pick(talus::Block block) {
    for (int slot = 0; slot < hotbar_slots; ++slot) {
        if (block_in(slot) == block) return choose(slot);
    }
    hold(block);
}

void HotbarView::take_input(bool with_wheel) {
    choose(talus::choose_slot(game_.input(), hotbar_.chosen, hotbar_slots, with_wheel));
}

void HotbarView::draw(talus::Ui& ui) {
    constexpr double side = 52;
    const talus::Rect bar{(ui.size().x - hotbar_slots * side) / 2, ui.size().y - side - 14,
                          hotbar_slots * side, side};
    ui.box({bar.x - 4, bar.y - 4, bar.width + 8, bar.height + 8}, talus::hud_backdrop, 9);
    for (int slot = 0; slot < hotbar_slots; ++slot)
        ui.picture({bar.x + slot * side + 4, bar.y + 4, side - 8, side - 8},
                   ui.icon(game_.world(), block_in(slot)));
    ui.border({bar.x + hotbar_.chosen * side, bar.y, side, side}, {255, 255, 255, 235}, 7);

    const std::string& name = hotbar_.held();
    name_seconds_ =
        std::exchange(last_named_, name) == name ? name_seconds_ - game_.frame_seconds() : 2;
    if (name_seconds_ > 0)
        ui.text({ui.size().x / 2, bar.y - 32}, talus::for_people(name), {.align = 0.5});
}

talus::Screen HotbarView::list() {
    search_.clear();
    return {.show = [this](talus::Ui& ui) { show_list(ui); }, .pauses = false};
}

void HotbarView::show_list(talus::Ui& ui) {
    const talus::World& world = game_.world();
    take_input(false);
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
        if (entered && !search_.empty() && !found.empty()) hold(found.front());
        is_done = entered && !found.empty();
        ui.scroll(std::min(ui.size().y - 280, 420.0), [&] {
            if (found.empty()) ui.label("No block has that name.", talus::Tone::muted);
            for (const talus::Block block : found) {
                if (ui.tile(ui.icon(world, block), talus::for_people(world.name(block)),
                            block == held()))
                    hold(block);
            }
        });
        ui.label("Your hotbar. A block that you click goes in the green slot.", talus::Tone::muted);
        for (int slot = 0; slot < hotbar_slots; ++slot) {
            if (ui.tile(ui.icon(world, block_in(slot)), talus::for_people(hotbar_.slots[slot]),
                        slot == hotbar_.chosen))
                choose(slot);
        }
    });
    if (is_done || game_.input().pressed("blocks")) game_.close();
}

}  // namespace sandbox

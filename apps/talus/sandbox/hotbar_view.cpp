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

talus::Block HotbarView::held() const {
    return items_.book().block(game_.world(), items_.own().held().item);
}

void HotbarView::pick(talus::Block block) {
    for (int slot = 0; slot < hotbar_slots; ++slot) {
        if (items_.book().block(game_.world(), items_.own().at(slot).item) == block)
            return items_.choose(slot);
    }
    game_.send(TakeItem{game_.world().name(block)});
}

void HotbarView::take_input(bool with_wheel) {
    items_.choose(talus::choose_slot(game_.input(), items_.own().chosen, hotbar_slots, with_wheel));
}

talus::Screen HotbarView::list() {
    search_.clear();
    return {.show = [this](talus::Ui& ui) { show_list(ui); }, .pauses = false};
}

std::vector<std::string> HotbarView::found() const {
    std::vector<std::string> names;
    for (const talus::Block block : game_.world().blocks()) {
        std::string name = game_.world().name(block);
        if (items_.book().kind(name) == nullptr) names.push_back(std::move(name));
    }
    for (const auto& [name, kind] : items_.book().kinds()) names.push_back(name);
    std::erase_if(names, [&](const std::string& name) { return !matches(name, search_); });
    // The shortest name is the likeliest: "glass" before "red glass".
    if (!search_.empty())
        std::ranges::sort(names, {}, [](const std::string& name) {
            return std::pair(name.size(), std::string_view(name));
        });
    return names;
}

void HotbarView::show_list(talus::Ui& ui) {
    take_input(false);
    bool is_done = false;
    const auto tile = [&](const std::string& item, bool is_chosen) {
        return ui.tile(items_.picture(ui, item), items_.book().title(item), is_chosen);
    };
    ui.panel({.title = "Blocks", .width = 612}, [&] {
        const bool entered = ui.field("", search_,
                                      {.hint = "Type to search; Enter takes the first",
                                       .takes_keyboard = true}) == talus::FieldEvent::enter;
        const std::vector<std::string> names = found();
        if (entered && !search_.empty() && !names.empty()) game_.send(TakeItem{names.front()});
        is_done = entered && !names.empty();
        const talus::Inventory own = items_.own();
        ui.scroll(std::min(ui.size().y - 280, 420.0), [&] {
            if (names.empty()) ui.label("No block has that name.", talus::Tone::muted);
            for (const std::string& name : names) {
                if (tile(name, name == own.held().item)) game_.send(TakeItem{name});
            }
        });
        ui.label("Your hotbar. A block that you click goes in the green slot.", talus::Tone::muted);
        for (int slot = 0; slot < hotbar_slots; ++slot) {
            if (tile(own.at(slot).item, slot == own.chosen)) items_.choose(slot);
        }
    });
    if (is_done || game_.input().pressed("blocks")) game_.close();
}

}  // namespace sandbox

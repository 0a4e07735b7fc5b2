#pragma once

#include <talus/game/item_view.hpp>

#include "sandbox/rules/messages.hpp"

namespace sandbox {

/// The blocks at hand, and the list that they are taken from.
class HotbarView {
public:
    HotbarView(talus::Game& game, talus::ItemView& items) : game_(game), items_(items) {}

    /// Air, if what is in hand places nothing.
    [[nodiscard]] talus::Block held() const;
    /// Chooses the slot that has it, or else puts it in the chosen one.
    void pick(talus::Block block);
    void take_input(bool with_wheel);

    [[nodiscard]] talus::Screen list();

private:
    /// Blocks, and the items of packs, whose names have every word that was typed.
    [[nodiscard]] std::vector<std::string> found() const;
    void show_list(talus::Ui& ui);

    talus::Game& game_;
    talus::ItemView& items_;
    std::string search_;
};

}  // namespace sandbox

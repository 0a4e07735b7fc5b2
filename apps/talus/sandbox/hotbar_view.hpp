#pragma once

#include <talus/game.hpp>

#include "sandbox/rules/messages.hpp"

namespace sandbox {

/// The blocks at hand, and the list that they are chosen from. A change shows at once, and is sent
/// to the rules.
class HotbarView {
public:
    explicit HotbarView(talus::Game& game) : game_(game) {}

    /// Takes the hotbar as the rules have it.
    void follow(const Hotbar& hotbar) { hotbar_ = hotbar; }
    [[nodiscard]] talus::Block held() const { return block_in(hotbar_.chosen); }
    /// Chooses the slot that has it, or else puts it in the chosen one.
    void pick(talus::Block block);
    void take_input(bool with_wheel);

    void draw(talus::Ui& ui);
    [[nodiscard]] talus::Screen list();

private:
    /// Air, if the world has no block of that slot's name.
    [[nodiscard]] talus::Block block_in(int slot) const;
    void choose(int slot);
    void hold(talus::Block block);
    void show_list(talus::Ui& ui);

    talus::Game& game_;
    Hotbar hotbar_;
    std::string search_, last_named_;
    double name_seconds_ = 0;
};

}  // namespace sandbox

#pragma once

#include <talus/window.hpp>

#include "sandbox/actions.hpp"

namespace sandbox {

/// The blocks at hand, and the list that they are chosen from.
class Hotbar {
public:
    explicit Hotbar(talus::World& world);

    [[nodiscard]] talus::Block held() const { return slots[chosen]; }
    /// Chooses the slot that has it, or else puts it in the chosen one.
    void pick(talus::Block block);
    void take_input(const talus::Input& input, bool with_wheel);

    void draw(talus::Ui& ui, const talus::World& world, double seconds);
    /// True once a block has been taken by its name.
    bool show_list(talus::Ui& ui, const talus::World& world);
    void open_list() { search_.clear(); }

    std::array<talus::Block, hotbar_slots> slots{};
    int chosen = 0;

private:
    std::string search_;
    talus::Block last_named_ = talus::Block::air;
    double name_seconds_ = 0;
};

}  // namespace sandbox

#pragma once

#include "sandbox/hotbar.hpp"
#include "sandbox/player.hpp"

namespace sandbox {

/// Digging, placing and picking, and working on a selected region.
class Builder {
public:
    Builder(Shell& shell, talus::World& world, const Player& player, Hotbar& hotbar)
        : shell_(shell), world_(world), player_(player), hotbar_(hotbar) {}

    void take_input();
    /// Until they are released, the buttons that closed a menu do not dig or place.
    void let_go() { repeat_in_ = {never, never}; }
    void draw_outlines(talus::Renderer& renderer) const;
    /// What can be done with the selection, if there is one.
    void draw_hints(talus::Ui& ui) const;

private:
    static constexpr double never = 1e30;

    /// At once when it is pressed, and then at intervals while it is held.
    bool fires(const char* action, double& countdown) const;
    void aim();
    /// Whether the block that is aimed at took the click, as a door does.
    bool use();
    void place();
    void mark();
    void work_on_selection();
    void edit(const talus::Status& outcome, const char* done = nullptr);
    /// Or one a little way ahead, when there is no block to aim at.
    [[nodiscard]] talus::BlockPos aimed_cell() const;
    [[nodiscard]] std::optional<talus::Box> selection() const;
    [[nodiscard]] std::optional<talus::Box> paste_box() const;

    Shell& shell_;
    talus::World& world_;
    const Player& player_;
    Hotbar& hotbar_;

    std::optional<talus::RayHit> target_;
    std::array<double, 2> repeat_in_{never, never};
    std::vector<talus::BlockPos> corners_;
    std::optional<talus::Clipboard> clipboard_;
    bool is_pasting_ = false;
    int quarter_turns_ = 0;
};

}  // namespace sandbox

#pragma once

#include "sandbox/foresight.hpp"
#include "sandbox/helm.hpp"
#include "sandbox/hotbar_view.hpp"

namespace sandbox {

/// Turns input into commands that dig, place and work on a selected region.
class Builder {
public:
    Builder(talus::Game& game, HotbarView& hotbar, const Helm& helm)
        : game_(game), hotbar_(hotbar), helm_(helm) {}

    /// Takes the size of the clipboard as the rules have it.
    void follow(std::optional<talus::BlockPos> clipboard_size);
    void take_input();
    /// Until they are released, the buttons that closed a menu do not dig or place.
    void let_go() { repeat_in_ = {never, never}; }
    void draw_outlines();
    /// What can be done with the selection, if there is one.
    void draw_hints(talus::Ui& ui) const;

    [[nodiscard]] std::optional<talus::Box> selection() const;
    void select(const std::optional<talus::Box>& box);
    [[nodiscard]] bool is_busy() const { return is_pasting_ || !corners_.empty(); }

private:
    static constexpr double never = 1e30;

    /// At once when it is pressed, and then at intervals while it is held.
    bool fires(const char* action, double& countdown) const;
    [[nodiscard]] Aim aim() const { return {game_.camera().position, game_.camera().forward()}; }
    void find_target();
    void work_aboard();
    void mark();
    void work_on_paste();
    void work_on_selection();
    /// Or one a little way ahead, when there is no block to aim at.
    [[nodiscard]] talus::BlockPos aimed_cell() const;
    [[nodiscard]] std::optional<talus::Box> paste_box() const;

    talus::Game& game_;
    HotbarView& hotbar_;
    const Helm& helm_;
    Foresight foresight_{game_};

    std::optional<talus::RayHit> target_;
    std::optional<talus::BlockBodyHit> aboard_;  ///< In place of that, on a vessel.
    std::array<double, 2> repeat_in_{never, never};
    std::vector<talus::BlockPos> corners_;
    std::optional<talus::BlockPos> clipboard_size_;
    bool is_pasting_ = false, is_mirrored_ = false;
    int quarter_turns_ = 0;
};

}  // namespace sandbox

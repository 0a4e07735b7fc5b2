#include "app/slot_hand.hpp"

namespace talus {
namespace {

/// The first grid of another holder, or else another grid, with those that adjoin it.
std::optional<SlotRange> other_grid(std::span<const SlotRange> grids, const SlotHand::Slot& from) {
    const auto has_source = [&](const SlotRange& grid) {
        return grid.holder == from.holder && from.index >= grid.first &&
               from.index < grid.first + grid.count;
    };
    auto found = std::ranges::find_if(
        grids, [&](const SlotRange& grid) { return grid.holder != from.holder; });
    if (found == grids.end()) found = std::ranges::find_if_not(grids, has_source);
    if (found == grids.end()) return std::nullopt;
    SlotRange range = *found;
    for (std::size_t round = 1; round < grids.size(); ++round) {
        for (const SlotRange& grid : grids) {
            const bool adjoins =
                grid.first == range.first + range.count || range.first == grid.first + grid.count;
            if (grid.holder == range.holder && adjoins && !has_source(grid))
                range = {range.holder, std::min(range.first, grid.first), range.count + grid.count};
        }
    }
    return range;
}

}  // namespace

SlotHand::Gesture SlotHand::gesture_of(Binding press) {
    switch (press.control) {
        case control::first_mouse + GLFW_MOUSE_BUTTON_LEFT:
        case control::first_pad + GLFW_GAMEPAD_BUTTON_A:
        case GLFW_KEY_SPACE:
        case GLFW_KEY_ENTER:
        case GLFW_KEY_KP_ENTER:
            if (press.with_shift) return Gesture::send;
            return press.with_ctrl ? Gesture::one : Gesture::all;
        case control::first_mouse + GLFW_MOUSE_BUTTON_RIGHT:
        case control::first_pad + GLFW_GAMEPAD_BUTTON_X:
        case GLFW_KEY_X: return Gesture::half;
        case control::first_mouse + GLFW_MOUSE_BUTTON_MIDDLE:
        case control::first_pad + GLFW_GAMEPAD_BUTTON_LEFT_BUMPER: return Gesture::one;
        case control::first_pad + GLFW_GAMEPAD_BUTTON_Y: return Gesture::send;
        case control::first_pad + GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER:
        case GLFW_KEY_DELETE: return Gesture::drop;
        case control::first_pad + GLFW_GAMEPAD_BUTTON_B:
        case GLFW_KEY_ESCAPE: return Gesture::cancel;
        default: return Gesture::none;
    }
}

SlotMove SlotHand::hand_over(int count, SlotRange to) {
    const Slot from = carried_.value_or(Slot());
    if (carried_) carried_->look.count -= count;
    if (count >= from.look.count) let_go();
    return {from.holder, from.index, from.look.item, count, to};
}

std::optional<SlotMove> SlotHand::put(int count, const Slot& slot) {
    if (!carried_ || slot.is(carried_->holder, carried_->index)) {
        hand_over(count, {});
        return std::nullopt;
    }
    // Only a whole stack can change places with another kind.
    if (slot.look.count > 0 && slot.look.item != carried_->look.item && count < in_source_)
        return std::nullopt;
    return hand_over(count, {slot.holder, slot.index, 1});
}

std::optional<SlotMove> SlotHand::act(Gesture gesture, const std::optional<Slot>& slot,
                                      const Scene& scene) {
    if (gesture == Gesture::cancel) let_go();
    if (gesture == Gesture::none || gesture == Gesture::cancel) return std::nullopt;
    if (carried_) {
        const int count =
            gesture == Gesture::half || gesture == Gesture::one ? 1 : carried_->look.count;
        if (gesture == Gesture::drop) return hand_over(count, {});
        return slot ? put(count, *slot) : std::nullopt;
    }
    if (!slot || slot->look.count <= 0) return std::nullopt;
    if (gesture == Gesture::drop || gesture == Gesture::send) {
        const auto to = gesture == Gesture::send ? other_grid(scene.grids, *slot) : SlotRange();
        if (!to) return std::nullopt;
        return SlotMove{slot->holder, slot->index, slot->look.item, slot->look.count, *to};
    }
    carried_ = slot;
    in_source_ = slot->look.count;
    if (gesture == Gesture::half) carried_->look.count -= in_source_ / 2;
    if (gesture == Gesture::one) carried_->look.count = 1;
    return std::nullopt;
}

std::optional<SlotMove> SlotHand::update(const Scene& scene, const InputState& input) {
    // Someone else may have taken some, or all.
    if (carried_ && scene.source && scene.source->look.count > 0 &&
        scene.source->look.item == carried_->look.item) {
        in_source_ = scene.source->look.count;
        carried_->look.count = std::min(carried_->look.count, in_source_);
    } else {
        let_go();
    }

    std::optional<SlotMove> move;
    for (const Binding press : input.presses) {
        if (move || input.is_typed(press.control)) continue;
        const bool is_mouse = control::is_mouse(press.control);
        const Gesture gesture = gesture_of(press);
        if (gesture == Gesture::none) continue;
        dragging_ = is_mouse && !carried_ ? press.control : 0;
        if (is_mouse && carried_ && scene.is_pointer_outside) {
            move = hand_over(gesture == Gesture::all ? carried_->look.count : 1, {});
        } else {
            move = act(gesture, is_mouse ? scene.pointed : scene.focused, scene);
        }
    }
    if (move || std::ranges::count(input.releases, dragging_) == 0) return move;

    // A click leaves it in the hand, and a drag puts it down.
    dragging_ = 0;
    if (!carried_ || (scene.pointed && scene.pointed->is(carried_->holder, carried_->index)))
        return move;
    if (scene.pointed) {
        move = put(carried_->look.count, *scene.pointed);
    } else if (scene.is_pointer_outside) {
        move = hand_over(carried_->look.count, {});
    }
    let_go();
    return move;
}

}  // namespace talus

// Turns what a player does over slot grids into moves. It draws nothing, and needs no window.
#pragma once

#include <optional>
#include <span>
#include <talus/ui/slots.hpp>

#include "app/input_state.hpp"

namespace talus {

/// What is carried stays in its slot until it is put down, so closing a screen loses nothing.
class SlotHand {
public:
    struct Slot {
        int holder = 0, index = 0;
        SlotLook look = {};

        [[nodiscard]] bool is(int its_holder, int its_index) const {
            return holder == its_holder && index == its_index;
        }
    };
    /// What one frame showed.
    struct Scene {
        std::vector<SlotRange> grids = {};
        std::optional<Slot> pointed = {};  ///< Under the pointer.
        std::optional<Slot> focused = {};  ///< What keys and a gamepad act on.
        std::optional<Slot> source = {};   ///< The slot of what is carried, as it is now.
        bool is_pointer_outside = false;   ///< Of every panel.
    };

    [[nodiscard]] std::optional<SlotMove> update(const Scene& scene, const InputState& input);
    void let_go() { carried_.reset(); }

    /// Where it came from, with the count that is carried.
    [[nodiscard]] const std::optional<Slot>& carried() const { return carried_; }

private:
    enum class Gesture : std::uint8_t { none, all, half, one, send, drop, cancel };

    static Gesture gesture_of(Binding press);
    std::optional<SlotMove> act(Gesture gesture, const std::optional<Slot>& slot,
                                const Scene& scene);
    std::optional<SlotMove> put(int count, const Slot& slot);
    SlotMove hand_over(int count, SlotRange to);

    std::optional<Slot> carried_;
    int in_source_ = 0;
    int dragging_ = 0;  ///< The mouse button that picked it up, while that is down.
};

}  // namespace talus

#pragma once

#include <array>
#include <talus/ui.hpp>

#include "app/input_state.hpp"

namespace talus {

/// Decides which of a game's own areas the pointer is working. An area does not know of those that
/// will be painted over it, so the last frame's say which is on top.
class PointerAreas {
public:
    /// `pointer` is empty while the mouse is captured.
    void begin_frame(const InputState& input, std::optional<Point> pointer, bool is_over_panel);
    [[nodiscard]] AreaState add(std::string_view id, Rect place, MouseButton button);

private:
    struct Area {
        std::string id;
        Rect place;
    };
    struct Button {
        std::optional<std::string> owner;  ///< The area in which it went down.
        Point origin;
        bool was_pressed = false, was_released = false;
    };

    std::vector<Area> areas_;
    std::optional<std::string> top_;
    std::optional<Point> pointer_;
    std::array<Button, 3> buttons_;
};

}  // namespace talus

#include "app/pointer_areas.hpp"

namespace talus {

void PointerAreas::begin_frame(const InputState& input, std::optional<Point> pointer,
                               bool is_over_panel) {
    pointer_ = pointer;
    top_.reset();
    for (const Area& area : std::exchange(areas_, {})) {
        if (pointer && !is_over_panel && area.place.contains(*pointer)) top_ = area.id;
    }
    int control = control::first_mouse;
    for (Button& button : buttons_) {
        const bool is_released = std::ranges::count(input.releases, control) > 0;
        if (button.was_released || (!input.is_down(control) && !is_released)) button.owner.reset();
        button.was_pressed = std::ranges::count(input.presses, control, &Binding::control) > 0;
        button.was_released = is_released || !pointer;
        if (button.was_pressed)
            std::tie(button.owner, button.origin) = std::pair(top_, pointer.value_or(Point()));
        ++control;
    }
}

AreaState PointerAreas::add(std::string_view id, Rect place, MouseButton button) {
    areas_.push_back({std::string(id), place});
    const Button& state = buttons_[std::min<std::size_t>(static_cast<std::size_t>(button), 2)];
    AreaState area{.hovered = top_ == id};
    if (state.owner != id) return area;
    area.pressed = state.was_pressed;
    area.held = !state.was_released;
    area.released = state.was_released;
    area.clicked = area.released && area.hovered;
    const Point now = pointer_.value_or(state.origin);
    area.drag = {now.x - state.origin.x, now.y - state.origin.y};
    return area;
}

}  // namespace talus

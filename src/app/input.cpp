#include <talus/input.hpp>

#include "app/input_state.hpp"

namespace talus {
namespace {

/// "left_shift" becomes "Left Shift".
std::string titled(std::string name) {
    std::ranges::replace(name, '_', ' ');
    for (std::size_t at = 0; at < name.size(); ++at) {
        if ((at == 0 || name[at - 1] == ' ' || name[at - 1] == '+') && name[at] >= 'a' &&
            name[at] <= 'z')
            name[at] += 'A' - 'a';
    }
    return name;
}

std::string printed_name(int control) {
    if (control >= control::first_mouse && control < control::first_mouse + 3)
        return std::array{"Left click", "Right click",
                          "Middle click"}[control - control::first_mouse];
    // The top row is known by its digits even where they need Shift.
    const bool varies = control > GLFW_KEY_SPACE && control < GLFW_KEY_ESCAPE &&
                        (control < GLFW_KEY_0 || control > GLFW_KEY_9);
    const char* on_this_layout = varies ? glfwGetKeyName(control, 0) : nullptr;
    return titled(on_this_layout != nullptr ? on_this_layout : control_name(control));
}

}  // namespace

double Input::value(std::string_view action) const {
    return state_->value(action);
}

bool Input::pressed(std::string_view action) const {
    return state_->pressed(action);
}

bool Input::released(std::string_view action) const {
    return state_->released(action);
}

int Input::wheel() const {
    return state_->wheel_notches;
}

void Input::look(Camera& camera) const {
    // Squared, so that a small tilt of a stick aims finely.
    const auto turn = [&](const char* positive, const char* negative) {
        const double tilt = value(positive) - value(negative);
        return tilt * std::abs(tilt) * 130 * std::min(state_->seconds, 0.25);
    };
    const double degrees_a_unit = std::min(camera.fov, 70.0) / 550;
    camera.yaw +=
        state_->look_speed * (state_->motion_x * degrees_a_unit + turn("look_right", "look_left"));
    camera.yaw -= 360 * std::floor(camera.yaw / 360);
    const double rise = 0.7 * turn("look_up", "look_down") - state_->motion_y * degrees_a_unit;
    camera.pitch = std::clamp(
        camera.pitch + state_->look_speed * (state_->invert_look ? -rise : rise), -90.0, 90.0);
}

Intent Input::intent(const Camera& camera) const {
    return {.forward = value("forward") - value("back"),
            .right = value("right") - value("left"),
            .yaw = camera.yaw,
            .pitch = camera.pitch,
            .jump = held("jump"),
            .sneak = held("sneak"),
            .sprint = held("sprint")};
}

std::string Input::describe(std::string_view action) const {
    const std::vector<Binding>& bindings = state_->bindings(action);
    if (bindings.empty()) return "none";
    const Binding first = bindings[0];
    return titled(first.prefix()) + (KeyboardLayout::goes_by_letter(first)
                                         ? titled(control_name(first.control))
                                         : printed_name(first.control));
}

std::optional<std::string> Input::pressed_control() const {
    if (state_->lone_modifier != 0) return control_name(state_->lone_modifier);
    if (state_->presses.empty()) return std::nullopt;
    const auto last = state_->layout.binding_of(state_->presses.back());
    if (!last || InputState::is_modifier(last->control) || control_name(last->control).empty())
        return std::nullopt;
    return spell({*last});
}

}  // namespace talus

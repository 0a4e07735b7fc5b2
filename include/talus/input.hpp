// Named actions, from the keyboard, the mouse and a gamepad. `Settings::keys` binds them.
//
//     settings.keys["dig"] = "mouse_left, pad_right_trigger";
//     must(window.apply(settings));
//     while (window.next_frame()) {
//         window.input().look(camera);
//         if (window.input().pressed("dig")) dig();
//     }
//
// Keys are places on the keyboard, whatever its layout, but a shortcut such as "ctrl+z" goes by its
// letter. A chord may have ctrl+, shift+ and alt+, and then takes the press from any action that is
// bound to less of it. However slow the frames, no press is lost and presses keep their order. An
// action that nobody has bound is never pressed. It belongs to its Window, and is used on the main
// thread.
#pragma once

#include <string_view>
#include <talus/character.hpp>

namespace talus {

class InputState;

class Input {
public:
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;

    /// From 0 to 1. Only sticks and triggers give anything between.
    [[nodiscard]] double value(std::string_view action) const;
    [[nodiscard]] bool held(std::string_view action) const { return value(action) > 0.5; }
    /// In this frame. Keys that type text do not count while a text field is being typed in.
    [[nodiscard]] bool pressed(std::string_view action) const;
    /// In this frame, and none of its other controls is still down.
    [[nodiscard]] bool released(std::string_view action) const;
    /// Notches in this frame, positive away from the user.
    [[nodiscard]] int wheel() const;

    /// Turns a camera by the captured mouse and the `look_` actions.
    void look(Camera& camera) const;
    /// From the standard actions.
    [[nodiscard]] Intent intent(const Camera& camera) const;

    /// An action's first control as it is printed on this keyboard, such as "Ctrl+Z".
    [[nodiscard]] std::string describe(std::string_view action) const;
    /// Whatever was pressed in this frame, as `Settings::keys` names it, for rebinding. Ctrl, Shift
    /// and Alt may start a chord, so by themselves they count when they are let go.
    [[nodiscard]] std::optional<std::string> pressed_control() const;

private:
    friend struct WindowState;
    explicit Input(const InputState& state) : state_(&state) {}
    const InputState* state_;
};

}  // namespace talus

// Turns a queue of events into one frame's input at a time. It needs no window.
#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <array>
#include <bitset>
#include <deque>
#include <optional>
#include <talus/settings.hpp>

#include "app/keyboard_layout.hpp"

namespace talus {

class InputState {
public:
    struct Event {
        enum Kind : std::uint8_t { press, release, character, pointer, motion, wheel } kind;
        int code = 0;
        double x = 0, y = 0;
    };
    /// What the interface was doing in the last frame.
    struct Audience {
        bool has_widgets = false;
        bool is_typing = false;
        bool is_busy = false;  ///< What has the keyboard is about to change, so events must wait.
    };

    [[nodiscard]] Status apply(const Settings& settings);
    void post(const Event& event);
    void post_gamepad(const GLFWgamepadstate& pad);
    /// The next frame takes no events, so that a screen which is about to appear gets them instead.
    void hold() { is_held_ = true; }
    /// Takes as many events as one frame can answer without mixing up their order.
    void begin_frame(double seconds, Audience audience);

    [[nodiscard]] const std::vector<Binding>& bindings(std::string_view action) const;
    [[nodiscard]] double value(std::string_view action) const;
    [[nodiscard]] bool pressed(std::string_view action) const;
    [[nodiscard]] bool released(std::string_view action) const;
    /// Whether Ctrl+Q was pressed in this frame, other than in sprinting.
    [[nodiscard]] bool asks_to_quit() const;
    /// A tap within one frame still counts.
    [[nodiscard]] bool is_down(int control) const { return down_[control] || tapped_[control]; }
    [[nodiscard]] double amount(int control) const;
    [[nodiscard]] bool is_typed(int control) const {
        return audience_.is_typing && control < GLFW_KEY_ESCAPE;
    }
    [[nodiscard]] bool has_ctrl() const {
        return is_down(GLFW_KEY_LEFT_CONTROL) || is_down(GLFW_KEY_RIGHT_CONTROL);
    }

    [[nodiscard]] static bool is_modifier(int control) {
        return control >= GLFW_KEY_LEFT_SHIFT && control <= GLFW_KEY_RIGHT_ALT &&
               control != GLFW_KEY_LEFT_SUPER;
    }

    // This frame's.
    std::vector<Binding> presses;  ///< By place, whatever the layout.
    std::u32string typed;
    std::vector<int> releases;
    int lone_modifier = 0;                      ///< Let go, with nothing pressed since it was.
    double pointer_x = -1e6, pointer_y = -1e6;  ///< In the window's units.
    double motion_x = 0, motion_y = 0;          ///< Of the captured mouse.
    double wheel = 0;
    int wheel_notches = 0;
    double seconds = 0;

    KeyboardLayout layout;
    double look_speed = 1;
    bool invert_look = false;

private:
    /// Ctrl both sprints and starts shortcuts, and a French keyboard has Z and Q on movement keys.
    /// Such a press waits here: a tap is the shortcut, and a key that is held moves the player.
    struct AmbiguousPress {
        Binding press;
        double seconds = 0;
    };

    [[nodiscard]] bool is_bound(int control, std::initializer_list<const char*> actions) const;
    [[nodiscard]] bool moves(int control) const;
    [[nodiscard]] bool is_decisive(int control) const;
    [[nodiscard]] bool is_chord(int control) const;
    /// Whether no other binding of the same key has more of the press's modifiers.
    [[nodiscard]] bool is_best_match(Binding binding, Binding press) const;
    /// A key with the Shift and Alt that are down now.
    [[nodiscard]] Binding with_modifiers(int control, bool with_ctrl) const;
    void take(const Event& event);
    void take_press(int control);
    void record(Binding press);
    void resolve(bool as_shortcut);
    void take_events();

    std::map<std::string, std::vector<Binding>, std::less<>> actions_;
    std::deque<Event> queue_;
    Audience audience_;
    std::bitset<control::count> down_, tapped_;
    std::array<Binding, control::count> last_presses_{};
    std::array<double, control::count - control::first_pad> pad_{};
    std::optional<AmbiguousPress> ambiguous_;
    bool ctrl_sprints_ = false;  ///< The player has moved since Ctrl went down.
    bool is_held_ = false;
    int last_pressed_ = 0;
    double wheel_left_over_ = 0;
};

}  // namespace talus

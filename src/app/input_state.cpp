#include "app/input_state.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace talus {
namespace {

constexpr Binding quit_shortcut{GLFW_KEY_Q, true};
constexpr double longest_tap_seconds = 0.25;

}  // namespace

Status InputState::apply(const Settings& settings) {
    decltype(actions_) actions;
    for (const auto& [action, controls] : settings.keys) {
        auto parsed = parse_bindings(controls);
        if (!parsed)
            return fail("action '{}' cannot be bound to '{}': it takes {}", action, controls,
                        parsed.error().message);
        actions[action] = std::move(*parsed);
    }
    actions_ = std::move(actions);
    look_speed = settings.look_speed > 0.1 ? std::min(settings.look_speed, 10.0) : 0.1;
    invert_look = settings.invert_look;
    return {};
}

void InputState::post(const Event& event) {
    const bool is_control = event.kind == Event::press || event.kind == Event::release;
    if (is_control && (event.code < 0 || event.code >= control::count)) return;
    if (event.kind == Event::pointer && !queue_.empty() && queue_.back().kind == Event::pointer)
        queue_.pop_back();
    queue_.push_back(event);
}

void InputState::post_gamepad(const GLFWgamepadstate& pad) {
    const auto change = [&](int control, double amount) {
        const double old = std::exchange(pad_[control - control::first_pad], amount);
        if ((old > 0.5) != (amount > 0.5))
            post({amount > 0.5 ? Event::press : Event::release, control});
    };
    for (int button = 0; button <= GLFW_GAMEPAD_BUTTON_LAST; ++button)
        change(control::first_pad + button, pad.buttons[button] == GLFW_PRESS ? 1 : 0);
    for (int axis = 0; axis <= GLFW_GAMEPAD_AXIS_LAST; ++axis) {
        // A trigger rests at -1, and a worn stick a little off its middle.
        const double tilt =
            axis >= GLFW_GAMEPAD_AXIS_LEFT_TRIGGER ? (pad.axes[axis] + 1) / 2 : pad.axes[axis];
        constexpr double dead_zone = 0.2;
        for (const int end : {0, 1})
            change(control::first_axis + 2 * axis + end,
                   std::clamp((tilt * (2 * end - 1) - dead_zone) / (1 - dead_zone), 0.0, 1.0));
    }
}

bool InputState::is_bound(int control, std::initializer_list<const char*> actions) const {
    return std::ranges::any_of(actions, [&](const char* action) {
        return std::ranges::count(bindings(action), Binding{control}) > 0;
    });
}

bool InputState::moves(int control) const {
    return !is_typed(control) && is_bound(control, {"forward", "back", "left", "right", "jump"});
}

/// Whether a press may change what the events after it mean.
bool InputState::is_decisive(int control) const {
    if ((is_typed(control) && !has_ctrl()) ||
        (control >= GLFW_KEY_LEFT_SHIFT && control <= GLFW_KEY_RIGHT_SUPER))
        return false;
    return audience_.has_widgets || !is_bound(control, {"forward", "back", "left", "right"});
}

void InputState::record(Binding press) {
    presses.push_back(press);
    last_presses_[press.control] = press;
    down_.set(press.control);
    tapped_.set(press.control);
    // They may be let go before the frame ends, and must still count for this press.
    for (const int modifier : {GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL, GLFW_KEY_LEFT_SHIFT,
                               GLFW_KEY_RIGHT_SHIFT, GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_ALT})
        tapped_[modifier] = is_down(modifier);
    const bool is_ctrl_down = down_[GLFW_KEY_LEFT_CONTROL] || down_[GLFW_KEY_RIGHT_CONTROL];
    for (int control = 0; is_ctrl_down && !ctrl_sprints_ && control < control::count; ++control)
        ctrl_sprints_ = down_[control] && moves(control);
}

void InputState::resolve(bool as_shortcut) {
    Binding press = std::exchange(ambiguous_, std::nullopt)->press;
    press.with_ctrl = as_shortcut;
    if (as_shortcut && moves(press.control)) {
        presses.push_back(press);
    } else {
        record(press);
    }
}

Binding InputState::with_modifiers(int control, bool with_ctrl) const {
    return {control, with_ctrl, down_[GLFW_KEY_LEFT_SHIFT] || down_[GLFW_KEY_RIGHT_SHIFT],
            down_[GLFW_KEY_LEFT_ALT] || down_[GLFW_KEY_RIGHT_ALT]};
}

void InputState::take_press(int control) {
    if (ambiguous_) resolve(!moves(control) && !moves(ambiguous_->press.control));
    last_pressed_ = control;
    const bool with_ctrl = down_[GLFW_KEY_LEFT_CONTROL] || down_[GLFW_KEY_RIGHT_CONTROL];
    if (!with_ctrl) ctrl_sprints_ = false;
    const bool is_ambiguous =
        with_ctrl && !is_typed(control) &&
        (control == layout.key_of(quit_shortcut) || (moves(control) && is_chord(control)));
    if (is_ambiguous && !ctrl_sprints_) {
        ambiguous_ = AmbiguousPress{with_modifiers(control, true)};
    } else {
        record(with_modifiers(control, with_ctrl && !is_ambiguous));
    }
}

void InputState::take(const Event& event) {
    switch (event.kind) {
        case Event::press: take_press(event.code); break;
        case Event::release:
            if (ambiguous_ && ambiguous_->press.control == event.code) resolve(true);
            if (down_[event.code]) releases.push_back(event.code);
            down_.reset(event.code);
            if (is_modifier(event.code) && event.code == last_pressed_) lone_modifier = event.code;
            break;
        case Event::character: typed += static_cast<char32_t>(event.code); break;
        case Event::pointer: std::tie(pointer_x, pointer_y) = std::pair(event.x, event.y); break;
        case Event::motion:
            std::tie(motion_x, motion_y) = std::pair(motion_x + event.x, motion_y + event.y);
            break;
        case Event::wheel: wheel += event.y; break;
    }
}

void InputState::take_events() {
    const auto was_down = down_ | std::exchange(tapped_, {});
    int decisive = -1;
    bool has_clicked = false;
    for (; !queue_.empty() && !audience_.is_busy; queue_.pop_front()) {
        const Event& event = queue_.front();
        const bool is_press = event.kind == Event::press;
        if (decisive >= 0 && (is_press || (event.kind != Event::release &&
                                           decisive >= GLFW_KEY_ESCAPE && audience_.has_widgets)))
            break;
        // A frame shows the pointer where a button went down or up.
        if (has_clicked &&
            (event.kind == Event::pointer || (is_press && control::is_mouse(event.code))))
            break;
        if (is_press && is_decisive(event.code)) {
            // Widgets see a press only after a frame in which it was up, and after the text before
            // it.
            if (audience_.has_widgets && (was_down[event.code] || !typed.empty())) break;
            decisive = event.code;
        }
        if (event.kind == Event::release && ambiguous_ && ambiguous_->press.control == event.code)
            decisive = event.code;
        has_clicked = has_clicked ||
                      ((is_press || event.kind == Event::release) && control::is_mouse(event.code));
        take(event);
    }
}

void InputState::begin_frame(double frame_seconds, Audience audience) {
    audience_ = audience;
    audience_.is_busy = std::exchange(is_held_, false) || audience.is_busy;
    seconds = frame_seconds;
    presses.clear();
    typed.clear();
    releases.clear();
    lone_modifier = 0;
    motion_x = motion_y = wheel = 0;

    if (ambiguous_) ambiguous_->seconds += frame_seconds;
    take_events();
    if (ambiguous_ && ambiguous_->seconds > longest_tap_seconds && queue_.empty())
        resolve(!moves(ambiguous_->press.control));
    // A touchpad turns the wheel by small parts of a notch.
    wheel_left_over_ += wheel;
    wheel_notches = static_cast<int>(wheel_left_over_);
    wheel_left_over_ -= wheel_notches;
}

const std::vector<Binding>& InputState::bindings(std::string_view action) const {
    static const std::vector<Binding> none;
    const auto found = actions_.find(action);
    return found == actions_.end() ? none : found->second;
}

double InputState::amount(int control) const {
    return control >= control::first_axis ? pad_[control - control::first_pad]
                                          : (is_down(control) ? 1 : 0);
}

double InputState::value(std::string_view action) const {
    const Binding held{0, has_ctrl(), is_down(GLFW_KEY_LEFT_SHIFT) || is_down(GLFW_KEY_RIGHT_SHIFT),
                       is_down(GLFW_KEY_LEFT_ALT) || is_down(GLFW_KEY_RIGHT_ALT)};
    double most = 0;
    for (const Binding binding : bindings(action)) {
        const int control = layout.key_of(binding);
        if (!is_typed(control) && held.covers(binding)) most = std::max(most, amount(control));
    }
    return most;
}

bool InputState::is_chord(int control) const {
    return std::ranges::any_of(actions_, [&](const auto& action) {
        return std::ranges::any_of(action.second, [&](Binding binding) {
            return binding.with_ctrl && layout.key_of(binding) == control;
        });
    });
}

// Ctrl and Shift are also held for sprinting and sneaking, so they change a key's meaning only if
// that has a chord.
bool InputState::is_best_match(Binding binding, Binding press) const {
    const auto matches = [&](Binding other) {
        return layout.key_of(other) == press.control && press.covers(other);
    };
    const auto is_better = [&](Binding other) {
        return matches(other) && other.covers(binding) && !binding.covers(other);
    };
    return matches(binding) && !is_better(quit_shortcut) &&
           std::ranges::none_of(actions_, [&](const auto& action) {
               return std::ranges::any_of(action.second, is_better);
           });
}

bool InputState::pressed(std::string_view action) const {
    return std::ranges::any_of(presses, [&](Binding press) {
        return !is_typed(press.control) &&
               std::ranges::any_of(bindings(action),
                                   [&](Binding binding) { return is_best_match(binding, press); });
    });
}

bool InputState::released(std::string_view action) const {
    // A chord is known by its press, since its modifiers may have been let go first.
    const auto began = [&](int control) {
        return !is_typed(control) && std::ranges::any_of(bindings(action), [&](Binding binding) {
            return is_best_match(binding, last_presses_[control].on(control));
        });
    };
    return std::ranges::any_of(releases, began) &&
           std::ranges::none_of(bindings(action), [&](Binding binding) {
               return down_[layout.key_of(binding)] && began(layout.key_of(binding));
           });
}

bool InputState::asks_to_quit() const {
    return std::ranges::any_of(presses, [&](Binding press) {
        return press.with_ctrl && press.control == layout.key_of(quit_shortcut);
    });
}

}  // namespace talus

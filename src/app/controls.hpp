// Keys, buttons and sticks, and their names.
#pragma once

#include <string_view>
#include <talus/types.hpp>
#include <vector>

namespace talus {

/// GLFW's keys come first, then its mouse buttons, gamepad buttons, and both ends of each axis.
namespace control {
inline constexpr int first_mouse = 352;
inline constexpr int first_pad = first_mouse + 8;
inline constexpr int first_axis = first_pad + 15;
inline constexpr int count = first_axis + 12;

constexpr bool is_mouse(int control) {
    return control >= first_mouse && control < first_pad;
}
}  // namespace control

struct Binding {
    int control;
    bool with_ctrl = false, with_shift = false, with_alt = false;

    /// Whether it has every modifier that the other has.
    [[nodiscard]] bool covers(Binding other) const {
        return (with_ctrl || !other.with_ctrl) && (with_shift || !other.with_shift) &&
               (with_alt || !other.with_alt);
    }
    [[nodiscard]] Binding on(int other_control) const {
        return {other_control, with_ctrl, with_shift, with_alt};
    }
    /// Such as "ctrl+shift+".
    [[nodiscard]] std::string prefix() const {
        return std::string(with_ctrl ? "ctrl+" : "") + (with_shift ? "shift+" : "") +
               (with_alt ? "alt+" : "");
    }

    friend bool operator==(Binding, Binding) = default;
};

/// Names with commas between them. The error says what it would have taken.
Result<std::vector<Binding>> parse_bindings(std::string_view text);
std::string spell(const std::vector<Binding>& bindings);
/// Empty if it has none.
std::string control_name(int control);

}  // namespace talus

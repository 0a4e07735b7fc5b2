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
}  // namespace control

struct Binding {
    int control;
    bool with_ctrl = false;

    friend bool operator==(Binding, Binding) = default;
};

/// Names with commas between them. The error says what it would have taken.
Result<std::vector<Binding>> parse_bindings(std::string_view text);
std::string spell(const std::vector<Binding>& bindings);
/// Empty if it has none.
std::string control_name(int control);

}  // namespace talus

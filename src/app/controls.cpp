#include "app/controls.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

/// Runs of names for consecutive controls. A dash is a gap.
constexpr auto control_runs = std::to_array<std::pair<int, std::string_view>>({
    {GLFW_KEY_SPACE, "space"},
    {GLFW_KEY_APOSTROPHE, "apostrophe"},
    {GLFW_KEY_COMMA, "comma minus period slash 0 1 2 3 4 5 6 7 8 9 - semicolon - equal"},
    {GLFW_KEY_A,
     "a b c d e f g h i j k l m n o p q r s t u v w x y z left_bracket backslash right_bracket - - "
     "grave"},
    {GLFW_KEY_WORLD_1, "world_1 world_2"},
    {GLFW_KEY_ESCAPE,
     "escape enter tab backspace insert delete right left down up page_up page_down home end"},
    {GLFW_KEY_CAPS_LOCK, "caps_lock scroll_lock num_lock print_screen pause"},
    {GLFW_KEY_F1, "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12"},
    {GLFW_KEY_KP_0,
     "num_0 num_1 num_2 num_3 num_4 num_5 num_6 num_7 num_8 num_9 num_period num_divide "
     "num_multiply num_minus num_plus num_enter"},
    {GLFW_KEY_LEFT_SHIFT,
     "left_shift left_ctrl left_alt left_super right_shift right_ctrl right_alt right_super menu"},
    {control::first_mouse, "mouse_left mouse_right mouse_middle mouse_4 mouse_5"},
    {control::first_pad,
     "pad_a pad_b pad_x pad_y pad_left_bumper pad_right_bumper pad_back pad_start pad_guide "
     "pad_left_stick pad_right_stick pad_up pad_right pad_down pad_left"},
    {control::first_axis,
     "pad_left_stick_left pad_left_stick_right pad_left_stick_up pad_left_stick_down "
     "pad_right_stick_left pad_right_stick_right pad_right_stick_up pad_right_stick_down - "
     "pad_left_trigger - pad_right_trigger"},
});

const std::array<std::string_view, control::count>& control_names() {
    static const auto names = [] {
        std::array<std::string_view, control::count> table;
        for (auto [control, run] : control_runs) {
            for (const std::string_view name : split(run, " "))
                table[control++] = name == "-" ? "" : name;
        }
        return table;
    }();
    return names;
}

std::string_view usual_name(std::string_view name) {
    for (const auto& [other, usual] : {std::pair{"shift", "left_shift"},
                                       {"ctrl", "left_ctrl"},
                                       {"alt", "left_alt"},
                                       {"esc", "escape"},
                                       {"return", "enter"},
                                       {"del", "delete"}}) {
        if (name == other) return usual;
    }
    return name;
}

/// Takes any modifiers off the front of a name.
Binding take_modifiers(std::string& name) {
    Binding binding{0};
    const auto take = [&](std::string_view word, bool& flag) {
        const std::size_t key = name.find_first_not_of("+_", word.size());
        if (flag || !name.starts_with(word) || key == word.size() || key == std::string::npos)
            return false;
        name.erase(0, key);
        return flag = true;
    };
    while (take("ctrl", binding.with_ctrl) || take("shift", binding.with_shift) ||
           take("alt", binding.with_alt)) {
    }
    return binding;
}

}  // namespace

std::string control_name(int control) {
    return std::string(control_names()[control]);
}

Result<std::vector<Binding>> parse_bindings(std::string_view text) {
    std::vector<Binding> bindings;
    for (const std::string_view typed : split(text, ",")) {
        std::string name = setting_name(typed);
        if (name.empty() || name == "none") continue;
        const Binding modifiers = take_modifiers(name);
        const auto* found = std::ranges::find(control_names(), usual_name(name));
        if (found == control_names().end()) {
            const std::string_view nearest = nearest_name(name, control_names()).value_or("");
            return fail("controls such as {}w, ctrl+z, mouse_left or pad_a",
                        nearest.empty() ? "" : fmt::format("{}, ", nearest));
        }
        bindings.push_back(modifiers.on(static_cast<int>(found - control_names().begin())));
    }
    return bindings;
}

std::string spell(const std::vector<Binding>& bindings) {
    std::string text;
    for (const Binding binding : bindings)
        text += (text.empty() ? "" : ", ") + binding.prefix() + control_name(binding.control);
    return text;
}

}  // namespace talus

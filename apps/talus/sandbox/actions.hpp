#pragma once

#include <array>
#include <string_view>

namespace sandbox {

struct Action {
    std::string_view name, label;
    std::string_view controls = {};  ///< Empty for those that the library binds.
};

/// In the order that the menu lists them. The hotbar's slots follow.
inline constexpr auto actions = std::to_array<Action>({
    {"forward", "Forward"},
    {"back", "Back"},
    {"left", "Left"},
    {"right", "Right"},
    {"jump", "Jump, or rise"},
    {"sneak", "Sneak, or sink"},
    {"sprint", "Sprint"},
    {"fly", "Fly", "f, pad_up"},
    {"ghost", "Pass through walls", "g"},
    {"faster", "Fly faster", "equal, num_plus, pad_right"},
    {"slower", "Fly slower", "minus, num_minus, pad_left"},
    {"dig", "Dig", "mouse_left, pad_right_trigger"},
    {"place", "Place", "mouse_right, pad_left_trigger"},
    {"pick", "Pick a block", "mouse_middle, pad_right_stick"},
    {"blocks", "List of blocks", "e, pad_y"},
    {"undo", "Undo", "ctrl+z, pad_x"},
    {"redo", "Redo", "ctrl+y"},
    {"mark", "Mark a corner", "b, pad_down"},
    {"fill", "Fill the selection", "ctrl+f"},
    {"clear", "Clear the selection", "delete"},
    {"copy", "Copy", "ctrl+c"},
    {"paste", "Paste", "ctrl+v"},
    {"rotate", "Turn what is pasted", "r"},
    {"deselect", "Deselect", "x"},
    {"console", "Console", "t, slash"},
    {"hide", "Hide the interface", "f1"},
    {"screenshot", "Screenshot", "f2"},
    {"debug", "Debug UI"},
    {"reload", "Reload packs", "f5"},
    {"fullscreen", "Full screen", "f11"},
    {"next_slot", "Next slot", "pad_right_bumper"},
    {"previous_slot", "Previous slot", "pad_left_bumper"},
    {"look_up", "Look up"},
    {"look_down", "Look down"},
    {"look_left", "Look left"},
    {"look_right", "Look right"},
});

inline constexpr int hotbar_slots = 9;

}  // namespace sandbox

#include "app/keyboard_layout.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <numeric>

#include "core/text.hpp"

namespace talus {

KeyboardLayout::KeyboardLayout() {
    std::iota(keys_.begin(), keys_.end(), GLFW_KEY_A);
}

KeyboardLayout::KeyboardLayout(const std::function<std::string(int key)>& label)
    : KeyboardLayout() {
    for (int key = GLFW_KEY_APOSTROPHE; key <= GLFW_KEY_WORLD_2; ++key) {
        if (control_name(key).empty()) continue;
        const std::string typed = lower_case(label(key));
        if (typed.size() == 1 && typed[0] >= 'a' && typed[0] <= 'z') keys_[typed[0] - 'a'] = key;
    }
}

bool KeyboardLayout::goes_by_letter(Binding binding) {
    return binding.with_ctrl && binding.control >= GLFW_KEY_A && binding.control <= GLFW_KEY_Z;
}

int KeyboardLayout::key_of(Binding binding) const {
    return goes_by_letter(binding) ? keys_[binding.control - GLFW_KEY_A] : binding.control;
}

std::optional<Binding> KeyboardLayout::binding_of(Binding press) const {
    const auto letter = std::ranges::find(keys_, press.control) - keys_.begin();
    if (press.with_ctrl && letter < std::ssize(keys_))
        return press.on(GLFW_KEY_A + static_cast<int>(letter));
    return goes_by_letter(press) ? std::nullopt : std::optional(press);
}

}  // namespace talus

// Which key has which letter. Shortcuts go by letter, and all other bindings by place.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>

#include "app/controls.hpp"

namespace talus {

/// Keys and letters are both GLFW's key codes, which name places on a US keyboard.
class KeyboardLayout {
public:
    /// The US layout.
    KeyboardLayout();
    /// `label` gives what a key types without Shift. A letter that no key types, as on a Russian
    /// keyboard, keeps its US place.
    explicit KeyboardLayout(const std::function<std::string(int key)>& label);

    /// The key that triggers a binding.
    [[nodiscard]] int key_of(Binding binding) const;
    /// The binding that a press would trigger. Ctrl with a comma in a letter's place has none.
    [[nodiscard]] std::optional<Binding> binding_of(Binding press) const;

    [[nodiscard]] static bool goes_by_letter(Binding binding);

private:
    std::array<int, 26> keys_{};  ///< For the letters from A to Z.
};

}  // namespace talus

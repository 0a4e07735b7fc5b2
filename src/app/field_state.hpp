#pragma once

#include <imgui.h>

#include <string>
#include <string_view>

namespace talus {

/// ImGui edits 16-bit characters, so it is given a stand-in for each that is larger.
class StandIns {
public:
    [[nodiscard]] char32_t narrowed(char32_t character);
    [[nodiscard]] std::string narrowed(std::string_view text);
    [[nodiscard]] std::string widened(std::string_view text) const;
    void clear() { characters_.clear(); }

private:
    /// Any range will do that ImGui does not filter, since its own characters get stand-ins too.
    static constexpr char32_t first = 0x3400, count = 0x1900;
    std::u32string characters_;
};

/// The text field that is being typed in. ImGui edits its text, and we draw it and place its caret.
struct FieldState {
    ImGuiID id = 0;
    std::string text;                   ///< What ImGui held at the end of the last frame.
    std::size_t caret = 0, anchor = 0;  ///< The ends of the selection, in characters.
    enum class Press : std::uint8_t { none, dragging, word } press = Press::none;
    float scroll = 0;
    double last_moved = 0;  ///< The time from which the caret blinks.
};

}  // namespace talus

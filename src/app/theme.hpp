#pragma once

#include <imgui.h>

#include <talus/ui.hpp>

namespace talus {

inline ImU32 packed(Colour colour) {
    return IM_COL32(colour.r, colour.g, colour.b, colour.a);
}

namespace theme {

ImGuiStyle style(const Theme& theme, float scale);

/// The first of the system's usual sans-serif fonts that is there, with Latin, Greek and Cyrillic.
ImFont* add_font(ImFontAtlas& fonts, float pixels, int oversampling);

Colour text_colour(const Theme& theme, Tone tone);
ImVec4 button_colour(const Theme& theme, Tone tone, float lightened);

}  // namespace theme
}  // namespace talus

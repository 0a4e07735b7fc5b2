#pragma once

#include <imgui.h>

#include <talus/ui.hpp>

namespace talus::theme {

ImGuiStyle style(float scale);

/// The first of the system's usual sans-serif fonts that is there, with Latin, Greek and Cyrillic.
ImFont* add_font(ImFontAtlas& fonts, float pixels);

ImVec4 text_colour(Tone tone);
ImVec4 button_colour(Tone tone, float lightened);

}  // namespace talus::theme

#include "app/theme.hpp"

#include <array>

#include "core/text.hpp"
#include "text/system_fonts.hpp"

namespace talus::theme {
namespace {

ImVec4 lighter(Colour colour, float by) {
    const ImVec4 base = ImGui::ColorConvertU32ToFloat4(packed(colour));
    return {base.x + by, base.y + by, base.z + by, base.w};
}

}  // namespace

Colour text_colour(const Theme& theme, Tone tone) {
    switch (tone) {
        case Tone::muted: return theme.muted_text;
        case Tone::accent: return theme.accent_text;
        case Tone::danger: return theme.danger_text;
        default: return theme.text;
    }
}

ImVec4 button_colour(const Theme& theme, Tone tone, float lightened) {
    switch (tone) {
        case Tone::muted: return lighter(theme.muted_button, lightened);
        case Tone::accent: return lighter(theme.accent_button, lightened);
        case Tone::danger: return lighter(theme.danger_button, lightened);
        default: return lighter(theme.button, lightened);
    }
}

ImGuiStyle style(const Theme& theme, float scale) {
    ImGuiStyle style;
    style.WindowPadding = {20, 18};
    style.FramePadding = {12, 8};
    style.ItemSpacing = {8, 8};
    style.FrameRounding = style.GrabRounding = style.PopupRounding =
        static_cast<float>(theme.rounding);
    style.WindowRounding = style.FrameRounding * 5 / 3;
    style.WindowBorderSize = style.PopupBorderSize = 0;
    style.ScrollbarSize = style.GrabMinSize = 12;
    style.ScaleAllSizes(scale);

    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImVec4 colour) {
        for (const ImGuiCol part : parts) style.Colors[part] = colour;
    };
    paint({ImGuiCol_Text}, lighter(theme.text, 0));
    paint({ImGuiCol_TextDisabled}, lighter(theme.muted_text, 0));
    paint({ImGuiCol_WindowBg}, lighter(theme.panel, 0));
    paint({ImGuiCol_PopupBg}, lighter(theme.tooltip, 0));
    paint({ImGuiCol_ScrollbarBg}, {});
    paint({ImGuiCol_FrameBg}, lighter(theme.field, 0));
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}, lighter(theme.field, 0.045F));
    paint({ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_ScrollbarGrab}, lighter(theme.button, 0));
    paint({ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ButtonActive,
           ImGuiCol_HeaderActive},
          lighter(theme.button, 0.08F));
    paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, lighter(theme.accent_button, 0.05F));
    paint({ImGuiCol_CheckMark, ImGuiCol_PlotHistogram, ImGuiCol_NavHighlight},
          lighter(theme.accent_text, 0));
    paint({ImGuiCol_TextSelectedBg}, lighter(theme.accent_button, 0.15F));
    style.Colors[ImGuiCol_TextSelectedBg].w = 0.5F;
    return style;
}

ImFont* add_font(ImFontAtlas& fonts, float pixels, int oversampling) {
    static constexpr auto ranges =
        std::to_array<ImWchar>({0x20, 0x24f, 0x370, 0x4ff, 0x1ea0, 0x1eff, 0x2010, 0x2027, 0x2190,
                                0x2193, 0xfffd, 0xfffd, 0});
    ImFontConfig config;
    config.SizePixels = pixels;
    config.OversampleH = oversampling;
    ImFont* added = nullptr;
    find_system_font('a', [&](const SystemFont& font) {
        // ImGui reads only plain TrueType.
        if (lower_case(font.file).ends_with(".ttf") && font.index == 0)
            added = fonts.AddFontFromFileTTF(font.file.c_str(), pixels, &config, ranges.data());
        return added != nullptr;
    });
    return added != nullptr ? added : fonts.AddFontDefault(&config);
}

}  // namespace talus::theme

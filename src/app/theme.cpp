#include "app/theme.hpp"

#include <array>
#include <fstream>

namespace talus::theme {
namespace {

ImVec4 rgb(unsigned hex, float alpha) {
    const auto channel = [&](int shift) { return static_cast<float>(hex >> shift & 0xff) / 255; };
    return ImVec4{channel(16), channel(8), channel(0), alpha};
}

constexpr auto font_files = std::to_array({
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
    "/usr/share/fonts/TTF/DejaVuSans.ttf",
    "/usr/share/fonts/truetype/DejaVuSans.ttf",
    "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
    "/usr/share/fonts/noto/NotoSans-Regular.ttf",
    "/usr/share/fonts/google-noto/NotoSans-Regular.ttf",
    "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
    "C:/Windows/Fonts/segoeui.ttf",
});

}  // namespace

ImVec4 text_colour(Tone tone) {
    switch (tone) {
        case Tone::muted: return rgb(0x9aa7b5, 1);
        case Tone::accent: return rgb(0x9fe08a, 1);
        case Tone::danger: return rgb(0xff9c8a, 1);
        default: return rgb(0xf1f4f8, 1);
    }
}

ImVec4 button_colour(Tone tone, float lightened) {
    const unsigned hex =
        tone == Tone::accent
            ? 0x3b7d3a
            : (tone == Tone::danger ? 0x9c3a30 : (tone == Tone::muted ? 0x202833 : 0x323d4c));
    const ImVec4 base = rgb(hex, 1);
    return {base.x + lightened, base.y + lightened, base.z + lightened, 1};
}

ImGuiStyle style(float scale) {
    ImGuiStyle style;
    style.WindowPadding = {20, 18};
    style.FramePadding = {12, 8};
    style.ItemSpacing = {8, 8};
    style.WindowRounding = 10;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 6;
    style.WindowBorderSize = style.PopupBorderSize = 0;
    style.ScrollbarSize = style.GrabMinSize = 12;
    style.ScaleAllSizes(scale);

    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImVec4 colour) {
        for (const ImGuiCol part : parts) style.Colors[part] = colour;
    };
    paint({ImGuiCol_Text}, text_colour(Tone::plain));
    paint({ImGuiCol_TextDisabled}, text_colour(Tone::muted));
    paint({ImGuiCol_WindowBg}, rgb(0x131922, 0.94F));
    paint({ImGuiCol_PopupBg}, rgb(0x0b0f15, 0.97F));
    paint({ImGuiCol_ScrollbarBg}, rgb(0, 0));
    paint({ImGuiCol_FrameBg}, rgb(0x242d3a, 1));
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}, rgb(0x2d3848, 1));
    paint({ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_ScrollbarGrab},
          button_colour(Tone::plain, 0));
    paint({ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ButtonActive,
           ImGuiCol_HeaderActive},
          button_colour(Tone::plain, 0.08F));
    paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, button_colour(Tone::accent, 0.05F));
    paint({ImGuiCol_CheckMark, ImGuiCol_PlotHistogram, ImGuiCol_NavHighlight},
          text_colour(Tone::accent));
    paint({ImGuiCol_TextSelectedBg}, rgb(0x5aa956, 0.45F));
    return style;
}

ImFont* add_font(ImFontAtlas& fonts, float pixels) {
    static constexpr auto ranges =
        std::to_array<ImWchar>({0x20, 0x24f, 0x370, 0x4ff, 0x1ea0, 0x1eff, 0x2010, 0x2027, 0x2190,
                                0x2193, 0xfffd, 0xfffd, 0});
    ImFontConfig config;
    config.SizePixels = pixels;
    config.OversampleH = pixels < 24 ? 2 : 1;
    for (const char* file : font_files) {
        if (std::ifstream(file).good())
            return fonts.AddFontFromFileTTF(file, pixels, &config, ranges.data());
    }
    return fonts.AddFontDefault(&config);
}

}  // namespace talus::theme

#pragma once

#include <imgui.h>

#include <tuple>

#include "app/frame_cache.hpp"
#include "render/gl.hpp"
#include "text/text_layout.hpp"

namespace talus {

inline ImTextureID texture_id(GLuint texture) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui keeps a texture's name in a pointer
    return reinterpret_cast<ImTextureID>(std::uintptr_t{texture});
}

/// A font at a size. Lengths are in pixels.
struct TextFormat {
    Font font = {};
    float line_height = 17;
    float wrap = 0, align = 0;
};

struct ShapedText {
    TextLayout layout;
    float em;
    Font font;  ///< Keeps the glyphs' face alive.

    [[nodiscard]] ImVec2 extent() const { return {std::ceil(layout.width), layout.height}; }
};

/// Draws text into ImGui's lists, from a glyph atlas that is filled on demand.
class TextPainter {
public:
    /// The reference lasts until `end_frame`. Text is cut at 64 KiB.
    const ShapedText& shape(std::string_view text, const TextFormat& format);
    void paint(ImDrawList& list, const ShapedText& text, ImVec2 corner, ImU32 colour);
    /// A dark copy lies under it, so that it can be read over anything.
    void paint_shadowed(ImDrawList& list, const ShapedText& text, ImVec2 corner, ImU32 colour);
    /// To be called once the lists have been drawn.
    void end_frame();

private:
    struct Sprite {
        GLuint texture = 0;  ///< 0 if there is nothing to draw.
        ImVec2 offset = {}, size = {}, place = {};
        bool is_coloured = false;
    };

    const Sprite& sprite(const Glyph& glyph, float em, int phase);
    /// Shelf packing: glyphs go side by side, and a new shelf starts under the tallest.
    Sprite pack(const GlyphImage& glyph);

    FrameCache<std::tuple<std::uint32_t, float, float, float, std::string>, ShapedText> texts_;
    std::map<std::tuple<std::uint32_t, std::uint32_t, float, int>, Sprite> sprites_;
    std::vector<gl::Texture> pages_;
    int shelf_x_ = 0, shelf_top_ = 0, shelf_bottom_ = 0;
    Font fallback_;
};

}  // namespace talus

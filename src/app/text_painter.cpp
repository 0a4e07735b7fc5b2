#include "app/text_painter.hpp"

#include "app/theme.hpp"
#include "text/font_libraries.hpp"
#include "text/utf8.hpp"

namespace talus {
namespace {

constexpr int page_side = 1024;
/// Past the first the atlas is emptied between frames, and past the second glyphs are left out.
constexpr std::size_t pages_kept = 4, most_pages = 16;
/// Glyphs are rasterised at this many places within a pixel.
constexpr int subpixel_phases = 3;
/// As in DejaVu Sans.
constexpr float ems_a_line = 1.164F;

/// Latin, Greek and Cyrillic as ImGui rasterises them, for when there is no FreeType or no font.
class ImGuiFace final : public SimpleFace {
public:
    [[nodiscard]] bool has(char32_t character) const override {
        return character <= 0xffff && glyph_of(character, 13) != nullptr;
    }

    [[nodiscard]] GlyphImage render(std::uint32_t index, float em, float /*shift*/) const override {
        const ImFontGlyph& baked = *glyph_of(index, em);
        ImFontAtlas& atlas = atlas_for(em);
        const auto whole = [](float value) { return static_cast<int>(std::lround(value)); };
        const int left = whole(baked.U0 * static_cast<float>(atlas.TexWidth));
        const int top = whole(baked.V0 * static_cast<float>(atlas.TexHeight));
        GlyphImage glyph{{{whole(baked.X1 - baked.X0), whole(baked.Y1 - baked.Y0)}, {}},
                         whole(baked.X0),
                         whole(baked.Y0 - atlas.Fonts[0]->Ascent)};
        for (int y = top; y < top + glyph.image.size.height; ++y) {
            for (int x = left; x < left + glyph.image.size.width; ++x)
                glyph.image.pixels.push_back(
                    {255, 255, 255, atlas.TexPixelsAlpha8[y * atlas.TexWidth + x]});
        }
        return glyph;
    }

private:
    [[nodiscard]] float advance(char32_t character, float em) const override {
        const ImFontGlyph* baked = glyph_of(character, em);
        return baked != nullptr ? std::round(baked->AdvanceX) : 0;
    }

    [[nodiscard]] const ImFontGlyph* glyph_of(char32_t character, float em) const {
        return atlas_for(em).Fonts[0]->FindGlyphNoFallback(static_cast<ImWchar>(character));
    }

    ImFontAtlas& atlas_for(float em) const {
        constexpr std::size_t sizes_kept = 16;
        if (atlases_.size() >= sizes_kept && !atlases_.contains(em)) atlases_.clear();
        const auto [found, is_new] = atlases_.try_emplace(em);
        if (is_new) {
            theme::add_font(found->second, std::round(em * ems_a_line), 1);
            found->second.Build();
        }
        return found->second;
    }

    mutable std::map<float, ImFontAtlas> atlases_;
};

}  // namespace

const ShapedText& TextPainter::shape(std::string_view text, const TextFormat& format) {
    if (!Face::of(fallback_) && system_face_for('a') == nullptr)
        fallback_ = Face::as_font(std::make_shared<ImGuiFace>());
    const Font& font = Face::of(format.font) ? format.font : fallback_;
    const Face* face = Face::of(font).get();
    const float line = std::clamp(format.line_height, 4.0F, 300.0F);
    text = utf8_prefix(text, 64 << 10);
    return texts_.get(
        {face != nullptr ? face->id() : 0, line, format.wrap, format.align, std::string(text)},
        [&] {
            const float em = line / ems_a_line;
            return ShapedText{
                lay_out_text(decode_utf8(text), {face, em, line, format.wrap, format.align}), em,
                font};
        });
}

TextPainter::Sprite TextPainter::pack(const GlyphImage& glyph) {
    const auto [width, height] = glyph.image.size;
    if (glyph.image.pixels.empty() || std::max(width, height) > page_side) return {};
    if (shelf_x_ + width > page_side) std::tie(shelf_x_, shelf_top_) = std::pair(0, shelf_bottom_);
    if (pages_.empty() || shelf_top_ + height > page_side) {
        gl::Texture page = gl::make_texture(GL_TEXTURE_2D);
        if (pages_.size() == most_pages ||
            !gl::try_allocate([&] { glTextureStorage2D(page, 1, GL_RGBA8, page_side, page_side); }))
            return {};
        gl::set_sampling(page, GL_NEAREST, GL_CLAMP_TO_EDGE);
        pages_.push_back(std::move(page));
        shelf_x_ = shelf_top_ = shelf_bottom_ = 0;
    }
    gl::reset_pixel_transfers();
    glTextureSubImage2D(pages_.back(), 0, shelf_x_, shelf_top_, width, height, GL_RGBA,
                        GL_UNSIGNED_BYTE, glyph.image.pixels.data());
    const auto vector = [](int x, int y) {
        return ImVec2{static_cast<float>(x), static_cast<float>(y)};
    };
    shelf_bottom_ = std::max(shelf_bottom_, shelf_top_ + height);
    return {pages_.back(), vector(glyph.left, glyph.top), vector(width, height),
            vector(std::exchange(shelf_x_, shelf_x_ + width), shelf_top_), glyph.is_coloured};
}

const TextPainter::Sprite& TextPainter::sprite(const Glyph& glyph, float em, int phase) {
    const auto [found, is_new] = sprites_.try_emplace({glyph.face->id(), glyph.index, em, phase});
    if (is_new)
        found->second =
            pack(glyph.face->render(glyph.index, em, static_cast<float>(phase) / subpixel_phases));
    return found->second;
}

void TextPainter::paint(ImDrawList& list, const ShapedText& text, ImVec2 corner, ImU32 colour) {
    const ImVec2 low = list.GetClipRectMin();
    const ImVec2 high = list.GetClipRectMax();
    const float reach = 4 * text.em;
    GLuint bound = 0;
    for (const Glyph& glyph : text.layout.glyphs) {
        const ImVec2 origin{std::round(corner.x) + std::floor(glyph.x),
                            std::round(corner.y + glyph.y)};
        if (origin.x < low.x - reach || origin.y < low.y - reach || origin.x > high.x + reach ||
            origin.y > high.y + reach)
            continue;
        const Sprite& drawn = sprite(
            glyph, text.em, static_cast<int>((glyph.x - std::floor(glyph.x)) * subpixel_phases));
        if (drawn.texture == 0) continue;
        if (drawn.texture != bound) {
            if (std::exchange(bound, drawn.texture) != 0) list.PopTextureID();
            list.PushTextureID(texture_id(bound));
        }
        const ImVec2 min{origin.x + drawn.offset.x, origin.y + drawn.offset.y};
        list.PrimReserve(6, 4);
        list.PrimRectUV(min, {min.x + drawn.size.x, min.y + drawn.size.y},
                        {drawn.place.x / page_side, drawn.place.y / page_side},
                        {(drawn.place.x + drawn.size.x) / page_side,
                         (drawn.place.y + drawn.size.y) / page_side},
                        drawn.is_coloured ? colour | ~IM_COL32_A_MASK : colour);
    }
    if (bound != 0) list.PopTextureID();
}

void TextPainter::paint_shadowed(ImDrawList& list, const ShapedText& text, ImVec2 corner,
                                 ImU32 colour) {
    const float drop = std::max(std::round(text.em / 18), 1.0F);
    paint(list, text, {corner.x + drop, corner.y + drop},
          IM_COL32(0, 0, 0, (colour >> IM_COL32_A_SHIFT) * 3 / 4));
    paint(list, text, corner, colour);
}

void TextPainter::end_frame() {
    texts_.end_frame();
    constexpr std::size_t sprites_kept = 1 << 17;
    if (pages_.size() <= pages_kept && sprites_.size() <= sprites_kept) return;
    pages_.clear();
    sprites_.clear();
    shelf_x_ = shelf_top_ = shelf_bottom_ = 0;
}

}  // namespace talus

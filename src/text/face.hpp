#pragma once

#include <string_view>
#include <talus/ui/text.hpp>
#include <vector>

namespace talus {

/// One glyph of a line. Lengths are in pixels, and y grows downwards.
struct Glyph {
    const Face* face = nullptr;
    std::uint32_t index = 0;
    std::uint32_t cluster = 0;  ///< The first character that it stands for.
    float advance = 0;
    float x = 0, y = 0;  ///< From the pen after shaping, and from the text's corner after layout.
};

/// A glyph's pixels. They are white, with its coverage as alpha, unless it has colours of its own.
struct GlyphImage {
    Image image = {};
    int left = 0, top = 0;  ///< Its corner, from the glyph's origin.
    bool is_coloured = false;
};

/// Characters of one direction, script and face.
struct TextRun {
    std::size_t begin = 0, end = 0;
    bool is_right_to_left = false;
};

/// A source of glyphs.
class Face {
public:
    Face();
    Face(const Face&) = delete;
    Face& operator=(const Face&) = delete;
    virtual ~Face() = default;

    /// Null for the system's font.
    static const std::shared_ptr<const Face>& of(const Font& font) { return font.face_; }
    static Font as_font(std::shared_ptr<const Face> face);

    /// Never given to another, so caches can be keyed by it.
    [[nodiscard]] std::uint32_t id() const { return id_; }

    [[nodiscard]] virtual bool has(char32_t character) const = 0;
    /// Appends a run's glyphs from left to right. The rest of `text` is their context.
    virtual void shape(std::u32string_view text, const TextRun& run, float em,
                       std::vector<Glyph>& glyphs) const = 0;
    /// `shift` moves it right by a part of a pixel. A damaged glyph is empty.
    [[nodiscard]] virtual GlyphImage render(std::uint32_t index, float em, float shift) const = 0;

private:
    std::uint32_t id_;
};

/// A face with a glyph for each character, and no shaping.
class SimpleFace : public Face {
public:
    void shape(std::u32string_view text, const TextRun& run, float em,
               std::vector<Glyph>& glyphs) const final;

private:
    [[nodiscard]] virtual float advance(char32_t character, float em) const = 0;
};

/// The last resort: it draws any character as its hexadecimal number in a box.
const Face& hex_box_face();

}  // namespace talus

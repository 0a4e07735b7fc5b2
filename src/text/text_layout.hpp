#pragma once

#include "text/face.hpp"

namespace talus {

/// Lengths are in pixels.
struct TextParameters {
    const Face* face = nullptr;  ///< Tried before the system's.
    float em = 16;
    float line_height = 22;
    float wrap = 0;
    float align = 0;
};

/// Where a character is across its line. In text that runs right to left, `start` is the greater.
struct CharacterSpan {
    float start = 0, end = 0;
};

struct TextLayout {
    std::vector<Glyph> glyphs;
    std::vector<CharacterSpan> characters;
    float width = 0, height = 0;

    /// Of a caret before the character of that index, or after the last.
    [[nodiscard]] float caret_x(std::size_t index) const;
    /// The caret that is nearest, in text of one line.
    [[nodiscard]] std::size_t caret_at(float x) const;
};

/// Chooses faces, breaks lines, shapes them and puts them in visual order.
TextLayout lay_out_text(std::u32string text, const TextParameters& parameters);

}  // namespace talus

#include "text/text_layout.hpp"

#include <span>

#include "text/font_libraries.hpp"

namespace talus {
namespace {

/// What a run's characters have in common.
struct RunStyle {
    const Face* face;
    std::uint32_t script;
    std::int8_t level;

    friend bool operator==(const RunStyle&, const RunStyle&) = default;
};

/// Chinese and Japanese have no spaces, and may be broken between most characters.
bool is_ideographic(char32_t c) {
    return (c >= 0x2e80 && c <= 0x9fff) || (c >= 0xf900 && c <= 0xfaff) ||
           (c >= 0xff00 && c <= 0xffef) || (c >= 0x20000 && c <= 0x3ffff);
}

bool may_break_between(char32_t before, char32_t after) {
    constexpr std::u32string_view never_first = U" ,.!?、。，．：；！？）」』】》ー々";
    constexpr std::u32string_view never_last = U"（「『【《";
    if (before == ' ' || before == 0x200b) return after != ' ';
    return (is_ideographic(before) || is_ideographic(after)) &&
           never_first.find(after) == std::u32string_view::npos &&
           never_last.find(before) == std::u32string_view::npos;
}

/// Joiners, direction marks and variation selectors, which shaping hides even if no font has them.
bool is_invisible(char32_t c) {
    return (c >= 0x200b && c <= 0x200f) || (c >= 0x202a && c <= 0x202e) ||
           (c >= 0x2060 && c <= 0x2069) || (c >= 0xfe00 && c <= 0xfe0f) || c == 0xfeff;
}

class Paragraph {
public:
    Paragraph(std::u32string_view text, const TextParameters& parameters)
        : text_(text), parameters_(parameters) {
        const std::vector<std::int8_t> levels = bidi_levels(text);
        for (std::size_t at = 0; at < text.size(); ++at) {
            const auto [script, is_attached] = classify_character(text[at]);
            const RunStyle before = at > 0 ? styles_.back() : RunStyle{face_for(' '), 0, 0};
            const bool keeps_face =
                is_invisible(text[at]) ||
                ((is_attached || (at > 0 && text[at - 1] == 0x200d)) && before.face->has(text[at]));
            styles_.push_back({keeps_face ? before.face : face_for(text[at]),
                               script != 0 ? script : before.script, levels[at]});
        }
    }

    /// The first character of each line after the first, and then the paragraph's end.
    [[nodiscard]] std::vector<std::size_t> line_ends() const {
        std::vector<std::size_t> ends;
        // What is not the start of a cluster has no width of its own, and no line begins with it.
        std::vector<float> widths(parameters_.wrap > 0 ? text_.size() : 0);
        for (const TextRun& run : runs_in(0, widths.size())) {
            for (const Glyph& glyph : shaped(run)) widths[glyph.cluster] += glyph.advance;
        }
        std::size_t begin = 0;
        std::size_t chance = 0;
        float width = 0;
        for (std::size_t at = 0; at < widths.size(); ++at) {
            if (at > begin && may_break_between(text_[at - 1], text_[at])) chance = at;
            width += widths[at];
            if (width <= parameters_.wrap || at == begin || text_[at] == ' ' || widths[at] == 0)
                continue;
            begin = chance > begin ? chance : at;
            ends.push_back(begin);
            at = begin - 1;
            width = 0;
        }
        ends.push_back(text_.size());
        return ends;
    }

    /// Appends a line's glyphs, fills in the spans of its characters, and returns its width.
    float set_line(std::size_t begin, std::size_t end, float baseline, std::vector<Glyph>& glyphs,
                   std::span<CharacterSpan> spans) const {
        while (end > begin && end < text_.size() && text_[end - 1] == ' ') --end;
        float pen = 0;
        for (const TextRun& run : in_visual_order(runs_in(begin, end))) {
            const std::size_t first = glyphs.size();
            const float left = pen;
            for (Glyph glyph : shaped(run)) {
                glyph.x += pen;
                glyph.y += baseline;
                pen += glyph.advance;
                glyphs.push_back(glyph);
            }
            find_spans(run, std::span(glyphs).subspan(first), run.is_right_to_left ? pen : left,
                       spans);
        }
        return pen;
    }

private:
    [[nodiscard]] const Face* face_for(char32_t character) const {
        if (parameters_.face != nullptr && parameters_.face->has(character))
            return parameters_.face;
        const Face* found = system_face_for(character);
        return found != nullptr ? found : &hex_box_face();
    }

    [[nodiscard]] std::vector<TextRun> runs_in(std::size_t begin, std::size_t end) const {
        std::vector<TextRun> runs;
        for (std::size_t at = begin; at < end; ++at) {
            if (at == begin || styles_[at] != styles_[at - 1])
                runs.push_back({at, at, styles_[at].level % 2 != 0});
            ++runs.back().end;
        }
        return runs;
    }

    /// Rule L2 of the bidirectional algorithm: from the highest level down, reverse every stretch
    /// of runs at that level or above.
    [[nodiscard]] std::vector<TextRun> in_visual_order(std::vector<TextRun> runs) const {
        int level = 0;
        for (const TextRun& run : runs) level = std::max<int>(level, styles_[run.begin].level);
        for (; level > 0; --level) {
            const auto is_inside = [&](const TextRun& run) {
                return styles_[run.begin].level >= level;
            };
            for (auto first = runs.begin(); first != runs.end();) {
                first = std::find_if(first, runs.end(), is_inside);
                const auto last = std::find_if_not(first, runs.end(), is_inside);
                std::reverse(std::exchange(first, last), last);
            }
        }
        return runs;
    }

    [[nodiscard]] std::vector<Glyph> shaped(const TextRun& run) const {
        std::vector<Glyph> glyphs;
        styles_[run.begin].face->shape(text_, run, parameters_.em, glyphs);
        return glyphs;
    }

    /// The characters of a ligature share its width equally.
    static void find_spans(const TextRun& run, std::span<const Glyph> glyphs, float pen,
                           std::span<CharacterSpan> spans) {
        std::vector<float> widths(run.end - run.begin, -1);
        for (const Glyph& glyph : glyphs) {
            float& width = widths[glyph.cluster - run.begin];
            width = std::max(width, 0.0F) + glyph.advance;
        }
        for (std::size_t first = 0, last = 1; first < widths.size(); first = last++) {
            while (last < widths.size() && widths[last] < 0) ++last;
            const float share = std::max(widths[first], 0.0F) / static_cast<float>(last - first);
            for (CharacterSpan& span : spans.subspan(run.begin + first, last - first)) {
                span.start = pen;
                span.end = pen += run.is_right_to_left ? -share : share;
            }
        }
    }

    std::u32string_view text_;
    const TextParameters& parameters_;
    std::vector<RunStyle> styles_;
};

}  // namespace

float TextLayout::caret_x(std::size_t index) const {
    if (characters.empty()) return 0;
    return index == 0 ? characters[0].start
                      : characters[std::min(index, characters.size()) - 1].end;
}

std::size_t TextLayout::caret_at(float x) const {
    std::size_t nearest = 0;
    for (std::size_t index = 1; index <= characters.size(); ++index) {
        if (std::abs(caret_x(index) - x) <= std::abs(caret_x(nearest) - x)) nearest = index;
    }
    return nearest;
}

TextLayout lay_out_text(std::u32string text, const TextParameters& parameters) {
    std::ranges::replace_if(text, [](char32_t c) { return c == '\t' || c == '\r'; }, U' ');
    TextLayout layout;
    layout.characters.resize(text.size());
    std::vector<std::pair<std::size_t, float>> lines;  // each one's last glyph, and its width
    // Capitals and descenders together lie in the middle of the line.
    const float baseline = std::round(parameters.line_height / 2 + 0.33F * parameters.em);
    for (std::size_t first = 0; first < text.size() || first == 0;) {
        const std::size_t count = std::min(text.find('\n', first), text.size()) - first;
        const Paragraph paragraph(std::u32string_view(text).substr(first, count), parameters);
        std::size_t begin = 0;
        for (const std::size_t end : paragraph.line_ends()) {
            const float width = paragraph.set_line(
                std::exchange(begin, end), end, layout.height + baseline, layout.glyphs,
                std::span(layout.characters).subspan(first, count));
            lines.emplace_back(layout.glyphs.size(), width);
            layout.width = std::max(layout.width, width);
            layout.height += parameters.line_height;
        }
        first += count + 1;
    }
    std::size_t glyph = 0;
    for (const auto& [end, width] : lines) {
        for (; glyph < end; ++glyph)
            layout.glyphs[glyph].x += parameters.align * (layout.width - width);
    }
    return layout;
}

}  // namespace talus

#include "text/face.hpp"

#include <array>
#include <atomic>

namespace talus {
namespace {

class HexBoxFace final : public SimpleFace {
public:
    [[nodiscard]] bool has(char32_t /*character*/) const override { return true; }

    [[nodiscard]] GlyphImage render(std::uint32_t index, float em, float /*shift*/) const override {
        if (index == ' ') return {};
        const int columns = columns_of(index);
        const int dot = dot_size(em);
        const Size dots{4 * columns + 3, 15};
        const auto is_inked = [&](int x, int y) {
            if (x == 0 || y == 0 || x == dots.width - 1 || y == dots.height - 1) return true;
            if (x % 4 == 1 || y % 6 == 1) return false;
            const int place = (y - 2) / 6 * columns + (x - 2) / 4;
            const std::uint32_t digit = index >> 4 * (2 * columns - 1 - place) & 15;
            return (digits[digit] >> (14 - (y - 2) % 6 * 3 - (x - 2) % 4) & 1) != 0;
        };
        GlyphImage glyph{.image = {{dots.width * dot, dots.height * dot}, {}}, .top = -12 * dot};
        for (int y = 0; y < glyph.image.size.height; ++y) {
            for (int x = 0; x < glyph.image.size.width; ++x) {
                const std::uint8_t alpha = is_inked(x / dot, y / dot) ? 255 : 0;
                glyph.image.pixels.push_back({255, 255, 255, alpha});
            }
        }
        return glyph;
    }

private:
    /// 3 × 5 dots each, an octal digit for each row.
    static constexpr std::array<int, 16> digits{075557, 026227, 071747, 071317, 055711, 074717,
                                                074757, 071122, 075757, 075717, 025755, 065656,
                                                034443, 065556, 074647, 074644};

    static int columns_of(std::uint32_t character) { return character > 0xffff ? 3 : 2; }
    static int dot_size(float em) { return std::max(static_cast<int>(em / 13), 1); }

    [[nodiscard]] float advance(char32_t character, float em) const override {
        if (character == ' ') return em / 3;
        return static_cast<float>((4 * columns_of(character) + 4) * dot_size(em));
    }
};

std::uint32_t next_face_id() {
    static std::atomic<std::uint32_t> last{0};
    return ++last;
}

}  // namespace

Face::Face() : id_(next_face_id()) {}

Font Face::as_font(std::shared_ptr<const Face> face) {
    Font font;
    font.face_ = std::move(face);
    return font;
}

void SimpleFace::shape(std::u32string_view text, const TextRun& run, float em,
                       std::vector<Glyph>& glyphs) const {
    for (std::size_t step = 0; step < run.end - run.begin; ++step) {
        const std::size_t at = run.is_right_to_left ? run.end - 1 - step : run.begin + step;
        glyphs.push_back({this, text[at], static_cast<std::uint32_t>(at), advance(text[at], em)});
    }
}

const Face& hex_box_face() {
    static const HexBoxFace face;
    return face;
}

}  // namespace talus

#include "render/software_occlusion/coverage_buffer.hpp"

namespace talus {
namespace {

/// OpenGL's software renderers snap corners to a 256th of a pixel.
constexpr float snap = 1.0F / 256;
constexpr std::uint64_t every_bit = ~std::uint64_t{0};

/// The whole numbers between two bounds that are also from 0 up to `end`.
struct Pixels {
    Pixels(float low, float high, int end) {
        const auto last_pixel = static_cast<float>(end - 1);
        // Converting rounds towards zero, so both are kept positive.
        first =
            end - static_cast<int>(last_pixel + 1 - std::min(std::max(low, 0.0F), last_pixel + 1));
        last = static_cast<int>(std::max(std::min(high, last_pixel), -1.0F) + 1) - 1;
    }
    [[nodiscard]] bool empty() const { return first > last; }

    int first, last;
};

/// Calls `visit(word, bits)` for the words of a row that hold some pixels, until it returns true.
template <class Word, class Visit>
bool any_word(Word* row, Pixels pixels, Visit visit) {
    std::uint64_t bits = every_bit << (pixels.first & 63);
    for (int word = pixels.first >> 6; word < pixels.last >> 6; ++word, bits = every_bit) {
        if (visit(row[word], bits)) return true;
    }
    return visit(row[pixels.last >> 6], bits & every_bit >> (63 - (pixels.last & 63)));
}

}  // namespace

/// Where each row enters and leaves a quad that is grown by `margin`.
class CoverageBuffer::Spans {
public:
    Spans(const ScreenQuad& quad, float margin) : from_y_(quad.y) {
        const Float4 dx = rotated(quad.x) - quad.x, dy = rotated(quad.y) - quad.y;
        const bool anticlockwise = (quad.x[2] - quad.x[0]) * (quad.y[3] - quad.y[1]) >
                                   (quad.y[2] - quad.y[0]) * (quad.x[3] - quad.x[1]);
        const Float4 rise = dy * (anticlockwise ? 1.0F : -1.0F);
        // A level edge is left to the quad's own first and last rows.
        const Float4 level = all(snap / 8), never = all(1e30F);
        slope_ = dx / where_less(level, greater(dy, -dy), dy, never);
        const Float4 slack = margin * (1.0F + greater(slope_, -slope_));
        left_ = where_less(rise, -level, quad.x - slack, -never);
        right_ = where_less(level, rise, quad.x + slack, never);
    }

    [[nodiscard]] Pixels at(int y, int width) const {
        const Float4 shift = slope_ * (static_cast<float>(y) - from_y_);
        return {most(left_ + shift), least(right_ + shift), width};
    }

private:
    Float4 from_y_, slope_{}, left_{}, right_{};
};

void CoverageBuffer::clear(Size size) {
    size_ = size;
    words_a_row_ = (size.width + 63) / 64;
    words_.assign(static_cast<std::size_t>(words_a_row_) * size.height, 0);
}

int CoverageBuffer::rows_in_use() const {
    auto end = std::ssize(words_);
    while (end > 0 && words_[end - 1] == 0) --end;
    return end == 0 ? size_.height : static_cast<int>((end - 1) / words_a_row_) + 1;
}

void CoverageBuffer::add(const ScreenQuad& quad) {
    const Pixels rows(least(quad.y) + snap, most(quad.y) - snap, size_.height);
    const Spans spans(quad, -snap);
    for (int y = rows.first; y <= rows.last; ++y) {
        const Pixels span = spans.at(y, size_.width);
        if (span.empty()) continue;
        any_word(&words_[static_cast<std::size_t>(y) * words_a_row_], span,
                 [](std::uint64_t& word, std::uint64_t bits) {
                     word |= bits;
                     return false;
                 });
    }
}

bool CoverageBuffer::hides(const ScreenQuad& quad) const {
    constexpr float margin = 2 * snap;
    const Pixels rows(least(quad.y) - margin, most(quad.y) + margin, size_.height);
    const Pixels columns(least(quad.x) - margin, most(quad.x) + margin, size_.width);
    if (rows.empty() || columns.empty()) return true;
    const auto is_open = [&](int y, Pixels span) {
        return any_word(&words_[static_cast<std::size_t>(y) * words_a_row_], span,
                        [](std::uint64_t word, std::uint64_t bits) { return (bits & ~word) != 0; });
    };
    // Its bounding box settles most hidden quads.
    int y = rows.first;
    while (y <= rows.last && !is_open(y, columns)) ++y;
    if (y > rows.last) return true;

    const Spans spans(quad, margin);
    for (; y <= rows.last; ++y) {
        Pixels span = spans.at(y, size_.width);
        span.first = std::max(span.first, columns.first);
        span.last = std::min(span.last, columns.last);
        if (!span.empty() && is_open(y, span)) return false;
    }
    return true;
}

}  // namespace talus

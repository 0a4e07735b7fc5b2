#pragma once

#include <cstdint>
#include <talus/types.hpp>
#include <vector>

#include "render/software_occlusion/float4.hpp"

namespace talus {

/// A convex quadrilateral, with its corners in order, where pixels' centres are whole numbers.
struct ScreenQuad {
    Float4 x, y;
};

/// A bit for each pixel whose centre has been drawn over. It leaves room for a rasteriser's
/// rounding both ways: it adds less than a quad covers, and tests more.
class CoverageBuffer {
public:
    void clear(Size size);
    void add(const ScreenQuad& quad);
    /// A quad that is off the screen, or misses every pixel centre, counts as hidden too.
    [[nodiscard]] bool hides(const ScreenQuad& quad) const;
    /// Counts the rows up to the highest covered pixel, or all rows if none is covered.
    [[nodiscard]] int rows_in_use() const;

private:
    class Spans;

    Size size_;
    int words_a_row_ = 0;
    std::vector<std::uint64_t> words_;
};

}  // namespace talus

#include "render/mipmaps.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/hash.hpp"

namespace talus {
namespace {

std::uint8_t to_byte(double value) {
    return static_cast<std::uint8_t>(std::lround(value));
}

/// Squares stand in for linear light, as they do in the shaders.
Colour average(const Image& texture, int left, int top, int side) {
    std::array<double, 3> light{};
    double alpha = 0;
    for (int y = top; y < top + side; ++y) {
        for (int x = left; x < left + side; ++x) {
            const Colour texel = texture.at(x, y);
            light[0] += texel.a * texel.r * texel.r;
            light[1] += texel.a * texel.g * texel.g;
            light[2] += texel.a * texel.b * texel.b;
            alpha += texel.a;
        }
    }
    if (alpha == 0) return {0, 0, 0, 0};
    const auto channel = [&](int i) { return to_byte(std::sqrt(light[i] / alpha)); };
    return {channel(0), channel(1), channel(2), to_byte(alpha / (side * side))};
}

/// Makes the most solid texels solid and the rest clear. Ties go by a hash, so holes stay
/// scattered.
void keep_coverage(Image& mip, double coverage) {
    std::vector<std::uint32_t> order(mip.pixels.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, std::greater(),
                      [&](std::uint32_t i) { return std::pair(mip.pixels[i].a, mix(i)); });
    const auto solid =
        static_cast<std::size_t>(std::lround(coverage * static_cast<double>(order.size())));
    for (std::size_t rank = 0; rank < order.size(); ++rank)
        mip.pixels[order[rank]].a = rank < solid ? 255 : 0;
}

}  // namespace

std::vector<Image> make_mipmaps(const Image& texture) {
    const int side = texture.size.width;
    const Colour overall = average(texture, 0, 0, side);
    const bool is_cutout =
        std::ranges::all_of(texture.pixels, [](Colour c) { return c.a == 0 || c.a == 255; });
    std::vector<Image> mips;
    for (int block = 1; block <= side; block *= 2) {
        Image& mip = mips.emplace_back(Image{{side / block, side / block}, {}});
        for (int top = 0; top < side; top += block) {
            for (int left = 0; left < side; left += block) {
                const Colour texel = average(texture, left, top, block);
                // Filtering blends clear texels in too, so they take the texture's own colour.
                mip.pixels.push_back(texel.a > 0 ? texel
                                                 : Colour{overall.r, overall.g, overall.b, 0});
            }
        }
        if (is_cutout) keep_coverage(mip, overall.a / 255.0);
    }
    return mips;
}

}  // namespace talus

#include "light/light_grid.hpp"

#include <bit>
#include <cstring>

namespace talus {
namespace {

/// Each bit of a byte, in a byte of its own.
constexpr auto spread_bits = [] {
    std::array<std::uint64_t, 256> spread{};
    for (std::size_t byte = 0; byte < spread.size(); ++byte) {
        for (int bit = 0; bit < 8; ++bit)
            spread[byte] |= std::uint64_t{byte >> bit & 1} << (8 * bit);
    }
    return spread;
}();
static_assert(std::endian::native == std::endian::little);

}  // namespace

void LightGrid::write(int channel, BlockPos corner, const LightPlanes& planes) {
    std::uint8_t* first = &channels_[channel][offset(corner)];
    for (int pair = 0; pair < 8; ++pair) {
        std::uint64_t rows = 0;
        for (int bit = 0; bit < 4; ++bit)
            rows |= spread_bits[planes[bit] >> (8 * pair) & 0xff] << bit;
        std::uint8_t* row = first + (pair >> 1) * y_stride + 2 * z_stride * (pair & 1);
        std::memcpy(row, &rows, brick_size);
        rows >>= 32;
        std::memcpy(row + z_stride, &rows, brick_size);
    }
}

void LightGrid::assign(const Lighter& lighter, int section_y, Range layers) {
    for (int channel = 0; channel < light_channels; ++channel) {
        if ((content_ & (channel == 0 ? shade : lamplight)) != 0) channels_[channel].fill(0);
    }
    if (std::exchange(content_, daylight) != daylight) bricks_.fill(daylight);
    if (layers.empty()) return;

    lighter.for_each_brick(cells_for(section_y, layers), [&](BlockPos corner, LitBrick brick) {
        corner.y -= section_y * section_size;
        std::uint8_t& content = bricks_[brick_index(corner >> brick_shift)];
        for (int channel = 0; channel < std::ssize(brick); ++channel) {
            const auto [ones, twos, fours, eights] = brick[channel];
            const BrickMask any = ones | twos | fours | eights;
            if (any == 0) continue;
            write(channel, corner, brick[channel]);
            content |= channel == 0 ? shade : lamplight;
            if (channel == 0 && any != (ones & twos & fours & eights)) content |= twilight;
        }
        content_ |= content;
    });
}

}  // namespace talus

// The randomness that games' generators are made of. Their worlds depend on it, so it never
// changes.
#include <talus/generator.hpp>

#include "core/hash.hpp"

namespace talus {

std::uint32_t hash(std::uint64_t seed, BlockPos position) {
    return hash_position(derive_seed(seed, 70), position.x, position.y, position.z);
}

double perlin(std::uint64_t seed, double x, double z) {
    if (!(std::abs(x) + std::abs(z) < 1e15)) return 0;
    const double west = std::floor(x), north = std::floor(z);
    const std::uint32_t stream = derive_seed(seed, 71);
    const auto slope = [&](int east, int south) {
        const auto wrapped = [](double v) {
            return static_cast<int>(static_cast<std::int64_t>(v));
        };
        const std::uint32_t bits =
            hash_position(stream, wrapped(west + east), wrapped(north + south));
        const auto part = [](std::uint32_t half) { return (half & 0xffff) / 32767.5 - 1; };
        return part(bits) * (x - west - east) + part(bits >> 16) * (z - north - south);
    };
    const auto between = [](double from, double to, double t) {
        return from + (to - from) * (t * t * t * (t * (6 * t - 15) + 10));
    };
    return between(between(slope(0, 0), slope(1, 0), x - west),
                   between(slope(0, 1), slope(1, 1), x - west), z - north);
}

}  // namespace talus

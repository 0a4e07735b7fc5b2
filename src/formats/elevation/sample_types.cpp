#include "formats/elevation/sample_types.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>

namespace talus {
namespace {

struct HalfFloat {
    std::uint16_t bits;

    explicit operator double() const {
        const int exponent = bits >> 10 & 31;
        const int fraction = bits & 1023;
        if (exponent == 31) return std::numeric_limits<double>::quiet_NaN();
        const double size =
            exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
        return bits >> 15 != 0 ? -size : size;
    }
};

template <class T>
void decode_whole_bytes(const std::uint8_t* bytes, std::size_t stride, bool swap,
                        std::span<double> out) {
    for (std::size_t i = 0; i < out.size(); ++i) {
        std::array<std::uint8_t, sizeof(T)> stored{};
        std::memcpy(stored.data(), bytes + i * stride * sizeof(T), sizeof(T));
        if (swap) std::ranges::reverse(stored);
        out[i] = static_cast<double>(std::bit_cast<T>(stored));
    }
}

std::uint32_t packed_sample(const std::uint8_t* bytes, std::size_t index, std::size_t bits) {
    std::uint32_t value = 0;
    for (std::size_t bit = index * bits; bit < (index + 1) * bits; ++bit)
        value = value << 1 | (bytes[bit / 8] >> (7 - bit % 8) & 1U);
    return value;
}

}  // namespace

bool SampleType::is_readable() const {
    if (bits == 16 || bits == 32 || bits == 64) return true;
    if (bits == 8) return kind != floating;
    return kind == unsigned_integer && bits > 0 && bits < 32 && bits % 8 != 0;
}

HeightSamples::Values SampleType::storage() const {
    if (kind == floating && bits <= 32) return std::vector<float>();
    if (kind == unsigned_integer && bits <= 16) return std::vector<std::uint16_t>();
    if (kind == signed_integer && bits <= 16) return std::vector<std::int16_t>();
    if (bits < 32 || (kind == signed_integer && bits == 32)) return std::vector<std::int32_t>();
    return std::vector<double>();
}

void SampleType::decode(const std::uint8_t* bytes, std::size_t first, std::size_t stride,
                        std::span<double> out) const {
    if (bits % 8 != 0) {
        for (std::size_t i = 0; i < out.size(); ++i)
            out[i] = packed_sample(bytes, first + i * stride, static_cast<std::size_t>(bits));
        return;
    }
    // By kind, and then by 1, 2, 4 and 8 bytes.
    using Decoder = void (*)(const std::uint8_t*, std::size_t, bool, std::span<double>);
    constexpr std::array<std::array<Decoder, 4>, 3> decoders{
        {{decode_whole_bytes<std::uint8_t>, decode_whole_bytes<std::uint16_t>,
          decode_whole_bytes<std::uint32_t>, decode_whole_bytes<std::uint64_t>},
         {decode_whole_bytes<std::int8_t>, decode_whole_bytes<std::int16_t>,
          decode_whole_bytes<std::int32_t>, decode_whole_bytes<std::int64_t>},
         {nullptr, decode_whole_bytes<HalfFloat>, decode_whole_bytes<float>,
          decode_whole_bytes<double>}}};
    const auto size = static_cast<std::size_t>(bits / 8);
    decoders[kind][std::countr_zero(size)](bytes + first * size, stride,
                                           byte_order != std::endian::native, out);
}

void store_samples(std::span<const double> samples, std::size_t index,
                   HeightSamples::Values& values) {
    std::visit(
        [&]<class T>(std::vector<T>& all) {
            all.resize(std::max(all.size(), index + samples.size()));
            std::ranges::transform(samples, all.data() + index,
                                   [](double sample) { return static_cast<T>(sample); });
        },
        values);
}

}  // namespace talus

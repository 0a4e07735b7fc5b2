#include "formats/nbt/nbt_writer.hpp"

#include <bit>
#include <cfloat>

namespace talus {

NbtWriter& NbtWriter::big_endian(std::uint64_t value, int width) {
    while (width-- > 0) bytes.push_back(static_cast<std::uint8_t>(value >> (8 * width)));
    return *this;
}

NbtWriter& NbtWriter::put_integer(NbtType type, std::int64_t value) {
    return big_endian(static_cast<std::uint64_t>(value), 1 << (static_cast<int>(type) - 1));
}

NbtWriter& NbtWriter::put_real(NbtType type, double value) {
    if (type == NbtType::float64) return big_endian(std::bit_cast<std::uint64_t>(value), 8);
    const auto narrow = static_cast<float>(std::clamp<double>(value, -FLT_MAX, FLT_MAX));
    return big_endian(std::bit_cast<std::uint32_t>(narrow), 4);
}

NbtWriter& NbtWriter::put_text(std::string_view utf8) {
    // Java writes a zero as two bytes, and what is past U+FFFF as a surrogate pair.
    NbtWriter java;
    const auto surrogate = [&](std::uint32_t unit) {
        java.big_endian(0xed8080 | (unit >> 6 & 63) << 8 | (unit & 63), 3);
    };
    for (std::size_t i = 0; i < utf8.size(); ++i) {
        const auto byte = [&](std::size_t k) { return static_cast<std::uint8_t>(utf8[i + k]); };
        if (byte(0) >= 0xf0 && i + 3 < utf8.size()) {
            const std::uint32_t code = ((byte(0) & 7U) << 18 | (byte(1) & 63U) << 12 |
                                        (byte(2) & 63U) << 6 | (byte(3) & 63U)) -
                                       0x10000;
            surrogate(0xd800 | code >> 10);
            surrogate(0xdc00 | (code & 0x3ff));
            i += 3;
        } else {
            java.big_endian(byte(0) == 0 ? 0xc080 : byte(0), byte(0) == 0 ? 2 : 1);
        }
    }
    std::size_t size = std::min<std::size_t>(java.bytes.size(), UINT16_MAX);
    while (size > 0 && size < java.bytes.size() && (java.bytes[size] & 0xc0) == 0x80) --size;
    big_endian(size, 2);
    for (std::size_t i = 0; i < size; ++i) bytes.push_back(java.bytes[i]);
    return *this;
}

NbtWriter& NbtWriter::byte_array(std::string_view name, ByteSpan values) {
    tag(NbtType::int8_array, name).put_count(values.size());
    bytes.insert(bytes.end(), values.begin(), values.end());
    return *this;
}

NbtWriter& NbtWriter::array(std::string_view name, NbtType type,
                            const std::vector<std::int64_t>& values) {
    tag(type, name).put_count(values.size());
    for (const std::int64_t value : values)
        put_integer(type == NbtType::int64_array ? NbtType::int64 : NbtType::int32, value);
    return *this;
}

}  // namespace talus

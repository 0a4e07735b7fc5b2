#pragma once

#include "formats/nbt/nbt.hpp"

namespace talus {

/// Writes NBT front to back. A compound's members have names, and it is closed by `end`. A list's
/// elements are only payloads: for a compound, just its members and `end`.
class NbtWriter {
public:
    NbtWriter& compound(std::string_view name) { return tag(NbtType::compound, name); }
    NbtWriter& end() { return big_endian(0, 1); }
    NbtWriter& integer(std::string_view name, std::int64_t value, NbtType type = NbtType::int32) {
        return tag(type, name).put_integer(type, value);
    }
    NbtWriter& text(std::string_view name, std::string_view value) {
        return tag(NbtType::string, name).put_text(value);
    }
    NbtWriter& list(std::string_view name, NbtType element, std::size_t count) {
        return tag(NbtType::list, name).put_type(element).put_count(count);
    }
    NbtWriter& byte_array(std::string_view name, ByteSpan values);
    /// An `int32_array` or an `int64_array`.
    NbtWriter& array(std::string_view name, NbtType type, const std::vector<std::int64_t>& values);

    // The pieces that those are made of.

    NbtWriter& tag(NbtType type, std::string_view name) { return put_type(type).put_text(name); }
    NbtWriter& put_type(NbtType type) { return big_endian(static_cast<std::uint8_t>(type), 1); }
    NbtWriter& put_count(std::size_t count) { return big_endian(count, 4); }
    NbtWriter& put_integer(NbtType type, std::int64_t value);
    NbtWriter& put_real(NbtType type, double value);
    /// From UTF-8. It is cut at the 65,535 bytes that NBT allows.
    NbtWriter& put_text(std::string_view utf8);

    Bytes bytes;

private:
    NbtWriter& big_endian(std::uint64_t value, int width);
};

}  // namespace talus

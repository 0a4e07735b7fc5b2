#pragma once

#include <bit>
#include <cstring>
#include <string_view>

#include "core/file.hpp"

namespace talus {

/// Appends little-endian data to a file in memory.
class ByteWriter {
public:
    static_assert(std::endian::native == std::endian::little);

    void integer(std::integral auto value) { plain(static_cast<std::uint32_t>(value)); }
    // Where it is inlined, GCC 12 reports overflows that cannot happen.
    [[gnu::noinline]] void text(std::string_view letters) {
        bytes.insert(bytes.end(), letters.begin(), letters.end());
    }
    template <class T>
    void plain(const T& value) {
        text({reinterpret_cast<const char*>(&value), sizeof(T)});
    }
    /// Fills in a length that was not known when its place was written.
    void set_integer(std::size_t place, std::size_t value) {
        const auto narrow = static_cast<std::uint32_t>(value);
        std::memcpy(&bytes[place], &narrow, sizeof(narrow));
    }

    Bytes bytes;
};

}  // namespace talus

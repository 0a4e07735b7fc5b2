#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <string_view>

#include "formats/file.hpp"

namespace talus {

/// Appends little-endian data to a file in memory.
class ByteWriter {
public:
    static_assert(std::endian::native == std::endian::little);

    void integer(std::integral auto value) { plain(static_cast<std::uint32_t>(value)); }
    void text(std::string_view letters) {
        const std::size_t start = bytes.size();
        bytes.resize(start + letters.size());
        std::ranges::copy(letters, bytes.data() + start);
    }
    template <class T>
    void plain(const T& value) {
        bytes.resize(bytes.size() + sizeof(T));
        std::memcpy(&bytes[bytes.size() - sizeof(T)], &value, sizeof(T));
    }
    /// Fills in a length that was not known when its place was written.
    void set_integer(std::size_t place, std::size_t value) {
        const auto narrow = static_cast<std::uint32_t>(value);
        std::memcpy(&bytes[place], &narrow, sizeof(narrow));
    }

    Bytes bytes;
};

}  // namespace talus

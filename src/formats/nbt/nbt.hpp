// Named Binary Tag, the big-endian tree in which Minecraft: Java Edition keeps everything.
//
//     NbtReader reader;  // one for each thread, used again and again
//     const Result<Nbt> root = reader.parse(bytes);
//     for (const Nbt section : (*root)["sections"]) use(section["Y"].integer());
//
// Parsing copies nothing: it checks the bytes, and indexes them in one array that the reader keeps.
// An Nbt is a view of both, good until the bytes go or the reader parses again.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/file.hpp"

namespace talus {

namespace nbt_limits {
inline constexpr std::size_t bytes = std::size_t{256} << 20;  ///< Unpacked.
inline constexpr std::size_t tags = std::size_t{1} << 23;     ///< Numbers in lists are not counted.
inline constexpr int depth = 128;
}  // namespace nbt_limits

/// Numbered as in files. `none` ends a compound there, and here is also a tag that is absent.
enum class NbtType : std::uint8_t {
    none,
    int8,
    int16,
    int32,
    int64,
    float32,
    float64,
    int8_array,
    string,
    list,
    compound,
    int32_array,
    int64_array,
};

constexpr bool is_nbt_number(NbtType type) {
    return type >= NbtType::int8 && type <= NbtType::float64;
}

/// Compilers turn these into one load and one byte swap.
constexpr std::uint16_t big_endian_16(const std::uint8_t* at) {
    return static_cast<std::uint16_t>(at[0] << 8 | at[1]);
}
constexpr std::uint32_t big_endian_32(const std::uint8_t* at) {
    return std::uint32_t{at[0]} << 24 | std::uint32_t{at[1]} << 16 | std::uint32_t{at[2]} << 8 |
           at[3];
}
constexpr std::uint64_t big_endian_64(const std::uint8_t* at) {
    return std::uint64_t{big_endian_32(at)} << 32 | big_endian_32(at + 4);
}

/// One tag. Asking for what it does not have gives an absent tag, an empty range or the default, so
/// a path can be followed without a check at each step.
class Nbt {
public:
    struct Node {
        std::uint32_t start = 0, end = 0;  ///< Of its payload in the bytes.
        std::uint32_t count = 0;           ///< Of its members, elements or bytes of text.
        std::uint32_t extent = 1;          ///< How many nodes it and its descendants take.
        std::uint16_t name_size = 0;       ///< The name lies just before the payload.
        NbtType type = NbtType::none, element = NbtType::none;
    };

    class Iterator {
    public:
        Iterator(const Node* node, const std::uint8_t* bytes) : node_(node), bytes_(bytes) {}
        Nbt operator*() const { return {node_, bytes_}; }
        Iterator& operator++() {
            node_ += node_->extent;
            return *this;
        }
        friend bool operator==(Iterator, Iterator) = default;

    private:
        const Node* node_;
        const std::uint8_t* bytes_;
    };

    Nbt();
    Nbt(const Node* node, const std::uint8_t* bytes) : node_(node), bytes_(bytes) {}

    explicit operator bool() const { return type() != NbtType::none; }
    [[nodiscard]] NbtType type() const { return node_->type; }
    /// Of a list's or an array's elements.
    [[nodiscard]] NbtType element_type() const { return node_->element; }
    [[nodiscard]] std::string_view name() const {
        return {reinterpret_cast<const char*>(bytes_) + node_->start - node_->name_size,
                node_->name_size};
    }
    /// Its bytes as stored. Equal payloads mean equal values, so they can be the key of a cache.
    [[nodiscard]] ByteSpan payload() const {
        return {bytes_ + node_->start, node_->end - node_->start};
    }

    /// A compound's member, by linear search.
    [[nodiscard]] Nbt operator[](std::string_view member) const {
        if (type() != NbtType::compound) return {};
        for (const Nbt one : *this) {
            if (one.name() == member) return one;
        }
        return {};
    }
    /// How many members or elements it has.
    [[nodiscard]] std::size_t size() const { return type() == NbtType::string ? 0 : node_->count; }
    /// A compound's members, or the elements of a list of anything but numbers.
    [[nodiscard]] Iterator begin() const { return {node_ + 1, bytes_}; }
    [[nodiscard]] Iterator end() const { return {node_ + node_->extent, bytes_}; }

    /// Of an integer of any width.
    [[nodiscard]] std::int64_t integer(std::int64_t otherwise = 0) const;
    [[nodiscard]] double number() const;
    /// As stored, in Java's modified UTF-8.
    [[nodiscard]] std::string_view text() const {
        if (type() != NbtType::string) return {};
        return {reinterpret_cast<const char*>(bytes_) + node_->start + 2, node_->count};
    }

    /// The elements of an array or a list of that type, still big-endian. Empty for any other.
    [[nodiscard]] ByteSpan elements(NbtType of) const {
        if (node_->element != of || !is_nbt_number(of)) return {};
        return payload().subspan(type() == NbtType::list ? 5 : 4);
    }
    [[nodiscard]] ByteSpan bytes() const { return elements(NbtType::int8); }
    /// An element of an array or a list of numbers, or 0 past its end.
    [[nodiscard]] std::int64_t integer_at(std::size_t index) const;
    [[nodiscard]] double number_at(std::size_t index) const;

private:
    const Node* node_;
    const std::uint8_t* bytes_;
};

class NbtReader {
public:
    /// Returns the root compound of unpacked bytes, which need not be trusted. Anything after it is
    /// ignored. Once it has grown to suit its inputs, the reader allocates nothing.
    [[nodiscard]] Result<Nbt> parse(ByteSpan bytes);

private:
    std::vector<Nbt::Node> nodes_;
};

/// Java's modified UTF-8 to the usual kind, with U+FFFD for what is neither.
std::string utf8_from_nbt(std::string_view text);

}  // namespace talus

#include "formats/nbt/nbt.hpp"

#include <array>
#include <bit>

#include "core/error.hpp"

namespace talus {
namespace {

constexpr Nbt::Node absent_node;

constexpr std::size_t nbt_width(NbtType number) {
    constexpr std::array<std::uint8_t, 7> widths{0, 1, 2, 4, 8, 4, 8};
    return widths[static_cast<std::size_t>(number)];
}

std::optional<std::int64_t> nbt_integer(NbtType type, const std::uint8_t* at) {
    switch (type) {
        case NbtType::int8: return static_cast<std::int8_t>(*at);
        case NbtType::int16: return static_cast<std::int16_t>(big_endian_16(at));
        case NbtType::int32: return static_cast<std::int32_t>(big_endian_32(at));
        case NbtType::int64: return static_cast<std::int64_t>(big_endian_64(at));
        default: return std::nullopt;
    }
}

double nbt_number(NbtType type, const std::uint8_t* at) {
    if (type == NbtType::float32) return std::bit_cast<float>(big_endian_32(at));
    if (type == NbtType::float64) return std::bit_cast<double>(big_endian_64(at));
    return static_cast<double>(nbt_integer(type, at).value_or(0));
}

/// Recursive descent. Each step returns false at the first fault, which `status` then describes.
class NbtParser {
public:
    NbtParser(ByteSpan bytes, std::vector<Nbt::Node>& nodes) : bytes_(bytes), nodes_(nodes) {}

    Status status;

    bool named_tag(NbtType type, int depth) {
        if (!skip(2)) return false;
        const std::uint16_t name_size = big_endian_16(before(2));
        return skip(name_size) && tag(type, name_size, depth);
    }

    bool read_type(NbtType& type) {
        if (!skip(1)) return false;
        type = static_cast<NbtType>(*before(1));
        if (type <= NbtType::int64_array) return true;
        status = fail("its NBT has a tag of unknown type {} at byte {}", *before(1), at_ - 1);
        return false;
    }

private:
    [[nodiscard]] const std::uint8_t* before(std::size_t count) const {
        return bytes_.data() + at_ - count;
    }

    bool skip(std::uint64_t count) {
        if (count > bytes_.size() - at_) [[unlikely]] {
            status = fail("its NBT is cut short, or has a wrong length, at byte {}", at_);
            return false;
        }
        at_ += count;
        return true;
    }

    bool too_many(const char* what, std::size_t limit) {
        status = fail(ErrorCode::too_large, "its NBT has over {} {}", limit, what);
        return false;
    }

    bool elements(Nbt::Node& node, int depth) {
        if (!skip(4)) return false;
        node.count = big_endian_32(before(4));
        if (is_nbt_number(node.element))
            return skip(std::uint64_t{node.count} * nbt_width(node.element));
        // An empty list may have any type, or a negative length.
        if (node.element == NbtType::none || node.count > INT32_MAX) node.count = 0;
        if (node.count > nbt_limits::tags) return too_many("tags", nbt_limits::tags);
        for (std::uint32_t i = 0; i < node.count; ++i) {
            if (!tag(node.element, 0, depth + 1)) return false;
        }
        return true;
    }

    bool members(Nbt::Node& node, int depth) {
        for (NbtType type{}; read_type(type); ++node.count) {
            if (type == NbtType::none) return true;
            if (!named_tag(type, depth + 1)) break;
        }
        return false;
    }

    bool contents(Nbt::Node& node, int depth) {
        switch (node.type) {
            case NbtType::compound: return members(node, depth);
            case NbtType::list: return read_type(node.element) && elements(node, depth);
            case NbtType::string:
                if (!skip(2)) return false;
                node.count = big_endian_16(before(2));
                return skip(node.count);
            case NbtType::int8_array: node.element = NbtType::int8; break;
            case NbtType::int32_array: node.element = NbtType::int32; break;
            case NbtType::int64_array: node.element = NbtType::int64; break;
            default: return skip(nbt_width(node.type));
        }
        return elements(node, depth);
    }

    bool tag(NbtType type, std::uint16_t name_size, int depth) {
        const std::size_t index = nodes_.size();
        if (index >= nbt_limits::tags) return too_many("tags", nbt_limits::tags);
        if (depth > nbt_limits::depth) return too_many("levels of nesting", nbt_limits::depth);
        nodes_.emplace_back();
        Nbt::Node node{
            .start = static_cast<std::uint32_t>(at_), .name_size = name_size, .type = type};
        if (!contents(node, depth)) return false;
        node.end = static_cast<std::uint32_t>(at_);
        node.extent = static_cast<std::uint32_t>(nodes_.size() - index);
        nodes_[index] = node;
        return true;
    }

    ByteSpan bytes_;
    std::vector<Nbt::Node>& nodes_;
    std::size_t at_ = 0;
};

constexpr char32_t replacement_character = 0xfffd;

/// Takes one sequence off the front. It may be overlong, or half of a surrogate pair.
char32_t take_sequence(std::string_view& text) {
    const auto lead = static_cast<std::uint8_t>(text[0]);
    const int length = std::countl_one(lead);
    text.remove_prefix(1);
    if (length == 0) return lead;
    if (length == 1 || length > 4) return replacement_character;
    char32_t code = lead & (0x7fU >> length);
    for (int i = 1; i < length; ++i) {
        if (text.empty() || (text[0] & 0xc0) != 0x80) return replacement_character;
        code = code << 6 | (text[0] & 0x3f);
        text.remove_prefix(1);
    }
    return code;
}

}  // namespace

Nbt::Nbt() : node_(&absent_node), bytes_(nullptr) {}

std::int64_t Nbt::integer(std::int64_t otherwise) const {
    return nbt_integer(type(), payload().data()).value_or(otherwise);
}

double Nbt::number() const {
    return nbt_number(type(), payload().data());
}

std::int64_t Nbt::integer_at(std::size_t index) const {
    const NbtType of = element_type();
    if (index >= size() || !is_nbt_number(of)) return 0;
    return nbt_integer(of, &elements(of)[index * nbt_width(of)]).value_or(0);
}

double Nbt::number_at(std::size_t index) const {
    const NbtType of = element_type();
    if (index >= size() || !is_nbt_number(of)) return 0;
    return nbt_number(of, &elements(of)[index * nbt_width(of)]);
}

Result<Nbt> NbtReader::parse(ByteSpan bytes) {
    if (bytes.size() > nbt_limits::bytes)
        return fail(ErrorCode::too_large, "its NBT is over {} MiB", nbt_limits::bytes >> 20);
    nodes_.clear();
    NbtParser parser(bytes, nodes_);
    if (NbtType type{}; !parser.read_type(type) || type != NbtType::compound)
        return fail(ErrorCode::unknown_format, "it is not NBT");
    if (!parser.named_tag(NbtType::compound, 1)) return fail(parser.status.error());
    return Nbt(nodes_.data(), bytes.data());
}

std::string utf8_from_nbt(std::string_view text) {
    std::string utf8;
    while (!text.empty()) {
        char32_t code = take_sequence(text);
        if (std::string_view rest = text; code >> 10 == 0x36 && !rest.empty()) {
            if (const char32_t low = take_sequence(rest); low >> 10 == 0x37) {
                code = 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff);
                text = rest;
            }
        }
        if (code >> 11 == 0x1b || code > 0x10ffff) code = replacement_character;
        const int tail = int{code >= 0x80} + int{code >= 0x800} + int{code >= 0x10000};
        utf8 += static_cast<char>(tail == 0 ? code : (0xff80U >> tail) | code >> (6 * tail));
        for (int i = tail - 1; i >= 0; --i)
            utf8 += static_cast<char>(0x80 | (code >> (6 * i) & 63));
    }
    return utf8;
}

}  // namespace talus

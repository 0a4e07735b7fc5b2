#include "core/text_decoder.hpp"

#include <algorithm>
#include <array>
#include <locale>

namespace talus {
namespace {

struct ByteOrderMark {
    std::string_view bytes;
    std::size_t unit_bytes;
    bool is_big_endian = false;
};

/// UTF-32LE's mark begins with UTF-16LE's, so it comes first.
constexpr auto byte_order_marks = std::to_array<ByteOrderMark>({
    {{"\xff\xfe\0\0", 4}, 4},
    {{"\0\0\xfe\xff", 4}, 4, true},
    {"\xff\xfe", 2},
    {"\xfe\xff", 2, true},
    {"\xef\xbb\xbf", 1},
    {"", 1},
});
constexpr std::string_view replacement_character = "\xef\xbf\xbd";

/// Appends whole characters as UTF-8, and returns how many bytes they came from.
template <class Unit>
std::size_t append_units(std::string_view bytes, bool is_big_endian, std::string& text) {
    std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
    for (std::size_t i = 0; i < units.size() * sizeof(Unit); ++i) {
        const std::size_t place = (is_big_endian ? ~i : i) % sizeof(Unit);
        units[i / sizeof(Unit)] |=
            static_cast<Unit>(Unit{static_cast<std::uint8_t>(bytes[i])} << (8 * place));
    }
    const auto& converter =
        std::use_facet<std::codecvt<Unit, char8_t, std::mbstate_t>>(std::locale::classic());
    std::u8string piece(4 * units.size(), 0);
    const Unit* next = units.data();
    for (;; ++next) {
        std::mbstate_t state{};
        char8_t* end = nullptr;
        const auto outcome = converter.out(state, next, units.data() + units.size(), next,
                                           piece.data(), piece.data() + piece.size(), end);
        text.append(piece.data(), end);
        if (outcome != std::codecvt_base::error) return (next - units.data()) * sizeof(Unit);
        text += replacement_character;
    }
}

}  // namespace

void TextDecoder::choose_encoding() {
    const ByteOrderMark& mark = *std::ranges::find_if(
        byte_order_marks, [&](const ByteOrderMark& m) { return pending_.starts_with(m.bytes); });
    pending_.erase(0, mark.bytes.size());
    unit_bytes_ = mark.unit_bytes;
    is_big_endian_ = mark.is_big_endian;
}

void TextDecoder::convert(std::string& text) {
    if (unit_bytes_ == 1) {
        text += pending_;
        pending_.clear();
        return;
    }
    const auto append = unit_bytes_ == 2 ? append_units<char16_t> : append_units<char32_t>;
    pending_.erase(0, append(pending_, is_big_endian_, text));
}

void TextDecoder::decode(std::string_view bytes, std::string& text) {
    pending_ += bytes;
    if (unit_bytes_ == 0) {
        const auto may_become = [&](const ByteOrderMark& mark) {
            return mark.bytes.size() > pending_.size() && mark.bytes.starts_with(pending_);
        };
        if (std::ranges::any_of(byte_order_marks, may_become)) return;
        choose_encoding();
    }
    convert(text);
}

void TextDecoder::finish(std::string& text) {
    if (unit_bytes_ == 0) choose_encoding();
    convert(text);
    if (!pending_.empty()) text += replacement_character;
    pending_.clear();
}

std::string as_utf8(std::string_view contents) {
    std::string text;
    TextDecoder decoder;
    decoder.decode(contents, text);
    decoder.finish(text);
    return text;
}

}  // namespace talus

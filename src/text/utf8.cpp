#include "text/utf8.hpp"

#include <bit>
#include <cstdint>

namespace talus {
namespace {

bool continues_utf8(char byte) {
    return (byte & 0xc0) == 0x80;
}

int utf8_length(char32_t character) {
    return 1 + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
}

}  // namespace

std::u32string decode_utf8(std::string_view text) {
    std::u32string decoded;
    for (std::size_t at = 0; at < text.size();) {
        const auto lead = static_cast<std::uint8_t>(text[at]);
        const int ones = std::countl_one(lead);
        char32_t character = lead & (0x7fU >> ones);
        int length = 1;
        for (; length < ones && at + length < text.size() && continues_utf8(text[at + length]);
             ++length)
            character = character << 6 | (text[at + length] & 0x3f);
        const bool is_valid =
            ones == 0 || (ones > 1 && length == ones && utf8_length(character) == ones &&
                          character <= 0x10ffff && character >> 11 != 0x1b);
        decoded += is_valid ? character : U'\ufffd';
        at += is_valid ? length : 1;
    }
    return decoded;
}

std::string encode_utf8(std::u32string_view text) {
    std::string encoded;
    for (const char32_t character : text) {
        const int length = utf8_length(character);
        encoded +=
            static_cast<char>((length > 1 ? 0xf00U >> length : 0) | character >> 6 * (length - 1));
        for (int left = length - 2; left >= 0; --left)
            encoded += static_cast<char>(0x80 | (character >> 6 * left & 0x3f));
    }
    return encoded;
}

std::string_view utf8_prefix(std::string_view text, std::size_t bytes) {
    while (bytes > 0 && bytes < text.size() && continues_utf8(text[bytes])) --bytes;
    return text.substr(0, bytes);
}

}  // namespace talus

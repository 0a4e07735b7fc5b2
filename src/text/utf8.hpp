#pragma once

#include <string>
#include <string_view>

namespace talus {

/// A byte that is not part of a character becomes U+FFFD.
std::u32string decode_utf8(std::string_view text);
std::string encode_utf8(std::u32string_view text);
/// Up to `bytes` from the start, without cutting a character in two.
std::string_view utf8_prefix(std::string_view text, std::size_t bytes);

}  // namespace talus

// Text from the other side of a link, which may be shown, logged or printed.
#pragma once

#include <string>
#include <string_view>

namespace talus::net {

inline constexpr std::size_t longest_chat_line = 512, longest_name_bytes = 96;

/// One line of valid UTF-8, with nothing that steers a terminal or reorders the text around it.
[[nodiscard]] std::string printable(std::string_view text, std::size_t most_bytes = 4'096);

/// The same for names that differ only in case, in width, or by Greek and Cyrillic letters that
/// look Latin.
[[nodiscard]] std::string name_skeleton(std::string_view name);

}  // namespace talus::net

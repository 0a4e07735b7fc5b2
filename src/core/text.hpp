// Reading what people type.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <talus/types.hpp>
#include <vector>

#include "core/text_decoder.hpp"

namespace talus {

/// Only ASCII letters change, whatever the locale.
std::string lower_case(std::string_view text);

std::string_view trimmed(std::string_view text);

/// The non-empty pieces between any of the separators.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// The whole text as a number, with an optional sign. Never NaN or infinite.
std::optional<long long> parse_integer(std::string_view text);
std::optional<double> parse_number(std::string_view text);

/// `#rrggbb` or `#rrggbbaa`.
std::optional<Colour> parse_colour(std::string_view text);

/// In lower case, and with underscores for hyphens and spaces.
std::string setting_name(std::string_view typed);

inline std::string_view text_of_bytes(std::span<const std::uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
inline std::span<const std::uint8_t> bytes_of_text(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// The candidate that takes the fewest typing corrections to reach, if any is close.
std::optional<std::string_view> nearest_name(std::string_view typed,
                                             std::span<const std::string_view> candidates);

}  // namespace talus

// Reading what people type.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <talus/types.hpp>
#include <vector>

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

/// A text file's contents as UTF-8, from that or from UTF-16, without any byte-order mark.
std::string as_utf8(std::string_view contents);

/// The candidate that takes the fewest typing corrections to reach, if any is close.
std::optional<std::string_view> nearest_name(std::string_view typed,
                                             std::span<const std::string_view> candidates);

}  // namespace talus

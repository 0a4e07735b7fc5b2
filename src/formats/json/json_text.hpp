// JSON as people type it and scripts read it.
#pragma once

#include <string>
#include <string_view>
#include <talus/types.hpp>

namespace talus {

/// The same value on one line, with its keys in the same order. Fails, naming the place, if the
/// text is not JSON or nests over 64 deep.
Result<std::string> json_line(std::string_view text);

/// Any other bytes become a JSON string, with U+FFFD for what is not UTF-8.
Result<std::string> json_line_or_string(std::string_view bytes);

}  // namespace talus

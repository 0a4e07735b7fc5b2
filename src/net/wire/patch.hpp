// Delta compression of a short string against the one before it, byte for byte.
#pragma once

#include <string>
#include <string_view>
#include <talus/types.hpp>

namespace talus::net {

/// Empty if they are equal.
[[nodiscard]] std::string make_patch(std::string_view before, std::string_view after);
/// Fails if the patch is malformed, or the result would be longer than `most_bytes`.
[[nodiscard]] Status apply_patch(std::string& text, std::string_view patch, std::size_t most_bytes);

}  // namespace talus::net

#pragma once

#include <fmt/format.h>

#include <talus/types.hpp>
#include <utility>

namespace talus {

/// `return fail("{} is too large", size);` from any function that returns a Result.
template <class... Args>
[[nodiscard]] tl::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args) {
    return tl::unexpected(Error{fmt::format(format, std::forward<Args>(args)...)});
}

/// The same for any failure but `ErrorCode::invalid`.
template <class... Args>
[[nodiscard]] tl::unexpected<Error> fail(ErrorCode code, fmt::format_string<Args...> format,
                                         Args&&... args) {
    return tl::unexpected(Error{fmt::format(format, std::forward<Args>(args)...), code});
}

/// Passes a failure on to the caller.
[[nodiscard]] inline tl::unexpected<Error> fail(Error error) {
    return tl::unexpected(std::move(error));
}

}  // namespace talus

// The words after a verb.
#pragma once

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <span>
#include <talus/types.hpp>

namespace talus {

inline std::vector<std::string> words_in(std::string_view rest) {
    return absl::StrSplit(std::string(rest), absl::ByAnyChar(" \t\r"), absl::SkipEmpty());
}

/// Empty unless they are three whole numbers within the world.
inline std::optional<BlockPos> position_in(std::span<const std::string> words) {
    BlockPos position;
    for (int axis = 0; axis < 3; ++axis) {
        if (words.size() != 3 || !absl::SimpleAtoi(words[axis], &position[axis]) ||
            position[axis] < -max_horizontal || position[axis] > max_horizontal)
            return std::nullopt;
    }
    return position;
}

}  // namespace talus

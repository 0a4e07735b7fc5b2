#pragma once

#include "generate/trees.hpp"

namespace talus {

/// Somewhere to stand, on dry land near the origin and clear of trees, that looks over water and
/// woods to sunlit mountains, as nearly as the land allows.
Viewpoint find_fine_view(const Survey& survey, const Trees& trees, std::uint32_t seed);

}  // namespace talus

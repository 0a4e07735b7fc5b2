#pragma once

#include <talus/image.hpp>

namespace talus {

inline constexpr int crack_stages = 10;

/// Cracks that spread from the middle of a face. Each stage has all of the one before.
Image paint_crack(int stage);

}  // namespace talus

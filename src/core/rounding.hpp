// Rounding without a call into the maths library, for values that are known to fit an int.
#pragma once

#include <talus/types.hpp>

namespace talus {

constexpr int floor_to_int(double value) {
    const int whole = static_cast<int>(value);
    return whole - int{value < whole};
}
constexpr int ceil_to_int(double value) {
    return -floor_to_int(-value);
}

/// As `block_at`, which also takes points that are out of range.
constexpr BlockPos cell_holding(Vec3d point) {
    return {floor_to_int(point.x), floor_to_int(point.y), floor_to_int(point.z)};
}

}  // namespace talus

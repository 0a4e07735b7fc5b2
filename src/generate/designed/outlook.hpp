#pragma once

#include "generate/designed/designed_land.hpp"

namespace talus {

/// Somewhere to stand, on dry ground near the origin and clear of what is scattered, with a wide
/// view over water and varied country to high ground, as nearly as the land allows.
Viewpoint find_outlook(const DesignedLand& land);

}  // namespace talus

#pragma once

#include <vector>

#include "formats/file.hpp"

namespace talus {

inline constexpr int max_heightmap_side = 16'384;

struct HeightSamples {
    Size size;
    std::vector<std::uint16_t> values;  ///< Row by row from the north-west.
    std::uint16_t min = 0, max = 0;
};

/// A PNG is told by its contents, and a raw file by its name.
Result<HeightSamples> read_heights(const std::filesystem::path& file);

}  // namespace talus

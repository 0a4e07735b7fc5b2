#pragma once

#include "formats/elevation/voids.hpp"

namespace talus {

bool is_tiff(ByteSpan start);

/// The first band of the first image. It need not be georeferenced.
Result<MarkedHeights> read_geotiff(const std::filesystem::path& file, int max_side);

}  // namespace talus

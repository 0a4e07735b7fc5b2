#pragma once

#include "formats/elevation/voids.hpp"

namespace talus {

/// Of one tile, or of anything else that libtiff would hold at once.
inline constexpr std::int64_t max_tiff_block_bytes = std::int64_t{1} << 30;
inline constexpr std::int64_t max_tiff_tile_bytes = std::int64_t{1} << 27;

bool is_tiff(ByteSpan start);

/// The first band of the first image. It need not be georeferenced.
Result<MarkedHeights> read_geotiff(const std::filesystem::path& file);

}  // namespace talus

// Heightmaps that are nothing but samples.
#pragma once

#include "formats/elevation/raw_layout.hpp"
#include "formats/elevation/voids.hpp"

namespace talus {

/// With no header to describe it.
Result<MarkedHeights> read_raw_heights(const std::filesystem::path& file,
                                       const HeightmapFormat& format);
Result<MarkedHeights> read_raw_heights(const std::filesystem::path& file, const RawHeader& header);

/// One degree square of big-endian metres, whose name, such as N42E001, gives its latitude.
Result<MarkedHeights> read_srtm(const std::filesystem::path& file, std::optional<Size> size);

}  // namespace talus

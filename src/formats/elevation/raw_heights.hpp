// Heightmaps with no header. Without a size, each is a square of 16-bit samples.
#pragma once

#include "formats/elevation/voids.hpp"

namespace talus {

/// Little-endian. With a size, the file's length picks 8-bit, 16-bit or 32-bit float samples.
Result<MarkedHeights> read_raw_heights(const std::filesystem::path& file, std::optional<Size> size);

/// One degree square of big-endian metres, whose name, such as N42E001, gives its latitude.
Result<MarkedHeights> read_srtm(const std::filesystem::path& file, std::optional<Size> size);

}  // namespace talus

// A box of the world as the bytes of a file. Each exporter reads a column at a time and stops at
// its limit, so too large a box is refused before most of it has been generated.
#pragma once

#include <talus/export.hpp>

#include "formats/vox.hpp"
#include "world/region.hpp"

namespace talus {

namespace export_limits {
inline constexpr int side = vox_limits::reach;
/// Few enough that the file can be read back.
inline constexpr std::uint64_t voxels = 50'000'000;
inline constexpr std::size_t faces = 2'000'000;
}  // namespace export_limits

tl::unexpected<Error> nothing_to_export();

/// Takes the box from `exported`, and counts its colours there.
Result<Bytes> export_vox(BlockReader& reader, const BlockRegistry& blocks, Exported& exported,
                         Advance advance);
Result<Bytes> export_glb(BlockReader& reader, const BlockRegistry& blocks, const Box& box,
                         Advance advance);

}  // namespace talus

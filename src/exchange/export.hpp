// A box of the world as the bytes of a file. Each exporter reads a column at a time and stops at
// its limit, so too large a box is refused before most of it has been generated.
#pragma once

#include <talus/export.hpp>

#include "formats/vox/vox.hpp"
#include "terrain/box_reads.hpp"

namespace talus {

namespace export_limits {
inline constexpr int side = vox_limits::reach;
/// Few enough that the file can be read back.
inline constexpr std::uint64_t voxels = 50'000'000;
inline constexpr std::size_t faces = 2'000'000;
}  // namespace export_limits

tl::unexpected<Error> nothing_to_export();

/// Fails if nothing has been edited. It stops growing as soon as it is too large to export.
Result<Box> box_around_edits(EditLayer& edits);

/// Encodes `exported.box` in the format that the file's ending names.
Result<Bytes> encode_box(BlockReader& reader, const BlockRegistry& blocks,
                         const std::filesystem::path& file, Exported& exported, ProgressFn advance);

/// Takes the box from `exported`, and counts its colours there.
Result<Bytes> export_vox(BlockReader& reader, const BlockRegistry& blocks, Exported& exported,
                         ProgressFn advance);
Result<Bytes> export_schem(BlockReader& reader, const BlockRegistry& blocks, const Box& box,
                           ProgressFn advance);
Result<Bytes> export_glb(BlockReader& reader, const BlockRegistry& blocks, const Box& box,
                         ProgressFn advance);

}  // namespace talus

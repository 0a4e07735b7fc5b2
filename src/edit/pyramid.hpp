// The LOD pyramid of the edits: each LOD is the one under it, downsampled by a vote.
#pragma once

#include <span>

#include "blocks/block_kinds.hpp"
#include "blocks/optics.hpp"
#include "edit/column_parts.hpp"
#include "edit/commit.hpp"

namespace talus {

/// What the votes need to know about the blocks.
struct BlockTraits {
    const BlockKinds& kinds;
    const BlockOptics& optics;
};

/// Gives a section of the edits as it is stored.
using SectionSource = absl::FunctionRef<Result<Section>(SectionKey)>;

/// What some writes at LOD 0 change at every coarser LOD, and in the lamps of each. It stops at the
/// first LOD that is unchanged.
Result<std::vector<SectionWrite>> downsample(std::span<const SectionWrite> writes,
                                             BlockTraits traits, SectionSource stored,
                                             ProgressFn advance);

}  // namespace talus

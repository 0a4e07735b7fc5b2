// The keys of a `[block.NAME]`. docs/modding/packs.md lists them.
#pragma once

#include "packs/pack_models.hpp"

namespace talus {

/// Lays an entry's settings over `block`, but for `like`, which the caller has seen to.
/// `blockstates_file` is read unless the entry gives a look of its own, and may be empty.
void read_block_keys(BlockDesc& block, const PackText::Entry& entry, std::string blockstates_file,
                     PackValues& values, PackModels& models);

}  // namespace talus

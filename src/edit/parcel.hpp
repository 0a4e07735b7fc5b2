// Change sets and clipboards as bytes that name their blocks. docs/cpp/edits.md specifies them.
#pragma once

#include "edit/draft.hpp"

namespace talus {

/// `entities` is its changes to those, encoded already.
Result<std::string> encode_commit(const Commit& commit, const BlockRegistry& blocks,
                                  std::string_view entities);
/// Writes an encoded commit into a draft. It adds unknown blocks only once the bytes are known to
/// be sound. Returns the changes to entities, still encoded.
Result<std::string> decode_commit(std::string_view bytes, BlockRegistry& blocks, MakeRoom make_room,
                                  Draft& draft);

struct DecodedRegion {
    Region region;
    bool is_mirrored;
};

Result<std::string> encode_region(const Region& region, bool is_mirrored,
                                  const BlockRegistry& blocks);
/// One that does not lie `within` a box counts as damaged.
Result<DecodedRegion> decode_region(std::string_view bytes, BlockRegistry& blocks,
                                    MakeRoom make_room, const Box& within = world_box);

}  // namespace talus

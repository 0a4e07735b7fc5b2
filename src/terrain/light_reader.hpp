#pragma once

#include <absl/container/flat_hash_map.h>

#include <talus/block.hpp>

#include "blocks/registry.hpp"
#include "light/section_light.hpp"
#include "terrain/block_reader.hpp"

namespace talus {

/// The light anywhere, on the world's thread. It lights a section when first asked, and keeps that
/// in the same sparse form as blocks until an edit comes near.
class LightReader {
public:
    LightReader(BlockReader& reader, const BlockRegistry& blocks)
        : reader_(reader), blocks_(blocks) {}

    [[nodiscard]] Result<Light> get(BlockPos position);
    void follow(const Commit& commit);
    void forget_around(const Box& changed);
    /// Whether `get` would answer without lighting a section.
    [[nodiscard]] bool is_ready(BlockPos position) const {
        return sections_.contains(std::pair{node_at(position), position.y >> section_shift});
    }

private:
    Result<SectionLight> light_section(BlockPos section);

    BlockReader& reader_;
    const BlockRegistry& blocks_;
    absl::flat_hash_map<std::pair<NodeKey, int>, SectionLight> sections_;
    std::unique_ptr<LightGrid> grid_;
};

}  // namespace talus

#pragma once

#include "blocks/registry.hpp"
#include "generate/ground.hpp"
#include "generate/noise.hpp"

namespace talus {

/// Caves and ores. They exist only at LOD 0.
class Underground {
public:
    Underground(std::uint64_t seed, const BlockRegistry& blocks);

    /// Hollows out winding tunnels, and caverns further down. Nothing over `roof` is touched.
    void carve(BlockPos corner, const PerColumn<std::int16_t>& roof, DenseSection& cells) const;
    void scatter_ores(BlockPos corner, DenseSection& cells) const;

private:
    Octaves first_sheet_, second_sheet_, caverns_;
    std::uint32_t ore_seed_;
    BlockId stone_, coal_, iron_, gold_;
};

}  // namespace talus

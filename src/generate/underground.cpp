#include "generate/underground.hpp"

#include <vector>

#include "core/hash.hpp"
#include "core/per_thread.hpp"

namespace talus {

Underground::Underground(std::uint64_t seed, const BlockRegistry& blocks)
    : first_sheet_{derive_seed(seed, 50), 1.0 / 84, 2},
      second_sheet_{derive_seed(seed, 51), 1.0 / 84, 2},
      caverns_{derive_seed(seed, 52), 1.0 / 70, 2},
      ore_seed_(derive_seed(seed, 53)),
      stone_(blocks.builtin("stone")),
      coal_(blocks.builtin("coal_ore")),
      iron_(blocks.builtin("iron_ore")),
      gold_(blocks.builtin("gold_ore")) {}

void Underground::carve(BlockPos corner, const PerColumn<std::int16_t>& roof,
                        DenseSection& cells) const {
    const int highest_roof = std::ranges::max(roof);
    const auto layers =
        static_cast<std::size_t>(std::clamp(highest_roof + 1 - corner.y, 0, section_size));
    if (layers == 0) return;
    auto& scratch = per_thread<std::array<NoiseTile, std::size_t{3} * section_size>>();
    const auto sample = [&](const Octaves& octaves, std::size_t slot) {
        const auto tiles = std::span(scratch).subspan(slot * section_size, layers);
        perlin_3d(octaves, corner, 1, tiles);
        return tiles;
    };
    // A tunnel runs where two noises are both near zero.
    const auto first = sample(first_sheet_, 0);
    const auto second = sample(second_sheet_, 1);
    const auto caverns = sample(caverns_, 2);
    constexpr float tunnel_radius = 0.062F;
    constexpr float cavern_threshold = 0.56F;
    constexpr int cavern_cover = 30;
    for (std::size_t layer = 0; layer < layers; ++layer) {
        const int y = corner.y + static_cast<int>(layer);
        BlockId* row = &cells[layer * section_area];
        for (int i = 0; i < section_area; ++i) {
            const float off_axis =
                first[layer][i] * first[layer][i] + second[layer][i] * second[layer][i];
            const int cover = roof[i] - y;
            const float shallowness = 0.02F * static_cast<float>(std::max(cavern_cover - cover, 0));
            // Bitwise, so that the loop has no branch.
            const int hollow =
                int{cover >= 0} & (int{off_axis < tunnel_radius * tunnel_radius} |
                                   int{caverns[layer][i] > cavern_threshold + shallowness});
            row[i] &= static_cast<BlockId>(hollow - 1);
        }
    }
}

void Underground::scatter_ores(BlockPos corner, DenseSection& cells) const {
    constexpr int veins = 14;
    std::uint32_t hash = hash_position(ore_seed_, corner.x, corner.y, corner.z);
    const auto next = [&](std::uint32_t below) {
        hash = mix(hash + 1);
        return static_cast<int>(hash % below);
    };
    for (int vein = 0; vein < veins; ++vein) {
        const BlockId ore =
            vein < 8 ? coal_ : (vein < 12 || corner.y >= -section_size ? iron_ : gold_);
        const BlockPos first{next(30), next(30), next(30)};
        for (int lump = ore == coal_ ? 14 : 7; lump > 0; --lump) {
            const BlockPos cell = first + BlockPos{next(3), next(2), next(3)};
            BlockId& id = cells[cell_index(cell.x, cell.y, cell.z)];
            if (id == stone_) id = ore;
        }
    }
}

}  // namespace talus

// The rules for what covers the ground.
#pragma once

#include "blocks/registry.hpp"
#include "generate/survey.hpp"

namespace talus {

enum class Landform : std::uint8_t {
    sea_bed,
    beach,
    desert,
    mesa,
    savanna,
    meadow,
    forest,
    alp,
    rock,
    snow
};

Landform terrain_of(const Site& site, const Zones& zones, bool has_water);

class Surface {
public:
    struct Layers {
        BlockId cover, soil;
        int depth;  ///< Of both, in blocks.
    };

    explicit Surface(const BlockRegistry& blocks);

    [[nodiscard]] Layers layers(Landform terrain, const Site& site) const;
    /// What grows on top, mostly air. `hash` is the column's own.
    [[nodiscard]] BlockId plant(Landform terrain, const Site& site, std::uint32_t hash) const;
    /// Turns the red rock of some layers into sandstone.
    void band_mesas(int section_y, int lod, DenseSection& cells) const;

private:
    BlockId stone_, slate_, gravel_, dirt_, sand_, sandstone_, red_rock_, snow_;
    BlockId grass_, forest_grass_, dry_grass_;
    BlockId tall_grass_, dry_tuft_, fern_;
    std::array<BlockId, 3> flowers_;
};

}  // namespace talus

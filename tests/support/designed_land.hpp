// A recipe's land, read cell by cell.
#pragma once

#include <map>

#include "generate/designed/designed_land.hpp"
#include "generate/recipe.hpp"
#include "packs/builtin_blocks.hpp"
#include "support/testing.hpp"

namespace talus {

class LandProbe {
public:
    explicit LandProbe(const Recipe& recipe) : maker_(must(make_preset(recipe, blocks))) {}

    [[nodiscard]] const DesignedLand& land() const {
        return dynamic_cast<const DesignedLand&>(*maker_);
    }
    const Land& node(NodeKey key) {
        if (!nodes_.contains(key)) nodes_[key] = maker_->generate(key, buried);
        return nodes_[key];
    }
    /// `at` is in the LOD's cells.
    BlockId cell(int lod, BlockPos at) {
        return node({lod, at.x >> section_shift, at.z >> section_shift}).cells.get(at);
    }
    const std::string& kind(int lod, BlockPos at) { return blocks.type(cell(lod, at)).desc->name; }
    /// The highest cell of a column that is neither air nor a plant.
    BlockPos top(int lod, int x, int z) {
        BlockPos at{x, recipe_limits::height >> lod, z};
        while (cell(lod, at) == air_id || blocks.kinds()[cell(lod, at)] == BlockKind::plant) --at.y;
        return at;
    }

    BlockRegistry blocks = builtin_blocks();
    Range buried;

private:
    std::unique_ptr<LandMaker> maker_;
    std::map<NodeKey, Land> nodes_;
};

}  // namespace talus

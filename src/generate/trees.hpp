// Each 8 × 8 plot of the world has at most one tree, decided from the survey alone. So any node can
// find the trees that reach into it, and draws its part of each.
#pragma once

#include <optional>
#include <vector>

#include "generate/surface.hpp"

namespace talus {

enum class Species : std::uint8_t { oak, birch, maple, pine, acacia, cactus };

struct Tree {
    BlockPos foot;  ///< The lowest block of its trunk.
    Species species;
    int height;
    int radius;

    /// The blocks that it may fill.
    [[nodiscard]] Box bounds() const {
        return {foot - BlockPos{radius, 0, radius},
                foot + BlockPos{radius + 1, height, radius + 1}};
    }
    friend bool operator==(const Tree&, const Tree&) = default;
};

class Trees {
public:
    static constexpr int plot_shift = 3;
    /// Up to this LOD a tree has a shape. Above it, a cell is no smaller than a plot, and woods
    /// are a canopy on the ground.
    static constexpr int last_shaped_lod = plot_shift - 1;

    struct Canopy {
        BlockId leaves;
        int height;
    };

    Trees(const Survey& survey, std::uint64_t seed, const BlockRegistry& blocks);

    /// Every tree that reaches into the node, in an order that is the same for all nodes.
    [[nodiscard]] std::vector<Tree> around(NodeKey key) const;
    /// Its trunk goes down through as many as `roots` more cells, if they are open.
    void draw(const Tree& tree, NodeKey key, int section_y, DenseSection& cells,
              int roots = 0) const;
    /// For the cell whose middle is at this block.
    [[nodiscard]] std::optional<Canopy> canopy(int x, int z, int lod, Landform terrain,
                                               const Site& site) const;

private:
    struct Wood {
        BlockId trunk, leaves;
    };

    /// `foot` has no height yet.
    [[nodiscard]] std::optional<Tree> grow(BlockPos foot, std::uint32_t hash, Landform terrain,
                                           const Site& site) const;
    void grow_batch(const Points& trunks, std::vector<Tree>& trees) const;
    [[nodiscard]] std::uint32_t plot_hash(int x, int z) const;

    const Survey& survey_;
    std::uint32_t seed_;
    std::array<Wood, 6> woods_;
    BlockKinds kinds_;  ///< A copy, so that no pack can change what is generated.
};

}  // namespace talus

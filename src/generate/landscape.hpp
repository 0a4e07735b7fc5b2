#pragma once

#include "generate/trees.hpp"
#include "generate/underground.hpp"

namespace talus {

/// Dresses a relief with soil, water, trees, grass and caves: `wilds`, and every heightmap world.
class Landscape final : public LandMaker {
public:
    /// A bare landscape is only the ground.
    Landscape(std::unique_ptr<Relief> relief, std::uint64_t seed, bool bare,
              const BlockRegistry& blocks);

    [[nodiscard]] Land generate(NodeKey key, Range buried) const override;
    [[nodiscard]] int ground_at(int x, int z) const override;
    [[nodiscard]] Viewpoint viewpoint() const override;
    [[nodiscard]] std::string_view biome(int x, int z) const override;

    [[nodiscard]] const Survey& survey() const { return survey_; }
    [[nodiscard]] const Trees& trees() const { return trees_; }

private:
    struct Plan;

    [[nodiscard]] Plan plan(NodeKey key) const;
    void plan_column(BlockPos block, int lod, const Site& site, int index, Plan& plan) const;
    void paint(NodeKey key, const Plan& plan, int section_y, DenseSection& cells) const;

    Survey survey_;
    Surface surface_;
    Trees trees_;
    Underground underground_;
    std::uint64_t seed_;
    bool bare_;
    BlockId stone_, water_;
};

}  // namespace talus

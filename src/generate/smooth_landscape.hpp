#pragma once

#include "generate/landscape.hpp"

namespace talus {

/// A landscape whose ground is patches of triangles. Its cells hold the water, trees and plants, on
/// a filler that stays just under the patch.
class SmoothLandscape final : public LandMaker {
public:
    SmoothLandscape(std::unique_ptr<Landscape> blocky, std::uint64_t seed, bool bare,
                    const BlockRegistry& blocks);

    [[nodiscard]] Land generate(NodeKey key, Range buried) const override;
    [[nodiscard]] std::unique_ptr<GroundPatch> patch(NodeKey key) const override;
    [[nodiscard]] int ground_at(int x, int z) const override { return blocky_->ground_at(x, z); }
    [[nodiscard]] Viewpoint viewpoint() const override { return blocky_->viewpoint(); }
    [[nodiscard]] std::string_view biome(int x, int z) const override {
        return blocky_->biome(x, z);
    }

private:
    struct Plan;

    [[nodiscard]] Plan plan(NodeKey key) const;

    std::unique_ptr<Landscape> blocky_;
    Surface surface_;
    std::uint32_t plant_seed_;
    bool bare_;
    BlockId stone_, water_;
};

}  // namespace talus

#pragma once

#include "blocks/registry.hpp"
#include "generate/ground.hpp"
#include "generate/land_maker.hpp"
#include "generate/noise.hpp"

namespace talus {

/// Rolling Perlin hills of dirt under grass and snow: the field's usual benchmark scene.
class Hills final : public LandMaker {
public:
    Hills(std::uint64_t seed, const BlockRegistry& blocks);

    [[nodiscard]] Land generate(NodeKey key, Range buried) const override;
    [[nodiscard]] int ground_at(int x, int z) const override;
    [[nodiscard]] Viewpoint viewpoint() const override;

    [[nodiscard]] Ground ground(NodeKey key) const;

private:
    Octaves octaves_;
    std::uint32_t snow_seed_;
    BlockId grass_, snow_, dirt_;
};

}  // namespace talus

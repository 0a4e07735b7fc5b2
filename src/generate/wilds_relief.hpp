#pragma once

#include "generate/relief.hpp"

namespace talus {

/// Continents with hills and ranges of mountains, cut by rivers and lakes. All water lies at sea
/// level, which is a cell boundary at every detail level, so it is drawn at its true height.
class WildsRelief final : public Relief {
public:
    explicit WildsRelief(std::uint64_t seed);

    [[nodiscard]] Field heights(const Points& points, int lod, const Field& dryness) const override;
    [[nodiscard]] Zones zones() const override {
        return {.tree_line = 360, .snow_line = 560, .has_deserts = true};
    }

private:
    Fractal warp_x_, warp_z_, continents_, ranges_, peaks_, hilliness_, hills_, plateaus_, rivers_,
        lakes_, bumps_;
};

}  // namespace talus

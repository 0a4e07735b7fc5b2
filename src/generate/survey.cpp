#include "generate/survey.hpp"

#include <cmath>

#include "core/hash.hpp"

namespace talus {

Survey::Survey(std::unique_ptr<Relief> relief, std::uint64_t seed)
    : relief_(std::move(relief)),
      zones_(relief_->zones()),
      dryness_(derive_seed(seed, 30), 9000, 5, 0.4F),
      woods_(derive_seed(seed, 31), 1300, 5, 0.55F),
      variety_(derive_seed(seed, 32), 520, 3, 0.55F),
      ragged_(derive_seed(seed, 33), 150, 5, 0.62F),
      openness_(derive_seed(seed, 34), 170, 1) {}

std::vector<Site> Survey::sites(const Points& points, int lod) const {
    const Field dryness = zones_.has_deserts ? dryness_.sum(points, lod) : Field{};
    const Field heights = relief_->heights(points, lod, dryness);
    const Field woods = woods_.sum(points, lod);
    const Field variety = variety_.sum(points, lod);
    const Field ragged = ragged_.sum(points, lod);
    const Field openness = openness_.sum(points, lod);

    std::vector<Site> sites(static_cast<std::size_t>(points.count));
    for (int i = 0; i < points.count; ++i) {
        const float altitude = heights[i] / zones_.tree_line;
        // Mountains catch rain, so deserts keep to the lowlands and forests climb the slopes.
        const float dry =
            dryness[i] + 0.035F * ragged[i] - 0.5F * unit_clamp(altitude - 0.3F) + zones_.aridity;
        const float wooded =
            ramp(-0.04F, 0.12F, woods[i] - 0.25F * dry + 0.22F * unit_clamp(altitude));
        const float chance = blend(0.012F + 0.9F * wooded, 0.03F,
                                   ramp(savanna_dryness - 0.08F, savanna_dryness, dry));
        sites[i] = {.height = heights[i],
                    .slope = 0,
                    .dryness = dry,
                    .woods = chance * ramp(1.08F, 0.85F, altitude + 0.25F * variety[i]),
                    .variety = variety[i],
                    .ragged = ragged[i],
                    .openness = openness[i] - 0.36F};
    }
    return sites;
}

float Survey::slope(const Site& west, const Site& east, const Site& north, const Site& south,
                    int lod) {
    const float along_x = east.height - west.height;
    const float along_z = south.height - north.height;
    // Wide steps smooth a slope out, and distant cliffs would turn green without this allowance.
    const float allowance = 1 + 0.05F * static_cast<float>(std::max(lod - 1, 0));
    return allowance * std::sqrt(along_x * along_x + along_z * along_z) /
           static_cast<float>(2 << lod);
}

}  // namespace talus

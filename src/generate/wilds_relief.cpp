#include "generate/wilds_relief.hpp"

#include <cmath>

#include "core/hash.hpp"

namespace talus {

WildsRelief::WildsRelief(std::uint64_t seed)
    : warp_x_(derive_seed(seed, 10), 1700, 3, 0.4F),
      warp_z_(derive_seed(seed, 11), 1700, 3, 0.4F),
      continents_(derive_seed(seed, 12), 15'000, 8, 0.54F),
      ranges_(derive_seed(seed, 13), 9500, 2, 0.35F),
      peaks_(derive_seed(seed, 14), 4000, 9, 0.49F),
      hilliness_(derive_seed(seed, 15), 3100, 2),
      hills_(derive_seed(seed, 16), 760, 5, 0.48F),
      plateaus_(derive_seed(seed, 17), 1000, 6, 0.48F),
      rivers_(derive_seed(seed, 18), 6000, 4, 0.33F),
      lakes_(derive_seed(seed, 19), 2100, 6, 0.52F),
      bumps_(derive_seed(seed, 20), 52, 2, 0.35F) {}

Field WildsRelief::heights(const Points& points, int lod, const Field& dryness) const {
    Warp warp{warp_x_.sum(points, 0), warp_z_.sum(points, 0)};
    for (int i = 0; i < points.count; ++i) {
        warp.x[i] *= 300;
        warp.z[i] *= 300;
    }
    const Field continents = continents_.sum(points, lod, &warp);
    const Field ranges = ranges_.sum(points, 0, &warp);
    const Field peaks = peaks_.ridges(points, lod, &warp);
    const Field hilliness = hilliness_.sum(points, 0);
    const Field hills = hills_.sum(points, lod);
    const Field plateaus = plateaus_.sum(points, lod);
    const Field rivers = rivers_.sum(points, 0, &warp);
    const Field lakes = lakes_.sum(points, lod, &warp);
    const Field bumps = bumps_.sum(points, lod);

    Field heights{};
    for (int i = 0; i < points.count; ++i) {
        const float inland = continents[i] + 0.13F;
        const float off_river = std::abs(rivers[i] + 0.016F * hills[i] + 0.0012F * bumps[i]);
        const float off_lake = 0.4F - lakes[i];
        const float ashore = ramp(-0.005F, 0.07F, inland);
        const float lowland =
            inland > 0 ? 20 * inland / (inland + 0.05F) : 70 * inland / (0.22F - inland);

        const float mountainous = ramp(-0.14F, 0.42F, ranges[i]) * ramp(-0.01F, 0.34F, inland);
        const float valley = ramp(0.0F, 0.05F, off_river) * off_river / (off_river + 0.17F);
        const float uplift =
            2500 * mountainous * valley * (0.07F + peaks[i] * (0.45F + 0.55F * peaks[i]));

        // The tallest ranges level off short of 1,500.
        const float mountains = uplift < 900 ? uplift : 900 + (uplift - 900) * 620 / (uplift - 280);

        const float rolling = blend(14, 150, ramp(-0.2F, 0.45F, hilliness[i] + 0.3F * mountainous));
        const float hill = std::max(hills[i] + 0.5F, 0.0F);
        const float banks = ramp(0.004F, 0.11F, off_river) * ramp(-0.05F, 0.4F, off_lake);

        // Tablelands in two steps, which are common in the desert and rare elsewhere.
        const float table = plateaus[i] - blend(0.46F, 0.2F, ramp(0.15F, 0.35F, dryness[i]));
        const float cliffs = 24 * ramp(0.0F, 0.022F, table) + 22 * ramp(0.12F, 0.14F, table) +
                             12 * ramp(-0.1F, 0.02F, table);

        float height =
            lowland +
            ashore * (banks * rolling * hill * hill + cliffs * ramp(0.01F, 0.04F, off_river)) +
            bumps[i] * (1.6F + 5 * mountainous);
        const float river_bed =
            -4 + 900 * off_river * off_river * (45 - 100 * std::min(off_river, 0.3F));
        height = std::min(height, blend(river_bed, height, ramp(0.004F, 0.06F, off_river)));
        height = std::min(height, blend(-9, height, ramp(-0.08F, 0.14F, off_lake)));
        heights[i] = height + mountains * blend(ramp(-0.05F, 0.5F, off_lake), 1,
                                                ramp(0.1F, 0.55F, mountainous));
    }
    return heights;
}

}  // namespace talus

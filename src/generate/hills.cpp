#include "generate/hills.hpp"

#include <algorithm>

#include "core/hash.hpp"

namespace talus {
namespace {

int top_block(float noise) {
    const float n = std::clamp(noise * 0.5F + 0.5F, 0.0F, 1.0F);
    return static_cast<int>(70.0F * (n * n * n));
}

}  // namespace

Hills::Hills(std::uint64_t seed, const BlockRegistry& blocks)
    : octaves_{.seed = derive_seed(seed, 0), .frequency = 0.01, .count = 4},
      snow_seed_(derive_seed(seed, 1)),
      grass_(blocks.builtin("grass")),
      snow_(blocks.builtin("snow")),
      dirt_(blocks.builtin("dirt")) {}

Ground Hills::ground(NodeKey key) const {
    const int first_x = first_sample(key.x, key.level);
    const int first_z = first_sample(key.z, key.level);
    const int stride = 1 << key.level;
    NoiseTile noise;
    perlin_2d(octaves_, first_x, first_z, stride, noise);

    Ground ground;
    // A coarse step stands for several fine ones, which show their cover rather than dirt.
    const int cover_cells = key.level == 0 ? 1 : 2;
    for (int i = 0; i < section_area; ++i) {
        const int top = top_block(noise[i]);
        const std::uint32_t hash = hash_position(snow_seed_, first_x + (i & section_mask) * stride,
                                                 first_z + (i >> section_shift) * stride);
        ground.cover[i] = top > 20 + static_cast<int>(hash & 7) ? snow_ : grass_;
        ground.top[i] = static_cast<std::int16_t>(top_cell(top, key.level));
        ground.soil_top[i] = static_cast<std::int16_t>(ground.top[i] - cover_cells);
    }
    ground.rock_top = ground.soil_top;
    ground.soil.fill(dirt_);
    ground.rock = dirt_;
    return ground;
}

Land Hills::generate(NodeKey key, Range /*buried*/) const {
    return {ground(key).to_column()};
}

/// Over the lowest ground near the origin, facing the highest.
Viewpoint Hills::viewpoint() const {
    constexpr int stride = 8;
    constexpr int first = -stride * section_size / 2;
    NoiseTile noise;
    perlin_2d(octaves_, first, first, stride, noise);
    const auto place = [&](int i) {
        return to_vec3d({first + (i & section_mask) * stride, top_block(noise[i]),
                         first + (i >> section_shift) * stride});
    };
    const Vec3d peak = place(static_cast<int>(std::ranges::max_element(noise) - noise.begin()));
    int best = 0;
    const auto drawback = [&](int i) {
        return place(i).y + 0.2 * std::abs(length(place(i) - peak) - 80);
    };
    for (int i = 1; i < section_area; ++i) best = drawback(i) < drawback(best) ? i : best;
    return {place(best) + Vec3d{0.5, 28, 0.5}, {peak.x, peak.y * 0.5, peak.z}};
}

}  // namespace talus

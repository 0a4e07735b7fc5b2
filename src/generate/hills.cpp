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
    const int first_x = first_sample(key.x, key.lod);
    const int first_z = first_sample(key.z, key.lod);
    const int stride = 1 << key.lod;
    NoiseTile noise;
    perlin_2d(octaves_, first_x, first_z, stride, noise);

    Ground ground;
    // A coarse step stands for several fine ones, which show their cover rather than dirt.
    const int cover_cells = key.lod == 0 ? 1 : 2;
    for (int i = 0; i < section_area; ++i) {
        const int top = top_block(noise[i]);
        const std::uint32_t hash = hash_position(snow_seed_, first_x + (i & section_mask) * stride,
                                                 first_z + (i >> section_shift) * stride);
        ground.cover[i] = top > 20 + static_cast<int>(hash & 7) ? snow_ : grass_;
        ground.top[i] = static_cast<std::int16_t>(top_cell(top, key.lod));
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

int Hills::ground_at(int x, int z) const {
    NoiseTile noise;
    perlin_2d(octaves_, x, z, 1, noise);
    return top_block(noise[0]);
}

/// From the sunny side of the highest hill near the origin.
Viewpoint Hills::viewpoint() const {
    constexpr int stride = 8;
    constexpr int first = -stride * section_size / 2;
    NoiseTile noise;
    perlin_2d(octaves_, first, first, stride, noise);
    const auto highest = static_cast<int>(std::ranges::max_element(noise) - noise.begin());
    const BlockPos peak{first + (highest & section_mask) * stride, top_block(noise[highest]),
                        first + (highest >> section_shift) * stride};
    const BlockPos stand = peak + BlockPos{70, 0, 85};
    const int height = std::max(ground_at(stand.x, stand.z) + 12, 46);
    return {{stand.x + 0.5, height + 0.5, stand.z + 0.5}, to_vec3d({peak.x - 20, 18, peak.z})};
}

}  // namespace talus

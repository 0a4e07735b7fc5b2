#pragma once

#include <talus/view_effects.hpp>

#include "core/coords.hpp"
#include "support/rendering.hpp"

namespace talus {

/// A flat world, solid up to y = 0. Places are measured from `origin`.
class EffectTest : public RenderTest {
protected:
    Block block(std::string_view name) { return must(world.block(name)); }
    void fill(BlockPos a, BlockPos b, std::string_view name) {
        must(world.fill(Box::spanning(origin + a, origin + b), block(name)));
    }
    void set(BlockPos cell, std::string_view name) { fill(cell, cell, name); }
    [[nodiscard]] Vec3d at(double x, double y, double z) const {
        return to_vec3d(origin) + Vec3d{x, y, z};
    }
    void look(Vec3d from, Vec3d to) {
        camera = looking(from, to, 70, 48);
        must(world.settle(camera));
    }
    Image picture() { return settled_picture(world, renderer, camera, {96, 96}); }
    static EffectImage plain(Colour colour) { return must(EffectImage::from({{1, 1}, {colour}})); }
    static int reds(const Image& image) {
        return static_cast<int>(std::ranges::count_if(
            image.pixels, [](Colour c) { return c.r > 100 && c.r > 2 * std::max(c.g, c.b); }));
    }

    static constexpr Colour red{255, 0, 0};
    BlockPos origin;
    Camera camera;
    World world = must(World::open({.preset = "flat", .workers = 0}));
    Renderer renderer =
        must(Renderer::create(world, {.quality = Quality::low, .time_of_day = 12, .fog = false}));
    ViewEffects effects{renderer};
};

}  // namespace talus

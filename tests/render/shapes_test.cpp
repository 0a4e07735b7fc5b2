#include <numbers>
#include "support/rendering.hpp"

namespace talus {
namespace {

/// Low shades pixels from the names of quads, and high shades them as they are drawn.
class ShapeRendering : public RenderTest, public testing::WithParamInterface<Quality> {
protected:
    Renderer make_renderer() {
        RenderSettings settings = over_magenta();
        settings.quality = GetParam();
        return must(Renderer::create(world, settings));
    }
    void fill(BlockPos a, BlockPos b, const char* name) {
        must(world.fill(Box::spanning(a, b), must(world.block(name))));
    }

    World world = must(World::open({.preset = "void"}));
};

TEST_P(ShapeRendering, APixelIsDrawnJustWhereARayHits) {
    Renderer renderer = make_renderer();
    constexpr int side = 48;
    constexpr double fov = 40;
    const Camera camera = looking({2.6, 1.4, 2.2}, {0.5, 0.5, 0.5}, fov);
    const Vec3d across = cross(camera.forward(), {0, 1, 0});
    const Vec3d right = across * (1 / length(across));
    const Vec3d upwards = cross(right, camera.forward());
    const auto hits = [&](double x, double y) {
        const double scale = std::tan(fov / 2 * std::numbers::pi / 180) / (side / 2.0);
        const Vec3d way =
            camera.forward() + (right * (x - side / 2.0) - upwards * (y - side / 2.0)) * scale;
        return must(world.raycast({camera.position, way, 8, RayTargets::all})).has_value();
    };
    for (const char* name : {"stone_slab", "stone_slab[half=top]", "stone_stairs[facing=west]",
                             "stone_stairs[half=top]", "water[level=4]"}) {
        fill({}, {}, name);
        const Image picture = settled_picture(world, renderer, camera, {side, side});
        int wrong = 0;
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                const int corners = hits(x - 1, y - 1) + hits(x + 2, y - 1) + hits(x - 1, y + 2) +
                                    hits(x + 2, y + 2) + hits(x + 0.5, y + 0.5);
                const bool drawn = gap(picture.at(x, y), picture.at(0, 0)) > 25;
                wrong += corners == (drawn ? 0 : 5);
            }
        }
        EXPECT_EQ(wrong, 0) << name;
    }
}

TEST_P(ShapeRendering, ASlabsTopLooksLikeItsBlocksFromHalfABlockLower) {
    Renderer renderer = make_renderer();
    const auto top_of = [&](const char* name, double height) {
        fill({-3, 0, -3}, {3, 0, 3}, name);
        return settled_picture(world, renderer,
                               looking({0.3, height + 1, 1.2}, {0.5, height, 0.5}, 40), {32, 32});
    };
    const Image whole = top_of("bricks", 1);
    const Image half = top_of("brick_slab", 0.5);
    int unlike = 0;
    for (std::size_t i = 0; i < whole.pixels.size(); ++i)
        unlike += gap(whole.pixels[i], half.pixels[i]) > 12;
    EXPECT_LT(unlike, 20);
}

TEST_P(ShapeRendering, ARoofOfSlabsKeepsARoomDarkUntilATorchIsLit) {
    Renderer renderer = make_renderer();
    const Camera camera = looking({0.5, 1.5, 2.5}, {0.5, 3, -2});
    const auto under = [&](const char* roof) {
        fill({-3, 0, -3}, {3, 3, 3}, "marble");
        fill({-2, 1, -2}, {2, 3, 2}, "air");
        fill({-3, 4, -3}, {3, 4, 3}, roof);
        return brightness(settled_picture(world, renderer, camera, {32, 32}));
    };
    const double dark = under("marble");
    EXPECT_NEAR(under("marble_slab"), dark, 2);
    fill({0, 2, -2}, {0, 2, -2}, "torch[facing=south]");
    EXPECT_GT(brightness(settled_picture(world, renderer, camera, {32, 32})), dark + 50);
}

INSTANTIATE_TEST_SUITE_P(Paths, ShapeRendering, testing::Values(Quality::low, Quality::high));

}  // namespace
}  // namespace talus

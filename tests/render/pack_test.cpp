#include "support/packs.hpp"
#include "support/rendering.hpp"

namespace talus {
namespace {

class PackRendering : public RenderTest {
protected:
    PackRendering() { must(world.set({0, 0, 0}, must(world.block("stone")))); }

    Image picture() {
        return settled_picture(world, renderer, looking({0.5, 3, 0.5}, {0.5, 0, 0.5}, 20),
                               {64, 64});
    }

    World world = must(World::open({.preset = "void"}));
    Renderer renderer = must(Renderer::create(world, over_magenta()));
    PackFolder pack;
};

TEST_F(PackRendering, ALargeTextureKeepsItsDetailAndChangesNoOther) {
    const Image before = picture();
    Image stripes = strip_of(256, {{0, 0, 0}});
    for (std::size_t i = 0; i < stripes.pixels.size(); ++i)
        stripes.pixels[i].g = i / 8 % 2 == 0 ? 255 : 0;
    pack.add("dirt.png", stripes);
    must(world.load_pack(pack.path()));
    EXPECT_EQ(differing_pixels(before, picture()), 0);

    must(world.set({0, 0, 0}, must(world.block("dirt"))));
    const Image after = picture();
    int edges = 0;
    for (int x = 1; x < 64; ++x)
        edges += (after.at(x, 32).g > 100) != (after.at(x - 1, 32).g > 100);
    EXPECT_GT(edges, 18);
}

TEST_F(PackRendering, StripsAreAnimatedWhetherOrNotShadingIsDeferred) {
    pack.add("pack.toml", "[texture.stone]\nfps = 2");
    pack.add("stone.png", strip_of(32, {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}}));
    must(world.load_pack(pack.path()));
    for (const bool msaa : {false, true}) {
        renderer.settings().msaa = msaa;
        for (int frame = 0; frame < 5; ++frame) {
            renderer.settings().animation_time = 0.1 + 0.5 * frame;
            const Colour seen = centre(picture());
            const std::array channels{seen.r, seen.g, seen.b};
            EXPECT_EQ(std::ranges::max_element(channels) - channels.begin(), frame % 3);
        }
    }
}

TEST_F(PackRendering, ReloadingChangesLooksLive) {
    pack.add("stone.png", strip_of(16, {{0, 255, 0}}));
    must(world.load_pack(pack.path()));
    EXPECT_EQ(centre(picture()).r, 0);
    pack.add("pack.toml", "key = '#00ff00'\n[block.stone]\nstyle = 'cutout'");
    EXPECT_TRUE(world.reload_packs().empty());
    EXPECT_EQ(centre(picture()), magenta);
}

}  // namespace
}  // namespace talus

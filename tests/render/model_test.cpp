#include "support/rendering.hpp"

namespace talus {
namespace {

class ModelRendering : public RenderTest {
protected:
    static constexpr Size size{64, 64};

    /// Four squares, in reading order.
    void add_quarters(const char* name, std::array<Colour, 4> colours) {
        Image image{{16, 16}, {}};
        image.pixels.reserve(256);
        for (int i = 0; i < 256; ++i) image.pixels.push_back(colours[i / 128 * 2 + i % 16 / 8]);
        must(world.add_texture(name, image));
    }
    void put(const BlockDesc& desc, BlockPos at = {0, 1, 0}) {
        must(world.set(at, must(world.add_block(desc))));
    }
    /// With the visibility buffer, and without.
    template <class Check>
    void on_every_path(const Camera& camera, Check check) {
        for (const bool msaa : {false, true}) {
            SCOPED_TRACE(msaa);
            renderer.settings().msaa = msaa;
            check(settled_picture(world, renderer, camera, size));
        }
    }
    /// The channels that are strong in each quarter of a picture.
    static std::string quarters(const Image& picture) {
        std::string seen;
        for (int i = 0; i < 4; ++i) {
            const Colour pixel = picture.at(20 + 24 * (i % 2), 20 + 24 * (i / 2));
            seen += std::string(i > 0 ? " " : "") + (pixel.r > 60 ? "r" : "") +
                    (pixel.g > 60 ? "g" : "") + (pixel.b > 60 ? "b" : "");
        }
        return seen;
    }

    World world = must(World::open({.preset = "void", .workers = 0}));
    Renderer renderer = must(Renderer::create(world, over_magenta()));
    Camera from_south = looking({0.5, 1.5, 4}, {0.5, 1.5, 0}, 18, 64);
};

TEST_F(ModelRendering, ATurnedCutOutFaceShowsItsTintedTextureFromBothSides) {
    add_quarters("flag", {{{255, 0, 0}, {0, 255, 0}, {255, 255, 255}, {0, 0, 0, 0}}});
    const ModelFace face{.uv_rotation = 90, .tint = {255, 255, 0}};
    const ModelElement flag{.box = {{0, 0, 8}, {16, 16, 8}},
                            .faces = {{{}, {}, {}, {}, ModelFace{}, face}},
                            .rotation = {.degrees = {0, 22.5, 0}}};
    put({.name = "flag",
         .textures = {"flag"},
         .style = BlockStyle::cutout,
         .parts = {{{{{flag}}}}}});
    // Through the hole is the magenta background.
    on_every_path(from_south, [](const Image& seen) { EXPECT_EQ(quarters(seen), "rg r rb g"); });
    on_every_path(looking({0.5, 1.5, -3}, {0.5, 1.5, 0}, 18, 64),
                  [](const Image& seen) { EXPECT_EQ(quarters(seen), "r g rgb rb"); });
}

TEST_F(ModelRendering, AModelThatIsACubeLooksAsOneThatIsNotQuite) {
    add_quarters("tile", {{{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {255, 255, 0}}});
    for (int turn = 0; turn < 8; ++turn) {
        std::array<std::string, 2> seen;
        for (const int inset : {0, 1}) {
            ModelElement element{{{0, 0, 1.0 * inset}, {16, 16, 16}}};
            element.faces[5] = {.uv = turn < 4 ? std::array<double, 4>{0, 0, 16, 16}
                                               : std::array<double, 4>{16, 0, 0, 16},
                                .uv_rotation = 90 * turn};
            put({.name = "tile" + std::to_string(2 * turn + inset),
                 .textures = {"tile"},
                 .parts = {{{{{element}}}}}});
            seen[inset] = quarters(settled_picture(world, renderer, from_south, size));
        }
        EXPECT_EQ(seen[0], seen[1]) << turn;
    }
}

TEST_F(ModelRendering, OnlyWhatAMaskShowsGlows) {
    const Colour white{255, 255, 255}, clear{0, 0, 0, 0};
    add_quarters("oven", {white, white, white, white});
    add_quarters("oven_emissive", {clear, white, clear, {0, 0, 0}});
    renderer.settings().time_of_day = 0;
    for (const bool is_model : {false, true}) {
        put({.name = is_model ? "small_oven" : "oven",
             .textures = {"oven"},
             .light = {2, 2, 2},
             .parts = {BlockPart::boxes({{{0, 0, is_model ? 2.0 : 0.0}, {16, 16, 16}}})}});
        on_every_path(from_south, [](const Image& seen) {
            EXPECT_GT(brightness(seen.at(44, 20)), 240);
            for (const Colour pixel : {seen.at(20, 20), seen.at(20, 44), seen.at(44, 44)})
                EXPECT_LT(brightness(pixel), 110);
        });
    }
}

TEST_F(ModelRendering, ATurnedFaceCastsItsShadowAndIsSeenFromUnderItsSection) {
    must(world.fill({{-3, -4, -6}, {4, -3, 4}}, must(world.block("#ffffff"))));
    renderer.settings() = {.quality = Quality::low, .time_of_day = 12, .latitude = 0};
    renderer.settings().shadows = true;
    const Camera at_floor = looking({0.5, -1, 2}, {0.5, -3, 0.5}, 10, 64);
    const double lit = brightness(centre(settled_picture(world, renderer, at_floor, size)));
    const ModelElement awning{.box = {{-8, 8, -8}, {24, 8, 24}},
                              .faces = {{{}, {}, {}, ModelFace{}}},
                              .rotation = {.degrees = {40, 0, 0}}};
    put({.name = "awning", .colour = {0, 255, 0}, .parts = {{{{{awning}}}}}});
    EXPECT_LT(brightness(centre(settled_picture(world, renderer, at_floor, size))), 0.85 * lit);
    const Colour seen = centre(
        settled_picture(world, renderer, looking({0.5, -1, 20}, {0.5, 1.5, 0.5}, 5, 64), size));
    EXPECT_GT(seen.g, 2 * seen.r + 50);
}

}  // namespace
}  // namespace talus

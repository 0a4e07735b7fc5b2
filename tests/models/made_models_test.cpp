#include <talus/world.hpp>

#include "formats/gltf/triangle_model.hpp"
#include "support/rigs.hpp"

namespace talus {
namespace {

/// By the divergence theorem, from the faces that look along one axis. Inward ones count against.
double enclosed_volume(const PropModel& handle, int axis) {
    const TriangleModel& model = *TriangleModel::of(handle);
    double sum = 0;
    for (const auto& [material, indices] : model.surfaces) {
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            const Vec3d a = model.position(indices[i]);
            sum += a[axis] *
                   cross(model.position(indices[i + 1]) - a,
                         model.position(indices[i + 2]) - a)[axis] /
                   2;
        }
    }
    return sum;
}

TEST(MadeModels, ASpritesWallsEncloseItsOpaquePixels) {
    Random random(4);
    Image image{{8, 16}, {}};
    int opaque = 0;
    while (image.pixels.size() < 128) {
        image.pixels.push_back({9, 9, 9, static_cast<std::uint8_t>(255 * random.between(0, 1))});
        opaque += image.pixels.back().a / 255;
    }
    const PropModel sprite = must(PropModel::from_sprite(image, 0.25));
    EXPECT_EQ(sprite.bounds(), (Bounds{{-0.25, 0, -0.125}, {0.25, 1, 0.125}}));
    for (const int axis : {0, 1})
        EXPECT_NEAR(enclosed_volume(sprite, axis), opaque * 0.25 / 256, 1e-6);
    EXPECT_EQ(TriangleModel::of(must(PropModel::from_sprite(image, 0)))->vertices.size(), 8U);
    EXPECT_TRUE(fails_with(PropModel::from_sprite(image, NAN), "thickness"));
    EXPECT_TRUE(fails_with(PropModel::from_sprite({{3, 3}, {}}), "cannot have 0 pixels"));
}

TEST(MadeModels, EveryBlockButAirMakesOneOfItsShape) {
    World world = must(World::open({.preset = "void"}));
    for (const Block block : world.blocks())
        EXPECT_EQ(PropModel::from_block(world, block).has_value(), block != Block::air);
    const PropModel slab = must(PropModel::from_block(
        world, must(world.add_block({.name = "step", .shape = BlockShape::slab}))));
    EXPECT_EQ(slab.bounds(), (Bounds{{-0.5, 0, -0.5}, {0.5, 0.5, 0.5}}));
    for (const int axis : {0, 1, 2}) EXPECT_NEAR(enclosed_volume(slab, axis), 0.5, 1e-6);
    EXPECT_FALSE(PropModel::from_block(world, Block{60'000}));
}

TEST(MadeModels, AMeshIsChecked) {
    ModelMesh mesh{.vertices = {{{0, 0, 0}}, {{1, 0, 0}}, {{0, 2, 0}}}};
    EXPECT_EQ(must(PropModel::from_mesh(mesh)).bounds().max, (Vec3d{1, 2, 0}));
    mesh.indices = {0, 1};
    EXPECT_TRUE(fails_with(PropModel::from_mesh(mesh), "whole triangles"));
    mesh.indices.push_back(3);
    EXPECT_TRUE(fails_with(PropModel::from_mesh(mesh), "vertex 3"));
    mesh.indices.clear();
    mesh.vertices[1].u = NAN;
    EXPECT_TRUE(fails_with(PropModel::from_mesh(mesh), "vertex 1"));
}

TEST(MadeModels, AFigureShowsEachTexelWhereItWasPainted) {
    Figure figure(0.5, 2);
    const auto by_place = [](const FigureTexel& texel) {
        const BlockPos at = block_at(texel.point * 20);
        return Colour{static_cast<std::uint8_t>(at.x), static_cast<std::uint8_t>(at.y),
                      static_cast<std::uint8_t>(at.z)};
    };
    figure.joint("a", {1, 1, 1})
        .box({{{1, 1, 1}, {4, 3, 6}}, {}, 0, by_place})
        .box({{{5, 1, 1}, {6, 2, 2}}, {}, 0, by_place});
    const PropModel built = must(figure.build());
    for (const int axis : {0, 1, 2}) EXPECT_NEAR(enclosed_volume(built, axis), 31.0 / 8, 1e-6);
    const TriangleModel& model = *TriangleModel::of(built);
    const Image& atlas = *model.images.at(0);
    for (const TriangleModel::Vertex& vertex : model.vertices) {
        const Colour seen =
            atlas.at(static_cast<int>(vertex.uv[0] * static_cast<float>(atlas.size.width)),
                     static_cast<int>(vertex.uv[1] * static_cast<float>(atlas.size.height)));
        const auto [x, y, z] = vertex.position;
        EXPECT_TRUE(is_close(to_vec3d({seen.r, seen.g, seen.b}) * (1.0 / 40), {x, y, z}, 0.22));
    }
}

TEST(MadeModels, AFiguresMistakesAreNamed) {
    const std::vector<std::pair<const char*, std::function<void(Figure&)>>> mistakes{
        {"after its parent", [](Figure& figure) { figure.joint("b", {}, "c"); }},
        {"name of its own", [](Figure& figure) { figure.joint("a", {}); }},
        {"lowest corner", [](Figure& figure) { figure.joint("b", {}).box({{{1, 1, 1}, {}}}); }},
        {"must fit", [](Figure& figure) { figure.joint("b", {}).box({{{}, {4000, 4000, 4000}}}); }},
        {"'lge', which is not a joint",
         [](Figure& figure) { figure.clip("c", 1).swing("lge", {}); }},
        {"keys in order",
         [](Figure& figure) { figure.clip("c", 1).turn("a", {{1, {}}, {0, {}}}); }},
        {"not a number", [](Figure& figure) { figure.clip("c", 1).bob("a", {NAN, 0, 0}); }},
        {"lasts 0 seconds", [](Figure& figure) { figure.clip("c", 0); }}};
    for (const auto& [words, make] : mistakes) {
        Figure figure;
        figure.joint("a", {}).box({{{}, {1, 1, 1}}});
        make(figure);
        EXPECT_TRUE(fails_with(figure.build(), words));
    }
    EXPECT_TRUE(fails_with(Figure().build(), "at least one box"));
}

}  // namespace
}  // namespace talus

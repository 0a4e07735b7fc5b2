#include <talus/changes.hpp>
#include <talus/entity.hpp>
#include <talus/prop.hpp>
#include <thread>

#include "store/sqlite/sqlite_store.hpp"
#include "support/gltf_writer.hpp"
#include "support/tree_checks.hpp"

namespace talus {
namespace {

class PropsTest : public testing::Test {
protected:
    TempFolder folder;
    PropModel square = must(PropModel::read(GltfSquare().write(folder)));
    WorldDesc desc{.file = folder / "w.talus", .preset = "void"};
    World world = must(World::open(desc));
};

TEST_F(PropsTest, ChildrenFollowTheirParentsAndGoWithThem) {
    Props props(world);
    const Prop cart = must(props.add({.transform = {.position = {100, 0, 0}}}));
    const Prop flag =
        must(props.add({.model = square, .transform = {.position = {0, 0, -5}}, .parent = cart}));
    must(props.move(cart, {{0, 10, 0}, Rotation::about({0, 1, 0}, 90), 2}));
    const Bounds bounds = must(props.bounds(flag));
    EXPECT_LT(length(bounds.min - Vec3d{-10, 10, -2}) + length(bounds.max - Vec3d{-10, 14, 2}),
              1e-9);
    EXPECT_NEAR(must(props.raycast({{0, 12, 0}, {-3, 0, 0}})).value().distance, 10, 1e-9);
    EXPECT_FALSE(must(props.raycast({{0, 12, 0}, {1, 0, 0}})));

    EXPECT_TRUE(
        fails_with(props.move(cart, {.position = {std::nan(""), 0, 0}}), "in or near the world"));
    EXPECT_TRUE(fails_with(props.move(cart, {.rotation = {0, 0, 0, 0}}), "rotation"));
    EXPECT_TRUE(fails_with(props.add({.transform = {.scale = 0}}), "scale"));
    EXPECT_TRUE(fails_with(props.add({.parent = must(props.add({.saved = false}))}),
                           "parent that is saved"));
    EXPECT_EQ(must(props.bounds(flag)), bounds);
    must(props.remove(cart));
    EXPECT_TRUE(fails_with(props.move(flag, {}), "no prop"));
}

TEST_F(PropsTest, QueriesMatchAPlainSearchWhilePropsMove) {
    Props props(world);
    Random random(1);
    const auto anywhere = [&] {
        return Transform{to_vec3d(random.inside({{-90, -9, -90}, {90, 9, 90}})),
                         Rotation::about({1, 2, 3}, random.real(0, 360)), random.real(0.1, 12)};
    };
    for (int step = 0; step < 600; ++step) {
        const std::vector<Prop> all = props.all();
        const int action = all.empty() ? 0 : random.between(0, 4);
        if (action < 2) must(props.add({.model = square, .transform = anywhere(), .saved = false}));
        const Prop chosen =
            all.empty() ? Prop::none : all[random.between(0, static_cast<int>(all.size()) - 1)];
        if (action == 2) must(props.remove(chosen));
        if (action > 2) must(props.move(chosen, anywhere()));
        const Vec3d corner = anywhere().position;
        const Bounds box{corner, corner + Vec3d{30.5, 5.5, 30.5}};
        std::vector<Prop> expected = props.all();
        std::erase_if(expected, [&](Prop prop) { return !overlap(must(props.bounds(prop)), box); });
        ASSERT_EQ(props.within(box), expected);
    }
}

TEST_F(PropsTest, AreSavedWithTheirModelsAndTheFileStandsAlone) {
    GltfSquare painted;
    painted.paint(folder, {{2, 1}, {{1, 2, 3}, {4, 5, 6}}});
    const PropModel model = must(PropModel::read(painted.write(folder)));
    const Prop parent =
        must(Props(world).add({.model = square, .transform = {.position = {1e9, 5, 0}}}));
    const Prop child = must(Props(world).add(
        {model, {{0, 3, 0}, Rotation::about({1, 0, 0}, 20), 0.5}, parent, {9, 8, 7}}));
    must(Props(world).add({.model = model, .saved = false}));
    const Bounds bounds = must(Props(world).bounds(child));
    for (const char* name : {"Square.GLTF", "the data.bin", "paint.png"})
        std::filesystem::remove(folder / name);

    reopen(world, desc);
    EXPECT_EQ(Props(world).all(), (std::vector{parent, child}));
    EXPECT_EQ(must(Props(world).bounds(child)), bounds);
    EXPECT_EQ(must(Props(world).get(child)).tint, (Colour{9, 8, 7}));
    EXPECT_EQ(
        TriangleModel::of(must(Props(world).get(child)).model.value())->images.at(0)->at(1, 0),
        (Colour{4, 5, 6}));

    must(Props(world).remove(parent));
    reopen(world, {.file = desc.file, .mode = FileMode::read});
    EXPECT_TRUE(Props(world).all().empty());
    EXPECT_TRUE(fails_with(Props(world).add({}), "only for reading"));
}

TEST_F(PropsTest, TheSameModelIsStoredOnceAndGoesWithItsLastProp) {
    const auto stored_models = [&] {
        must(world.save());
        return must(must(open_world_file(desc.file, false))->record_keys("look/")).keys.size();
    };
    for (int session = 0; session < 2; ++session) {
        for (int copy = 0; copy < 2; ++copy)
            must(Props(world).add({.model = must(PropModel::read(GltfSquare().write(folder)))}));
        EXPECT_EQ(stored_models(), 1);
        reopen(world, desc);
    }
    const PropModel box =
        must(PropModel::from_boxes(std::array{PropBox{{{0, 0, 0}, {1, 1, 1}}, {}}}));
    must(Props(world).add({.model = box}));
    std::vector<std::size_t> counts;
    for (const Prop prop : Props(world).all()) {
        must(Props(world).remove(prop));
        counts.push_back(stored_models());
    }
    EXPECT_EQ(counts, (std::vector<std::size_t>{2, 2, 2, 1, 0}));
}

TEST_F(PropsTest, AWorldWithNoFileFreesTheModelsOfRemovedProps) {
    reopen(world, {.preset = "void"});
    const Prop prop = must(Props(world).add({.model = square}));
    const std::weak_ptr model = TriangleModel::of(square);
    must(world.update(std::span<const Camera>()));
    square = must(PropModel::read(GltfSquare().write(folder)));
    must(Props(world).remove(prop));
    must(world.update(std::span<const Camera>()));
    EXPECT_TRUE(model.expired());
}

TEST_F(PropsTest, LoadForAViewerOrWhenAskedForAndNotBefore) {
    must(Props(world).add({.model = square}));
    const auto loaded = [&] { return WorldState::of(world)->entities.layer.table().all().size(); };
    const Camera camera{.distance = 64, .detail = 32};
    reopen(world, desc);
    must(world.update(std::span<const Camera>()));
    EXPECT_EQ(loaded(), 0);
    do {
        must(world.update(camera));
        std::this_thread::yield();
    } while (!world.stats().complete);
    EXPECT_EQ(loaded(), 1);

    reopen(world, desc);
    must(world.settle(camera));
    EXPECT_EQ(loaded(), 1);

    reopen(world, desc);
    const Props outliving(world);
    reopen(world, {});
    EXPECT_EQ(outliving.all().size(), 1);
}

TEST_F(PropsTest, RemovingAChildWritesNeitherItsParentNorItsSiblings) {
    Props props(world);
    const Prop parent = must(props.add({}));
    for (int child = 0; child < 200; ++child) must(props.add({.parent = parent}));
    ChangeReader reader(world);
    const std::vector<Prop> all = props.all();
    for (const Prop child : std::span(all).subspan(1)) {
        must(props.remove(child));
        ASSERT_EQ(must(reader.next()).value().entities().size(), 1);
    }
    EXPECT_EQ(props.all(), std::vector{parent});
}

TEST_F(PropsTest, PartsPutTogetherAgainAreTheWhole) {
    GltfSquare arm;
    arm.json["nodes"] = nlohmann::json::parse(
        R"([{"mesh": 0, "translation": [4, 0, 0], "children": [1]}, {"name": "hand", "mesh": 0, "translation": [0, 7, 1]}])");
    const PropModel whole = must(PropModel::read(arm.write(folder)));
    Props props(world);
    std::vector<Prop> added;
    for (const PropPart& part : whole.parts())
        added.push_back(
            must(props.add({.model = part.model,
                            .transform = {.position = part.position},
                            .parent = part.parent ? added.at(*part.parent) : Prop::none})));
    EXPECT_EQ(whole.parts().at(1).name, "hand");
    EXPECT_EQ((Bounds{must(props.bounds(added[0])).min, must(props.bounds(added[1])).max}),
              whole.bounds());
}

}  // namespace
}  // namespace talus

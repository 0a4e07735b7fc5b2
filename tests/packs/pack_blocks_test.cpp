// Packs whose blocks have properties, models and rules.
#include <gmock/gmock.h>

#include <cmath>
#include <random>
#include <talus/block_catalog.hpp>
#include <talus/mesh.hpp>

#include "core/text.hpp"
#include "formats/block_json/block_json.hpp"
#include "support/packs.hpp"
#include "support/samples.hpp"
#include "support/vox_writer.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

class PackBlocks : public testing::Test {
protected:
    static constexpr Colour red{255, 0, 0}, green{0, 255, 0};

    template <class Contents>
    void add(const std::string& file, const Contents& contents) {
        std::filesystem::create_directories((pack / file).parent_path());
        pack.add(file, contents);
    }
    std::vector<std::string> load() { return must(world.load_pack(pack.path())); }
    BlockDesc described(const char* name) {
        return *BlockCatalog(world).description(must(world.block(name)));
    }
    std::vector<ExactFace> faces_of(const char* name) {
        must(world.set({0, 0, 0}, must(world.block(name))));
        return must(exact_mesh_box(world, {{0, 0, 0}, {1, 1, 1}})).faces;
    }
    const TextureSet& textures() { return WorldState::of(world)->blocks.textures(); }

    PackFolder pack;
    World world = must(World::open({.preset = "void", .workers = 0}));
};

TEST_F(PackBlocks, TakeEveryKeyOfADescription) {
    add("pack.toml", R"(
        [block.rig]
        textures = "stone"
        turns_with = "facing"
        collision = [[0, 0, 0, 16, 24, 8]]
        selection = [16, 8, 16, 0, 0, 0]
        opacity = "dappled"
        climbable = true
        friction = 0.25
        route_cost = inf
        replaceable = true
        washes_away = true
        support = [{ side = "up", when = "lit=true", full_face = false, itself = true, tags = "rope" }]
        pair = { property = "lit", side = "north" }
        toggles = "lit"
        growth = { seconds = 5, ground = ["dirt"], light = 2 }
        holds = "water"
        full_names = true
        tags = ["machine"]
        keys = { Hardness = 2.5, sound.step = "clank" }
        cases = [{ when = "lit=true", top = "dirt", light = 7, collision = [], friction = 2 }]
        [block.rig.properties]
        lit = true
        age = "1..3"
        facing = { values = "facing", placing = "out_of_face" }
        [block.oil]
        colour = "#202020"
        style = "translucent"
        liquid = true
        flow = { ticks = 9, reach = 2, renews = false, push = 3, fog = "#010203", visibility = 4, reactions = [
            { with = "lava", flow_becomes = "slate", source_becomes = "coal_ore" }] }
        [block.hedge]
        like = "fence"
        textures = "leaves"
        connects.full_faces = false
        [block.loose]
        like = "hedge"
        connects = false)");
    EXPECT_THAT(load(), IsEmpty());
    const Block rig = must(world.block("rig"));
    const BlockCatalog catalog(world);
    EXPECT_EQ(world.name(rig), "rig[lit=true,age=1,facing=north,waterlogged=false]");
    EXPECT_TRUE(catalog.has_tag(rig, "machine") && catalog.key(rig, "Hardness") == "2.5" &&
                catalog.key(rig, "sound.step") == "clank");
    const BlockInfo lit = world.info(rig);
    const BlockInfo cold = world.info(must(world.block("rig[lit=false,facing=south]")));
    EXPECT_TRUE(!lit.solid && lit.friction == 2 && lit.shape.at(0).max.y == 0.5);
    EXPECT_TRUE(cold.climbable && cold.replaceable && cold.friction == 0.25 &&
                std::isinf(cold.route_cost));
    EXPECT_EQ(cold.collision.at(0).min, (Vec3d{0, 0, 0.5}));
    const BlockDesc desc = described("rig");
    const BlockSupport rule = desc.support.value_or(std::vector<BlockSupport>()).at(0);
    EXPECT_TRUE(rule.side == BlockSide::up && !rule.full_face && rule.itself &&
                rule.tags.at(0) == "rope");
    EXPECT_TRUE(desc.pair && desc.pair->side == BlockSide::north && desc.growth &&
                desc.growth->seconds == 5 && desc.growth->light == 2 && desc.toggles == "lit");
    EXPECT_TRUE(desc.opacity == BlockOpacity::dappled && desc.washes_away == true &&
                desc.properties[2].placing == Placing::out_of_face &&
                desc.cases[0].textures.top == "dirt");
    const LiquidDesc flow = described("oil").flow;
    EXPECT_TRUE(flow.ticks == 9 && flow.reach == 2 && !flow.renews && flow.push == 3 &&
                flow.visibility == 4 && flow.reactions.at(0).source_becomes == "coal_ore");
    const BlockConnection joins = described("hedge").connects.value_or(BlockConnection{});
    EXPECT_TRUE(!joins.full_faces && joins.tags.size() == 2 && !described("loose").connects);
}

TEST_F(PackBlocks, AreMadeOfBoxesElementsAndChoices) {
    add("post.png", strip_of(16, {red}));
    add("pack.toml", R"(
        [block.post]
        properties = { north = false, east = false, south = false, west = false }
        boxes = [6, 0, 6, 10, 16, 10]
        [[block.post.parts]]
        when = "north=true"
        each_side = true
        elements = [{ box = [7, 4, 0, 9, 6, 6], faces = [], up = { texture = "dirt", tint = "#00ff00" } }]
        [block.rubble]
        colour = "#808080"
        parts.choices = [{ boxes = [0, 0, 0, 4, 4, 4], weight = 3 }, { boxes = [0, 0, 0, 4, 4, 4], y = 90 }])");
    EXPECT_THAT(load(), IsEmpty());
    EXPECT_EQ(faces_of("post").size(), 6);
    const std::vector<ExactFace> faces = faces_of("post[east=true]");
    const auto rail = std::ranges::find(faces, green, &ExactFace::colour);
    ASSERT_TRUE(faces.size() == 7 && rail != faces.end());
    for (const Vec3<float>& corner : rail->corners) EXPECT_GE(corner.x, 0.625F);
    const std::vector<BlockModel> choices = described("rubble").parts.at(0).models;
    EXPECT_TRUE(choices.size() == 2 && choices[0].weight == 3 && choices[1].y == 90);
}

TEST_F(PackBlocks, LoseOnlyTheBadValueHoweverDeepItLies) {
    add("pack.toml",
        "[block.a]\ntextures = 'stone'\nproperties.age = '7'\nproperties.lit = false\n"
        "[[block.a.parts]]\nelements = [\n{ box = [0, 0, 0, 16, 4, 16], up.uvv = 1 },\n]\n"
        "collision = [0, 0, 0, 99, 1, 1]\n[block.b]\nlike = 'dorr'\ncolour = '#ffffff'");
    EXPECT_THAT(load(), UnorderedElementsAre(HasSubstr("line 3"),
                                             AllOf(HasSubstr("line 7"), HasSubstr("'uv'")),
                                             HasSubstr("line 9"), HasSubstr("'door'")));
    EXPECT_EQ(world.info(must(world.block("a[lit=true]"))).collision.at(0).max.y, 0.25);
    EXPECT_TRUE(world.block("b"));
}

TEST_F(PackBlocks, ComeFromAResourcePackWithNoListAtAll) {
    add("assets/mod/blockstates/step.json",
        R"({"variants": {"facing=north": {"model": "mod:block/step", "y": 270, "uvlock": true},
                         "facing=east": {"model": "mod:step"}}})");
    add("assets/mod/models/block/step.json",
        R"({"parent": "minecraft:block/stairs", "textures":
            {"side": "mod:block/stone", "top": "#side", "bottom": "block/oak_planks"}})");
    add("assets/mod/blockstates/fern.json", R"({"variants": {"": {"model": "mod:block/fern"}}})");
    add("assets/mod/models/block/fern.json",
        R"({"parent": "block/tinted_cross", "textures": {"cross": "mod:block/stone"}})");
    add("assets/mod/blockstates/safe.json", R"({"variants": {"": {"model": "mod:block/safe"}}})");
    add("assets/mod/models/block/safe.json", R"({"textures": {"particle": "mod:block/stone"}})");
    add("assets/mod/textures/block/stone.png", strip_of(16, {red, green}));
    add("assets/mod/textures/block/stone.png.mcmeta", R"({"animation": {"frametime": 4}})");
    add("assets/mod/textures/block/stone_e.png", strip_of(16, {red}));
    EXPECT_THAT(load(), IsEmpty());
    EXPECT_EQ(world.info(must(world.block("mod:step"))).collision.at(1).max, (Vec3d{1, 1, 0.5}));
    EXPECT_EQ(world.info(must(world.block("mod:step[facing=east]"))).collision.at(1).min.x, 0.5);
    const auto top_of = [&](const char* name) {
        return must(world.texture(must(world.block(name)), {0, 1, 0})).at(0, 0);
    };
    EXPECT_TRUE(top_of("mod:step") == red && top_of("mod:safe") == red && top_of("stone") != red);
    EXPECT_EQ(textures()[textures().find("mod:block/stone").value_or(0)].frames_per_second, 5);
    EXPECT_TRUE(textures().has("mod:block/stone_emissive"));
    EXPECT_FALSE(world.info(must(world.block("mod:fern"))).solid);

    add("pack.toml", "[block.'mod:fern']\ntint = '#0000ff'\n[block.'mod:step']\nlight = 3");
    EXPECT_THAT(world.reload_packs(), IsEmpty());
    EXPECT_EQ(faces_of("mod:fern").at(0).colour, (Colour{0, 0, 255}));
    EXPECT_EQ(world.info(must(world.block("mod:step[facing=east]"))).collision.size(), 2);
    const PackFolder later;
    std::filesystem::create_directories(later / "assets/mod/textures/block");
    later.add("pack.mcmeta", "{}");
    later.add("assets/mod/textures/block/stone.png", strip_of(16, {green}));
    EXPECT_THAT(must(world.load_pack(later.path())), IsEmpty());
    EXPECT_EQ(top_of("mod:step"), green);
}

TEST_F(PackBlocks, ComeFromBlockbenchWithTheirTexturesBesideThem) {
    add("art/Stool.json",
        R"({"textures": {"0": "seat"}, "elements": [{"from": [0, 0, 0], "to": [16, 9, 16],
        "faces": {"up": {"texture": "#0"}, "down": {"texture": "#missing"}}}]})");
    Image seat = strip_of(16, {red});
    seat.at(0, 0).a = 0;
    add("art/seat.png", seat);
    add("art/seat_emissive.png", seat);
    add("pack.toml", "[block.stool]\nmodel = 'art/Stool.json'");
    EXPECT_THAT(load(), IsEmpty());
    EXPECT_EQ(described("stool").style, BlockStyle::cutout);
    EXPECT_EQ(must(mesh_texture(world, faces_of("stool").at(0).texture)).at(5, 5), red);
    EXPECT_TRUE(textures().has("seat_emissive"));
}

TEST_F(PackBlocks, TakeEmissiveMasksByNameOrByFile) {
    for (const char* file : {"kiln.png", "glow.png", "lamp_emissive.png"})
        add(file, strip_of(16, {red}));
    add("pack.toml", "[texture.kiln]\nemissive = 'glow.png'");
    EXPECT_THAT(load(), IsEmpty());
    EXPECT_TRUE(textures().has("kiln_emissive") && textures().has("lamp_emissive"));
}

TEST_F(PackBlocks, NameABadModelAndKeepTheRest) {
    add("a.json", R"({"parent": "b"})");
    add("b.json", R"({"parent": "a"})");
    add("big.vox", text_of_bytes(VoxWriter().model({65, 1, 1}, {{0, 0, 0, 1}}).bytes()));
    add("pack.toml",
        "[block.knot]\nmodel = 'a'\n[block.big]\nmodel = 'big.vox'\n[block.stray]\nmodel = "
        "'../a.json'\n"
        "[block.dial]\ntextures = 'stone'\nproperties = { a = '0..99', b = '0..99' }");
    EXPECT_THAT(load(), ElementsAre(AllOf(HasSubstr("line 2"), HasSubstr("cycle of parents")),
                                    AllOf(HasSubstr("big.vox"), HasSubstr("64")),
                                    HasSubstr("inside"), HasSubstr("'dial' has too many states")));
    EXPECT_EQ(faces_of("knot").size(), 6);
}

TEST_F(PackBlocks, ShowEveryFaceOfAVoxInItsOwnColour) {
    constexpr int size = 8;
    std::mt19937 random(5);
    std::vector<VoxVoxel> voxels;
    for (int i = 0; i < size * size * size; ++i) {
        const auto byte = [](auto value) { return static_cast<std::uint8_t>(value); };
        if (random() % 8 != 0)
            voxels.push_back({byte(i % size), byte(i / size % size), byte(i / size / size),
                              byte(1 + random() % 200)});
    }
    const Bytes file = VoxWriter().model({size, size, size}, voxels).bytes();
    add("rock.vox", text_of_bytes(file));
    add("pack.toml", "[block.rock]\nmodel = 'rock.vox'");
    EXPECT_THAT(load(), IsEmpty());
    const std::vector<ExactFace> faces = faces_of("rock");
    const Image texture = must(mesh_texture(world, faces.at(0).texture));

    // The reference is the same model pasted as blocks.
    must(world.paste(must(Model::read(pack / "rock.vox")), {0, 100, 0}));
    const auto at = [&](Vec3d place) {
        const auto whole = [](double value) { return static_cast<int>(std::floor(value)); };
        return must(world.get({whole(place.x), 100 + whole(place.y), whole(place.z)}));
    };
    double area = 0;
    for (const ExactFace& face : faces) {
        const auto corner = [&](int i) { return vec3_cast<double>(face.corners[i]) * size; };
        area += length(corner(1) - corner(0)) * length(corner(3) - corner(0));
        const Vec3d point = corner(0) + (corner(2) - corner(0)) * 0.03;
        const Vec3d out = vec3_cast<double>(face.normal) * 0.5;
        const auto texel = [&](int i) {
            return static_cast<int>(std::lerp(face.uvs[0][i], face.uvs[2][i], 0.03) *
                                    texture.size.width);
        };
        EXPECT_EQ(parse_colour(world.name(at(point - out))), texture.at(texel(0), texel(1)));
        EXPECT_EQ(at(point + out), Block::air);
    }
    double reference = 0;
    for (const MeshFace& face :
         must(mesh_box(world, {{0, 100, 0}, {size, 100 + size, size}})).faces)
        reference += length(area_vector(face.corners));
    EXPECT_NEAR(area, reference, 0.01);
    EXPECT_TRUE(world.info(must(world.block("rock"))).solid);
}

TEST_F(PackBlocks, GlowWhereAVoxDoes) {
    add("ember.vox", text_of_bytes(VoxWriter()
                                       .model({2, 2, 2}, {{0, 0, 0, 1}, {0, 0, 1, 2}})
                                       .material(2, {{"_type", "_emit"}, {"_emit", "1"}})
                                       .bytes()));
    add("pack.toml", "[block.ember]\nmodel = 'ember.vox'");
    EXPECT_THAT(load(), IsEmpty());
    const BlockDesc ember = described("ember");
    EXPECT_GT(ember.light[0], 0);
    EXPECT_EQ(world.info(must(world.block("ember"))).collision.at(0).max.x, 0.5);
    EXPECT_TRUE(std::ranges::any_of(textures().names(), [](std::string_view name) {
        return name.ends_with("ember.vox_emissive");
    }));
}

TEST_F(PackBlocks, ComeFromTheSampleResourcePack) {
    const std::vector<Sample> others = samples_of_kind("atlas");
    if (others.empty()) GTEST_SKIP() << "no samples";
    const auto folder = others[0].file.parent_path().parent_path() / "builds/resource_pack";
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no sample pack";
    EXPECT_THAT(must(world.load_pack(folder)), IsEmpty());
    const BlockCatalog catalog(world);
    EXPECT_EQ(catalog.states(must(world.block("farmersdelight:cooking_pot"))).size(), 12);
    EXPECT_EQ(catalog.states(must(world.block("farmersdelight:rope"))).size(), 32);
    EXPECT_EQ(faces_of("farmersdelight:rope[north=true,west=true]").size(),
              faces_of("farmersdelight:rope").size() + 4);
}

}  // namespace
}  // namespace talus

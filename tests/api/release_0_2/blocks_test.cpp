#include <talus/behaviour.hpp>
#include <talus/block_catalog.hpp>
#include <talus/changes.hpp>
#include <talus/console.hpp>
#include <talus/edits.hpp>
#include <talus/generator.hpp>
#include <talus/interest.hpp>
#include <talus/mesh.hpp>

#include "release_0_2.hpp"

namespace release_0_2 {
namespace {

TEST_F(Release02, BlocksAsData) {
    const ModelFace face{.texture = "planks",
                         .uv = {{0, 0, 16, 16}},
                         .uv_rotation = 90,
                         .cull = BlockSide::up,
                         .tint = {255, 255, 255}};
    const ModelElement element{
        .box = {{4, 0, 4}, {12, 8, 12}},
        .faces = {face, face, face, face, face, face},
        .rotation = {.degrees = {0, 45, 0}, .origin = {8, 8, 8}, .rescale = false},
        .shade = true};
    const BlockModel model{.elements = {element},
                           .x = 0,
                           .y = 90,
                           .uv_lock = true,
                           .weight = 2,
                           .ambient_occlusion = true,
                           .collision = {{element.box}},
                           .selection = {{element.box}}};
    const BlockCase lit{.when = "lit=true",
                        .textures = {"lamp"},
                        .light = {{9, 9, 9}},
                        .opacity = BlockOpacity::clear,
                        .collision = {},
                        .selection = {},
                        .climbable = true,
                        .friction = 0.5,
                        .route_cost = 2};
    must(world.add_block(
        {.name = "stool",
         .textures = {"planks"},
         .properties =
             {BlockProperty::flag("lit"),
              BlockProperty::range("age", 0, 3),
              BlockProperty::facing(),
              {.name = "half", .values = {"lower", "upper"}, .placing = Placing::as_held}},
         .parts = {{.models = {model}, .when = "half=lower"},
                   BlockPart::boxes({element.box}, "half=upper")},
         .turns_with = "facing",
         .cases = {lit},
         .collision = {},
         .selection = {},
         .opacity = BlockOpacity::dappled,
         .climbable = false,
         .friction = 1,
         .route_cost = 1,
         .replaceable = false,
         .washes_away = false,
         .support = {{{.side = BlockSide::down,
                       .when = "half=lower",
                       .full_face = true,
                       .itself = false,
                       .tags = {}}}},
         .connects = std::optional<BlockConnection>(),
         .corners = false,
         .pair = BlockPair{.property = "half", .side = BlockSide::up},
         .toggles = "lit",
         .growth = BlockGrowth{.property = "age", .seconds = 60, .ground = {"dirt"}, .light = 9},
         .flow = {},
         .holds = "",
         .tags = {"seat"},
         .keys = {{"hardness", "2"}},
         .full_names = false}));
    const LiquidDesc tar{
        .ticks = 9,
        .reach = 3,
        .renews = false,
        .push = 1,
        .fog = Colour{},
        .visibility = 2,
        .reactions = {{.with = "water", .flow_becomes = "stone", .source_becomes = "obsidian"}}};
    EXPECT_EQ(tar.reactions.size(),
              (BlockConnection{.tags = {"fence"}, .full_faces = true}.tags.size()));
    static_assert(max_model_elements >= 1024 && max_model_faces >= 2048 &&
                  max_block_states >= 4096);
    static_assert(Placing::towards_player != Placing::away_from_player &&
                  Placing::out_of_face != Placing::clicked_half &&
                  Placing::clicked_side != Placing::as_held &&
                  BlockOpacity::partial != BlockOpacity::full);

    const BlockCatalog catalog(world);
    const Block stool = must(catalog.find("stool"));
    EXPECT_EQ(catalog.description(stool)->toggles, "lit");
    EXPECT_EQ(catalog.states(stool).size(), 2 * 4 * 4 * 2);
    EXPECT_EQ(catalog.property(catalog.mirrored(catalog.turned(stool, 1)), "facing"), "west");
    EXPECT_TRUE(catalog.has_tag(stool, "seat") && catalog.key(stool, "hardness") == "2");
    EXPECT_EQ(catalog.other_half({{0, 1, 0}, stool}).value().position, (BlockPos{0, 2, 0}));
    const BlockInfo info = world.info(must(catalog.with(stool, "lit", "true")));
    EXPECT_TRUE(info.climbable && info.friction == 0.5 && info.route_cost == 2 &&
                info.holds == Block::air && !info.collision.empty());

    must(world.set({0, 1, 0}, stool));
    EXPECT_TRUE(must(use_block(world, {0, 1, 0})));
    EXPECT_EQ(catalog.property(must(world.get({0, 2, 0})), "lit"), "true");
    const ExactMesh mesh = must(exact_mesh_box(world, {{0, 1, 0}, {1, 2, 1}}));
    const ExactFace& first = mesh.faces.at(0);
    EXPECT_TRUE(first.block != Block::air && first.normal != Vec3<float>{} &&
                first.corners[0] != first.corners[2] && first.uvs[0] != first.uvs[2] &&
                first.colour.a == 255 && !first.two_sided && mesh.origin.x == 0);
    EXPECT_GT(must(mesh_texture(world, first.texture)).size.width, 0);
    must(world.settle(camera));
    EXPECT_TRUE(std::ranges::any_of(shown_chunks(world), [&](const ShownChunk& chunk) {
        return !must(exact_mesh_chunk(world, chunk)).faces.empty();
    }));
}

TEST_F(Release02, Behaviour) {
    std::string heard;
    const auto note = [&](char letter) -> BlockHandler {
        return [&heard, letter](const BlockEvent& event) {
            heard += letter + event.lost_data.value_or("");
            EXPECT_TRUE(event.block != Block::air && event.editor == 0);
            return letter == 'u' ? schedule_tick(event.world, event.position, 2) : Status();
        };
    };
    must(set_behaviour(world, block("bricks"),
                       {.on_placed = note('p'),
                        .on_broken = note('b'),
                        .on_use = note('u'),
                        .on_neighbour_changed = {},
                        .on_tick = note('t'),
                        .on_random_tick = {},
                        .random_tick_seconds = 60}));
    Interest around = must(Interest::create(world, {}, std::min(16.0, Interest::max_radius)));
    must(around.move({1, 0, 0}));
    must(world.settle());
    must(world.update());
    EXPECT_TRUE(around.is_loaded());
    must(world.set({0, 1, 0}, block("bricks")));
    must(set_block_data(world, {0, 1, 0}, "!"));
    EXPECT_EQ(must(block_data(world, {0, 1, 0})), "!");
    EXPECT_EQ(must(loaded_blocks_with_data(world, {{}, {9, 9, 9}})).size(), 1);
    must(use_block(world, {0, 1, 0}));
    tick(3);
    must(world.set({0, 1, 0}, Block::air));
    EXPECT_EQ(heard, "putb!");
    EXPECT_EQ(ticks_passed(world), 3);
}

TEST_F(Release02, EditsAndChanges) {
    ChangeReader reader(world);
    Editor ada(world, 7);
    const Box row{{0, 1, 0}, {2, 2, 1}};
    const std::vector cells{block("bricks"), block("glass")};
    must(ada.transact(
        [&] {
            return write_box(world, row, cells).and_then([&] {
                return set_block_data(world, row.min, "x");
            });
        },
        Undoable::yes));
    EXPECT_EQ(must(read_box(world, row)), cells);
    const ChangeSet change = must(reader.next()).value();
    EXPECT_TRUE(change.revision() == 1 && change.cause() == Cause::edit &&
                change.editor() == ada.id());
    EXPECT_FALSE(change.boxes().empty());
    EXPECT_EQ(must(change.blocks(row)).at(0),
              (BlockChange{.position = row.min, .before = Block::air, .after = cells[0]}));
    EXPECT_EQ(change.data().at(0), (DataChange{.position = row.min, .before = {}, .after = "x"}));

    World other = must(World::open({.preset = "flat", .workers = 0}));
    must(apply_changes(other, must(change.encode())));
    must(
        other.paste(must(Clipboard::decode(other, must(must(world.copy(row)).mirrored().encode()))),
                    {0, 5, 0}));
    EXPECT_EQ(must(run_command(other, "get 0 5 0", {{}, {9, 9, 9}})), "glass");

    must(ada.undo());
    must(ada.redo());
    EXPECT_TRUE(must(reader.next())->cause() == Cause::undo &&
                must(reader.next())->cause() == Cause::redo);
    ada.clear_history();
    for (const Undoable kind : {Undoable::no, Undoable::never, Undoable::if_written})
        must(ada.transact([&] { return world.set_data("key", "value"); }, kind));
    EXPECT_EQ(ada.undo().error().code, ErrorCode::empty);
    EXPECT_EQ(must(world.data_keys("k")).size(), 1);
    EXPECT_EQ(write_within(world, row, [&] { return world.set(row.min, Block::air); }, {&row, 1})
                  .error()
                  .code,
              ErrorCode::read_only);
    must(save_status(world));

    using enum ErrorCode;
    const std::array codes{invalid,        not_found,   already_exists, outside_world, too_large,
                           unknown_format, unsupported, in_use,         damaged,       io,
                           cancelled,      generator,   graphics,       overrun};
    EXPECT_EQ(std::ranges::count(codes, world.set({0, 99'999, 0}, cells[0]).error().code), 1);
    static_assert(Cause::tick != Cause::applied);
}

class Mesa : public Generator {
    [[nodiscard]] std::string name() const override { return "mesa"; }
    [[nodiscard]] bool gives_data() const override { return true; }
    [[nodiscard]] std::optional<int> own_ground(int /*x*/, int /*z*/) const override { return 7; }
    Status prepare(World& world) override {
        stone_ = must(world.block("stone"));
        return {};
    }
    void generate(Chunk& chunk) const override {
        if (chunk.cell_size() > 1) return;
        const Chunk::Noise noise{.seed = 1, .wavelength = 32, .octaves = 2};
        EXPECT_EQ(chunk.noise(noise).values.size(), Chunk::side * Chunk::side);
        Chunk::Grid density = chunk.noise(noise, 0, 16);
        for (std::size_t i = 0; i < density.values.size(); ++i)
            density.values[i] = density.middle(i).y < 8 ? 1 : -1;
        chunk.lay_density(density, stone_);
        chunk.write(
            20, std::vector<std::optional<Block>>(std::size_t{Chunk::side} * Chunk::side, stone_));
        chunk.set_data({0, 20, 0}, std::string(chunk.biome(0, 0)));
        if (hut_) chunk.paste(*hut_, {0, 8, 0}, 1);
    }

    Block stone_ = Block::air;
    std::optional<Chunk::Structure> hut_;
};

TEST_F(Release02, Land) {
    std::ofstream(folder / "land.toml")
        << "version = 1\n[fields]\nheight = \"3\"\n[[biome]]\nname = \"plain\"\n";
    const LandRecipe recipe = must(LandRecipe::read(folder));
    EXPECT_TRUE(!recipe.text.empty() && recipe.files.empty() && !recipe.name.empty());
    World land =
        must(World::open({.generator = std::make_shared<Mesa>(), .workers = 0, .recipe = recipe}));
    EXPECT_EQ(land.biome(0, 0), "plain");
    EXPECT_EQ(land.ground(0, 0), 7);
    EXPECT_EQ(must(run_command(land, "count 0 7 0 0 20 0 stone")), "2");
    EXPECT_EQ(must(block_data(land, {0, 20, 0})), "plain");
    EXPECT_FALSE(must(World::open({.preset = "frontier", .workers = 0})).biome(0, 0).empty());
}

}  // namespace
}  // namespace release_0_2

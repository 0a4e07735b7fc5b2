// Recipes, blocks, textures and world data, and the cache that keeps them.
#include <talus/generator.hpp>

#include "packs/builtin_blocks.hpp"
#include "replicate/block_codec.hpp"
#include "support/maps.hpp"
#include "support/packs.hpp"
#include "support/replicating.hpp"

namespace talus {
namespace {

using SentContent = ReplicationTest;

struct Chests final : Generator {
    explicit Chests(int its_height = 1) : height(its_height) {}
    [[nodiscard]] std::string name() const override { return "chests"; }
    [[nodiscard]] bool gives_data() const override { return true; }
    Status prepare(World& world) override {
        return world.add_block({.name = "coffer"}).map([&](Block added) { coffer = added; });
    }
    void generate(Chunk& chunk) const override {
        for (const int x : {1, 2}) {
            chunk.set({x, height, 1}, coffer);
            chunk.set_data({x, height, 1}, "loot");
        }
    }
    int height;
    Block coffer{};
};

ReplicaDesc with_generator(std::shared_ptr<Generator> generator) {
    ReplicaDesc desc = impatient_replica();
    desc.world.generator = std::move(generator);
    return desc;
}

TEST_F(SentContent, AGeneratorMustMakeTheSameLand) {
    serve({.preset = "flat", .generator = std::make_shared<Chests>(), .workers = 0});
    admit(invite());
    EXPECT_TRUE(fails_with(guests.back().replica.open(), "needs the generator \"chests\""));
    admit(invite(with_generator(std::make_shared<Chests>(2))));
    EXPECT_TRUE(fails_with(guests.back().replica.open(), "same land"));

    Guest& ada = invite(with_generator(std::make_shared<Chests>()));
    join(ada);
    EXPECT_EQ(must(block_data(*ada.world, {1, 1, 1})), "loot");
    must(set_block_data(server, {1, 1, 1}, std::nullopt));
    settle();
    EXPECT_EQ(must(block_data(*ada.world, {1, 1, 1})), std::nullopt);
    EXPECT_EQ(must(block_data(*ada.world, {2, 1, 1})), "loot");
}

TEST_F(SentContent, ALandRecipeArrivesWithItsTints) {
    serve({.workers = 0, .recipe = LandRecipe{.text = R"(
        fields.height = "7 + x"
        tint.moss = { like = "grass", colours = ["#204020"] }
        biome = [{ name = "bog", cover = "moss" }])"}});
    Guest& ada = join();
    EXPECT_EQ(ada.at({2, 9, 0}), "moss");
    EXPECT_EQ(ada.world->biome(0, 0), "bog");
}

TEST_F(SentContent, AnotherWorldIsRefusedOnRejoining) {
    Guest& ada = join();
    serve({.preset = "flat", .seed = 2, .workers = 0});
    ada.replica.connect();
    EXPECT_TRUE(fails_with(ada.replica.receive(publisher->subscribe({}).take(1'000).at(0)),
                           "another world"));
}

TEST_F(SentContent, BlocksAndTexturesArriveAlsoWhileRunning) {
    const Image marble = strip_of(16, {{200, 200, 210}, {10, 20, 30}});
    must(server.add_texture("veined", marble));
    must(server.add_block({.name = "column", .textures = {"veined"}, .shape = BlockShape::pillar}));
    set({1, 1, 1}, "column[axis=x]");
    Guest& ada = join();
    World& world = *ada.world;
    EXPECT_EQ(ada.at({1, 1, 1}), "column[axis=x]");
    EXPECT_EQ(must(world.texture(must(world.block("column")), {0, 1, 0})).pixels,
              must(server.texture(block("column"), {0, 1, 0})).pixels);

    must(server.add_block({.name = "trap", .shape = BlockShape::slab, .route_cost = HUGE_VAL}));
    set({1, 1, 1}, "trap");
    for (int frame = 0; frame < 6; ++frame) {
        step();
        must(world.update());
        const auto id = static_cast<BlockId>(must(world.get({1, 1, 1})));
        EXPECT_FALSE(WorldState::of(world)->blocks.type(id).unknown);
    }
    const BlockInfo trap = world.info(must(world.get({1, 1, 1})));
    EXPECT_EQ(trap.collision, server.info(block("trap")).collision);
    EXPECT_EQ(trap.route_cost, HUGE_VAL);
}

TEST(BlockCodec, EveryBuiltInBlockComesOutTheSame) {
    const BlockRegistry original = builtin_blocks();
    BlockRegistry copy = builtin_blocks();
    for (BlockId id = 1; id < static_cast<BlockId>(original.size()); ++id) {
        const BlockType& type = original.type(id);
        if (type.base != id) continue;
        const std::string bytes = encode_block(*type.desc);
        must(copy.put(must(decode_block(bytes))));
        EXPECT_EQ(encode_block(*copy.type(id).desc), bytes) << type.name;
    }
    ASSERT_EQ(copy.size(), original.size());
    for (BlockId id = 1; id < static_cast<BlockId>(original.size()); ++id) {
        const BlockType& ours = copy.type(id);
        const BlockType& theirs = original.type(id);
        EXPECT_TRUE(ours.form == theirs.form && ours.collision == theirs.collision &&
                    ours.textures == theirs.textures && ours.glow == theirs.glow &&
                    (ours.model && theirs.model ? *ours.model == *theirs.model
                                                : ours.model == theirs.model))
            << theirs.name;
    }
}

TEST_F(SentContent, OnlyDataThatIsSharedLeavesTheServer) {
    const TempFolder folder;
    const WorldDesc desc{.file = folder / "world.talus", .preset = "flat", .workers = 0};
    serve(desc);
    for (const char* key :
         {"shared/news", "shared/old", "of/ada/purse", "of/bob/purse", "invitations"})
        must(server.set_data(key, key));
    serve(desc);
    must(server.set_data("shared/old", std::nullopt));
    Guest& ada = join();
    ada.subscriber->share_data("of/ada/");
    must(server.set_data("of/bob/bag", "secret"));
    must(server.set_data("shared/map", std::string(100'000, 'x')));
    settle();
    using Keys = std::vector<std::string>;
    EXPECT_EQ(must(ada.world->data_keys()), (Keys{"of/ada/purse", "shared/map", "shared/news"}));
    EXPECT_EQ(ada.world->data("shared/map"), server.data("shared/map"));

    ada.disconnect();
    must(server.set_data("shared/map", std::nullopt));
    ada.connect(*publisher);
    settle();
    EXPECT_EQ(must(ada.world->data_keys()), Keys{"shared/news"});
}

TEST_F(SentContent, TheHeightmapAndEditsAreSentOnce) {
    Random random(3);
    WorldDesc desc =
        bare_world(make_heightmap(128, [&](int, int) { return random.between(0, 9); }));
    desc.workers = 0;
    serve(desc);
    for (int i = 0; i < 2'000; ++i) set(random.inside({{-30, 20, -30}, {30, 50, 30}}), "bricks");
    const TempFolder folder;
    ReplicaDesc cached = impatient_replica();
    cached.cache = folder / "server";
    const auto visit = [&] {
        Guest& ada = invite(cached);
        join(ada);
        const std::size_t bytes = ada.down.bytes;
        set({0, 60, 0}, bytes > 10'000 ? "glass" : "planks");
        settle();
        EXPECT_EQ(ada.world->ground(17, 40), server.ground(17, 40));
        for (const int x : {-1, 0}) must(ada.world->get({x, 20, x}));
        EXPECT_TRUE(holds_the_same(*ada.world, server));
        guests.clear();
        return bytes;
    };
    const std::size_t first = visit();
    EXPECT_GT(first, 15'000U);
    EXPECT_LT(visit(), 2'000U);

    for (const char* file : {"server/edits", "server/assets"}) {
        Bytes bytes = must(read_file(folder / file, 1 << 20));
        bytes[bytes.size() / 2] ^= 1;
        std::ignore = folder.write(file, bytes);
    }
    EXPECT_GT(visit(), 5'000U);
}

}  // namespace
}  // namespace talus

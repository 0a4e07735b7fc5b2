#include "sandbox/rules/creative.hpp"

#include <talus/behaviour.hpp>

#include "sandbox/rules/signs.hpp"
#include "support/testing.hpp"

namespace sandbox {
namespace {

using talus::BlockPos;
using talus::Player;

struct Site {
    explicit Site(const std::filesystem::path& file = {}, const CreativeDesc& desc = {})
        : host(must(talus::Host::open(
              must(talus::World::open({.file = file, .preset = "flat", .workers = 0})),
              std::make_shared<Creative>(desc)))) {}

    [[nodiscard]] Player& join(std::string_view identity, talus::Vec3d feet) const {
        Player& player = *host->player(must(host->join(identity)));
        must(host->teleport(player, feet));
        return player;
    }
    /// In one tick. Returns the last thing that the player is told.
    template <class... T>
    std::string send(const Player& from, const T&... commands) {
        (must(host->submit(from.id, commands)), ...);
        must(host->tick());
        std::string told;
        for (const talus::Message& event : must(host->snapshot(from.id)).events) {
            if (const auto notice = event.as<talus::Notice>()) told = notice->text;
            if (const auto answer = event.as<Answer>()) told = answer->text;
            if (const auto screen = event.as<talus::OpenScreen>()) told = screen->name;
            items.receive(event);
        }
        return told;
    }
    [[nodiscard]] std::string at(BlockPos place) const {
        return host->world().name(must(host->world().get(place)));
    }
    [[nodiscard]] PrivateState state_of(talus::PlayerId id) {
        const talus::GameSnapshot snapshot = must(host->snapshot(id));
        for (const talus::Message& event : snapshot.events) items.receive(event);
        return must(talus::decode<PrivateState>(snapshot.private_state));
    }

    std::unique_ptr<talus::Host> host;
    talus::ItemsClient items;  ///< Of whoever was last listened to.
};

Aim aim_at(const Player& player, talus::Vec3d point) {
    return {player.body.eye(), point - player.body.eye()};
}

TEST(Sandbox, EachPlayerHasAHotbarAClipboardAndAnUndo) {
    Site site;
    const Player& ada = site.join("ada", {0.5, 1, 0.5});
    const Player& bob = site.join("bob", {0.5, 1, 4.5});
    site.send(ada, talus::ChooseSlot{3}, Place{aim_at(ada, {3.5, 1, 0.5})});
    site.send(bob, RunLine{"set 3 1 4 lamp"}, Copy{talus::Box::spanning({3, 1, 4}, {3, 1, 4})});
    EXPECT_EQ(site.at({3, 1, 0}), "bricks");
    EXPECT_EQ(site.send(ada, Paste{{9, 1, 9}}), "nothing has been copied");
    EXPECT_EQ(site.send(bob, Paste{{9, 1, 9}}), "Pasted");
    // What writes nothing is no step, and leaves redo alone.
    site.send(ada, talus::ChooseSlot{1}, RunLine{"get 0 0 0"}, RunLine{"undo"}, TakeItem{"sand"});
    EXPECT_EQ(site.at({3, 1, 0}), "air");
    EXPECT_EQ(site.at({9, 1, 9}), "lamp");
    site.send(ada, StepHistory{.is_redo = true});
    EXPECT_EQ(site.at({3, 1, 0}), "bricks");

    site.send(ada, Place{aim_at(ada, {0.5, 1, 4.5})});
    EXPECT_EQ(site.at({0, 1, 4}), "air") << "nobody is built into";
    EXPECT_EQ(site.send(ada, Dig{{{90, 3, 90}, {0, -1, 0}}}), "that is out of reach");
    EXPECT_EQ(site.send(ada, PasteVoxels{"house.vox"}),
              "only the host can place a model from a file");
}

TEST(Sandbox, TwoClicksInOneTickDigTwoBlocksAndADoorIsNotBuiltOn) {
    Site site;
    const Player& ada = site.join("ada", {0.5, 1, 0.5});
    const Aim east{ada.body.eye(), {1, 0, 0}};
    site.send(ada, RunLine{"fill 2 2 0 4 2 0 stone"}, Dig{east}, Dig{east});
    EXPECT_EQ(site.send(ada, RunLine{"count 2 2 0 4 2 0 stone"}), "1");

    site.send(ada, RunLine{"set 3 1 0 door[facing=east]"}, Place{east}, Place{east, true});
    EXPECT_NE(site.at({3, 2, 0}).find("open=true"), std::string::npos);
    EXPECT_EQ(site.send(ada, RunLine{"count 0 1 0 4 3 0 planks"}), "0");
}

TEST(Sandbox, AChestOpensAndBlocksNeverRunOut) {
    Site site;
    const Player& ada = site.join("ada", {0.5, 1, 0.5});
    site.send(ada, TakeItem{"chest"}, Place{aim_at(ada, {3.5, 1, 0.5})});
    EXPECT_EQ(site.items.known.own.held(), (talus::ItemStack{"chest", 64}));
    site.send(ada, Place{aim_at(ada, {3.5, 1.5, 0.5})});
    EXPECT_EQ(site.items.known.container->inventory.size(), 27);
    EXPECT_NE(site.at({3, 1, 0}).find("open=true"), std::string::npos);

    site.send(ada,
              talus::SlotMove{talus::own_holder, 0, "chest", 64, {talus::container_holder, 4, 1}});
    EXPECT_EQ(site.send(ada, Fill{talus::Box::spanning({5, 0, 5}, {5, 0, 5})}),
              "there is no block in your hand");
    site.send(ada, Place{aim_at(ada, {0.5, 1, 3.5})}, Dig{aim_at(ada, {3.5, 1.5, 0.5})});
    EXPECT_EQ(site.at({0, 1, 3}), "air");
    EXPECT_FALSE(site.items.known.container);
    EXPECT_EQ(site.send(ada, RunLine{"entities 0 0 -3 6 5 3 talus:item"}), "1");
    EXPECT_EQ(site.send(ada, TakeItem{"cheese"}), "there is no such block or item");
}

TEST(Sandbox, ASignIsWrittenAsTextAndUndone) {
    Site site;
    const Player& ada = site.join("ada", {0.5, 1, 0.5});
    talus::World& world = site.host->world();
    site.send(ada, RunLine{"set 4 2 0 stone"}, TakeItem{"sign"});
    EXPECT_EQ(site.send(ada, Place{aim_at(ada, {4, 2.5, 0.5})}), "sign");
    EXPECT_EQ(site.at({3, 2, 0}), "wall_sign[facing=west]");

    must(set_block_data(world, {3, 2, 0}, R"({"glows":true})"));
    const std::string words = "\"},\\\n\u5e02\u5834 %s";
    site.send(ada, WriteSign{{3, 2, 0}, words});
    EXPECT_EQ(sign_text(world, {3, 2, 0}), words);
    EXPECT_NE(must(block_data(world, {3, 2, 0}))->find("glows"), std::string::npos);
    EXPECT_EQ(site.send(ada, WriteSign{{3, 2, 0}, "\xff"}), "");
    site.send(ada, StepHistory{});
    EXPECT_EQ(sign_text(world, {3, 2, 0}), words);
    EXPECT_EQ(site.send(ada, WriteSign{{4, 2, 0}, "x"}), "there is no sign there");

    const talus::Box around{{-40, -40, -40}, {40, 40, 40}};
    EXPECT_TRUE(must(loaded_blocks_with_data(world, around)).empty());
    must(site.host->update());
    must(world.settle());
    EXPECT_EQ(must(loaded_blocks_with_data(world, around)), (std::vector<BlockPos>{{3, 2, 0}}));
}

TEST(Sandbox, ThePlayerOfRelease01ResumesWhole) {
    const talus::TempFolder folder;
    std::filesystem::copy_file(TALUS_FIXTURES "/format-1-sandbox.talus", folder / "w.talus");
    // The later times, it is read from the records that the first has written.
    for (const bool holds_hour : {true, false, false}) {
        Site site(folder / "w.talus", {.hour = 2, .holds_hour = holds_hour});
        const Player& player = *site.host->player(must(site.host->join(talus::local_identity)));
        EXPECT_EQ(site.at({2, 1, 3}), "lamp");
        EXPECT_EQ(site.host->hour(), holds_hour ? 2 : 15.25);
        EXPECT_LT(length(player.body.position - talus::Vec3d{12.5, 20, -7.25}), 1e-9);
        EXPECT_EQ(std::pair(player.yaw, player.pitch), std::pair(135.0, -20.0));
        EXPECT_EQ(player.body.gait, talus::Gait::flying);
        EXPECT_EQ(player.body.flying_speed, 44);
        const PrivateState state = site.state_of(player.id);
        EXPECT_EQ(site.items.known.own.held().item, "red_wool");
        EXPECT_EQ(site.items.known.own.at(7).item, "#336699");
        EXPECT_FALSE(state.is_first_visit);
        std::ignore = site.state_of(must(site.host->join("friend")));
        EXPECT_EQ(site.items.known.own.held().item, "planks");
    }
}

}  // namespace
}  // namespace sandbox

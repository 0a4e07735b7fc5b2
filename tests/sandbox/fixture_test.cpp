// A game's records that every later release must read unchanged: players, items and history.
#include <gmock/gmock.h>

#include <talus/game/items.hpp>

#include "sandbox/rules/creative.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

std::filesystem::path game_fixture() {
    return std::filesystem::path(TALUS_FIXTURES) / "format-2-game.talus";
}

std::unique_ptr<Host> open_sandbox(const std::filesystem::path& file) {
    return must(Host::open(must(World::open({.file = file, .preset = "flat", .workers = 0})),
                           std::make_shared<sandbox::Creative>()));
}

KnownItems open_the_chest(Host& host, PlayerId id) {
    must(host.submit(id, OpenContainer{{0, 1, 0}}));
    must(host.tick());
    ItemsClient items;
    for (const Message& event : must(host.snapshot(id)).events) items.receive(event);
    return items.known;
}

TEST(GameFixture, OpensWhole) {
    const TempFolder folder;
    std::filesystem::copy_file(game_fixture(), folder / "game.talus");
    const auto host = open_sandbox(folder / "game.talus");
    EXPECT_NEAR(host->hour(), 17, 0.01);
    EXPECT_EQ(must(host->run_line(nullptr, "who 0 1 0")), "Ada");
    EXPECT_THAT(must(host->run_line(nullptr, "protected")), testing::HasSubstr("home"));
    const PlayerId ada = must(host->join("ada", "Ada"));
    EXPECT_EQ(block_at(host->player(ada)->body.position), (BlockPos{0, 1, 2}));
    const KnownItems known = open_the_chest(*host, ada);
    EXPECT_EQ(known.container.value().inventory.count("lamp"), 5);
    EXPECT_EQ(known.own.held(), (ItemStack{"lamp", 59}));
}

// Run with --gtest_also_run_disabled_tests, and only while format 2 is unreleased.
TEST(GameFixture, DISABLED_Rewrite) {
    std::filesystem::remove(game_fixture());
    const auto host = open_sandbox(game_fixture());
    Player& ada = *host->player(must(host->join("ada", "Ada")));
    must(host->teleport(ada, {0.5, 1, 2.5}));
    host->set_hour(17);
    for (const char* line : {"set 0 1 0 chest", "protect home -9 0 -9 9 9 9 Ada"})
        must(host->run_line(&ada, line));
    must(host->submit(ada.id, sandbox::TakeItem{"lamp"}));
    open_the_chest(*host, ada.id);
    must(host->submit(ada.id, SlotMove{own_holder, 0, "lamp", 5, {container_holder, 0, 1}}));
    must(host->tick());
}

}  // namespace
}  // namespace talus

// Several heroes on one Host.
#include "delve/bot.hpp"
#include "support/testing.hpp"

namespace delve {
namespace {

class DelveParty : public testing::Test {
protected:
    void wait(double seconds) {
        for (int tick = 0; tick < seconds * tick_rate; ++tick) party->tick();
    }
    void send(const Delver& who, const auto& command) {
        must(party->host->submit(who.player.id, command));
    }
    void put(Delver& who, talus::Vec3d feet) { must(party->host->teleport(who.player, feet)); }
    void reopen() {
        party.reset();
        party.emplace(folder / "run.talus", 1);
    }
    static talus::Intent facing_from(const Delver& who, talus::Vec3d target) {
        talus::Camera eye = who.eye();
        eye.look_at(target);
        return {.yaw = eye.yaw, .pitch = eye.pitch};
    }

    talus::TempFolder folder;
    std::optional<Party> party{std::in_place, folder / "run.talus", 1};
};

TEST_F(DelveParty, FourJoinBesideEachOtherAndEachKeepsTheirOwnPack) {
    put(party->hero, feet_in(party->run->land->dungeon().gate));
    for (const char* name : {"ada", "bob", "cy"}) {
        const Delver& hero = party->join(name);
        EXPECT_LT(length(hero.feet() - party->hero.feet()), 4);
        must(party->run->items->give(hero.player, {"wood", 3}));
    }
    EXPECT_TRUE(talus::fails_with(party->host->join("fifth"), "full"));
    send(party->run->heroes.at(2), talus::CraftRecipe{"pick"});
    send(party->run->heroes.at(3), talus::CraftRecipe{"armour"});
    party->tick();
    const talus::GameSnapshot seen = must(party->host->snapshot(1));
    ASSERT_EQ(seen.others.size(), 3U);
    EXPECT_EQ(must(talus::decode<Appearance>(seen.others[0].state)).held, "pick");

    reopen();
    for (const std::string name : {"cy", "bob", "ada"}) {
        const talus::Inventory pack = party->run->pack_of(party->join(name));
        EXPECT_EQ(pack.count("wood"), name == "ada" ? 0 : 3);
        EXPECT_EQ(pack.count("pick"), name == "ada" ? 1 : 0);
    }
}

TEST_F(DelveParty, TheFallenCanDoNothingUntilTheyAreHelpedUpAndTheLastLosesTheRun) {
    Delver& ada = party->join("ada");
    const talus::Vec3d camp = ada.feet();
    must(party->run->items->give(ada.player, {"wood", 3}));
    put(party->hero, camp + talus::Vec3d{6, 1, 0});
    send(ada, GiveUp{});
    send(ada, talus::CraftRecipe{"pick"});
    for (int tick = 0; tick < 4 * tick_rate; ++tick) {
        party->give(ada, {.intent = {.forward = 1}, .strikes = true});
        party->tick();
    }
    EXPECT_FALSE(ada.is_alive());
    EXPECT_NEAR(ada.feet().z, camp.z, 0.1);
    EXPECT_EQ(party->run->pack_of(ada).count("pick"), 0);

    put(party->hero, camp + talus::Vec3d{1, 0, 0});
    wait(3.2);
    EXPECT_TRUE(ada.is_alive() && ada.player.can_move);
    send(party->hero, GiveUp{});
    party->tick();
    party->host->leave(ada.player.id);
    wait(1);
    EXPECT_EQ(party->state.fate, Fate::undecided) << "she may come back";
    send(party->hero, GiveUp{});
    party->tick();
    EXPECT_EQ(party->state.fate, Fate::died);
}

TEST_F(DelveParty, AChestIsStockedOnceAndOnlyOneGetsEachStack) {
    Delver& ada = party->join("ada");
    const std::vector<Room>& rooms = party->run->land->dungeon().floors[0].rooms;
    const talus::BlockPos chest = std::ranges::find(rooms, true, &Room::has_chest)->chest();
    party->state.deepest = 1;
    for (Delver* hero : {&party->hero, &ada}) put(*hero, feet_in(chest) + talus::Vec3d{2, 0, 0});
    party->load();
    const Order opening{.intent = facing_from(ada, feet_in(chest) + talus::Vec3d{0, 0.5, 0}),
                        .uses = true};
    party->give(ada, opening);
    party->tick(opening);
    const talus::ItemStack iron = must(party->run->items->get(chest)).at(0);
    ASSERT_EQ(iron.item, "iron");
    for (Delver* hero : {&party->hero, &ada})
        send(*hero, talus::SlotMove{talus::container_holder,
                                    0,
                                    "iron",
                                    iron.count,
                                    {talus::own_holder, 0, pack_slots}});
    party->tick(opening);
    EXPECT_EQ(party->count("iron") + party->run->pack_of(ada).count("iron"), iron.count);
    EXPECT_EQ(must(party->run->items->get(chest)).count("iron"), 0);
    EXPECT_EQ(party->state.chests, 1);
    EXPECT_EQ(ada.experience, 3);
    EXPECT_EQ(party->hero.experience, 3);
}

TEST_F(DelveParty, TheGuardianGrowsWithThePartyHuntsWhoeverIsNearAndEndsTheRunForAll) {
    for (const char* name : {"ada", "bob"}) party->join(name);
    Delver& cy = party->join("cy");
    party->state.deepest = Dungeon::floor_count - 1;
    put(cy, feet_in(party->run->land->dungeon().throne()) + talus::Vec3d{0, 0, 5});
    party->load();
    wait(3);
    EXPECT_LT(cy.health, cy.full_health());
    EXPECT_EQ(party->hero.health, party->hero.full_health());

    const auto the_guardian = [&] {
        const std::vector<Creature> all = party->creatures();
        return *std::ranges::find(all, guardian, &Creature::kind);
    };
    EXPECT_EQ(the_guardian().full_health, 2.5 * species[guardian].health);
    cy.perks[might] = 4'000;
    for (int tick = 0; tick < 5 * tick_rate && party->state.fate == Fate::undecided; ++tick) {
        Order blow{.intent = facing_from(cy, the_guardian().heart()), .strikes = true};
        blow.intent.forward = 1;
        party->give(cy, blow);
        party->tick();
    }
    EXPECT_EQ(must(talus::decode<Outlook>(must(party->host->snapshot(1)).private_state)).run.fate,
              Fate::won);
}

}  // namespace
}  // namespace delve

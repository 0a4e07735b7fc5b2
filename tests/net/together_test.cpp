// Players who keep to the rules, on a real server.
#include <set>
#include <talus/edits.hpp>
#include <talus/interest.hpp>

#include "net/relay.hpp"

namespace talus::net {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(Together, PlayersSeeAndHearEachOther) {
    Table table({.sight = 40});
    const std::string invitation = table.invite();
    Guest ada(table.client(invitation, "Ada"));
    Guest bob(table.client(invitation, "Bob"));
    EXPECT_EQ(table.console("players"), "Ada Bob");
    EXPECT_TRUE(ada.hears(": Bob joined"));

    EXPECT_TRUE(ada.plays_until([&] { return ada.feet().z < -2; }, {.forward = 1}));
    const auto& others = bob.link.client().snapshot().others;
    EXPECT_TRUE(bob.plays_until([&] {
        ada.frame();
        return others.size() == 1 && length(others[0].avatar.body.position - ada.feet()) < 0.01;
    }));
    EXPECT_EQ(others.at(0).avatar.name, "Ada");

    ada.link.client().send(Put{{3, 1, 3}});
    ada.link.client().send(Say{"100%s {} \x1b[31m\nforged"});
    ada.frame();
    EXPECT_TRUE(bob.sees({3, 1, 3}, "bricks"));
    EXPECT_TRUE(bob.hears("Ada: 100%s {}  [31m forged\n"));
    EXPECT_THAT(table.log(), HasSubstr("<Ada> 100%s {}  [31m forged\n"));

    table.on_host([](Host& host) { must(host.teleport(*host.players()[0], {900, 1, 0})); });
    EXPECT_TRUE(bob.plays_until([&] { return others.empty(); }));
    EXPECT_TRUE(ada.plays_until([&] { return ada.feet().x == 900; }));
}

TEST(Together, APredictionShowsAtOnceAndGivesWayToTheTruth) {
    Table table;
    Guest ada(table.client(table.invite(), "Ada"));
    World& world = ada.link.world();
    const Block glass = must(world.block("glass"));
    for (const auto& [asked, outcome] : {std::pair{"no_such_block", "air"}, {"bricks", "bricks"}}) {
        ada.link.client().send(Put{{2, 1, 2}, asked});
        ASSERT_TRUE(ada.link.predict([&] { return world.set({2, 1, 2}, glass); }));
        EXPECT_EQ(world.get({2, 1, 2}), glass);
        EXPECT_TRUE(ada.sees({2, 1, 2}, outcome));
    }
}

TEST(Together, ADroppedPlayerComesBackToTheirPlaceStateAndUndo) {
    Table table;
    Relay relay(table.port);
    Guest ada(table.client(relay.reroute(table.invite()), "Ada"));
    ada.link.client().send(Put{{3, 1, 3}});
    ASSERT_TRUE(ada.plays_until([&] { return ada.feet().z < -3; }, {.forward = 1}));
    ASSERT_TRUE(ada.sees({3, 1, 3}, "bricks"));

    relay.cut();
    ASSERT_TRUE(eventually([&] { return !ada.link.online(); }));
    EXPECT_EQ(table.console("set 5 1 5 glass"), "ok");
    EXPECT_TRUE(ada.sees({5, 1, 5}, "glass"));
    EXPECT_EQ(ada.link.run_line("undo"), "ok");
    EXPECT_TRUE(ada.sees({3, 1, 3}, "air"));

    table.stop();
    ASSERT_TRUE(ada.plays_until([&] { return !ada.link.online(); }));
    const Clock::time_point retried = Clock::now() + 600ms;
    ada.plays_until([&] { return Clock::now() > retried; });
    EXPECT_EQ(ada.link.online().error().message, "the server has stopped");
    table.start();
    ASSERT_TRUE(ada.plays_until([&] { return ada.link.online().has_value(); }));
    ada.frame();
    ada.link.client().send(Put{{4, 1, 4}});
    EXPECT_TRUE(
        ada.plays_until([&] { return ada.link.client().snapshot().private_state == encode(2); }));
    EXPECT_LT(ada.feet().z, -1);
    EXPECT_TRUE(ada.status);
}

TEST(Together, ANameBelongsToItsKey) {
    Table table;
    const std::string invitation = table.invite();
    Guest ada(table.client(invitation, "Ada"));
    for (const char* twin : {"aDA", "\u0410da"}) {
        ConnectionDesc other = table.client(invitation, "Eve");
        other.name = twin;
        EXPECT_EQ(Connection::open(other).error().code, ErrorCode::already_exists);
    }

    ConnectionDesc tool = table.client(invitation, "Ada");
    tool.purpose = Purpose::console;
    EXPECT_EQ(must(Connection::open(tool)).run_line("set 1 5 1 lamp"), "ok");
    EXPECT_TRUE(ada.sees({1, 5, 1}, "lamp"));
    EXPECT_TRUE(ada.status) << "a tool does not take the player's place";

    Guest again(table.client(invitation, "Ada"));
    EXPECT_EQ(ada.dismissal(), "you have joined from somewhere else");
    EXPECT_EQ(table.console("players"), "Ada");
}

TEST(Together, OperatorsKickBanAndWithdraw) {
    Table table({.max_players = 2});
    const std::string invitation = table.invite();
    Guest ada(table.client(table.invite(Role::operator_), "Ada"));
    Guest bob(table.client(invitation, "Bob"));
    EXPECT_EQ(Connection::open(table.client(invitation, "Cy")).error().message,
              "the server is full");
    bob.link.client().send(Say{"/kick Ada"});
    EXPECT_TRUE(bob.hears("only an operator may do that"));
    EXPECT_FALSE(bob.link.run_line("invite operator"));

    EXPECT_EQ(ada.link.run_line("kick bob"), "ok");
    EXPECT_EQ(bob.dismissal(), "an operator has kicked you");
    EXPECT_EQ(ada.link.run_line("ban Bob"), "ok");
    ConnectionDesc disguised = table.client(invitation, "Bob");
    disguised.name = "Rob";
    EXPECT_EQ(Connection::open(disguised).error().message, "you are banned from this server");
    EXPECT_EQ(table.console("unban Bob"), "ok");

    Guest rob(disguised);
    EXPECT_EQ(table.console("withdraw " + invitation), "ok");
    EXPECT_EQ(rob.dismissal(), "your invitation has been withdrawn");
    EXPECT_THAT(Connection::open(disguised).error().message, HasSubstr("withdrawn"));
}

TEST(Together, SecretsStayOutOfTheWorldTheLogAndThePath) {
    Table table;
    Relay relay(table.port);
    const std::string invitation = table.invite();
    {
        Guest ada(table.client(relay.reroute(invitation), "Adalovelace"));
        ada.link.client().send(Say{"the password is swordfish"});
        ada.link.client().send(Put{{3, 1, 3}, "cobblestone"});
        ASSERT_TRUE(ada.sees({3, 1, 3}, "cobblestone") && ada.hears("swordfish"));
    }
    table.stop();
    const std::string secret = must(Invitation::parse(invitation)).secret;
    const std::string token = invitation.substr(invitation.size() - 20);
    const std::string recording = relay.recording();
    ASSERT_GT(recording.size(), 1'000U);
    for (const std::string& word : std::vector<std::string>{secret, token, "Adalovelace",
                                                            "swordfish", "cobblestone", "masonry"})
        EXPECT_THAT(recording, Not(HasSubstr(word)));

    const World world = must(World::open({.file = table.folder / "world.talus"}));
    std::string kept = table.log();
    for (const std::string& key : must(world.data_keys())) kept += key + *world.data(key);
    for (const std::string& word :
         std::vector<std::string>{secret, to_hex(secret), token, "PRIVATE KEY"})
        EXPECT_THAT(kept, Not(HasSubstr(word)));

#ifndef _WIN32  // its rights are not modes
    using std::filesystem::perms;
    for (const char* keys : {"server keys", "keys of Adalovelace"}) {
        EXPECT_EQ(status(table.folder / keys).permissions(), perms::owner_all);
        for (const auto& file : std::filesystem::directory_iterator(table.folder / keys))
            EXPECT_EQ(file.status().permissions(), perms::owner_read | perms::owner_write);
    }
#endif
}

TEST(Together, APlayerHasAnotherKeyForEachServer) {
    Table first;
    Table second;
    for (Table* table : {&first, &second}) Guest(first.client(table->invite(), "Ada")).frame();
    std::set<Fingerprint> keys;
    for (const auto& file : std::filesystem::directory_iterator(first.folder / "keys of Ada"))
        keys.insert(must(Key::load_or_create(file)).fingerprint());
    EXPECT_EQ(keys.size(), 2U);
}

TEST(Together, ASlowLinkIsKeptBusyAndMovingStaysSmooth) {
    Table table;
    Relay relay(table.port, {.delay = 100ms, .loss_percent = 2, .packet_period = 10ms});
    Guest ada(table.client(relay.reroute(table.invite()), "Ada"));
    // It holds the land ahead of her, as a view would.
    const Interest view = must(Interest::create(ada.link.world(), {0, 0, 0}, 96));
    ASSERT_TRUE(
        ada.plays_until([&] { return ada.feet().z < -2 && view.is_loaded(); }, {.forward = 1}));

    // Noise, so that it cannot be compressed: about 200 kB.
    const Box city{{24, 1, -64}, {120, 41, 64}};
    table.on_host([&](Host& host) {
        std::vector<Block> kinds;
        for (const char* name :
             {"air", "bricks", "glass", "planks", "stone", "log", "dirt", "cobblestone"})
            kinds.push_back(must(host.world().block(name)));
        std::mt19937 random(1);
        std::vector<Block> blocks(std::size_t{96} * 40 * 128);
        for (Block& block : blocks) block = kinds[random() % kinds.size()];
        must(write_box(host.world(), city, blocks));
    });
    const std::uint64_t before = ada.link.traffic().received;
    const auto has_received = [&](std::uint64_t bytes) {
        const Character& body = ada.link.client().self().body;
        EXPECT_NEAR(length(body.last_move), body.walking_speed / 60, 1e-3);
        return ada.link.traffic().received - before > bytes;
    };
    ASSERT_TRUE(ada.plays_until([&] { return has_received(20'000); }, {.forward = 1}));
    relay.turns = relay.busy_turns = 0;
    ASSERT_TRUE(ada.plays_until([&] { return has_received(130'000); }, {.forward = 1}));
    EXPECT_GT(relay.busy_turns, relay.turns * 2 / 3);
}

}  // namespace
}  // namespace talus::net

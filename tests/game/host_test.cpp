#include <map>
#include <talus/changes.hpp>
#include <talus/game/client.hpp>
#include <talus/game/host.hpp>
#include <thread>

#include "support/testing.hpp"

namespace talus {
namespace {

struct Build {
    static constexpr std::string_view topic = "build";
    BlockPos at;
    bool fails = false;
    void fields(auto& f) { f(at, fails); }
};

struct TakeBack {
    static constexpr std::string_view topic = "take_back";
};

/// Counts what each player builds, and how often they fire.
class Tally : public Rules {
public:
    [[nodiscard]] RulesDesc describe() const override { return {.buttons = {"aim", "fire"}}; }
    Status start(const std::optional<std::string>& saved) override {
        shots = decode<int>(saved.value_or("")).value_or(0);
        host().on<Build>([this](Player& player, const Build& build) -> Status {
            must(host().world().set(build.at, must(host().world().block("bricks"))));
            host().emit(PlaySound{{"tap"}});
            if (build.fails) return tl::unexpected(Error{"not there"});
            ++built[player.id];
            return {};
        });
        host().on<TakeBack>([](Player& player, TakeBack /*none*/) { return player.editor.undo(); },
                            Writes::by_itself);
        return {};
    }
    Status join(Player& player, const std::optional<std::string>& saved) override {
        if (player.name == "Banned") return tl::unexpected(Error{"go away"});
        built[player.id] = decode<int>(saved.value_or("")).value_or(0);
        return {};
    }
    Status tick() override {
        for (const Player* player : host().players()) {
            shots += int{host().is_pressed(*player, "fire")};
            if (host().is_held(*player, "aim")) host().leave(player->id);
        }
        return {};
    }
    [[nodiscard]] std::string save() const override { return encode(shots); }
    [[nodiscard]] std::string save_player(const Player& player) const override {
        return encode(built.at(player.id));
    }
    [[nodiscard]] std::string public_state(const Player& player) const override {
        return "hat of " + player.name;
    }
    [[nodiscard]] std::string private_state(const Player& player) const override {
        return "secret of " + player.name;
    }

    std::map<PlayerId, int> built;
    int shots = 0;
};

struct Table {
    explicit Table(const std::filesystem::path& file = {}, FileMode mode = FileMode::open_or_create)
        : host(must(Host::open(
              must(World::open({.file = file, .mode = mode, .preset = "flat", .workers = 0})),
              rules))) {}

    [[nodiscard]] bool is_built(BlockPos at) const { return host->world().get(at) != Block::air; }
    [[nodiscard]] std::vector<Message> events(PlayerId id) const {
        return must(host->snapshot(id)).events;
    }
    void frame(Client& client, double seconds, const Movement& movement) const {
        const int ticks = client.advance(seconds, movement);
        for (const Command& command : client.take_commands())
            must(host->submit(client.self().id, must(decode<Command>(encode(command)))));
        must(host->catch_up(ticks));
        client.receive(must(decode<GameSnapshot>(encode(must(host->snapshot(client.self().id))))));
    }
    [[nodiscard]] Client client(std::string_view identity) const {
        return {host->desc(), must(host->snapshot(must(host->join(identity))))};
    }

    std::shared_ptr<Tally> rules = std::make_shared<Tally>();
    std::unique_ptr<Host> host;
};

constexpr BlockPos here{3, 5, 3}, there{9, 5, 9};

TEST(Host, EachPlayerHasTheirOwnUndoAndSecrets) {
    const Table table;
    Host& host = *table.host;
    const PlayerId ada = must(host.join("key 1", "Ada")), bob = must(host.join("key 2", "Bob"));
    must(host.submit(ada, Build{here}));
    must(host.submit(bob, Build{there}));
    EXPECT_FALSE(table.is_built(here)) << "a command waits for the tick";
    must(host.tick());
    host.leave(ada);
    ASSERT_EQ(must(host.join("key 1", "Ada")), ada);
    must(host.player(ada)->act([] { return Status(); }));  // It writes nothing, so it is no step.
    must(host.submit(ada, TakeBack{}));
    must(host.tick());
    EXPECT_FALSE(table.is_built(here));
    EXPECT_TRUE(table.is_built(there));

    const GameSnapshot seen = must(host.snapshot(bob));
    EXPECT_EQ(seen.private_state, "secret of Bob");
    EXPECT_EQ(seen.others.at(0).state, "hat of Ada");
    EXPECT_EQ(seen.events.size(), 2U);
    for (const char* secret : {"secret of Ada", "key 1"})
        EXPECT_EQ(encode(seen).find(secret), std::string::npos);
}

TEST(Host, ACommandThatFailsChangesNothingAndOnlyItsSenderIsTold) {
    const Table table;
    Host& host = *table.host;
    const PlayerId ada = must(host.join("ada")), bob = must(host.join("bob"));
    must(host.submit(ada, Build{here, true}));
    must(host.submit(ada, Command{2, {"build", "\x7f"}}));
    must(host.submit(ada, Command{3, {"fly"}}));
    must(host.submit(ada, Command{3, Message::of(Build{here})}));  // a repeat
    must(host.tick());
    EXPECT_FALSE(table.is_built(here));
    EXPECT_FALSE(host.is_edited());
    EXPECT_TRUE(table.events(bob).empty());
    const std::vector<Message> told = table.events(ada);
    ASSERT_EQ(told.size(), 3U);
    EXPECT_EQ(told[0].as<Notice>().value().text, "not there");

    EXPECT_TRUE(fails_with(host.submit(ada, Movement{{.forward = 9}}), "from -1 to 1"));
    EXPECT_TRUE(fails_with(host.submit(ada, Movement{{.yaw = std::nan("")}}), "out of range"));
    EXPECT_TRUE(fails_with(host.submit(ada, Notice{std::string(5 << 20, 'x')}), "too large"));
    EXPECT_TRUE(fails_with(host.submit(77, TakeBack{}), "no player 77"));
    EXPECT_TRUE(fails_with(host.join("ada"), "already"));
    EXPECT_TRUE(fails_with(host.join(""), "identity"));
    EXPECT_TRUE(fails_with(host.join("eve", "Banned"), "go away"));
    EXPECT_EQ(host.players().size(), 2U);
}

TEST(Host, SendingMoreMovementsMakesNobodyFasterAndAClientCanPredictThem) {
    const Table table;
    Host& host = *table.host;
    const PlayerId fair = must(host.join("fair")), hasty = must(host.join("hasty"));
    Avatar predicted = must(host.snapshot(fair)).self.avatar;
    const Vec3d start = predicted.body.position;
    const Movement onwards{{.forward = 1, .yaw = 30, .jump = true}};
    for (int tick = 0; tick < 60; ++tick) {
        for (const PlayerId id : {fair, hasty, hasty, hasty}) must(host.submit(id, onwards));
        must(host.tick());
        must(predicted.move(host.world(), onwards.intent, host.tick_seconds()));
    }
    EXPECT_GT(length(predicted.body.position - start), 2);
    EXPECT_EQ(host.player(fair)->body.position, predicted.body.position);
    EXPECT_EQ(host.player(hasty)->body.position, predicted.body.position);
    EXPECT_EQ(must(host.snapshot(hasty)).acknowledged, 60U);
    EXPECT_EQ(ticks_passed(host.world()), 20);
}

TEST(Host, TimeStopsOnlyWhileEveryoneIsInAMenu) {
    const Table table;
    Host& host = *table.host;
    const PlayerId ada = must(host.join("ada")), bob = must(host.join("bob"));
    must(host.submit(ada, Movement{.pauses = true}));
    must(host.catch_up(3'000));
    EXPECT_NEAR(host.hour(), 10, 1e-6);
    must(host.submit(bob, Movement{.pauses = true}));
    must(host.submit(bob, Build{here}));
    must(host.catch_up(100));
    EXPECT_EQ(host.ticks(), 3'000);
    EXPECT_TRUE(table.is_built(here)) << "a menu's commands still count";

    must(host.submit(bob, Movement{.held = 1}));  // The rules then turn him out, in the tick.
    must(host.tick());
    EXPECT_EQ(host.player(bob), nullptr);
}

TEST(Host, PlayersAreSavedByIdentityWithTheBlocks) {
    const TempFolder folder;
    const auto file = folder / "a.talus";
    {
        const Table table(file);
        Host& host = *table.host;
        const PlayerId ada = must(host.join("ada")), bob = must(host.join(local_identity));
        must(host.teleport(*host.player(bob), {100, 1, -50}));
        must(host.submit(ada, Build{here}));
        must(host.submit(ada, Movement{.pressed = 2}));
        host.set_hour(20);
        must(host.tick());
        must(host.update());
        // Only the background has saved, as if the program were then killed.
        for (int tries = 0; !Table(file, FileMode::read).is_built(here); ++tries) {
            ASSERT_LT(tries, 500);
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
        const Table killed(file, FileMode::read);
        EXPECT_EQ(killed.rules->built.at(must(killed.host->join("ada"))), 1);
        EXPECT_EQ(killed.rules->shots, 1);

        host.hold_hour(3);
        must(host.submit(bob, Movement{}));
        for (const BlockPos at : {here, there}) must(host.submit(bob, Build{at}));
    }
    const Table again(file);
    const PlayerId bob = must(again.host->join(local_identity));
    EXPECT_EQ(again.rules->built.at(bob), 2) << "commands that wait are not lost on closing";
    EXPECT_EQ(again.rules->built.at(must(again.host->join("ada"))), 1);
    EXPECT_EQ(again.rules->built.at(must(again.host->join("new"))), 0);
    EXPECT_EQ(again.host->player(bob)->body.position.x, 100);
    EXPECT_EQ(again.host->world().player().value().position.z, -50);
    EXPECT_NEAR(again.host->hour(), 20, 0.01);
}

TEST(Host, ARecordThatMakesNoSenseIsSetAside) {
    const Table table;
    must(table.host->world().set_data("game/player/ada", "nonsense"));
    const PlayerId ada = must(table.host->join("ada"));
    must(table.host->update());
    EXPECT_TRUE(table.events(ada).at(0).as<Notice>().value().is_warning);
    EXPECT_EQ(table.host->world().data("unread/game/player/ada"), "nonsense");
}

TEST(Client, NoTapIsLostOrDoubledAtAnyFrameRate) {
    for (const double frame_seconds : {0.001, 1.0 / 144, 1.0 / 60, 0.2, 1.0}) {
        const Table table;
        Client client = table.client("ada");
        const int frames_apart = static_cast<int>(0.05 / frame_seconds) + 1;
        for (int frame = 0; frame < 10 * frames_apart; ++frame)
            table.frame(client, frame_seconds, {.pressed = frame % frames_apart == 0 ? 2U : 0U});
        EXPECT_EQ(table.rules->shots, 10) << frame_seconds;
    }
}

TEST(Client, TheEyeMovesEvenlyBetweenTicksAndRestsInAPause) {
    const Table table;
    Client client = table.client("ada");
    const auto step = [&](const Movement& movement) {
        const Vec3d before = client.self().body.eye(client.blend());
        table.frame(client, 1.0 / 144, movement);
        return length(client.self().body.eye(client.blend()) - before);
    };
    for (int frame = 0; frame < 200; ++frame) step({{.forward = 1}});
    for (int frame = 0; frame < 50; ++frame) EXPECT_NEAR(step({{.forward = 1}}), 4.3 / 144, 1e-4);
    client.send(Build{here});
    EXPECT_FALSE(client.is_caught_up());
    for (int frame = 0; frame < 4; ++frame) step({.pauses = true});
    EXPECT_TRUE(client.is_caught_up());
    EXPECT_EQ(client.take_events().size(), 1U);
    for (int frame = 0; frame < 10; ++frame) EXPECT_EQ(step({.pauses = true}), 0);
}

}  // namespace
}  // namespace talus

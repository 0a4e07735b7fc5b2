#include <random>
#include <talus/game/host.hpp>

#include "support/testing.hpp"

namespace talus {
namespace {

struct Wall {
    static constexpr std::string_view topic = "wall";
    Box box;
    void fields(auto& f) { f(box); }
};

/// Rules that check nothing for themselves.
class Trusting : public Rules {
public:
    [[nodiscard]] RulesDesc describe() const override {
        return {.buttons = {"fire"}, .reach = 40, .console = Role::guest};
    }
    Status start(const std::optional<std::string>& /*saved*/) override {
        host().on<Wall>([this](Player& /*player*/, const Wall& wall) {
            return host().world().fill(wall.box, must(host().world().block("bricks")));
        });
        return {};
    }
    Status tick() override {
        for (const Player* player : host().players())
            shots += int{host().is_pressed(*player, "fire")};
        return {};
    }
    int shots = 0;
};

class Rights : public ::testing::Test {
protected:
    Player& join(Role role) {
        Player& player =
            *host->player(must(host->join(name_of(role), {}, {.role = role, .is_remote = true})));
        player.body = {};
        must(host->teleport(player, {0.5, host->world().ground(0, 0) + 1.0, 0.5}));
        return player;
    }
    bool builds(const Player& player, BlockPos at) {
        must(host->submit(player.id, Wall{Box::spanning(at, at + BlockPos{1, 1, 1})}));
        must(host->tick());
        return host->world().get(at) != Block::air;
    }
    std::string answer(Player& player, std::string_view line) {
        const auto outcome = host->run_line(&player, line);
        return outcome ? *outcome : outcome.error().message;
    }

    std::shared_ptr<Trusting> rules = std::make_shared<Trusting>();
    std::unique_ptr<Host> host =
        must(Host::open(must(World::open({.preset = "flat", .workers = 0})), rules));
};

TEST_F(Rights, EachRoleWritesOnlyWhereItMay) {
    const Player& guest = join(Role::guest);
    const Player& builder = join(Role::builder);
    EXPECT_FALSE(builds(guest, {5, 20, 5}));
    host->allow<Wall>(Role::guest);
    EXPECT_FALSE(builds(guest, {5, 20, 5}));
    EXPECT_TRUE(builds(builder, {39, 20, 5}));
    EXPECT_FALSE(builds(builder, {40, 20, 9})) << "half of it is beyond reach";
    EXPECT_TRUE(builds(join(Role::operator_), {4'000, 20, 9}));
    host->allow<Wall>(Role::operator_);
    EXPECT_FALSE(builds(builder, {5, 20, 5}));
}

TEST_F(Rights, TheConsoleNeitherReadsNorWritesFarAway) {
    Player& guest = join(Role::guest);
    Player& builder = join(Role::builder);
    EXPECT_EQ(answer(guest, " GET 3 20 3"), "air");
    EXPECT_EQ(answer(guest, "set 3 20 3 stone"), "guests may only look");
    EXPECT_FALSE(host->run_line(&guest, "data 3 20 3 {}"));
    for (const char* line : {"get 500 20 3", "count 0 0 0 9 9 500 air", "height 0 -41",
                             "sphere 0 20 0 45 stone", "data 0 20 99"})
        EXPECT_EQ(answer(builder, line), "that is out of reach") << line;
    EXPECT_EQ(answer(builder, "tick 5"), "only an operator may do that");
    EXPECT_TRUE(answer(builder, "sing").starts_with("there is no command 'sing'"));
    EXPECT_EQ(answer(builder, "set 3 20 3 stone"), "ok");
    must(host->teleport(builder, {900, 20, 0}));
    EXPECT_EQ(answer(builder, "undo"), "ok");
    EXPECT_EQ(host->run_line(nullptr, "get 3 20 3"), "air");
}

TEST_F(Rights, AFloodOfCommandsIsRefusedForAWhile) {
    Player& builder = join(Role::builder);
    int done = 0;
    while (done < 1'000 && host->run_line(&builder, "get 0 20 0")) ++done;
    EXPECT_LE(done, 501);
    EXPECT_TRUE(host->is_over_rate(builder));
    must(host->catch_up(60));
    EXPECT_EQ(answer(builder, "get 0 20 0"), "air");
}

TEST_F(Rights, UnevenMovementsGiveExactlyThePredictedSteps) {
    const Player& player = join(Role::builder);
    Avatar predicted = player;
    std::mt19937 random(5);
    int presses = 0;
    for (int round = 0; round < 40; ++round) {
        const int delay = 1 + static_cast<int>(random() % 30);
        for (int tick = 0; tick < delay; ++tick) must(host->tick());
        for (int tick = 0; tick < delay; ++tick) {
            const Movement movement{.intent = {.forward = 1, .yaw = round * 9.0, .jump = tick == 3},
                                    .pressed = tick == 0 && round % 8 == 0 ? 1U : 0U};
            presses += static_cast<int>(movement.pressed);
            must(predicted.move(host->world(), movement.intent, host->tick_seconds()));
            must(host->submit(player.id, movement));
        }
    }
    must(host->catch_up(30));
    EXPECT_EQ(player.body.position, predicted.body.position);
    EXPECT_EQ(rules->shots, presses);
}

TEST_F(Rights, AFastClockGainsNoGroundAndSilenceNoHeight) {
    Player& player = join(Role::builder);
    for (int tick = 0; tick < 240; ++tick) {
        for (int copy = 0; copy < 5; ++copy)
            must(host->submit(player.id, Movement{.intent = {.forward = 1}, .pauses = true}));
        must(host->tick());
    }
    EXPECT_FALSE(host->is_paused());
    EXPECT_NEAR(-player.body.position.z, 4.25 * player.body.walking_speed, 1);

    const double ground = player.body.position.y;
    player.body.position.y += 10;
    for (int tick = 0; tick < 150; ++tick) must(host->tick());
    EXPECT_NEAR(player.body.position.y, ground, 1e-3);
}

TEST_F(Rights, GuestsPressNoButtonsAndSoundsDoNotCarryFar) {
    const Player& guest = join(Role::guest);
    must(host->submit(guest.id, Movement{.pressed = 1}));
    must(host->tick());
    EXPECT_EQ(rules->shots, 0);
    host->emit(PlaySound{{"tap", Vec3d{900, 0, 0}}});
    EXPECT_FALSE(host->has_events(guest.id));
    host->emit(PlaySound{{"tap", guest.body.position}});
    EXPECT_TRUE(host->has_events(guest.id));
}

}  // namespace
}  // namespace talus

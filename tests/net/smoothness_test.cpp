// Prediction and interpolation against a real Host, through a link that is simulated tick by tick.
#include <random>
#include <talus/block_body.hpp>
#include <talus/game/host.hpp>

#include "net/client/interpolator.hpp"
#include "net/client/predictor.hpp"
#include "net/wire/deck_frame.hpp"
#include "support/testing.hpp"

namespace talus::net {
namespace {

/// 150 ms there and back. One packet in fifty is lost, and holds up the rest until it is sent
/// again.
template <class T>
class LossyPipe {
public:
    explicit LossyPipe(unsigned seed) : random_(seed) {}
    void send(int tick, T packet) {
        const int due = tick + 5 + (random_() % 50 == 0 ? 14 : 0);
        packets_.emplace_back(std::max(due, packets_.empty() ? 0 : packets_.back().first),
                              std::move(packet));
    }
    std::optional<T> receive(int tick) {
        if (packets_.empty() || packets_.front().first > tick) return std::nullopt;
        T packet = std::move(packets_.front().second);
        packets_.pop_front();
        return packet;
    }

private:
    std::mt19937 random_;
    std::deque<std::pair<int, T>> packets_;
};

class Smoothness : public ::testing::Test {
protected:
    Smoothness() {
        must(host->teleport(player, {0.5, 1, 0.5}));
        player.body.gait = Gait::walking;
        predictor.reset(player);
    }

    /// The client's world is the host's. Returns what the player sees of themself.
    Character tick(const Intent& intent) {
        ++now;
        while (const auto commands = up.receive(now)) {
            for (const Command& command : *commands) must(host->submit(player.id, command));
        }
        must(host->tick());
        if (now % 3 == 0) down.send(now, must(host->snapshot(player.id)));
        while (const auto snapshot = down.receive(now)) {
            predictor.confirm(snapshot->self.avatar, snapshot->acknowledged);
            const auto seen = std::make_shared<const PlayerState>(snapshot->self);
            watcher.add(snapshot->tick, {{Pose::of(seen->avatar), seen}});
        }
        const auto sequence = static_cast<std::uint64_t>(now);
        predictor.step(&host->world(), sequence, intent);
        unsent.push_back({sequence, Message::of(Movement{intent})});
        if (now % 3 == 0) up.send(now, std::exchange(unsent, {}));
        watcher.step();
        return predictor.shown().body;
    }

    std::unique_ptr<Host> host = must(
        Host::open(must(World::open({.preset = "flat", .workers = 0})), std::make_shared<Rules>()));
    Player& player =
        *host->player(must(host->join("ada", {}, {.role = Role::builder, .is_remote = true})));
    std::vector<Command> unsent;
    LossyPipe<std::vector<Command>> up{1};
    LossyPipe<GameSnapshot> down{2};
    Predictor predictor{1.0 / 60};
    Interpolator watcher{60};
    int now = 0;
};

TEST_F(Smoothness, OnesOwnMovementIsThatOfPlayingAlone) {
    must(host->world().fill({{-9, 1, -12}, {9, 2, -6}}, must(host->world().block("stone"))));
    Avatar alone = player;
    for (int step = 0; step < 900; ++step) {
        const Intent intent{.forward = 1, .yaw = step * 0.5, .jump = step % 40 == 0};
        must(alone.move(host->world(), intent, 1.0 / 60));
        ASSERT_LT(length(tick(intent).position - alone.body.position), 1e-9) << step;
    }
}

TEST_F(Smoothness, AShoveIsEasedInAndATeleportIsNot) {
    for (int step = 0; step < 60; ++step) tick({});
    player.body.position.x += 2;
    Vec3d last = tick({}).position;
    for (int step = 0; step < 120; ++step) {
        const Character shown = tick({});
        EXPECT_LT(length(shown.position - last), 0.35);
        EXPECT_LT(length(shown.position - shown.last_move - last), 1e-9)
            << "frames between ticks must join up";
        last = shown.position;
    }
    EXPECT_LT(length(last - player.body.position), 1e-3);

    must(host->teleport(player, {500, 1, 0}));
    for (int step = 0; step < 40; ++step) {
        last = tick({}).position;
        EXPECT_TRUE(last.x < 3 || last.x == 500);
    }
    EXPECT_EQ(last.x, 500);

    must(host->world().fill({{502, 1, -2}, {503, 4, 3}}, must(host->world().block("stone"))));
    must(host->teleport(player, {504, 1, 0}));
    for (int step = 0; step < 40; ++step) {
        last = tick({}).position;
        EXPECT_TRUE(last.x == 500 || last.x == 504) << "it has passed through the wall";
    }
    EXPECT_EQ(last.x, 504);
}

TEST_F(Smoothness, OthersNeitherJumpNorGoBack) {
    const double stride = player.body.walking_speed / 60;
    int pauses = 0;
    for (int step = 0; step < 1'800; ++step) {
        tick({.forward = 1});
        if (step < 120) continue;
        const double moved = -watcher.shown({}).at(0).avatar.body.last_move.z;
        EXPECT_GE(moved, 0);
        EXPECT_LT(moved, 3.1 * stride);
        pauses += int{moved < stride / 2};
    }
    EXPECT_LT(pauses, 1'800 / 12);
}

TEST_F(Smoothness, ARiderKeepsTheirPlaceOnAMovingDeck) {
    World& world = host->world();
    const Box deck{{-12, 9, -12}, {12, 10, 12}};
    must(world.fill(deck, must(world.block("planks"))));
    BlockBodies bodies(world);
    const Entity ship = must(bodies.lift({.box = deck, .kind = "ship"}));
    must(host->teleport(player, {3.5, 10, 3.5}));
    std::optional<Vec3d> place;
    for (int step = 0; step < 400; ++step) {
        must(host->update());
        if (step > 60 && step % 3 == 0) must(bodies.drive_by(ship, {0.6, 0, 0}, 1));
        const Character shown = tick({});
        if (step < 60) continue;
        ASSERT_EQ(shown.ride.on, ship);
        if (!place) place = position_aboard(shown);
        ASSERT_LT(length(position_aboard(shown) - *place), 0.01) << step;
    }
    EXPECT_GT(length(player.body.position), 30);
}

}  // namespace
}  // namespace talus::net

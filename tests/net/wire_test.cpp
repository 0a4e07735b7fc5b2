#include <random>
#include <talus/net/server.hpp>

#include "net/transport/address.hpp"
#include "net/wire/messages.hpp"
#include "net/wire/patch.hpp"
#include "net/wire/snapshots.hpp"
#include "net/wire/text.hpp"
#include "support/testing.hpp"

namespace talus::net {
namespace {

std::string random_text(std::mt19937& random, std::size_t size) {
    std::string text(size, '\0');
    for (char& c : text) c = static_cast<char>(random() % 3);
    return text;
}

TEST(Framing, MessagesSurviveAnyCutsInTheirOrder) {
    std::mt19937 random(1);
    FrameWriter writer;
    FrameReader reader;
    std::array<std::vector<std::string>, lane_count> sent;
    std::array<std::vector<std::string>, lane_count> received;
    std::string stream;
    for (int round = 0; round < 200 || writer.unsent() > 0; ++round) {
        const std::size_t lane = random() % lane_count;
        if (round < 200)
            writer.push(static_cast<Lane>(lane),
                        sent[lane].emplace_back(random_text(random, 1 + random() % 9'000)));
        if (random() % 2 == 0) stream += writer.take() + std::string(keep_alive_frame);
    }
    for (std::string_view rest = stream; !rest.empty();) {
        const std::string_view piece = rest.substr(0, 1 + random() % 700);
        must(reader.feed(piece, {9'000, 9'000, 9'000}, [&](Lane lane, std::string message) {
            received[static_cast<std::size_t>(lane)].push_back(std::move(message));
        }));
        rest.remove_prefix(piece.size());
    }
    EXPECT_EQ(received, sent);
}

TEST(Framing, ASnapshotOvertakesTheWorldAndLongMessagesAreRefusedEarly) {
    FrameWriter writer;
    writer.push(Lane::world, std::string(16'000, 'w'));
    const std::string first = writer.take();
    EXPECT_LE(first.size(), max_frame_bytes + 2);
    writer.push(Lane::game, "snapshot");
    EXPECT_EQ(writer.take().substr(2, 8), "snapshot");

    const auto drop = [](Lane /*lane*/, const std::string& /*message*/) { FAIL(); };
    EXPECT_EQ(FrameReader().feed(first.substr(0, 2), {9, 9, 9}, drop).error().code,
              ErrorCode::too_large);
    EXPECT_FALSE(FrameReader().feed("\x01\xc0x", {9, 9, 9}, drop));
}

TEST(Patches, TurnAnyStringIntoAnyOther) {
    std::mt19937 random(2);
    std::string copy;
    std::string before;
    for (int round = 0; round < 500; ++round) {
        std::string after = round % 3 == 0 ? random_text(random, random() % 300) : before;
        if (!after.empty()) after[random() % after.size()] = 'x';
        const std::string patch = make_patch(before, after);
        EXPECT_LE(patch.size(), round % 3 == 0 ? after.size() + 16 : 6);
        must(apply_patch(copy, patch, 300));
        ASSERT_EQ(copy, after);
        before = after;
    }
    EXPECT_FALSE(apply_patch(copy, make_patch("", std::string(301, 'x')), 300));
    EXPECT_FALSE(apply_patch(copy, "\x02\x01\x02xy", 300));
}

TEST(Commands, ArriveAsTheyWereSent) {
    std::vector<Command> sent;
    for (std::uint64_t index = 1; index < 300; ++index) {
        sent.push_back(
            {3 * index, index % 7 == 0
                            ? Message{"dig", std::string(index, 'x')}
                            : Message::of(Movement{{.yaw = 0.1 * static_cast<double>(index)}})});
    }
    CommandCodec writer;
    CommandCodec reader;
    std::vector<Command> received;
    std::string last;
    for (std::span<const Command> rest = sent; !rest.empty();)
        std::ranges::move(must(reader.read(last = writer.write(rest))),
                          std::back_inserter(received));
    EXPECT_EQ(encode(received), encode(sent));
    EXPECT_FALSE(reader.read(std::string(1, '\0'))) << "a sequence number that does not grow";
}

TEST(Snapshots, DeltasGiveWhatPlainSnapshotsWould) {
    std::mt19937 random(3);
    std::uniform_real_distribution<double> step(-0.3, 0.3);
    std::vector<PlayerState> crowd(40);
    for (PlayerId id = 0; id < crowd.size(); ++id)
        crowd[id].avatar = {id + 1, "p" + std::to_string(id), {.position = {-9e8, 60, 1e6}}};
    SnapshotWriter writer;
    SnapshotReader reader;
    for (int tick = 0; tick < 100; ++tick) {
        std::vector<Sighting> sightings;
        for (PlayerState& other : crowd) {
            Avatar& avatar = other.avatar;
            avatar.body.position =
                avatar.body.position + Vec3d{step(random), step(random), step(random)};
            avatar.yaw += 300 * step(random);
            avatar.body.on_ground = random() % 2 == 0;
            if (random() % 20 == 0) other.state = random_text(random, random() % 30);
            if (random() % 10 != 0)
                sightings.push_back({avatar.id, Pose::of(avatar),
                                     std::make_shared<const std::string>(look_of(other))});
        }
        const GameSnapshot own{.tick = std::int64_t{3} * tick,
                               .acknowledged = static_cast<std::uint64_t>(tick),
                               .hour = 9,
                               .self = crowd[0],
                               .private_state = random_text(random, 50),
                               .events = {{std::to_string(random() % 12), random_text(random, 9)}}};
        const ReceivedSnapshot got = must(reader.read(writer.write(own, sightings)));
        ASSERT_EQ(encode(got.own), encode(own));
        ASSERT_EQ(got.others.size(), sightings.size());
        for (const ReceivedSnapshot::Other& other : got.others) {
            Avatar avatar = other.state->avatar;
            other.pose.apply_to(avatar);
            const PlayerState& truth = crowd[avatar.id - 1];
            EXPECT_LT(length(avatar.body.position - truth.avatar.body.position), 0.004);
            EXPECT_LT(std::abs(std::remainder(avatar.yaw - truth.avatar.yaw, 360)), 0.2);
            EXPECT_EQ(std::tie(avatar.name, avatar.body.on_ground, other.state->state),
                      std::tie(truth.avatar.name, truth.avatar.body.on_ground, truth.state));
        }
    }
}

TEST(Snapshots, AServersTextAndNumbersAreNotTrusted) {
    GameSnapshot own{
        .events = {Message::of(Notice{"\x1b[2Jgone\n"}), Message::of(ChatLine{"a\rb", "\xff"})}};
    const auto events = must(SnapshotReader().read(SnapshotWriter().write(own, {}))).own.events;
    EXPECT_EQ(events[0].as<Notice>()->text, " [2Jgone ");
    EXPECT_EQ(events[1].as<ChatLine>()->name + events[1].as<ChatLine>()->text, "a b\ufffd");
    own.self.avatar.body.position.x = 1e300;
    EXPECT_FALSE(SnapshotReader().read(SnapshotWriter().write(own, {})));
}

TEST(Invitations, AreReadBackAndNeverQuoted) {
    for (const char* host : {"example.test", "::1"}) {
        const Invitation made{{host, 9}, sha256("key"), std::string(secret_bytes, '\xff')};
        const Invitation read = must(Invitation::parse(" " + made.text() + "\n"));
        EXPECT_EQ(std::tie(read.address.host, read.server, read.secret),
                  std::tie(made.address.host, made.server, made.secret));
    }
    for (const char* bad : {"", "talus://", "talus://a:1/SECRET", "talus://a:65536/SECRET",
                            "talus://a b/SECRET", "http://a/SECRET"})
        EXPECT_EQ(Invitation::parse(bad).error().message.find("SECRET"), std::string::npos);
    EXPECT_EQ(must(Address::parse("localhost")).port, default_port);
}

TEST(Names, AreVisibleAndNotEasilyMistaken) {
    for (const char* fit : {"Ada", "Zo\u00eb", "\u5317\u4eac", "%s{}';--"})
        EXPECT_TRUE(check_player_name(fit)) << fit;
    for (const char* unfit : {"", "a b", "a\nb", "a\u200bb", "\xff", "abcdefghijklmnopqrstuvwxy"})
        EXPECT_FALSE(check_player_name(unfit)) << unfit;
    for (const char* twin : {"ADA", "\u0410da", "\uff41d\u03b1"})
        EXPECT_EQ(name_skeleton(twin), "ada");
}

}  // namespace
}  // namespace talus::net

// Peers that break the rules, against a server of the test's own.
#include <openssl/ssl.h>

#include "net/relay.hpp"
#include "net/wire/messages.hpp"

namespace talus::net {
namespace {

/// Speaks TLS and frames, and otherwise says whatever a test wants.
class ChangedClient {
public:
    ChangedClient(const std::string& invitation, const std::optional<Hello>& hello) {
        const Invitation parsed = must(Invitation::parse(invitation));
        const LinkEvents events{
            .received =
                [this](const LinkPtr& /*link*/, Lane lane, const std::string& message) {
                    const std::scoped_lock lock(mutex_);
                    if (lane != Lane::control) return;
                    is_welcome = is_welcome || unpack<Welcome>(message);
                    if (const auto goodbye = unpack<Goodbye>(message)) goodbye_ = goodbye->reason;
                },
            .closed = [this](const LinkPtr& /*link*/,
                             const Error& /*reason*/) { is_closed = true; }};
        link = must(transport_.connect(parsed.address, parsed.server,
                                       {must(Key::generate()), events, from_server_limits, 60s}));
        if (!hello) return;
        Hello greeting = *hello;
        if (greeting.secret.empty()) greeting.secret = parsed.secret;
        link->send(Lane::control, pack(greeting));
        EXPECT_TRUE(eventually([&] { return is_welcome || is_closed; }));
    }
    ChangedClient(const ChangedClient&) = delete;
    ChangedClient& operator=(const ChangedClient&) = delete;
    ~ChangedClient() {
        transport_.stop();
        link.reset();
    }

    template <class T>
    void send(const T& value, int copies = 1) {
        std::vector<Command> commands;
        for (; copies > 0; --copies) commands.push_back({++sequence, Message::of(value)});
        for (std::span<const Command> rest = commands; !rest.empty();)
            link->send(Lane::game, codec_.write(rest));
    }
    /// What the server said last, once it has closed the link.
    std::string goodbye() {
        EXPECT_TRUE(eventually([&] { return is_closed.load(); }));
        const std::scoped_lock lock(mutex_);
        return goodbye_;
    }

    LinkPtr link;
    std::atomic<bool> is_welcome = false, is_closed = false;
    std::uint64_t sequence = 0;

private:
    CommandCodec codec_;
    std::mutex mutex_;
    std::string goodbye_;
    Transport transport_;
};

bool is_dropped(const Socket& socket) {
    return eventually([&] { return !socket.read(); });
}

TEST(Guards, OnlyTheRightSecretKeyVersionAndGameGetIn) {
    using ::testing::HasSubstr;
    Table table;
    const std::string invitation = table.invite();
    EXPECT_THAT(ChangedClient(invitation, Hello{.secret = "a guess", .name = "Eve"}).goodbye(),
                HasSubstr("invitation"));
    EXPECT_THAT(ChangedClient(invitation, Hello{.version = 7}).goodbye(),
                HasSubstr("version 1 of the protocol, and this program version 7"));
    EXPECT_THAT(ChangedClient(invitation, Hello{.name = "Eve", .game = "chess"}).goodbye(),
                HasSubstr("'masonry'"));
    EXPECT_THAT(ChangedClient(invitation, Hello{.name = "Eve\n12:00 forged"}).goodbye(),
                HasSubstr("a name is"));

    Invitation elsewhere = must(Invitation::parse(invitation));
    elsewhere.server = sha256("another server");
    EXPECT_THAT(Connection::open(table.client(elsewhere.text(), "Ada")).error().message,
                HasSubstr("its key is not"));
    EXPECT_EQ(table.console("players"), "");
}

TEST(Guards, OnlyTls13IsSpoken) {
    const Table table;
    for (const int version : {TLS1_2_VERSION, TLS1_3_VERSION}) {
        const Socket socket = Socket::to(table.port);
        const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> context(
            SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
        SSL_CTX_set_max_proto_version(context.get(), version);
        const std::unique_ptr<SSL, decltype(&SSL_free)> ssl(SSL_new(context.get()), SSL_free);
        SSL_set_fd(ssl.get(), socket.descriptor());
        EXPECT_EQ(SSL_connect(ssl.get()) == 1, version == TLS1_3_VERSION);
        EXPECT_TRUE(is_dropped(socket)) << "it has shown no key";
    }
}

TEST(Guards, SilentAndMalformedStrangersAreDropped) {
    Table table({.patience = 700ms});
    const std::string invitation = table.invite();
    const Socket silent = Socket::to(table.port);
    const Socket slow = Socket::to(table.port);
    const Socket lost = Socket::to(table.port);
    slow.write("\x16\x03");
    lost.write("GET / HTTP/1.1\r\n\r\n");
    ChangedClient mute(invitation, std::nullopt);
    ChangedClient wordy(invitation, std::nullopt);
    wordy.link->send(Lane::control, std::string(2'000, 'x'));
    EXPECT_TRUE(is_dropped(silent) && is_dropped(slow) && is_dropped(lost));
    EXPECT_EQ(mute.goodbye() + wordy.goodbye(), "");

    // Its own patience is long, so it sends no sign of life in time.
    ChangedClient(invitation, Hello{.name = "Eve"}).goodbye();
    EXPECT_TRUE(eventually([&] { return table.console("players").empty(); }));
}

TEST(Guards, ACrowdOfStrangersKeepsNobodyOut) {
    Table table({.patience = 600s});
    const std::string invitation = table.invite();
    std::vector<Socket> crowd;
    for (std::size_t count = 0; count < Transport::max_strangers + 40; ++count) {
        crowd.push_back(Socket::to(table.port));
        if (count % 8 == 0) crowd.back().write("\x16");
    }
    Guest ada(table.client(invitation, "Ada"));
    EXPECT_TRUE(is_dropped(crowd.front()));
    ada.link.client().send(Put{{3, 1, 3}});
    EXPECT_TRUE(ada.sees({3, 1, 3}, "bricks"));
}

TEST(Guards, AChangedClientNeitherFliesNorReachesNorReadsAfar) {
    Table table;
    const std::string invitation = table.invite();
    EXPECT_EQ(table.console("fill 4000 1 0 4009 9 9 gold_ore"), "ok");
    Guest ada(table.client(invitation, "Ada"));
    ChangedClient eve(invitation, Hello{.name = "Eve"});
    std::int64_t start = 0;
    table.on_host([&](Host& host) { start = host.ticks(); });
    eve.send(Movement{{.forward = 1, .jump = true}}, 900);
    eve.send(Put{{900, 1, 0}});
    bool is_done = false;
    while (!is_done) {
        table.on_host([&](Host& host) {
            const Player& player = *host.players().at(1);
            const double seconds = static_cast<double>(host.ticks() - start) / 60;
            EXPECT_LT(-player.body.position.z, (seconds + 1.6) * player.body.walking_speed);
            EXPECT_LT(player.body.position.y, 2.5);
            is_done = host.acknowledged(player.id) == eve.sequence;
        });
    }
    EXPECT_EQ(table.console("get 900 1 0"), "air");

    EXPECT_EQ(ada.link.world().get({4'000, 1, 0}).error().code, ErrorCode::not_found);
    EXPECT_EQ(ada.link.run_line("get 4000 1 0").error().message, "that is out of reach");
    Guest boss(table.client(table.invite(Role::operator_), "Boss"));
    EXPECT_TRUE(boss.sees({4'000, 1, 0}, "gold_ore"));

    eve.send(Movement{{.forward = 50}});
    EXPECT_THAT(eve.goodbye(), ::testing::HasSubstr("from -1 to 1"));
    ada.link.client().send(Put{{3, 1, 3}});
    EXPECT_TRUE(ada.sees({3, 1, 3}, "bricks"));
}

TEST(Guards, MalformedMessagesEndOnlyTheirSender) {
    Table table;
    const std::string invitation = table.invite();
    int count = 0;
    for (const Lane lane : {Lane::control, Lane::game, Lane::world}) {
        for (const std::size_t size : {40, 140'000}) {
            ChangedClient eve(invitation, Hello{.name = fmt::format("Eve{}", ++count)});
            ASSERT_TRUE(eve.is_welcome);
            eve.link->send(lane, std::string(size, '\xff'));
            eve.goodbye();
        }
    }
    EXPECT_TRUE(eventually([&] { return table.console("players").empty(); }));
}

TEST(Guards, GuestsOnlyLookAndChatIsRationed) {
    Table table;
    Guest ada(table.client(table.invite(Role::guest), "Ada"));
    ada.link.client().send(Put{{3, 1, 3}});
    EXPECT_TRUE(ada.hears("guests may only look"));
    EXPECT_EQ(ada.link.run_line("get 3 1 3"), "air");
    for (int line = 0; line < 20; ++line)
        ada.link.client().send(Say{fmt::format("line {}.", line)});
    EXPECT_TRUE(ada.hears("too much chat"));
    EXPECT_EQ(ada.heard.find("line 9."), std::string::npos);
}

TEST(Guards, AClientLeavesAServerThatMakesNoSense) {
    const TempFolder folder;
    const Key key = must(Key::generate());
    const std::string welcome = pack(Welcome{});
    for (const auto& said : std::vector<std::vector<std::pair<Lane, std::string>>>{
             {{Lane::game, "early"}},
             {{Lane::control, pack(Welcome{{.tick_rate = 0}})}},
             {{Lane::control, welcome}, {Lane::game, std::string(30, '\xff')}},
             {{Lane::control, welcome}, {Lane::world, std::string(30, '\xff')}},
             {{Lane::control, pack(Goodbye{"\x1b]0;title\a"})}}}) {
        Transport mock;
        const LinkEvents events{
            .received = [&](const LinkPtr& link, Lane /*lane*/, const std::string& /*message*/) {
                if (link->is_admitted()) return;
                link->admit();
                for (const auto& [lane, message] : said) link->send(lane, message);
            }};
        const Address address =
            must(mock.listen({"127.0.0.1", 0}, {key, events, from_client_limits, 60s}));
        const auto refused = Connection::open(
            {.invitation =
                 Invitation{address, key.fingerprint(), std::string(secret_bytes, 's')}.text(),
             .keys = folder / "keys",
             .cache = folder / "cache"});
        ASSERT_FALSE(refused);
        EXPECT_NE(refused.error().code, ErrorCode::io) << refused.error().message;
        EXPECT_EQ(refused.error().message.find('\x1b'), std::string::npos);
    }
}

}  // namespace
}  // namespace talus::net

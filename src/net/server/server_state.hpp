#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <talus/net/server.hpp>
#include <variant>

#include "net/server/admission.hpp"
#include "net/server/crowd.hpp"
#include "net/server/metrics.hpp"
#include "net/transport/transport.hpp"
#include "net/wire/messages.hpp"

namespace talus::net {

/// An admitted link. A player has at most one that plays, and a few for tools.
struct Session {
    LinkPtr link;
    PlayerId player = 0;
    Purpose purpose = Purpose::play;
    Role role = Role::guest;      ///< That of its invitation, whatever the player's others have.
    std::string invitation = {};  ///< Its digest.
    std::optional<Goodbye> farewell = {};     ///< It ends as soon as that is safe.
    std::optional<std::string> request = {};  ///< A console line that waits for its turn.

    CommandCodec commands = {};
    /// Its commands but for movements, which the Host has yet to apply.
    std::deque<std::uint64_t> awaited = {};

    SnapshotWriter snapshots = {};
    std::deque<Message> events = {};
    std::int64_t snapshot_due = 0;  ///< A tick.
    bool has_rested = false;        ///< It was spared its last snapshot.

    std::optional<Subscriber> subscriber = {};
    std::size_t window = 0;  ///< How many of the world's bytes may wait in the link.
};

/// What the transport's thread leaves for the world's.
class Inbox {
public:
    struct Arrival {
        LinkPtr link;
        Lane lane;
        std::variant<std::string, Error> contents;  ///< An error means that the link has closed.
    };

    void push(Arrival arrival);
    [[nodiscard]] std::vector<Arrival> take();
    /// Until then, or until something in the control lane has come.
    void wait_until(Clock::time_point time);

private:
    std::mutex mutex_;
    std::condition_variable urgency_;
    std::vector<Arrival> arrivals_;
    bool is_urgent_ = false;
};

struct ServerState {
    ServerState(Host& its_host, ServerDesc its_desc, Admission its_admission,
                Publisher its_publisher);
    ServerState(const ServerState&) = delete;
    ServerState& operator=(const ServerState&) = delete;
    ~ServerState();

    // server.cpp
    void log(LogLevel level, std::string_view line) const;
    /// For what may happen in every tick. It logs one a second at most.
    void log_sparingly(LogLevel level, std::string_view line);
    [[nodiscard]] Result<std::string> invite(Role role);
    /// Does nothing in a world that has no file.
    [[nodiscard]] Status save();
    void shut_down();
    /// Tells of saves that fail and of their recovery. Fails once another server owns the world.
    [[nodiscard]] Status watch_saves();
    [[nodiscard]] std::string metrics_text();

    // sessions.cpp
    void receive();
    void greet(const LinkPtr& link, std::string_view message);
    [[nodiscard]] Result<Session> admit(const LinkPtr& link, const Hello& hello);
    /// Has them join, unless it is a tool of one who is here.
    [[nodiscard]] Result<PlayerId> seat(const Hello& hello, Role role);
    [[nodiscard]] Status take(Session& session, Lane lane, std::string_view message);
    void answer_request(Session& session);
    void end_dismissed_sessions();
    [[nodiscard]] Player* player_named(std::string_view name);

    // sending.cpp
    void send();
    void send_snapshot(Session& session, const Player& player, bool is_prompt);
    static void send_world(Session& session);

    // verbs.cpp
    void add_verbs();
    void remove_verbs();
    [[nodiscard]] Status say(Player& player, const std::string& text);
    /// To everyone, unless they are so many that it would drown the chat.
    void tell_news(const std::string& news);
    [[nodiscard]] Status kick(std::string_view name);
    /// Sends a key's links away, and saves.
    [[nodiscard]] Status dismiss(const Fingerprint& key, const Goodbye& goodbye);
    [[nodiscard]] Status ban(std::string_view name);
    [[nodiscard]] Status withdraw(std::string_view invitation);

    Host& host;
    ServerDesc desc;
    Admission admission;
    Publisher publisher;
    Crowd crowd{host};
    Address address;  ///< As invitations give it.

    Transport transport;  ///< Before all that holds a link.
    Inbox inbox;
    std::map<const Link*, Session> sessions;

    /// The tick at which each player's chat will have been paid for, as a leaky bucket.
    std::map<PlayerId, std::int64_t> chat_debts;
    Clock::time_point last_sparing_line = {};
    double tick_seconds = 0;
    std::unique_ptr<MetricsEndpoint> metrics;
    double busy_seconds = 0;
    std::optional<Clock::time_point> failing_since;
    /// A hook of the Host shares it, and outlives the server.
    std::shared_ptr<bool> is_frozen = std::make_shared<bool>(false);
    bool is_stopping = false;
};

}  // namespace talus::net

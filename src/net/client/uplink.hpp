// A client's end of the protocol. It works on the transport's thread, so the world's may wait for
// it.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include "net/transport/transport.hpp"
#include "net/wire/messages.hpp"
#include "net/wire/snapshots.hpp"

namespace talus::net {

/// Safe on any thread. Its transport must be stopped before it is destroyed.
class Uplink {
public:
    /// What has come since the last `take`.
    struct Arrivals {
        int admissions = 0;  ///< In all. When it grows, all that follows is from a new link.
        Welcome welcome = {};
        std::deque<ReceivedSnapshot> snapshots = {};  ///< The newest few, without their events.
        std::deque<Message> events = {};
    };

    [[nodiscard]] static Result<std::unique_ptr<Uplink>> start(Transport& transport,
                                                               const ConnectionDesc& desc);
    Uplink(const Uplink&) = delete;
    Uplink& operator=(const Uplink&) = delete;
    ~Uplink();

    /// Waits that long at most. True once there is a snapshot and the replica is ready.
    [[nodiscard]] Result<bool> wait_until_ready(std::chrono::milliseconds time);
    [[nodiscard]] Arrivals take();
    /// They are dropped unless the link is still that of the admission for which they were made.
    void send(std::span<const Command> commands, int admissions);
    [[nodiscard]] Result<std::string> run_line(std::string_view line,
                                               const std::function<bool()>& is_wanted);

    /// The failure of the last link, until a new one has brought a snapshot.
    [[nodiscard]] Status online() const;
    /// The failure after which it has given up.
    [[nodiscard]] Status alive() const;
    [[nodiscard]] Traffic traffic() const;
    [[nodiscard]] const Address& address() const { return invitation_.address; }
    /// Empty for a console.
    [[nodiscard]] std::optional<Replica>& replica() { return replica_; }

private:
    /// The replica outlives the uplink, and calls it through this.
    struct Doorbell {
        std::mutex mutex;
        Uplink* uplink = nullptr;
    };

    Uplink(Transport& transport, Invitation invitation, Key key, const ConnectionDesc& desc);
    void connect();
    void on_opened(const LinkPtr& link);
    void on_received(const LinkPtr& link, Lane lane, std::string_view message);
    [[nodiscard]] Status take_control(std::string_view message);
    [[nodiscard]] Status take_snapshot(std::string_view message);
    void on_closed(const Error& reason);
    void send_replicas_words();

    Transport& transport_;
    Invitation invitation_;
    Key key_;
    Hello hello_;
    std::chrono::milliseconds patience_;
    std::shared_ptr<Doorbell> doorbell_ = std::make_shared<Doorbell>();
    std::optional<Replica> replica_;

    // For the transport's thread.
    SnapshotReader snapshots_;
    std::optional<Error> farewell_;  ///< Why the link is closing.
    int failed_tries_ = 0;

    mutable std::mutex mutex_;  ///< For all that follows.
    std::condition_variable changed_;
    LinkPtr link_;
    bool is_welcome_ = false, has_been_online_ = false;
    CommandCodec commands_;
    Arrivals arrivals_;
    std::size_t event_bytes_ = 0;
    std::optional<Reply> reply_;
    Status online_ = tl::unexpected(Error{"it is connecting", ErrorCode::io}), alive_;
    Traffic earlier_traffic_;
};

}  // namespace talus::net

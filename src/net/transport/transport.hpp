// TLS links over TCP, worked by one thread, so that neither a handshake nor a slow peer ever holds
// up a tick or a frame. docs/engine/protocol.md lists the limits.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "net/transport/address.hpp"
#include "net/transport/framing.hpp"

namespace talus::net {

using Clock = std::chrono::steady_clock;

/// One connection. Safe on any thread. It must not outlive its Transport.
class Link {
public:
    virtual ~Link() = default;

    /// It goes out with the next `flush`, unless the link has closed.
    virtual void queue(Lane lane, std::string message) = 0;
    virtual void flush() = 0;
    void send(Lane lane, std::string message) {
        queue(lane, std::move(message));
        flush();
    }
    /// Bytes that the system has not taken yet.
    [[nodiscard]] virtual std::size_t unsent(Lane lane) const = 0;
    /// Sends what waits outside the world's lane, for a second at most, and delivers no more.
    virtual void close() = 0;

    /// Until then an accepted link may send one short message, and has only its patience to live.
    virtual void admit() = 0;
    [[nodiscard]] virtual bool is_admitted() const = 0;
    /// An accepted link stops reading while too much that it has delivered is not dealt with.
    virtual void consume(std::size_t bytes) = 0;

    // From `LinkEvents::opened` on.
    [[nodiscard]] virtual const Fingerprint& peer() const = 0;
    [[nodiscard]] virtual const std::string& peer_host() const = 0;
    /// With those of TLS.
    [[nodiscard]] virtual std::uint64_t bytes_received() const = 0;
    [[nodiscard]] virtual std::uint64_t bytes_sent() const = 0;
};

using LinkPtr = std::shared_ptr<Link>;

/// They are called on the transport's thread.
struct LinkEvents {
    std::function<void(const LinkPtr&)> opened = {};
    std::function<void(const LinkPtr&, Lane, std::string)> received = {};
    /// Once for each link. The code is `ErrorCode::io` unless the peer is not to be trusted.
    std::function<void(const LinkPtr&, const Error&)> closed = {};
};

struct LinkDesc {
    Key key;
    LinkEvents events;
    LaneLimits limits;  ///< Of what it receives.
    /// For getting in, for silence, and for a write that does not go out.
    std::chrono::milliseconds patience;
};

class Transport {
public:
    static constexpr std::size_t max_strangers = 256;  ///< Accepted links that are not admitted.

    Transport();
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    ~Transport();

    /// Call it once at most. Returns the numeric address that it listens on.
    [[nodiscard]] Result<Address> listen(const Address& address, LinkDesc desc);
    /// Nothing is sent but to a server that holds that key. A failure is an event.
    [[nodiscard]] Result<LinkPtr> connect(const Address& address, const Fingerprint& server,
                                          LinkDesc desc);
    /// Runs on the transport's thread, unless that stops first.
    void post(std::function<void()> work, std::chrono::milliseconds delay = {});
    /// Closes every link, and returns once no event can follow.
    void stop();

    struct State;

private:
    std::unique_ptr<State> state_;
};

}  // namespace talus::net

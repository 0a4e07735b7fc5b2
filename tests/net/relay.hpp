// Plain sockets on loopback, and a relay that records, delays, throttles and cuts what it carries.
#pragma once

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <random>

#include "net/table.hpp"

namespace talus::net {

class Socket {
public:
    explicit Socket(int descriptor = socket(AF_INET, SOCK_STREAM, 0)) : descriptor_(descriptor) {
        set_option(IPPROTO_TCP, TCP_NODELAY, 1);
    }
    Socket(Socket&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    Socket& operator=(Socket&&) = delete;
    ~Socket() {
        if (descriptor_ >= 0) close(descriptor_);
    }

    /// A small buffer lets the other side feel how slowly it is read.
    static Socket to(std::uint16_t port) {
        Socket made;
        made.set_option(SOL_SOCKET, SO_RCVBUF, 8 << 10);
        sockaddr_in address = loopback(port);
        std::ignore =
            connect(made.descriptor_, reinterpret_cast<sockaddr*>(&address), sizeof address);
        return made;
    }
    /// Returns the port.
    [[nodiscard]] std::uint16_t listen_anywhere() const {
        sockaddr_in address = loopback(0);
        socklen_t size = sizeof address;
        auto* const plain = reinterpret_cast<sockaddr*>(&address);
        EXPECT_EQ(bind(descriptor_, plain, size), 0);
        EXPECT_EQ(listen(descriptor_, 8), 0);
        getsockname(descriptor_, plain, &size);
        fcntl(descriptor_, F_SETFL, O_NONBLOCK);
        return ntohs(address.sin_port);
    }

    void write(std::string_view bytes) const {
        std::ignore = send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    }
    /// What is there now. Nothing once the other side has closed.
    [[nodiscard]] std::optional<std::string> read(std::size_t most = 4'096) const {
        std::string bytes(most, '\0');
        const ssize_t size = recv(descriptor_, bytes.data(), most, MSG_DONTWAIT);
        if (size == 0 || (size < 0 && errno != EAGAIN)) return std::nullopt;
        bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
        return bytes;
    }
    [[nodiscard]] int descriptor() const { return descriptor_; }

private:
    static sockaddr_in loopback(std::uint16_t port) {
        sockaddr_in address{};
        address.sin_family = AF_INET;
        address.sin_port = htons(port);
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        return address;
    }
    void set_option(int level, int name, int value) const {
        setsockopt(descriptor_, level, name, &value, sizeof value);
    }

    int descriptor_;
};

struct RelayDesc {
    std::chrono::milliseconds delay{0};  ///< Each way.
    int loss_percent = 0;  ///< A lost packet holds up the rest for a round trip, as with TCP.
    std::chrono::milliseconds packet_period{1};  ///< One packet of 1,400 bytes passes in each.
};

/// It carries one connection at a time.
class Relay {
public:
    explicit Relay(std::uint16_t server_port, RelayDesc desc = {})
        : desc_(desc), server_port_(server_port), thread_([this] { run(); }) {}
    Relay(const Relay&) = delete;
    Relay& operator=(const Relay&) = delete;
    ~Relay() {
        is_running_ = false;
        thread_.join();
    }

    /// The same invitation, by way of the relay.
    [[nodiscard]] std::string reroute(const std::string& invitation) const {
        Invitation parsed = must(Invitation::parse(invitation));
        parsed.address.port = port_;
        return parsed.text();
    }
    void cut() { must_cut_ = true; }
    [[nodiscard]] std::string recording() {
        const std::scoped_lock lock(mutex_);
        return recording_;
    }

    /// Of its turns to carry a packet to the client: all, and those in which there was a full one.
    std::atomic<int> turns = 0, busy_turns = 0;

private:
    using Packets = std::deque<std::pair<Clock::time_point, std::string>>;
    static constexpr std::size_t packet_bytes = 1'400;

    /// Returns how much it took in, or nothing once all has been passed on from a closed socket.
    std::optional<std::size_t> carry(const Socket& from, Packets& packets, const Socket& to) {
        const Clock::time_point now = Clock::now();
        const std::optional<std::string> bytes = from.read(packet_bytes);
        if (bytes && !bytes->empty()) {
            const bool is_lost = static_cast<int>(random_() % 100) < desc_.loss_percent;
            packets.emplace_back(now + desc_.delay * (is_lost ? 3 : 1), *bytes);
            const std::scoped_lock lock(mutex_);
            recording_ += *bytes;
        }
        for (; !packets.empty() && packets.front().first <= now; packets.pop_front())
            to.write(packets.front().second);
        if (!bytes && packets.empty()) return std::nullopt;
        return bytes.value_or("").size();
    }
    void serve(const Socket& client) {
        const Socket server = Socket::to(server_port_);
        Packets up;
        Packets down;
        while (is_running_ && !must_cut_.exchange(false) && carry(client, up, server)) {
            const std::optional<std::size_t> size = carry(server, down, client);
            if (!size) return;
            ++turns;
            busy_turns += int{*size == packet_bytes};
            std::this_thread::sleep_for(desc_.packet_period);
        }
    }
    void run() {
        for (; is_running_; std::this_thread::sleep_for(2ms)) {
            if (const int accepted = accept(listener_.descriptor(), nullptr, nullptr);
                accepted >= 0)
                serve(Socket(accepted));
        }
    }

    RelayDesc desc_;
    std::uint16_t server_port_;
    Socket listener_;
    std::uint16_t port_ = listener_.listen_anywhere();
    std::mt19937 random_{7};
    std::mutex mutex_;
    std::string recording_;
    std::atomic<bool> is_running_ = true, must_cut_ = false;
    std::thread thread_;
};

}  // namespace talus::net

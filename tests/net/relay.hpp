// Plain sockets on loopback, and a relay that records, delays, throttles and cuts what it carries.
#pragma once

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/write.hpp>
#include <random>

#include "net/table.hpp"

namespace talus::net {

using asio::ip::tcp;

inline asio::io_context& idle_context() {
    static asio::io_context context;
    return context;
}

class Socket {
public:
    explicit Socket(tcp::socket socket) : socket_(std::move(socket)) {
        std::error_code ignored;
        std::ignore = socket_.set_option(tcp::no_delay(true), ignored);
    }

    /// A small buffer lets the other side feel how slowly it is read.
    static Socket to(std::uint16_t port) {
        tcp::socket made(idle_context(), tcp::v4());
        made.set_option(tcp::socket::receive_buffer_size(8 << 10));
        std::error_code ignored;
        std::ignore = made.connect({asio::ip::address_v4::loopback(), port}, ignored);
        return Socket(std::move(made));
    }

    void write(std::string_view bytes) const {
        std::error_code ignored;
        std::ignore = socket_.non_blocking(false, ignored);
        asio::write(socket_, asio::buffer(bytes.data(), bytes.size()), ignored);
    }
    /// What is there now. Nothing once the other side has closed.
    [[nodiscard]] std::optional<std::string> read(std::size_t most = 4'096) const {
        std::string bytes(most, '\0');
        std::error_code error;
        std::ignore = socket_.non_blocking(true, error);
        bytes.resize(socket_.read_some(asio::buffer(bytes), error));
        if (error && error != asio::error::would_block) return std::nullopt;
        return bytes;
    }
    [[nodiscard]] int descriptor() const { return static_cast<int>(socket_.native_handle()); }

private:
    mutable tcp::socket socket_;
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
        listener_.non_blocking(true);
        for (; is_running_; std::this_thread::sleep_for(2ms)) {
            std::error_code nobody;
            if (tcp::socket accepted = listener_.accept(nobody); !nobody)
                serve(Socket(std::move(accepted)));
        }
    }

    RelayDesc desc_;
    std::uint16_t server_port_;
    tcp::acceptor listener_{idle_context(), {asio::ip::address_v4::loopback(), 0}};
    std::uint16_t port_ = listener_.local_endpoint().port();
    std::mt19937 random_{7};
    std::mutex mutex_;
    std::string recording_;
    std::atomic<bool> is_running_ = true, must_cut_ = false;
    std::thread thread_;
};

}  // namespace talus::net

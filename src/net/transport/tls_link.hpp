#pragma once

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ssl/context.hpp>
#include <asio/ssl/stream.hpp>
#include <atomic>
#include <mutex>
#include <optional>

#include "net/transport/transport.hpp"

namespace talus::net {

/// What the links of one listener share, or what one outgoing link has to itself.
struct TlsSetup {
    /// With no pin, any key is taken.
    [[nodiscard]] static Result<std::shared_ptr<TlsSetup>> create(LinkDesc desc, Fingerprint pin);

    LinkDesc desc;
    Fingerprint pin;
    asio::ssl::context context{asio::ssl::context::tls};
    bool has_seen_wrong_key = false;
};

/// Its own members are for the transport's thread.
class TlsLink final : public Link, public std::enable_shared_from_this<TlsLink> {
public:
    enum class Stage : std::uint8_t {
        connecting,  ///< Or it has been accepted, and has sent nothing. It holds no buffers yet.
        waiting,     ///< For its turn to shake hands.
        shaking_hands,
        open,
        closing,
        closed,
    };

    TlsLink(asio::ip::tcp::socket socket, std::shared_ptr<TlsSetup> setup);

    void queue(Lane lane, std::string message) override;
    void flush() override;
    [[nodiscard]] std::size_t unsent(Lane lane) const override;
    void close() override;
    void admit() override { is_admitted_ = true; }
    [[nodiscard]] bool is_admitted() const override { return is_admitted_; }
    void consume(std::size_t bytes) override { unconsumed_ -= bytes; }
    [[nodiscard]] const Fingerprint& peer() const override { return peer_; }
    [[nodiscard]] const std::string& peer_host() const override { return peer_host_; }
    [[nodiscard]] std::uint64_t bytes_received() const override { return bytes_received_; }
    [[nodiscard]] std::uint64_t bytes_sent() const override { return bytes_sent_; }

    void connect(const Address& address);
    /// Calls `ready` once an accepted peer has sent something.
    void await_first_byte(std::function<void()> ready);
    void shake_hands();
    /// Keeps it alive, enforces its deadlines, and lets it read again. Call it ten times a second.
    void sweep(Clock::time_point now);
    void begin_closing();
    void finish(const Error& reason);

    [[nodiscard]] Stage stage() const { return stage_; }
    [[nodiscard]] bool is_stranger() const { return !is_admitted_ && stage_ != Stage::closed; }
    /// Its IPv4 address, or its IPv6 network.
    [[nodiscard]] const std::string& origin() const { return origin_; }

private:
    static constexpr double bytes_a_second = 128 << 10, burst_bytes = 256 << 10;

    [[nodiscard]] bool is_accepted() const { return setup_->pin.empty(); }
    [[nodiscard]] bool may_read() const;
    void on_handshake(const std::error_code& error);
    void read();
    void on_read(const std::error_code& error, std::size_t size);
    void deliver(Lane lane, std::string message);
    void write(std::string_view if_idle = {});
    void count_bytes();
    void lose(const std::error_code& error);

    asio::ip::tcp::socket socket_;
    std::shared_ptr<TlsSetup> setup_;
    std::optional<asio::ssl::stream<asio::ip::tcp::socket&>> stream_;
    Stage stage_ = Stage::connecting;
    Fingerprint peer_;
    std::string peer_host_, origin_;

    FrameReader reader_;
    std::vector<char> read_buffer_;
    std::string writing_;
    bool is_reading_ = false, has_spoken_ = false;
    double budget_ = burst_bytes;  ///< A token bucket of the bytes that an accepted link may send.
    Clock::time_point began_ = Clock::now(), heard_ = began_, wrote_ = began_, swept_ = began_;

    mutable std::mutex mutex_;  ///< For the next three.
    FrameWriter writer_;
    bool is_flushing_ = false, takes_messages_ = true;

    std::atomic<bool> is_admitted_;
    std::atomic<std::size_t> unconsumed_ = 0;
    std::atomic<std::uint64_t> bytes_received_ = 0, bytes_sent_ = 0;
};

}  // namespace talus::net

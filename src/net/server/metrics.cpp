#include "net/server/metrics.hpp"

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/read_until.hpp>
#include <asio/write.hpp>
#include <deque>

#include "core/error.hpp"
#include "net/transport/address_reuse.hpp"

namespace talus::net {

struct MetricsEndpoint::State {
    struct Scrape {
        asio::ip::tcp::socket socket;
        std::string text = {};
    };

    void accept() {
        acceptor.async_accept([this](const asio::error_code& error, asio::ip::tcp::socket socket) {
            is_accepting = false;
            if (!error) answer(std::make_shared<Scrape>(Scrape{std::move(socket)}));
        });
        is_accepting = true;
    }
    void answer(const std::shared_ptr<Scrape>& scrape) {
        // Silent peers are closed to make room, so they cannot use up the descriptors.
        constexpr std::size_t most_open = 16, longest_request = 8'192;
        recent.push_back(scrape);
        if (recent.size() > most_open) {
            asio::error_code ignored;
            if (const auto oldest = recent.front().lock())
                std::ignore = oldest->socket.close(ignored);
            recent.pop_front();
        }
        asio::async_read_until(
            scrape->socket, asio::dynamic_buffer(scrape->text, longest_request), "\r\n\r\n",
            [this, scrape](const asio::error_code& error, std::size_t /*size*/) {
                if (error) return;
                const std::string body = text();
                scrape->text = fmt::format(
                    "HTTP/1.1 200 OK\r\nContent-Type: text/plain; version=0.0.4\r\nContent-Length: "
                    "{}\r\nConnection: close\r\n\r\n{}",
                    body.size(), body);
                asio::async_write(
                    scrape->socket, asio::buffer(scrape->text),
                    [scrape](const asio::error_code& /*error*/, std::size_t /*size*/) {});
            });
    }

    asio::io_context io;
    asio::ip::tcp::acceptor acceptor{io};
    std::function<std::string()> text;
    std::deque<std::weak_ptr<Scrape>> recent;
    bool is_accepting = false;
};

MetricsEndpoint::MetricsEndpoint() : state_(std::make_unique<State>()) {}
MetricsEndpoint::~MetricsEndpoint() = default;

Result<std::unique_ptr<MetricsEndpoint>> MetricsEndpoint::listen(
    std::uint16_t port, std::function<std::string()> text) try {
    auto endpoint = std::make_unique<MetricsEndpoint>();
    State& state = *endpoint->state_;
    state.acceptor =
        asio::ip::tcp::acceptor(state.io, {asio::ip::address_v4::loopback(), port}, reuses_address);
    state.text = std::move(text);
    return endpoint;
} catch (const asio::system_error& error) {
    return fail(ErrorCode::io, "cannot offer metrics on port {}: {}", port, error.code().message());
}

void MetricsEndpoint::poll() {
    if (!state_->is_accepting) state_->accept();
    state_->io.restart();
    state_->io.poll();
}

std::uint16_t MetricsEndpoint::port() const {
    return state_->acceptor.local_endpoint().port();
}

}  // namespace talus::net

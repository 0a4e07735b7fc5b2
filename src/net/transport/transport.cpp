#include "net/transport/transport.hpp"

#include <openssl/crypto.h>

#include <asio/executor_work_guard.hpp>
#include <asio/ip/v6_only.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <map>
#include <thread>

#include "core/error.hpp"
#include "core/file.hpp"
#include "net/transport/address_reuse.hpp"
#include "net/transport/tls_link.hpp"

namespace talus::net {

struct Transport::State {
    static constexpr std::chrono::milliseconds sweep_period{100};
    /// These bound what strangers can take of the thread that serves the players.
    static constexpr int accepts_a_sweep = 200, handshakes_a_sweep = 25;
    using Links = std::vector<std::shared_ptr<TlsLink>>;

    void run();
    void sweep();
    void accept();
    void take_in(asio::ip::tcp::socket socket);
    /// By how many strangers share their origin, fewest first, and then oldest first.
    [[nodiscard]] std::multimap<int, TlsLink*> strangers() const;
    void turn_stranger_away() const;
    void start_handshakes();

    asio::io_context io{1};
    asio::steady_timer timer{io};
    asio::ip::tcp::acceptor acceptor{io};
    std::shared_ptr<TlsSetup> listener;
    Links links;
    int accepts_left = accepts_a_sweep, handshakes_left = handshakes_a_sweep;
    bool is_accepting = false, is_stopping = false;
    std::thread thread;
};

void Transport::State::run() {
    while (!io.stopped()) {
        try {
            io.run();
        } catch (const std::exception& error) {
            // It is not known whose work was cut short, so every link starts afresh.
            for (const auto& link : Links(links)) link->finish({error.what(), ErrorCode::io});
        }
    }
    // Where OpenSSL is linked statically on Windows, it does not hear of the end of a thread.
    OPENSSL_thread_stop();
}

void Transport::State::sweep() {
    timer.expires_after(is_stopping ? std::chrono::milliseconds(2) : sweep_period);
    timer.async_wait([this](const std::error_code& error) {
        if (!error) sweep();
    });
    const Clock::time_point now = Clock::now();
    for (const auto& link : links) link->sweep(now);
    std::erase_if(links, [](const auto& link) { return link->stage() == TlsLink::Stage::closed; });
    if (is_stopping && links.empty()) return io.stop();
    accepts_left = accepts_a_sweep;
    handshakes_left = handshakes_a_sweep;
    start_handshakes();
    accept();
}

void Transport::State::accept() {
    if (!listener || is_stopping || accepts_left == 0 || std::exchange(is_accepting, true)) return;
    --accepts_left;
    acceptor.async_accept([this](const std::error_code& error, asio::ip::tcp::socket socket) {
        is_accepting = false;
        if (is_stopping) return;
        // When descriptors have run out, a stranger gives one up.
        error ? turn_stranger_away() : take_in(std::move(socket));
        accept();
    });
}

void Transport::State::take_in(asio::ip::tcp::socket socket) {
    const auto count = std::ranges::count_if(links, &TlsLink::is_stranger);
    if (static_cast<std::size_t>(count) >= max_strangers) turn_stranger_away();
    links.push_back(std::make_shared<TlsLink>(std::move(socket), listener));
    links.back()->await_first_byte([this] { start_handshakes(); });
}

std::multimap<int, TlsLink*> Transport::State::strangers() const {
    std::map<std::string_view, int> counts;
    for (const auto& link : links) {
        if (link->is_stranger()) ++counts[link->origin()];
    }
    std::multimap<int, TlsLink*> ranked;
    for (const auto& link : links) {
        if (const auto count = counts.find(link->origin());
            count != counts.end() && link->is_stranger())
            ranked.emplace(count->second, link.get());
    }
    return ranked;
}

void Transport::State::turn_stranger_away() const {
    const auto ranked = strangers();
    if (!ranked.empty())
        ranked.lower_bound(ranked.rbegin()->first)
            ->second->finish({"too many wait", ErrorCode::io});
}

void Transport::State::start_handshakes() {
    if (handshakes_left == 0 || !listener) return;
    for (const auto& [count, link] : strangers()) {
        if (link->stage() != TlsLink::Stage::waiting) continue;
        link->shake_hands();
        if (--handshakes_left == 0) return;
    }
}

Transport::Transport() : state_(std::make_unique<State>()) {
    state_->sweep();
    state_->thread = std::thread(&State::run, state_.get());
}

Transport::~Transport() {
    stop();
}

void Transport::stop() {
    if (!state_->thread.joinable()) return;
    asio::post(state_->io, [&state = *state_] {
        state.is_stopping = true;
        std::error_code ignored;
        std::ignore = state.acceptor.close(ignored);
        for (const auto& link : state.links) link->begin_closing();
        state.sweep();
    });
    state_->thread.join();
}

Result<Address> Transport::listen(const Address& address, LinkDesc desc) {
    using asio::ip::tcp;
    auto setup = TlsSetup::create(std::move(desc), {});
    if (!setup) return fail(setup.error());
    tcp::acceptor acceptor(state_->io);
    tcp::endpoint bound;
    try {
        const tcp::endpoint wanted = *tcp::resolver(state_->io)
                                          .resolve(address.host, std::to_string(address.port),
                                                   tcp::resolver::numeric_service)
                                          .begin();
        acceptor.open(wanted.protocol());
        acceptor.set_option(tcp::acceptor::reuse_address(reuses_address));
        if (wanted.address().is_v6()) acceptor.set_option(asio::ip::v6_only(false));
        acceptor.bind(wanted);
        acceptor.listen();
        bound = acceptor.local_endpoint();
    } catch (const std::system_error& error) {
        return fail(error.code() == asio::error::address_in_use ? ErrorCode::in_use : ErrorCode::io,
                    "cannot listen on {}: {}", address.text(), error.code().message());
    }
    asio::post(state_->io,
               [&state = *state_, acceptor = std::move(acceptor), setup = *setup]() mutable {
                   state.acceptor = std::move(acceptor);
                   state.listener = std::move(setup);
                   state.accept();
               });
    return Address{bound.address().to_string(), bound.port()};
}

Result<LinkPtr> Transport::connect(const Address& address, const Fingerprint& server,
                                   LinkDesc desc) {
    if (server.size() != fingerprint_bytes) return fail("a server's fingerprint has 32 bytes");
    auto setup = TlsSetup::create(std::move(desc), server);
    if (!setup) return fail(setup.error());
    auto link = std::make_shared<TlsLink>(asio::ip::tcp::socket(state_->io), *setup);
    asio::post(state_->io, [&state = *state_, link, address] {
        if (state.is_stopping) return;
        state.links.push_back(link);
        link->connect(address);
    });
    return link;
}

void Transport::post(std::function<void()> work, std::chrono::milliseconds delay) {
    if (delay.count() == 0) return asio::post(state_->io, std::move(work));
    const auto timer = std::make_shared<asio::steady_timer>(state_->io, delay);
    timer->async_wait([timer, work = std::move(work)](const std::error_code& error) {
        if (!error) work();
    });
}

}  // namespace talus::net

#include "net/transport/tls_link.hpp"

#include <asio/connect.hpp>
#include <asio/post.hpp>
#include <asio/write.hpp>
#include <utility>

#include "core/error.hpp"

namespace talus::net {
namespace {

using asio::ip::tcp;
using namespace std::chrono_literals;

constexpr LaneLimits stranger_limits{1'024, 0, 0};
/// What a frame costs of that, besides its bytes.
constexpr double frame_cost = 64;
constexpr std::size_t most_unconsumed = 512 << 10, most_unsent = 8 << 20;

/// Takes the place of a chain of authorities. TLS itself checks that the peer holds the key.
int verify_peer_key(X509_STORE_CTX* store, void* data) {
    auto& setup = *static_cast<TlsSetup*>(data);
    const Fingerprint key = fingerprint_of(X509_STORE_CTX_get0_cert(store));
    if (!key.empty() && (setup.pin.empty() || key == setup.pin)) return 1;
    setup.has_seen_wrong_key = !setup.pin.empty();
    X509_STORE_CTX_set_error(store, X509_V_ERR_CERT_REJECTED);
    return 0;
}

/// The system is left little to hold, so that priorities still decide what goes out next.
void tune_for_latency(tcp::socket& socket) {
    std::error_code ignored;
    std::ignore = socket.set_option(tcp::no_delay(true), ignored);
#ifdef TCP_NOTSENT_LOWAT
    const int low_water = 2 * max_frame_bytes;
    setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &low_water,
               sizeof low_water);
#endif
}

}  // namespace

Result<std::shared_ptr<TlsSetup>> TlsSetup::create(LinkDesc desc, Fingerprint pin) {
    auto setup = std::make_shared<TlsSetup>(TlsSetup{std::move(desc), std::move(pin)});
    SSL_CTX* const context = setup->context.native_handle();
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
    SSL_CTX_set_cert_verify_callback(context, verify_peer_key, setup.get());
    return setup->desc.key.install(context).map([&] { return setup; });
}

TlsLink::TlsLink(tcp::socket socket, std::shared_ptr<TlsSetup> setup)
    : socket_(std::move(socket)), setup_(std::move(setup)), is_admitted_(!is_accepted()) {}

void TlsLink::queue(Lane lane, std::string message) {
    const std::scoped_lock lock(mutex_);
    if (takes_messages_) writer_.push(lane, std::move(message));
}

void TlsLink::flush() {
    {
        const std::scoped_lock lock(mutex_);
        if (writer_.unsent() == 0 || std::exchange(is_flushing_, true)) return;
    }
    asio::post(socket_.get_executor(), [self = shared_from_this()] { self->write(); });
}

std::size_t TlsLink::unsent(Lane lane) const {
    const std::scoped_lock lock(mutex_);
    return writer_.unsent(lane);
}

void TlsLink::close() {
    asio::post(socket_.get_executor(), [self = shared_from_this()] { self->begin_closing(); });
}

void TlsLink::connect(const Address& address) {
    peer_host_ = address.host;
    const auto self = shared_from_this();
    const auto connected = [self](const std::error_code& error, const tcp::endpoint& /*to*/) {
        error ? self->lose(error) : self->shake_hands();
    };
    const auto resolver = std::make_shared<tcp::resolver>(socket_.get_executor());
    resolver->async_resolve(address.host, std::to_string(address.port),
                            tcp::resolver::numeric_service,
                            [self, resolver, connected](const std::error_code& error,
                                                        const tcp::resolver::results_type& found) {
                                if (error || self->stage_ == Stage::closed)
                                    return self->lose(error);
                                asio::async_connect(self->socket_, found, connected);
                            });
}

void TlsLink::await_first_byte(std::function<void()> ready) {
    std::error_code gone;
    const asio::ip::address address = socket_.remote_endpoint(gone).address();
    origin_ = peer_host_ = address.to_string();
    if (address.is_v6() && !address.to_v6().is_v4_mapped()) {
        const auto bytes = address.to_v6().to_bytes();
        origin_.assign(bytes.begin(), bytes.begin() + 8);
    }
    socket_.async_wait(
        tcp::socket::wait_read,
        [self = shared_from_this(), ready = std::move(ready)](const std::error_code& error) {
            if (error || self->stage_ == Stage::closed) return self->lose(error);
            self->stage_ = Stage::waiting;
            ready();
        });
}

void TlsLink::shake_hands() {
    if (stage_ == Stage::closed) return;
    stage_ = Stage::shaking_hands;
    tune_for_latency(socket_);
    stream_.emplace(socket_, setup_->context);
    stream_->async_handshake(
        is_accepted() ? asio::ssl::stream_base::server : asio::ssl::stream_base::client,
        [self = shared_from_this()](const std::error_code& error) { self->on_handshake(error); });
}

void TlsLink::on_handshake(const std::error_code& error) {
    if (setup_->has_seen_wrong_key)
        return finish({"its key is not the one in the invitation, so it may be another server"});
    if (error || stage_ == Stage::closed) return lose(error);
    peer_ = fingerprint_of(SSL_get0_peer_certificate(stream_->native_handle()));
    stage_ = Stage::open;
    heard_ = wrote_ = Clock::now();
    read_buffer_.resize(is_accepted() ? 2 << 10 : 16 << 10);
    if (const auto& opened = setup_->desc.events.opened) opened(shared_from_this());
    read();
    write();
}

bool TlsLink::may_read() const {
    return !is_accepted() || (budget_ > 0 && unconsumed_ < most_unconsumed);
}

void TlsLink::read() {
    if (is_reading_ || stage_ == Stage::closed || !may_read()) return;
    is_reading_ = true;
    stream_->async_read_some(
        asio::buffer(read_buffer_),
        [self = shared_from_this()](const std::error_code& error, std::size_t size) {
            self->on_read(error, size);
        });
}

void TlsLink::on_read(const std::error_code& error, std::size_t size) {
    is_reading_ = false;
    if (error) return lose(error);
    count_bytes();
    // While it closes it reads on, since closing a socket with unread bytes would reset it.
    if (stage_ == Stage::open) {
        const Result<int> frames = reader_.feed(
            {read_buffer_.data(), size}, is_admitted_ ? setup_->desc.limits : stranger_limits,
            [&](Lane lane, std::string message) { deliver(lane, std::move(message)); });
        if (!frames) return finish(frames.error());
        if (*frames > 0) heard_ = Clock::now();
        budget_ -= frame_cost * *frames;
    }
    read();
}

void TlsLink::deliver(Lane lane, std::string message) {
    if (std::exchange(has_spoken_, true) && !is_admitted_) finish({"it spoke out of turn"});
    if (stage_ != Stage::open) return;
    unconsumed_ += message.size();
    setup_->desc.events.received(shared_from_this(), lane, std::move(message));
}

void TlsLink::write(std::string_view if_idle) {
    if ((stage_ != Stage::open && stage_ != Stage::closing) || !writing_.empty()) return;
    {
        const std::scoped_lock lock(mutex_);
        writing_ = writer_.take();
        if (writing_.empty()) writing_ = if_idle;
        is_flushing_ = !writing_.empty();
    }
    if (writing_.empty()) {
        if (std::error_code ignored; stage_ == Stage::closing)
            std::ignore = socket_.shutdown(tcp::socket::shutdown_send, ignored);
        return;
    }
    wrote_ = Clock::now();
    asio::async_write(
        *stream_, asio::buffer(writing_),
        [self = shared_from_this()](const std::error_code& error, std::size_t /*size*/) {
            // After a failure, what the peer said last is still to be read.
            if (error) return;
            self->writing_.clear();
            self->count_bytes();
            self->write();
        });
}

void TlsLink::count_bytes() {
    SSL* const ssl = stream_->native_handle();
    const std::uint64_t received = BIO_number_read(SSL_get_rbio(ssl));
    budget_ -= static_cast<double>(received - bytes_received_.exchange(received));
    bytes_sent_ = BIO_number_written(SSL_get_wbio(ssl));
}

void TlsLink::sweep(Clock::time_point now) {
    const auto patience = setup_->desc.patience;
    if (stage_ == Stage::closing && now - began_ > 1s)
        return finish({"it was closed", ErrorCode::io});
    if ((stage_ < Stage::open || !is_admitted_) && now - began_ > patience)
        return finish({"it did not answer in time", ErrorCode::io});
    if (stage_ != Stage::open) return;

    const std::chrono::duration<double> passed = now - std::exchange(swept_, now);
    count_bytes();
    budget_ = std::min(budget_ + passed.count() * bytes_a_second, burst_bytes);
    // Only bytes that TLS keeps to itself can overdraw it so far.
    if (is_accepted() && budget_ < -burst_bytes) return finish({"it sent too much"});
    if (!is_reading_) heard_ = now;
    if (now - heard_ > patience) return finish({"it fell silent", ErrorCode::io});
    if ((!writing_.empty() && now - wrote_ > patience) ||
        unsent(Lane::control) + unsent(Lane::game) + unsent(Lane::world) > most_unsent)
        return finish({"it does not read what it is sent", ErrorCode::io});
    if (now - wrote_ > std::min<Clock::duration>(patience / 4, 2s)) write(keep_alive_frame);
    read();
}

void TlsLink::begin_closing() {
    if (stage_ == Stage::closing) return;
    if (stage_ != Stage::open) return finish({"it was closed", ErrorCode::io});
    stage_ = Stage::closing;
    began_ = Clock::now();
    {
        const std::scoped_lock lock(mutex_);
        takes_messages_ = false;
        writer_.clear(Lane::world);
    }
    write();
}

void TlsLink::lose(const std::error_code& error) {
    const bool has_ended = error == asio::error::eof || error == asio::ssl::error::stream_truncated;
    finish({has_ended ? "the connection was closed" : error.message(), ErrorCode::io});
}

void TlsLink::finish(const Error& reason) {
    if (std::exchange(stage_, Stage::closed) == Stage::closed) return;
    {
        const std::scoped_lock lock(mutex_);
        takes_messages_ = false;
        writer_ = {};
    }
    std::error_code ignored;
    std::ignore = socket_.close(ignored);
    if (const auto& closed = setup_->desc.events.closed) closed(shared_from_this(), reason);
}

}  // namespace talus::net

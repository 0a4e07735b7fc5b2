#include "net/client/uplink.hpp"

#include <talus/files.hpp>
#include <talus/net/server.hpp>
#include <utility>

#include "core/error.hpp"
#include "net/wire/text.hpp"

namespace talus::net {
namespace {

Result<std::filesystem::path> cache_folder(const std::filesystem::path& wanted) {
    if (!wanted.empty()) return wanted;
    return user_folder(Folder::cache, "talus").map([](const auto& own) { return own / "servers"; });
}

}  // namespace

Uplink::Uplink(Transport& transport, Invitation invitation, Key key, const ConnectionDesc& desc)
    : transport_(transport),
      invitation_(std::move(invitation)),
      key_(std::move(key)),
      hello_{.secret = invitation_.secret,
             .name = desc.name.empty() ? "player-" + to_hex(key_.fingerprint().substr(0, 3))
                                       : desc.name,
             .game = desc.game,
             .purpose = desc.purpose},
      patience_(desc.patience) {
    doorbell_->uplink = this;
}

Uplink::~Uplink() {
    {
        const std::scoped_lock lock(doorbell_->mutex);
        doorbell_->uplink = nullptr;
    }
    if (replica_) replica_->disconnect();
}

Result<std::unique_ptr<Uplink>> Uplink::start(Transport& transport, const ConnectionDesc& desc) {
    auto invitation = Invitation::parse(desc.invitation);
    if (!invitation) return fail(invitation.error());
    if (const Status fit = check_player_name(desc.name); !fit && !desc.name.empty())
        return fail(fit.error());
    const std::string server = to_hex(invitation->server);
    auto key = key_folder(desc.keys).and_then([&](const std::filesystem::path& folder) {
        return Key::load_or_create(folder / fmt::format("player-{}.pem", server));
    });
    if (!key) return fail(key.error());
    std::unique_ptr<Uplink> uplink(
        new Uplink(transport, std::move(*invitation), std::move(*key), desc));

    if (desc.purpose != Purpose::console) {
        const auto wake = [doorbell = uplink->doorbell_] {
            const std::scoped_lock lock(doorbell->mutex);
            if (Uplink* const rung = doorbell->uplink)
                rung->transport_.post([rung] { rung->send_replicas_words(); });
        };
        // Without a cache it only has more to fetch.
        const auto cache =
            cache_folder(desc.cache).map([&](const auto& folder) { return folder / server; });
        auto replica = Replica::create({.world = desc.world,
                                        .cache = cache.value_or(""),
                                        .models = desc.models,
                                        .patience = desc.patience,
                                        .wake = wake});
        if (!replica) return fail(replica.error());
        uplink->replica_ = *replica;
    }
    transport.post([started = uplink.get()] { started->connect(); });
    return uplink;
}

void Uplink::connect() {
    snapshots_ = {};
    farewell_.reset();
    const LinkEvents events{
        [this](const LinkPtr& link) { on_opened(link); },
        [this](const LinkPtr& link, Lane lane, const std::string& message) {
            on_received(link, lane, message);
        },
        [this](const LinkPtr& /*link*/, const Error& reason) { on_closed(reason); }};
    auto link = transport_.connect(invitation_.address, invitation_.server,
                                   {key_, events, from_server_limits, patience_});
    if (!link) return on_closed(link.error());
    const std::scoped_lock lock(mutex_);
    link_ = std::move(*link);
}

void Uplink::on_opened(const LinkPtr& link) {
    link->send(Lane::control, pack(hello_));
}

Status Uplink::take_control(std::string_view message) {
    if (const auto goodbye = unpack<Goodbye>(message)) {
        farewell_ = Error{printable(goodbye->reason), goodbye->code};
        return fail(*farewell_);
    }
    std::unique_lock lock(mutex_);
    if (auto reply = is_welcome_ ? unpack<Reply>(message) : std::nullopt) {
        reply_ = std::move(*reply);
        return {};
    }
    auto welcome = is_welcome_ ? std::nullopt : unpack<Welcome>(message);
    if (!welcome) return fail("it sent a malformed message");
    if (Status sound = welcome->rules.check(); !sound) return sound;
    if (has_been_online_ && encode(welcome->rules) != encode(arrivals_.welcome.rules))
        return fail(ErrorCode::unsupported, "its game has changed");
    is_welcome_ = true;
    commands_ = {};
    arrivals_.snapshots.clear();
    arrivals_.welcome = std::move(*welcome);
    ++arrivals_.admissions;
    lock.unlock();
    if (replica_) replica_->connect();
    send_replicas_words();
    return {};
}

Status Uplink::take_snapshot(std::string_view message) {
    auto snapshot = snapshots_.read(message);
    if (!snapshot) return fail(snapshot.error());
    failed_tries_ = 0;
    // A program that takes nothing for a while keeps only the newest.
    constexpr std::size_t most_snapshots = 64, most_events = 4'096, most_bytes = 8 << 20;
    const auto size_of = [](const Message& event) {
        return event.topic.size() + event.data.size();
    };
    const std::scoped_lock lock(mutex_);
    std::deque<Message>& events = arrivals_.events;
    for (Message& event : std::exchange(snapshot->own.events, {}))
        event_bytes_ += size_of(events.emplace_back(std::move(event)));
    for (; events.size() > most_events || event_bytes_ > most_bytes; events.pop_front())
        event_bytes_ -= size_of(events.front());
    if (arrivals_.snapshots.size() == most_snapshots) arrivals_.snapshots.pop_front();
    arrivals_.snapshots.push_back(std::move(*snapshot));
    online_ = {};
    has_been_online_ = true;
    return {};
}

void Uplink::on_received(const LinkPtr& link, Lane lane, std::string_view message) {
    if (farewell_) return;
    Status taken;
    if (lane == Lane::control) {
        taken = take_control(message);
    } else if (!is_welcome_ || (lane == Lane::world && !replica_)) {
        taken = fail("it spoke out of turn");
    } else if (lane == Lane::game) {
        taken = take_snapshot(message);
    } else {
        taken = replica_->receive(message);
        if (taken) send_replicas_words();
    }
    changed_.notify_all();
    if (taken) return;
    if (!farewell_)
        farewell_ = Error{"the server cannot be followed: " + printable(taken.error().message),
                          taken.error().code};
    link->close();
}

void Uplink::send_replicas_words() {
    // This thread alone changes these two, so it needs no lock to read them.
    if (!replica_ || !is_welcome_) return;
    for (std::string& message : replica_->take()) link_->queue(Lane::world, std::move(message));
    link_->flush();
}

void Uplink::on_closed(const Error& reason) {
    if (replica_) replica_->disconnect();
    const std::scoped_lock lock(mutex_);
    const char* const what = has_been_online_ ? "lost" : "cannot reach";
    const Error why = farewell_.value_or(
        Error{fmt::format("{} the server at {}: {}", what, address().text(), reason.message),
              reason.code});
    if (link_) {
        earlier_traffic_.received += link_->bytes_received();
        earlier_traffic_.sent += link_->bytes_sent();
    }
    link_.reset();
    // A try that only fails to reach the server says less than its goodbye did.
    const bool has_news = std::exchange(is_welcome_, false) || farewell_ || !has_been_online_;
    if (has_news || why.code != ErrorCode::io) online_ = fail(why);
    if (why.code == ErrorCode::io && has_been_online_ && hello_.purpose == Purpose::play) {
        // Exponential back-off. The key's first byte spreads a crowd that was dropped together.
        const int delay = (100 + static_cast<std::uint8_t>(key_.fingerprint()[0]) / 2)
                          << std::min(failed_tries_++, 4);
        transport_.post([this] { connect(); }, std::chrono::milliseconds(delay));
    } else {
        alive_ = online_;
    }
    changed_.notify_all();
}

Result<bool> Uplink::wait_until_ready(std::chrono::milliseconds time) {
    const bool has_world = !replica_ || replica_->is_ready();
    std::unique_lock lock(mutex_);
    if (!alive_) return fail(alive_.error());
    if (has_world && !arrivals_.snapshots.empty()) return true;
    changed_.wait_for(lock, time);
    return false;
}

Uplink::Arrivals Uplink::take() {
    const std::scoped_lock lock(mutex_);
    event_bytes_ = 0;
    return {arrivals_.admissions, arrivals_.welcome, std::exchange(arrivals_.snapshots, {}),
            std::exchange(arrivals_.events, {})};
}

void Uplink::send(std::span<const Command> commands, int admissions) {
    const std::scoped_lock lock(mutex_);
    if (!is_welcome_ || admissions != arrivals_.admissions) return;
    while (!commands.empty()) link_->queue(Lane::game, commands_.write(commands));
    link_->flush();
}

Result<std::string> Uplink::run_line(std::string_view line,
                                     const std::function<bool()>& is_wanted) {
    if (line.size() > longest_console_line)
        return fail(ErrorCode::too_large, "a line may have up to {} bytes", longest_console_line);
    std::unique_lock lock(mutex_);
    if (!is_welcome_) return fail(online_.error());
    const LinkPtr link = link_;
    reply_.reset();
    link->send(Lane::control, pack(Request{std::string(line)}));
    while (!reply_ && link_ == link) {
        changed_.wait_for(lock, std::chrono::milliseconds(50));
        lock.unlock();
        const bool goes_on = !is_wanted || is_wanted();
        lock.lock();
        if (goes_on || reply_) continue;
        // The reply would be taken for that to the next line.
        link->close();
        return fail(ErrorCode::cancelled, "it was stopped before the server had answered");
    }
    if (!reply_)
        return fail(online_ ? Error{"the connection was lost", ErrorCode::io} : online_.error());
    std::string text = printable(reply_->text, reply_->text.size());
    if (reply_->failure) return fail(Error{std::move(text), *reply_->failure});
    return text;
}

Status Uplink::online() const {
    const std::scoped_lock lock(mutex_);
    return online_;
}

Status Uplink::alive() const {
    const std::scoped_lock lock(mutex_);
    return alive_;
}

Traffic Uplink::traffic() const {
    const std::scoped_lock lock(mutex_);
    if (!link_) return earlier_traffic_;
    return {earlier_traffic_.received + link_->bytes_received(),
            earlier_traffic_.sent + link_->bytes_sent()};
}

}  // namespace talus::net

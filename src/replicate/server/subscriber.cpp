// Subscriber: what one client asks for, and the order in which it is sent things.
#include "core/error.hpp"
#include "replicate/server/node_feed.hpp"
#include "replicate/server/publication.hpp"
#include "replicate/server/topic_feed.hpp"

namespace talus {

class Subscriber::State {
public:
    explicit State(std::shared_ptr<Publication> publication) : shared_(std::move(publication)) {
        for (const std::string& prefix : shared_->desc.shared_data) share_data(prefix);
    }

    void move(Vec3d position) {
        if (!is_finite(position)) return;
        constexpr double edge = max_horizontal;
        const double x = std::clamp(position.x, -edge, edge);
        const double z = std::clamp(position.z, -edge, edge);
        if (std::hypot(x - next_sight_.x, z - next_sight_.z) < Sight::step) return;
        next_sight_.x = static_cast<int>(std::round(x));
        next_sight_.z = static_cast<int>(std::round(z));
    }

    void set_access(const Access& access) {
        const auto fitted = [](double value, double most) {
            return static_cast<int>(value > Camera::min_detail ? std::min(value, most)
                                                               : Camera::min_detail);
        };
        next_sight_.detail = fitted(access.detail, Camera::max_detail);
        next_sight_.radius = fitted(access.radius, next_sight_.detail);
        next_sight_.sees_everywhere = access.sees_everywhere;
    }

    void share_data(std::string_view prefix) {
        constexpr std::size_t longest_key = 256;
        if (prefix.size() > longest_key) return;
        topics_.subscribe(wire::TopicKey::of(std::string(record_key::data_prefix).append(prefix)));
    }

    void acknowledge(std::uint64_t sequence) {
        if (sequence <= last_sequence_) return;
        last_sequence_ = sequence;
        shared_->follow();
        // The oldest is kept, so that a link which is always behind still confirms something.
        if (marks_.size() == 2) marks_.pop_back();
        marks_.push_back({sequence, world().journal.revision(), shared_->topics.version()});
    }

    Status receive(std::string_view message) {
        if (status_) status_ = take_in(message);
        return status_;
    }

    std::vector<std::string> take(std::size_t allowance) {
        constexpr std::size_t least_allowance = 512;
        if (allowance == 0 || !status_) return {};
        allowance = std::max(allowance, least_allowance);
        const bool may_read = !world().transactions.is_open();
        if (may_read) shared_->follow();
        // Compression leaves room, which a second round fills.
        for (int round = 0; round < 2 && may_read && outbox_.size() < allowance; ++round) {
            fill(allowance);
            const bool was_full = outbox_.size() >= allowance;
            outbox_.seal();
            if (!was_full) break;
        }
        auto messages = outbox_.take(allowance);
        is_caught_up_ = has_begun_ && outbox_.size() == 0 && is_idle();
        return messages;
    }

    [[nodiscard]] bool is_caught_up() const { return is_caught_up_; }

private:
    /// A command's outcome is in the changes up to these.
    struct Mark {
        std::uint64_t sequence, revision, version;
    };

    [[nodiscard]] WorldState& world() const { return *shared_->world; }
    [[nodiscard]] bool is_idle() const {
        return nodes_.is_idle() && topics_.is_idle() && assets_.empty() && marks_.empty();
    }

    Status take_in(std::string_view message) {
        if (message.size() > max_replication_message)
            return fail(ErrorCode::too_large, "the client sent a message that is too long");
        const auto ops = wire::parse_client_ops(message);
        if (!ops) return fail(ops.error());
        // A token bucket. It fills faster than requests are answered.
        constexpr std::uint64_t most_tokens = 65'536, tokens_in_an_update = 1'024;
        const std::uint64_t now = shared_->background.updates();
        spent_ -= std::min(spent_, (now - std::exchange(spent_at_, now)) * tokens_in_an_update);
        spent_ += ops->size() + 1;
        if (spent_ > most_tokens)
            return fail(ErrorCode::too_large, "the client sent requests too quickly");
        for (const wire::ClientOp& op : *ops)
            std::visit([&](const auto& known) { take_in(known); }, op);
        if (nodes_.wants() + topics_.wants() > wire::max_wants ||
            assets_.size() > wire::max_asset_wants)
            return fail(ErrorCode::too_large, "the client has too many requests waiting");
        return {};
    }
    void take_in(const wire::Ready& /*ready*/) { is_ready_ = true; }
    void take_in(const wire::Want& want) {
        want.is_for_data ? topics_.want(want.key) : nodes_.want(want.key);
    }
    void take_in(const wire::Offer& offer) { nodes_.offer(offer.key, offer.hash); }
    void take_in(const wire::Release& release) { nodes_.release(release.key); }
    void take_in(const wire::WantAsset& want) { assets_.push_back(want.hash); }

    void send_news() {
        const bool is_first = !std::exchange(was_welcomed_, true);
        if (is_first) outbox_.add(shared_->assets.welcome());
        if (is_first || catalogue_ != shared_->assets.catalogue())
            outbox_.add(wire::UseCatalogue{catalogue_ = shared_->assets.catalogue()});
        if (is_first || sight_ != next_sight_) {
            outbox_.add(sight_ = next_sight_);
            nodes_.follow_sight();
            topics_.follow_sight();
        }
        if (is_first) topics_.subscribe({});

        // Entities need the tick that they moved in. Otherwise about once a second is enough.
        constexpr std::int64_t quiet_ticks = 20;
        constexpr std::uint64_t quiet_updates = 60;
        const std::int64_t tick = world().simulation.now();
        const std::uint64_t update = shared_->background.updates();
        if (tick == told_tick_ ||
            (!is_first && topics_.is_idle() && tick < told_tick_ + quiet_ticks &&
             update < told_update_ + quiet_updates))
            return;
        outbox_.add(wire::Clock{static_cast<std::uint64_t>(tick)});
        told_tick_ = tick;
        told_update_ = update;
    }

    void send_marks() {
        const auto has_all = [&](std::uint64_t revision, std::uint64_t version) {
            return !nodes_.is_near_behind(revision) && !topics_.is_behind(version);
        };
        if (!has_begun_ && has_all(0, 0)) {
            outbox_.add(wire::Begun{});
            has_begun_ = true;
        }
        while (!marks_.empty() && has_all(marks_.front().revision, marks_.front().version)) {
            outbox_.add(wire::Acknowledge{marks_.front().sequence});
            marks_.erase(marks_.begin());
        }
    }

    void send_assets(std::size_t limit) {
        constexpr std::size_t longest_piece = 8 << 10;
        while (!assets_.empty() && outbox_.size() < limit) {
            const auto bytes = asset_ ? asset_ : shared_->assets.request(assets_.front());
            if (!bytes) return;
            const bool can_send = *bytes && (*bytes)->size() <= wire::max_asset_bytes;
            wire::AssetPiece piece{{assets_.front(), can_send ? (*bytes)->size() : 0}};
            if (can_send) {
                piece.bytes = (*bytes)->substr(
                    asset_offset_,
                    std::clamp(limit - outbox_.size(), std::size_t{256}, longest_piece));
            }
            asset_ = *bytes;
            asset_offset_ += piece.bytes.size();
            if (asset_offset_ == piece.asset.size) {
                assets_.pop_front();
                asset_ = nullptr;
                asset_offset_ = 0;
            }
            outbox_.add(wire::server_op(std::move(piece)), Outbox::Packed::already);
        }
    }

    void fill(std::size_t limit) {
        send_news();
        if (!is_ready_) return send_assets(limit);
        if (has_begun_ && is_idle()) return;
        // On a link that is always full, one turn in four goes to what is less urgent.
        const bool is_turn_of_rest = was_full_ && ++full_turns_ % 4 == 0;
        const std::size_t urgent_limit = is_turn_of_rest ? 0 : limit;
        nodes_.send_near(urgent_limit);
        topics_.send(urgent_limit);
        send_marks();
        send_assets(outbox_.size() / 2 + limit / 2);
        nodes_.send_far(limit);
        send_assets(limit);
        if (is_turn_of_rest) {
            nodes_.send_near(limit);
            topics_.send(limit);
            send_marks();
        }
        was_full_ = outbox_.size() >= limit;
    }

    std::shared_ptr<Publication> shared_;
    Sight sight_, next_sight_;  ///< The first is the one that the client has been told.
    Outbox outbox_;
    NodeFeed nodes_{shared_->nodes, world().journal, sight_, outbox_};
    TopicFeed topics_{shared_->topics, sight_, outbox_};

    std::deque<std::uint64_t> assets_;
    wire::SharedBytes asset_;  ///< The first, once some of it has been sent.
    std::size_t asset_offset_ = 0;
    wire::AssetRef catalogue_;

    std::vector<Mark> marks_;
    std::uint64_t last_sequence_ = 0;
    std::int64_t told_tick_ = -1;
    std::uint64_t told_update_ = 0;

    bool was_welcomed_ = false, is_ready_ = false, has_begun_ = false, is_caught_up_ = false;
    bool was_full_ = false;
    std::uint64_t full_turns_ = 0;
    std::uint64_t spent_ = 0, spent_at_ = 0;
    Status status_;
};

Subscriber Publisher::subscribe(Vec3d position, const Access& access) {
    auto state = std::make_unique<Subscriber::State>(state_);
    state->move(position);
    state->set_access(access);
    return Subscriber(std::move(state));
}

Subscriber::Subscriber(std::unique_ptr<State> state) : state_(std::move(state)) {}
Subscriber::Subscriber(Subscriber&&) noexcept = default;
Subscriber& Subscriber::operator=(Subscriber&&) noexcept = default;
Subscriber::~Subscriber() = default;

void Subscriber::move(Vec3d position) {
    state_->move(position);
}

void Subscriber::set_access(const Access& access) {
    state_->set_access(access);
}

void Subscriber::share_data(std::string_view prefix) {
    state_->share_data(prefix);
}

void Subscriber::acknowledge(std::uint64_t sequence) {
    state_->acknowledge(sequence);
}

Status Subscriber::receive(std::string_view message) {
    return state_->receive(message);
}

std::vector<std::string> Subscriber::take(std::size_t allowance) {
    return state_->take(allowance);
}

bool Subscriber::is_caught_up() const {
    return state_->is_caught_up();
}

}  // namespace talus

#pragma once

#include <chrono>
#include <talus/net/replication.hpp>

#include "replicate/client/asset_mirror.hpp"
#include "replicate/client/node_mirror.hpp"
#include "replicate/client/topic_mirror.hpp"

namespace talus {

/// A WholeNode that has been decoded.
struct DecodedNode {
    wire::NodeHeader header;
    NamedCells cells;
    EncodedNode encoded;
};

/// The operations of one batch, and for each WholeNode among them, in order, its cells.
struct DecodedBatch {
    std::vector<wire::ServerOp> ops;
    std::deque<DecodedNode> nodes;
};

/// All that the server has said, as it now stands, and what to ask it next. It knows nothing of a
/// World. Later news replaces earlier, so it does not grow while the world's thread is busy.
class Mirror {
public:
    using Clock = std::chrono::steady_clock;

    Mirror(NodeCache& cache, AssetsByHash cached_assets, std::size_t memory_limit)
        : nodes(cache),
          assets(std::move(cached_assets)),
          cache_(cache),
          memory_limit_(memory_limit) {}

    // For the link's thread, which alone may touch the cache.

    void connect();
    void disconnect();
    [[nodiscard]] Status apply(DecodedBatch batch);
    [[nodiscard]] std::vector<std::string> take_messages();
    /// Moves all that it holds to the cache, and keeps only the assets that are worth saving.
    void close();

    // Asking.

    /// Succeeds with false while it has yet to come, and has then asked for it. A read that is
    /// waiting `is_urgent`, and goes ahead of the view's requests.
    [[nodiscard]] Result<bool> want(const wire::Want& want, bool is_urgent = false);
    void release(NodeKey key) { requests_.emplace_back(wire::Release{key}); }
    void watch(const Camera& camera);
    [[nodiscard]] bool has_messages() const {
        return is_connected_ && (!requests_.empty() || assets.has_requests());
    }

    [[nodiscard]] bool is_ready() const { return is_connected_ && has_begun_ && has_assets(); }
    /// Whether the heightmap, the catalogue and all that it names are there.
    [[nodiscard]] bool has_assets() const { return welcome_ && catalogue_ && lacking_.empty(); }
    /// Whether something is on its way.
    [[nodiscard]] bool is_waiting() const;
    [[nodiscard]] double progress() const;

    [[nodiscard]] const std::optional<wire::Welcome>& welcome() const { return welcome_; }
    /// Null until the one that is in use has come. It is replaced, and never changed.
    [[nodiscard]] const std::shared_ptr<const Catalogue>& catalogue() const { return catalogue_; }
    [[nodiscard]] const Sight& sight() const { return sight_; }
    [[nodiscard]] std::int64_t tick() const { return tick_; }
    [[nodiscard]] Clock::time_point tick_arrival() const { return tick_arrival_; }
    [[nodiscard]] std::uint64_t acknowledged() const { return acknowledged_; }
    /// Counts `connect`.
    [[nodiscard]] std::uint64_t link_number() const { return link_number_; }
    /// Rises whenever something may have come that a reader or the view is waiting for.
    [[nodiscard]] std::uint64_t arrivals() const { return arrivals_; }

    NodeMirror nodes;
    TopicMirror topics;
    AssetMirror assets;

private:
    Status take_in(const wire::Welcome& welcome);
    Status take_in(const wire::UseCatalogue& use);
    Status take_in(const Sight& sight);
    Status take_in(const wire::Clock& clock);
    Status take_in(const wire::PatchNode& patch);
    Status take_in(const wire::DropNode& drop);
    Status take_in(const wire::Answer& answer);
    Status take_in(const wire::UseTopic& use);
    Status take_in(wire::PutValue& put) { return topics.put(std::move(put)); }
    Status take_in(wire::PutEntity& put);
    Status take_in(const wire::MoveEntity& move) { return topics.move(move, tick_); }
    Status take_in(const wire::AssetPiece& piece);
    Status take_in(const wire::Acknowledge& acknowledge);
    Status take_in(const wire::Begun& begun);

    /// Opens the catalogue once it has come, and crosses off what it names.
    Status follow_assets();
    [[nodiscard]] std::vector<wire::AssetRef> assets_of_world() const;
    void trim_assets(std::size_t budget);
    void ask_for_watched();
    [[nodiscard]] Status check_allowed(const wire::Want& want) const;

    NodeCache& cache_;
    std::size_t memory_limit_;
    std::optional<wire::Welcome> welcome_;
    wire::AssetRef catalogue_ref_;
    std::shared_ptr<const Catalogue> catalogue_;
    absl::flat_hash_set<std::uint64_t> lacking_;
    Sight sight_;
    std::int64_t tick_ = 0;
    Clock::time_point tick_arrival_;
    std::optional<Camera> watched_;
    std::uint64_t link_number_ = 0, arrivals_ = 0;

    // Of this link.
    bool is_connected_ = false, was_welcomed_ = false, has_sight_ = false, has_begun_ = false;
    std::uint64_t acknowledged_ = 0;
    std::vector<wire::ClientOp> requests_;
    std::set<wire::Want> asked_;
    std::map<wire::Want, wire::Outcome> refused_;
};

}  // namespace talus

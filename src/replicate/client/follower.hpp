#pragma once

#include "replicate/client/entity_follower.hpp"
#include "replicate/client/node_follower.hpp"
#include "world/remote_world.hpp"

namespace talus {

/// Makes a World a replica: it answers the world's reads from the mirror, and at each update brings
/// the world up to date with that. Use it on the world's thread.
class Follower final : public RemoteWorld {
public:
    Follower(WorldState& world, std::shared_ptr<ReplicaLink> link);

    [[nodiscard]] std::optional<NodeEdits> poll(NodeKey key) override;
    [[nodiscard]] Result<NodeEdits> fetch(NodeKey key) override;
    [[nodiscard]] Result<ColumnRecords> fetch_records(NodeKey column) override;
    [[nodiscard]] bool may_refine(NodeKey key) override;

    [[nodiscard]] Status update() override;
    [[nodiscard]] Status settle(std::span<const Camera> viewers) override;
    [[nodiscard]] bool is_complete() const override;
    [[nodiscard]] bool is_predicting() const override { return is_predicting_; }
    [[nodiscard]] const std::vector<PackFiles>& sounds() const override { return sounds_; }

    /// Takes the server's blocks and textures, if they have changed and have all come.
    [[nodiscard]] Status follow_catalogue();
    [[nodiscard]] Status apply();
    [[nodiscard]] bool has_arrived(Vec3d position) const;
    [[nodiscard]] Status predict(std::uint64_t sequence, const std::function<Status()>& writes);

private:
    /// The state of one `settle`.
    struct Waiting {
        Mirror::Clock::time_point deadline;
        std::uint64_t arrivals = 0;
        int idle_rounds = 0;
    };

    Status catch_up(bool hurries);
    Status follow_edits();
    /// Frees what neither the view nor an interest is using, once there is too much.
    void trim();
    /// Waits until the mirror knows it, and then calls `read` under the lock.
    Status await(const wire::Want& want, absl::FunctionRef<void(const Mirror&)> read);
    Status wait_for_server(Waiting& waiting);
    [[nodiscard]] Mirror::Clock::time_point deadline() const;

    WorldState& world_;
    std::shared_ptr<ReplicaLink> link_;
    Predictions predictions_;
    NodeFollower nodes_{world_, predictions_};
    EntityFollower entities_{world_, *link_};
    StaleParts stale_;

    // As of the last update.
    std::shared_ptr<const Catalogue> catalogue_ = std::make_shared<const Catalogue>();
    std::vector<PackFiles> sounds_;
    Sight sight_;
    std::uint64_t arrivals_ = 0, updates_ = 0;

    bool is_predicting_ = false;
    bool was_applied_ = false;      ///< Since the last `update`.
    bool is_view_limited_ = false;  ///< It has asked about a node beyond the sight.
    bool needs_colours_ = false;
    Status refusal_;  ///< Why a node that the terrain wants cannot come.
};

}  // namespace talus

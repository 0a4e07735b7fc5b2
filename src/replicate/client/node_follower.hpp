#pragma once

#include "replicate/client/mirror.hpp"
#include "replicate/client/predictions.hpp"
#include "world/world_state.hpp"

namespace talus {

/// A node as the mirror has it.
struct MirroredNode {
    NamedCells cells = {};
    int top = INT_MIN;
    std::optional<ColumnRecords> records = {};  ///< Of a column, if they have been sent.

    /// The node must be known.
    static MirroredNode of(const Mirror& mirror, NodeKey key, bool with_records);
};

/// Keeps a replica's edit layer equal to the mirror with the predictions over it. The layer has
/// only the nodes that have been read or loaded, and each change to those is a commit like any
/// other.
class NodeFollower {
public:
    struct Update {
        Range sections;
        bool has_new_records = false;
        MirroredNode node;
    };
    struct Plan {
        std::map<NodeKey, Update> updates;
        std::vector<NodeKey> withheld;
    };

    NodeFollower(WorldState& world, const Predictions& predictions)
        : world_(world), predictions_(predictions) {}

    /// For the edit layer. `key` may be that of lamps.
    [[nodiscard]] Result<NodeEdits> translate(NodeKey key, const MirroredNode& node);

    /// Under the mirror's lock. It asks again for resident nodes that are no longer known.
    [[nodiscard]] Plan plan(Mirror& mirror, StaleParts stale, bool has_arrivals);
    [[nodiscard]] Status carry_out(const Plan& plan);

    /// The nodes that the edit layer depends on, with their ancestors.
    [[nodiscard]] absl::flat_hash_set<NodeKey> needed() const;

private:
    struct Lost {
        NodeEdits cells, lamps;
    };

    [[nodiscard]] bool is_resident(NodeKey key) const;
    [[nodiscard]] Result<std::vector<BlockId>> ids_of(const NamedCells& cells);
    void doubt_shaken(const NodeMirror::Changes& changes);
    void withhold(NodeKey key);
    void restore(NodeKey key);
    void update(NodeKey key, const Update& update, std::span<const BlockId> ids, Commit& commit);

    WorldState& world_;
    const Predictions& predictions_;
    /// Nodes that are resident, and that the mirror may not know. They stand until it does.
    absl::flat_hash_set<NodeKey> doubted_;
    /// What the columns that are resident but withheld were last laid with.
    absl::flat_hash_map<NodeKey, Lost> lost_;
};

}  // namespace talus

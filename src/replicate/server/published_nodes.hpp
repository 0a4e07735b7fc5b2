#pragma once

#include <absl/container/flat_hash_set.h>
#include <absl/container/node_hash_map.h>

#include "replicate/node_codec.hpp"
#include "replicate/server/background.hpp"
#include "world/world_state.hpp"

namespace talus {

/// The nodes of one subscriber that have changed since it was sent them.
using StaleNodes = absl::flat_hash_set<NodeKey>;

/// A node that some subscriber holds or wants. Revisions are the journal's.
struct PublishedNode {
    struct Change {
        std::uint64_t revision;
        PlacedCell cell;
    };
    struct Snapshot {
        EncodedNode encoded;
        /// It has every change up to this one, and perhaps some later, which a patch then repeats.
        std::uint64_t revision = 0;
        bool was_sent = false;
    };

    wire::NodeHeader header;
    std::uint64_t revision = 0;  ///< Of its last change.
    /// Every change to a cell after `log_start`, oldest first.
    std::vector<Change> log = {};
    std::uint64_t log_start = 0;
    std::optional<Snapshot> snapshot = {};
    bool is_encoding = false;
    wire::Outcome outcome = wire::Outcome::sent;  ///< Any other says why it has no snapshot.
    std::uint64_t last_wanted = 0;                ///< In updates.
    std::vector<StaleNodes*> holders = {};
};

/// Follows the journal for all subscribers at once, and encodes each node once for all of them.
class PublishedNodes {
public:
    PublishedNodes(WorldState& world, Background& background)
        : world_(world), background_(background) {}

    /// Has a snapshot made that is at least of that revision, unless there is one. It may be there
    /// at once. The node stays where it is until a `sweep` finds that nobody holds or wants it.
    PublishedNode& request(NodeKey key, std::uint64_t least_revision);
    /// What has changed in a node since a revision that its log reaches back to.
    [[nodiscard]] wire::PatchNode patch(const PublishedNode& node, std::uint64_t since);

    void follow(const Commit& commit);
    /// For when commits have been missed.
    void assume_all_changed();
    /// Frees what is no longer needed.
    void sweep();

private:
    const SharedNames& names();
    void start_encoding(PublishedNode& node);
    void follow(const SectionDelta& delta, std::uint64_t revision);

    WorldState& world_;
    Background& background_;
    absl::node_hash_map<NodeKey, PublishedNode> nodes_;
    SharedNames names_;
    int names_redefinitions_ = 0;
};

}  // namespace talus

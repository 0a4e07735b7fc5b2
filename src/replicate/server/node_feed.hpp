#pragma once

#include "replicate/server/outbox.hpp"
#include "replicate/server/published_nodes.hpp"

namespace talus {

/// The nodes that one subscriber holds. They form a tree from the roots down, in which each says
/// under which of its children anything is edited. So unedited land is never mentioned.
class NodeFeed {
public:
    NodeFeed(PublishedNodes& nodes, const Journal& journal, const Sight& sight, Outbox& outbox)
        : nodes_(nodes), journal_(journal), sight_(sight), outbox_(outbox) {}
    NodeFeed(const NodeFeed&) = delete;
    NodeFeed& operator=(const NodeFeed&) = delete;
    ~NodeFeed();

    void want(NodeKey key) { wants_.push_back(key); }
    [[nodiscard]] std::size_t wants() const { return wants_.size(); }
    void offer(NodeKey key, std::uint64_t hash);
    void release(NodeKey key);

    // These write to the outbox. Those with a limit stop once it holds that many bytes.

    /// Drops what the subscriber may no longer see.
    void follow_sight();
    /// Sends and updates the columns near the player.
    void send_near(std::size_t limit);
    /// Updates the rest, and answers requests.
    void send_far(std::size_t limit);

    /// Whether a column near the player lacks a change up to that revision.
    [[nodiscard]] bool is_near_behind(std::uint64_t revision) const;
    [[nodiscard]] bool is_idle() const {
        return has_all_near_ && stale_.empty() && wants_.empty() && released_.empty();
    }

private:
    struct Held {
        PublishedNode* node = nullptr;
        std::uint64_t revision = 0;
        std::uint8_t near_checked_children = 0;
    };
    /// Empty while it has to wait.
    using Progress = std::optional<wire::Outcome>;

    Progress send_whole(NodeKey key, std::uint64_t least_revision);
    void refresh(NodeKey key);
    /// Sends what is edited and near under a node. False if some of it has to wait.
    bool push(NodeKey key, std::size_t limit);
    /// Sends a node's ancestors, and then the node, as far as they are edited.
    Progress bring(NodeKey key, std::size_t limit);
    void drop(NodeKey key);
    void forget(NodeKey key);

    PublishedNodes& nodes_;
    const Journal& journal_;
    const Sight& sight_;
    Outbox& outbox_;
    absl::flat_hash_map<NodeKey, Held> held_;
    StaleNodes stale_;
    std::vector<NodeKey> wants_;
    absl::flat_hash_set<NodeKey> released_;
    absl::flat_hash_map<NodeKey, std::uint64_t> offers_;
    bool has_all_near_ = false;
};

}  // namespace talus

#pragma once

#include "replicate/server/published_topics.hpp"

namespace talus {

/// The topics that one subscriber reads. They take turns, so none starves on a slow link.
class TopicFeed {
public:
    TopicFeed(PublishedTopics& topics, const Sight& sight, Outbox& outbox)
        : topics_(topics), sight_(sight), outbox_(outbox) {}
    TopicFeed(const TopicFeed&) = delete;
    TopicFeed& operator=(const TopicFeed&) = delete;
    ~TopicFeed();

    /// Does nothing if it reads that topic already.
    TopicReader& subscribe(const wire::TopicKey& key);
    void want(NodeKey column) { wants_.push_back(column); }
    [[nodiscard]] std::size_t wants() const { return wants_.size(); }

    // These write to the outbox.

    /// Subscribes to the columns that have come near, and leaves those that have not stayed so.
    void follow_sight();
    /// Stops once the outbox holds `limit` bytes.
    void send(std::size_t limit);

    /// Whether a topic but that of the props lacks a change up to that version.
    [[nodiscard]] bool is_behind(std::uint64_t version) const;
    [[nodiscard]] bool is_idle() const { return queue_.empty() && wants_.empty(); }

private:
    void unsubscribe(const wire::TopicKey& key);
    /// Says which bodies a reader has, so that their grids are sent along with them.
    void set_bodies(TopicReader& reader, const std::set<Entity>& bodies);
    void leave_unused_grids();
    /// Empty while it has to wait.
    std::optional<wire::Outcome> bring(NodeKey column);

    PublishedTopics& topics_;
    const Sight& sight_;
    Outbox& outbox_;
    absl::node_hash_map<wire::TopicKey, TopicReader> readers_;
    std::deque<TopicReader*> queue_;
    std::map<Entity, int> grid_uses_;
    std::vector<NodeKey> wants_;
    std::deque<NodeKey> distant_;  ///< The columns that an operator has asked for, oldest first.
};

}  // namespace talus

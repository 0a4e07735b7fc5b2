#pragma once

#include <deque>
#include <map>
#include <set>

#include "entities/entity_state.hpp"
#include "replicate/server/outbox.hpp"

namespace talus {

class Topic;

/// One subscriber's place in one topic.
struct TopicReader {
    Topic* topic = nullptr;
    /// The subscriber's readers that have something to send. It is there once at most.
    std::deque<TopicReader*>* queue = nullptr;
    bool is_queued = false;
    bool is_open = false, is_complete = false;  ///< What the client has been told.
    std::uint64_t cursor = 0;                   ///< The version that it has been sent up to.
    std::uint64_t opened_at = 0;
    std::set<Entity> bodies = {};  ///< Those whose grids it has subscribed to.

    void enqueue() {
        if (!std::exchange(is_queued, true)) queue->push_back(this);
    }
};

/// Named values and entities, listed in the order of their last change. A reader is only a cursor
/// in that list, so one that lags costs no memory and is sent only what is newest.
class Topic {
public:
    enum class State : std::uint8_t { loading, loaded, unreadable };

    /// `clock` counts the changes of all topics.
    Topic(wire::TopicKey key, std::uint64_t& clock) : key_(std::move(key)), clock_(clock) {}

    void put(const std::string& name, const std::optional<std::string>& value);
    /// A null entity leaves the topic.
    void put(Entity id, SharedEntity entity);
    /// Sends only its motion, if the topic has it.
    void glide(const SharedEntity& entity);
    /// Sends in full an entity whose last change was a `glide`.
    void make_exact(Entity id);
    /// Whether it has that value, or has been told of its removal.
    [[nodiscard]] bool knows(const std::string& name) const { return items_.contains(name); }
    [[nodiscard]] bool knows(Entity id) const { return knows(name_of(id)); }

    /// Empties it for loading again. Its readers start afresh.
    void restart();
    void set_state(State state);
    /// Forgets removals that its readers have had.
    void sweep();

    /// Adds the reader's next operations until the outbox holds `limit` bytes, but at least one.
    void send(TopicReader& reader, Outbox& outbox, std::size_t limit);
    /// Whether the reader lacks a change up to that version.
    [[nodiscard]] bool is_behind(const TopicReader& reader, std::uint64_t version) const;

    [[nodiscard]] const wire::TopicKey& key() const { return key_; }
    [[nodiscard]] State state() const { return state_; }
    /// Those of its entities that are block bodies.
    [[nodiscard]] const std::set<Entity>& bodies() const { return bodies_; }

    std::vector<TopicReader*> readers;
    std::uint64_t ticket = 0;  ///< Of the read that it is waiting for.

private:
    struct Item {
        SharedEntity entity;
        /// An entity's are made when they are first sent.
        std::string op, motion_op;
        std::uint64_t version = 0, motion_version = 0;
        bool is_gone = false;
    };
    using Items = std::map<std::string, Item>;

    static std::string name_of(Entity id);
    /// Moves one of an item's two entries to the end of the list.
    void relist(Items::iterator item, std::uint64_t& version);
    void relist_whole(Items::iterator item, bool is_gone);
    const std::string& op_of(Item& item, std::uint64_t version) const;

    wire::TopicKey key_;
    std::uint64_t& clock_;
    State state_ = State::loading;
    Items items_;
    std::set<Entity> bodies_;
    std::map<std::uint64_t, Items::iterator> by_version_;
    std::size_t gone_ = 0;
    std::uint64_t horizon_ = 0;  ///< Removals up to this version have been forgotten.
};

}  // namespace talus

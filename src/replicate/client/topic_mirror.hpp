#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <deque>
#include <map>
#include <set>

#include "replicate/entity_motion.hpp"
#include "store/store.hpp"

namespace talus {

/// What has become of one entity. With neither part, it has gone.
struct EntityNews {
    std::shared_ptr<const wire::PutEntity> whole = {};
    std::optional<EntityMotion> motion = {};  ///< Later than `whole`.

    [[nodiscard]] bool is_gone() const { return !whole && !motion; }
    void add_later(const EntityNews& later) {
        if (later.whole || later.is_gone()) whole = later.whole;
        motion = later.motion;
    }
};
using EntityNewsById = std::map<Entity, EntityNews>;

/// The topics that the server keeps one client up to date with.
class TopicMirror {
public:
    struct Changes {
        std::set<NodeKey> columns = {};
        std::set<std::string> records = {};
    };

    /// Empty unless the data of the column's blocks has been sent.
    [[nodiscard]] std::optional<ColumnRecords> column(NodeKey key) const;
    [[nodiscard]] std::optional<std::string> record(const std::string& key) const;
    /// Whether a topic of records has all come, and been through `take_changes`.
    [[nodiscard]] bool has_given(const std::string& prefix) const;
    [[nodiscard]] EntityNews entity(Entity id) const;
    [[nodiscard]] bool has(Entity id) const { return entities_.contains(id); }
    void for_each_model(absl::FunctionRef<void(std::uint64_t)> visit) const;

    // These fail if the server breaks the rules.

    [[nodiscard]] Status use(const wire::UseTopic& use);
    [[nodiscard]] Status put(wire::PutValue put);
    [[nodiscard]] Status put(wire::PutEntity put, std::int64_t tick);
    [[nodiscard]] Status move(const wire::MoveEntity& move, std::int64_t tick);
    /// An entity that has left one topic is gone only if the batch has put it in no other.
    [[nodiscard]] Status end_batch();

    /// For a new link. All stays as it is until the server sends it again, or has `begun`.
    void doubt_all();
    /// Closes the topics that this link has not opened.
    void begun();

    // Changes are noted from the first `take_changes` on, which gives all that there is.

    [[nodiscard]] Changes take_changes();
    /// Arrivals and departures, and the changes of the ticks up to that one.
    [[nodiscard]] EntityNewsById take_entities(std::int64_t tick);
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    struct Value {
        std::string bytes;
        std::uint64_t pass = 0;
    };
    struct Topic {
        std::map<std::string, Value> values;
        absl::flat_hash_map<Entity, std::uint64_t> entities;  ///< With the pass that last had each.
        std::uint64_t pass = 0;                               ///< A new one begins at each `open`.
        bool is_doubted = false, was_complete = false;
    };
    using Topics = std::map<wire::TopicKey, Topic>;
    struct Known {
        const wire::TopicKey* home = nullptr;  ///< Null once it has left.
        EntityNews latest;
    };
    struct Frame {
        std::int64_t tick;
        EntityNewsById news;
    };

    void note_value(const wire::TopicKey& key, const std::string& name);
    void leave(const wire::TopicKey& key, Entity id);
    /// Removes what the present pass has not had.
    void sweep(Topics::value_type& topic);
    Topics::iterator close(Topics::iterator topic);
    void note_now(Entity id, const EntityNews& news);
    void note_in_tick(Entity id, const EntityNews& news, std::int64_t tick);

    Topics topics_;
    Topics::value_type* current_ = nullptr;
    std::size_t record_topics_ = 0, bytes_ = 0;
    std::uint64_t passes_ = 0;
    absl::flat_hash_map<Entity, Known> entities_;
    std::vector<Entity> left_;

    std::optional<Changes> changes_;
    EntityNewsById due_;
    std::deque<Frame> frames_;  ///< A jitter buffer.
};

}  // namespace talus

#pragma once

#include <absl/container/node_hash_map.h>

#include "replicate/server/published_assets.hpp"
#include "replicate/server/topic.hpp"

namespace talus {

/// Keeps the topics that have readers true to the world. A topic follows changes from the moment
/// that it is made, and what is then read from the disk fills in only what has not changed.
class PublishedTopics {
public:
    PublishedTopics(WorldState& world, Background& background, PublishedAssets& assets);

    /// It stays where it is until a `sweep` finds that it has no readers.
    Topic& request(const wire::TopicKey& key);

    void follow(const Commit& commit);
    /// For when commits have been missed.
    void assume_all_changed();
    void update();
    void sweep();

    /// Counts the changes of all topics.
    [[nodiscard]] std::uint64_t version() const { return version_; }

private:
    struct Glide {
        wire::TopicKey topic;
        std::int64_t tick = 0;
        std::uint64_t update = 0;
        bool owes_data = false;
        std::int64_t next_data = 0;  ///< The first tick in which its data may be sent again.
    };

    [[nodiscard]] Topic* find(const wire::TopicKey& key);
    void load(Topic& topic);
    /// Reads in the background, and then calls `fill` unless the topic has gone or been restarted.
    template <class Read, class Fill>
    void read_for(Topic& topic, Read read, Fill fill);
    void load_records(Topic& topic);
    void load_column(Topic& topic);
    void fill_column(Topic& topic, const ColumnRecords& records, bool has_herd);
    void load_props(Topic& topic);
    /// Unless the topic has heard of it already.
    void add_entity(Topic& topic, const SharedEntity& entity);

    void follow_record(const std::string& key, const std::optional<std::string>& value);
    void follow_data(const DataChange& change);
    void follow_entity(const EntityWrite& write, std::int64_t tick);
    /// Its commit has all its records. So it needs no disk, and comes as its blocks leave the land.
    void add_lifted(Entity body);
    void find_session_entities();
    /// For an entity of the session that has just been used, so that its root is still cached.
    void wake_root_of(Entity id);
    /// An entity of the session goes with its root. Empty while that is asleep.
    [[nodiscard]] std::optional<wire::TopicKey> topic_of(const EntityState& entity) const;
    /// Takes the entities of the session that hang from one to its new topic.
    void carry_sessions(Entity parent, const wire::TopicKey& to);
    /// Returns the topic that it was in.
    std::optional<wire::TopicKey> rehome(Entity id, const std::optional<wire::TopicKey>& topic);

    WorldState& world_;
    Background& background_;
    PublishedAssets& assets_;
    std::uint64_t version_ = 0, tickets_ = 0;
    absl::node_hash_map<wire::TopicKey, Topic> topics_;
    std::set<std::size_t> prefix_lengths_;
    std::shared_ptr<const RecordTable::Watcher> watcher_;

    /// Those whose exact state has yet to be sent.
    std::map<Entity, Glide> gliding_;
    absl::flat_hash_map<Entity, wire::TopicKey> session_homes_;
    std::set<std::pair<wire::TopicKey, Entity>> sessions_by_topic_;
};

}  // namespace talus

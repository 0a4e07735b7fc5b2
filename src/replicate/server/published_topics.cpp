#include "replicate/server/published_topics.hpp"

#include "core/error.hpp"
#include "entities/entity_codec.hpp"
#include "entities/entity_records.hpp"
#include "entities/entity_tree.hpp"

namespace talus {
namespace {

bool is_block_data(std::string_view name) {
    return name.starts_with(static_cast<char>(RecordKind::data)) ||
           name.starts_with(static_cast<char>(RecordKind::generated_data));
}

SharedEntity shared_entity(const EntityTable& table, Entity id) {
    const auto found = table.all().find(id);
    return found == table.all().end() ? nullptr : found->second;
}

/// An entity's data is sent at most once in so many ticks.
constexpr std::int64_t ticks_between_data = 5;

/// Whether all that a client must see of a write at once is in its motion. Games may rewrite an
/// entity's steering and data in every tick, and sending it whole takes thirty times the bytes.
bool shows_only_motion(const EntityState& before, const EntityState& after, std::int64_t tick) {
    const auto size_of = [](const EntityState& entity) {
        const Character body = entity.body.value_or(Character{.width = 0});
        return std::tuple(entity.transform.scale, body.width, body.height);
    };
    if ((after.moved_in != tick && after.transform != before.transform) ||
        size_of(before) != size_of(after))
        return false;
    if (before.traits == after.traits) return true;
    EntityTraits traits = *after.traits;
    traits.steering = before.traits->steering;
    traits.data = before.traits->data;
    EntityState rest = before;
    rest.traits = std::make_shared<const EntityTraits>(std::move(traits));
    std::string differences;
    EntityWriter out{differences};
    encode_components(out, rest, &before);
    return differences.size() == 1;
}

Result<Records> read_records(const Archive& archive, const std::string& prefix) {
    const auto listing = archive.record_keys(prefix);
    if (!listing) return fail(listing.error());
    if (!listing->is_complete)
        return fail(damage_error(archive.name(), "part of its list of records is lost"));
    Records records;
    for (const std::string& key : listing->keys) {
        auto value = archive.read_record(key);
        if (!value) return fail(value.error());
        if (*value) records[key] = std::move(**value);
    }
    return records;
}

}  // namespace

PublishedTopics::PublishedTopics(WorldState& world, Background& background, PublishedAssets& assets)
    : world_(world),
      background_(background),
      assets_(assets),
      watcher_(std::make_shared<RecordTable::Watcher>(
          [this](const auto& key, const auto& value) { follow_record(key, value); })) {
    world.records.watch(watcher_);
    find_session_entities();
}

Topic* PublishedTopics::find(const wire::TopicKey& key) {
    const auto found = topics_.find(key);
    return found == topics_.end() ? nullptr : &found->second;
}

Topic& PublishedTopics::request(const wire::TopicKey& key) {
    const auto [place, is_new] = topics_.try_emplace(key, key, version_);
    if (is_new) load(place->second);
    return place->second;
}

void PublishedTopics::load(Topic& topic) {
    topic.ticket = ++tickets_;
    const wire::TopicKey& key = topic.key();
    for (auto session = sessions_by_topic_.lower_bound({key, Entity::none});
         session != sessions_by_topic_.end() && session->first == key; ++session)
        add_entity(topic, shared_entity(world_.entities.layer.table(), session->second));
    switch (key.kind) {
        case wire::TopicKey::records: return load_records(topic);
        case wire::TopicKey::column: return load_column(topic);
        case wire::TopicKey::props: return load_props(topic);
    }
}

template <class Read, class Fill>
void PublishedTopics::read_for(Topic& topic, Read read, Fill fill) {
    background_.run(std::move(read), [this, key = topic.key(), ticket = topic.ticket,
                                      fill](const Result<Records>& records) {
        Topic* waiting = find(key);
        if (waiting == nullptr || waiting->ticket != ticket) return;
        if (records) return fill(*waiting, *records);
        background_.report(records.error());
        waiting->set_state(Topic::State::unreadable);
    });
}

void PublishedTopics::load_records(Topic& topic) {
    const std::string& prefix = topic.key().prefix;
    prefix_lengths_.insert(prefix.size());
    const RecordChanges& unsaved = world_.records.unsaved();
    for (auto record = unsaved.lower_bound(prefix);
         record != unsaved.end() && record->first.starts_with(prefix); ++record)
        topic.put(record->first, record->second);
    if (!world_.archive) return topic.set_state(Topic::State::loaded);
    read_for(
        topic, [archive = world_.archive.get(), prefix] { return read_records(*archive, prefix); },
        [](Topic& waiting, const Records& records) {
            for (const auto& [key, value] : records) {
                if (!waiting.knows(key)) waiting.put(key, value);
            }
            waiting.set_state(Topic::State::loaded);
        });
}

void PublishedTopics::add_entity(Topic& topic, const SharedEntity& entity) {
    if (!entity || topic.knows(entity->id)) return;
    assets_.add_model(entity->traits->look);
    topic.put(entity->id, entity);
}

void PublishedTopics::load_column(Topic& topic) {
    const NodeKey column = topic.key().node();
    const EntityLayer& layer = world_.entities.layer;
    for (const auto& [id, entity] : layer.table().herd(column)) add_entity(topic, *entity);
    const bool has_herd = layer.is_open(column);
    if (const NodeEdits* edits = world_.edits.find(column))
        return fill_column(topic, edits->records, has_herd);
    read_for(
        topic,
        [archive = world_.archive.get(), column] {
            return archive->read(column).map(
                [](StoredColumn stored) { return std::move(stored.records); });
        },
        [this, has_herd](Topic& waiting, const Records& records) {
            fill_column(waiting, records, has_herd);
        });
}

void PublishedTopics::fill_column(Topic& topic, const ColumnRecords& records, bool has_herd) {
    for (const auto& [name, value] : records) {
        if (is_block_data(name) && !topic.knows(name)) topic.put(name, value);
    }
    // The server reports a herd that is damaged when it loads the column itself.
    if (const auto record = records.find(herd_record()); record != records.end() && !has_herd) {
        auto asleep = decode_herd(record->second, topic.key().node(), &world_.entities.looks);
        for (EntityState& entity : std::move(asleep).value_or(std::vector<EntityState>()))
            add_entity(topic, std::make_shared<const EntityState>(std::move(entity)));
    }
    topic.set_state(Topic::State::loaded);
}

void PublishedTopics::load_props(Topic& topic) {
    EntityLayer& layer = world_.entities.layer;
    layer.load_world_scope(false);
    if (layer.is_loading()) return;
    std::vector<Entity> ids;
    for (const auto& [id, entity] : layer.table().all()) {
        if (entity->scope() == Scope::world) ids.push_back(id);
    }
    sort_oldest_first(ids);
    for (const Entity id : ids) add_entity(topic, shared_entity(layer.table(), id));
    topic.set_state(Topic::State::loaded);
}

void PublishedTopics::follow_record(const std::string& key,
                                    const std::optional<std::string>& value) {
    for (const std::size_t length : prefix_lengths_) {
        if (length > key.size()) break;
        if (Topic* topic = find(wire::TopicKey::of(key.substr(0, length)))) topic->put(key, value);
    }
}

void PublishedTopics::follow_data(const DataChange& change) {
    const NodeKey column = node_at(change.position);
    Topic* topic = find(wire::TopicKey::of(column));
    if (topic == nullptr) return;
    // A draft copies a section's generated data among the records, which is in no change set.
    const std::string mark =
        record_name(RecordKind::generated_data, section_at(change.position).corner());
    if (world_.generator->gives_data() && !topic->knows(mark)) {
        const NodeEdits* edits = world_.edits.find(column);
        if (edits == nullptr || edits->records.contains(mark)) {
            topic->restart();
            load(*topic);
        }
    }
    topic->put(record_name(RecordKind::data, change.position), change.after);
}

std::optional<wire::TopicKey> PublishedTopics::topic_of(const EntityState& entity) const {
    const EntityState* root = &entity;
    for (int depth = 0; root->scope() == Scope::session && root->parent() != Entity::none;
         ++depth) {
        root = world_.entities.layer.table().peek(root->parent());
        if (root == nullptr || depth == EntityState::max_depth) return std::nullopt;
    }
    if (root->scope() == Scope::world) return wire::TopicKey{};
    const NodeKey column =
        root->scope() == Scope::column ? root->column : node_at(block_at(root->transform.position));
    return wire::TopicKey::of(column);
}

std::optional<wire::TopicKey> PublishedTopics::rehome(Entity id,
                                                      const std::optional<wire::TopicKey>& topic) {
    std::optional<wire::TopicKey> old;
    if (const auto home = session_homes_.find(id); home != session_homes_.end()) old = home->second;
    if (old == topic) return old;
    if (old) sessions_by_topic_.erase({*old, id});
    session_homes_.erase(id);
    if (topic) {
        sessions_by_topic_.emplace(*topic, id);
        session_homes_.emplace(id, *topic);
    }
    return old;
}

void PublishedTopics::find_session_entities() {
    session_homes_.clear();
    sessions_by_topic_.clear();
    std::vector<SharedEntity> sessions;
    for (const auto& [id, entity] : world_.entities.layer.table().all()) {
        if (entity->scope() == Scope::session) sessions.push_back(entity);
    }
    for (const SharedEntity& entity : sessions) {
        wake_root_of(entity->id);
        rehome(entity->id, topic_of(*entity));
    }
}

void PublishedTopics::wake_root_of(Entity id) {
    EntityLayer& layer = world_.entities.layer;
    const EntityState* entity = layer.table().peek(id);
    if (entity == nullptr || topic_of(*entity)) return;
    // One that cannot be read is reported by the world, and leaves this unsent.
    std::ignore = existing_entity(layer, id);
}

void PublishedTopics::carry_sessions(Entity parent, const wire::TopicKey& to) {
    const EntityTable& table = world_.entities.layer.table();
    for (const Entity id : table.children(parent)) {
        const SharedEntity child = shared_entity(table, id);
        if (child->scope() != Scope::session) continue;
        const auto from = rehome(id, to);
        if (from == to) continue;
        if (Topic* left = from ? find(*from) : nullptr) left->put(id, nullptr);
        if (Topic* topic = find(to)) {
            assets_.add_model(child->traits->look);
            topic->put(id, child);
        }
        carry_sessions(id, to);
    }
}

void PublishedTopics::follow_entity(const EntityWrite& write, std::int64_t tick) {
    const auto& [id, before, after] = write;
    if (after && after->scope() == Scope::session) wake_root_of(id);
    const auto to = after ? topic_of(*after) : std::nullopt;
    std::optional<wire::TopicKey> from;
    if ((after ? after : before)->scope() == Scope::session) {
        from = rehome(id, to);
    } else if (before) {
        from = topic_of(*before);
    }
    if (Topic* left = from && from != to ? find(*from) : nullptr) left->put(id, nullptr);
    if (to && from != to) carry_sessions(id, *to);
    Topic* topic = to ? find(*to) : nullptr;
    if (topic == nullptr) return;
    assets_.add_model(after->traits->look);
    if (!before || from != to || !shows_only_motion(*before, *after, tick))
        return topic->put(id, after);
    Glide& glide = gliding_[id];
    const bool has_new_data =
        before->traits != after->traits && before->traits->data != after->traits->data;
    glide = {*to, tick, background_.updates(), glide.owes_data || has_new_data, glide.next_data};
    topic->glide(after);
}

void PublishedTopics::add_lifted(Entity body) {
    const wire::TopicKey key = wire::TopicKey::of(body_prefix(body));
    prefix_lengths_.insert(key.prefix.size());
    const auto [place, is_new] = topics_.try_emplace(key, key, version_);
    if (is_new) place->second.set_state(Topic::State::loaded);
}

void PublishedTopics::follow(const Commit& commit) {
    for (const DataChange& change : commit.data) follow_data(change);
    if (!commit.entities) return;
    for (const EntityWrite& write : commit.entities->writes) {
        follow_entity(write, commit.entities->tick);
        if (!write.before && write.after->traits->grid != 0) add_lifted(write.id);
    }
    for (const auto& [key, value] : commit.grids) follow_record(key, value);
}

void PublishedTopics::assume_all_changed() {
    find_session_entities();
    for (auto& [key, topic] : topics_) {
        if (key.prefix.starts_with(record_key::data_prefix)) continue;
        topic.restart();
        load(topic);
    }
}

void PublishedTopics::update() {
    if (Topic* props = find({}); props != nullptr && props->state() == Topic::State::loading)
        load_props(*props);

    // The second test is for a world that has stopped ticking.
    constexpr std::uint64_t updates_at_rest = 30;
    const std::int64_t now = world_.simulation.now();
    for (auto entry = gliding_.begin(); entry != gliding_.end();) {
        Glide& glide = entry->second;
        const bool is_at_rest = now >= std::max(glide.tick + 2, glide.next_data) ||
                                background_.updates() >= glide.update + updates_at_rest;
        if (is_at_rest || (glide.owes_data && now >= glide.next_data)) {
            if (Topic* topic = find(glide.topic)) topic->make_exact(entry->first);
            glide.owes_data = false;
            glide.next_data = now + ticks_between_data;
        }
        entry = is_at_rest ? gliding_.erase(entry) : std::next(entry);
    }
}

void PublishedTopics::sweep() {
    absl::erase_if(topics_, [](const auto& entry) { return entry.second.readers.empty(); });
    for (auto& [key, topic] : topics_) topic.sweep();
}

}  // namespace talus

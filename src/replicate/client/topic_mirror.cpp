#include "replicate/client/topic_mirror.hpp"

#include "core/error.hpp"
#include "edit/column_records.hpp"
#include "edit/draft.hpp"

namespace talus {
namespace {

/// What an entry of a map takes, besides its contents.
constexpr std::size_t topic_entry_bytes = 256;

bool may_be_shared(std::string_view prefix) {
    return prefix.starts_with(record_key::data_prefix) ||
           prefix.starts_with(record_key::body_prefix);
}

bool belongs_in(const wire::TopicKey& topic, const wire::PutValue& put) {
    constexpr std::size_t longest_record = 16 << 20;
    const std::size_t size = put.value ? put.value->size() : 0;
    if (topic.kind == wire::TopicKey::records)
        return put.name.starts_with(topic.prefix) && size <= longest_record;
    // The mark of the lowest section lies under the world.
    return topic.kind == wire::TopicKey::column && size <= Draft::max_data_bytes &&
           (recorded_cell(RecordKind::data, topic.node(), put.name) ||
            (put.name.size() == 5 && put.name[0] == static_cast<char>(RecordKind::generated_data)));
}

std::size_t bytes_of_entity(const EntityNews& news) {
    return news.whole ? 2 * topic_entry_bytes + news.whole->components.size() : 0;
}

tl::unexpected<Error> outside_its_topic() {
    return fail("the server sent a value that does not belong to its topic");
}

}  // namespace

std::optional<ColumnRecords> TopicMirror::column(NodeKey key) const {
    if (!is_node_of_world(key)) return ColumnRecords();
    const auto topic = topics_.find(wire::TopicKey::of(key));
    if (topic == topics_.end() || !topic->second.was_complete) return std::nullopt;
    ColumnRecords records;
    for (const auto& [name, value] : topic->second.values) records.emplace(name, value.bytes);
    return records;
}

std::optional<std::string> TopicMirror::record(const std::string& key) const {
    for (const auto& [name, topic] : topics_) {
        if (name.kind != wire::TopicKey::records) break;
        if (!key.starts_with(name.prefix)) continue;
        if (const auto found = topic.values.find(key); found != topic.values.end())
            return found->second.bytes;
    }
    return std::nullopt;
}

bool TopicMirror::has_given(const std::string& prefix) const {
    const auto topic = topics_.find(wire::TopicKey::of(prefix));
    if (topic == topics_.end() || !topic->second.was_complete || !changes_) return false;
    const auto waiting = changes_->records.lower_bound(prefix);
    return waiting == changes_->records.end() || !waiting->starts_with(prefix);
}

EntityNews TopicMirror::entity(Entity id) const {
    const auto found = entities_.find(id);
    return found == entities_.end() ? EntityNews{} : found->second.latest;
}

void TopicMirror::for_each_model(absl::FunctionRef<void(std::uint64_t)> visit) const {
    for (const auto& [id, known] : entities_) visit(known.latest.whole->model);
}

void TopicMirror::note_value(const wire::TopicKey& key, const std::string& name) {
    if (!changes_) return;
    if (key.kind == wire::TopicKey::column) changes_->columns.insert(key.node());
    if (key.kind == wire::TopicKey::records && !name.empty()) changes_->records.insert(name);
}

void TopicMirror::leave(const wire::TopicKey& key, Entity id) {
    const auto known = entities_.find(id);
    if (known == entities_.end() || known->second.home != &key) return;
    known->second.home = nullptr;
    left_.push_back(id);
}

void TopicMirror::sweep(Topics::value_type& topic) {
    const wire::TopicKey& key = topic.first;
    const std::uint64_t pass = topic.second.pass;
    note_value(key, {});
    std::erase_if(topic.second.values, [&](const auto& named) {
        if (named.second.pass == pass) return false;
        note_value(key, named.first);
        bytes_ -= topic_entry_bytes + named.first.size() + named.second.bytes.size();
        return true;
    });
    absl::erase_if(topic.second.entities, [&](const auto& entity) {
        if (entity.second != pass) leave(key, entity.first);
        return entity.second != pass;
    });
}

TopicMirror::Topics::iterator TopicMirror::close(Topics::iterator topic) {
    topic->second.pass = ++passes_;
    sweep(*topic);
    if (current_ == &*topic) current_ = nullptr;
    record_topics_ -= topic->first.kind == wire::TopicKey::records ? 1 : 0;
    bytes_ -= 4 * topic_entry_bytes;
    return topics_.erase(topic);
}

Status TopicMirror::use(const wire::UseTopic& use) {
    auto topic = topics_.find(use.key);
    if (topic == topics_.end() && use.step == wire::UseTopic::open) {
        constexpr std::size_t most_record_topics = 4'096;
        if (use.key.kind == wire::TopicKey::records &&
            (!may_be_shared(use.key.prefix) || record_topics_ == most_record_topics))
            return fail("the server sent records that are not for clients, or too many kinds");
        topic = topics_.try_emplace(use.key).first;
        record_topics_ += use.key.kind == wire::TopicKey::records ? 1 : 0;
        bytes_ += 4 * topic_entry_bytes;
    }
    if (topic == topics_.end()) return fail("the server used a topic that it had not opened");
    current_ = &*topic;
    switch (use.step) {
        case wire::UseTopic::resume: break;
        case wire::UseTopic::open:
            topic->second.pass = ++passes_;
            topic->second.is_doubted = false;
            break;
        case wire::UseTopic::complete:
            sweep(*topic);
            topic->second.was_complete = true;
            break;
        case wire::UseTopic::close: close(topic); break;
    }
    return {};
}

Status TopicMirror::put(wire::PutValue put) {
    if (current_ == nullptr || !belongs_in(current_->first, put)) return outside_its_topic();
    Topic& topic = current_->second;
    note_value(current_->first, put.name);
    if (const auto old = topic.values.extract(put.name))
        bytes_ -= topic_entry_bytes + put.name.size() + old.mapped().bytes.size();
    if (!put.value) return {};
    bytes_ += topic_entry_bytes + put.name.size() + put.value->size();
    topic.values[put.name] = {std::move(*put.value), topic.pass};
    return {};
}

void TopicMirror::note_now(Entity id, const EntityNews& news) {
    if (!changes_) return;
    for (Frame& frame : frames_) frame.news.erase(id);
    due_[id] = news;
}

void TopicMirror::note_in_tick(Entity id, const EntityNews& news, std::int64_t tick) {
    if (!changes_) return;
    if (frames_.empty() || frames_.back().tick != tick) {
        constexpr std::size_t most_frames = 8;
        if (frames_.size() == most_frames) due_ = take_entities(frames_.front().tick);
        frames_.push_back({tick, {}});
    }
    frames_.back().news[id].add_later(news);
}

Status TopicMirror::put(wire::PutEntity put, std::int64_t tick) {
    if (current_ == nullptr || current_->first.kind == wire::TopicKey::records)
        return outside_its_topic();
    auto& [key, topic] = *current_;
    const Entity id = put.id;
    if (id == Entity::none || number_of(id) > EntityState::max_id)
        return fail("the server sent an entity with an id that cannot be");
    if (put.components.empty()) {
        if (topic.entities.erase(id) > 0) leave(key, id);
        return {};
    }
    const auto [place, is_new] = entities_.try_emplace(id);
    Known& known = place->second;
    if (known.home != nullptr && known.home != &key) topics_.at(*known.home).entities.erase(id);
    topic.entities[id] = topic.pass;
    bytes_ -= bytes_of_entity(known.latest);
    known = {&key, {std::make_shared<const wire::PutEntity>(std::move(put))}};
    bytes_ += bytes_of_entity(known.latest);
    is_new ? note_now(id, known.latest) : note_in_tick(id, known.latest, tick);
    return {};
}

Status TopicMirror::move(const wire::MoveEntity& move, std::int64_t tick) {
    if (current_ == nullptr) return outside_its_topic();
    const auto known = entities_.find(move.id);
    if (known == entities_.end() || known->second.home != &current_->first) return {};
    const EntityNews news{nullptr, unpack_motion(move, current_->first)};
    known->second.latest.add_later(news);
    note_in_tick(move.id, news, tick);
    return {};
}

Status TopicMirror::end_batch() {
    for (const Entity id : std::exchange(left_, {})) {
        const auto known = entities_.find(id);
        if (known == entities_.end() || known->second.home != nullptr) continue;
        bytes_ -= bytes_of_entity(known->second.latest);
        entities_.erase(known);
        note_now(id, {});
    }
    constexpr std::size_t most_changes = 1 << 21;
    if (changes_ &&
        changes_->columns.size() + changes_->records.size() + due_.size() > most_changes)
        return fail(ErrorCode::overrun,
                    "the server has sent more changes than can wait to be shown");
    return {};
}

void TopicMirror::doubt_all() {
    current_ = nullptr;
    for (auto& [key, topic] : topics_) topic.is_doubted = true;
    // The next server's clock may be behind the last one's.
    due_ = take_entities(INT64_MAX);
}

void TopicMirror::begun() {
    for (auto topic = topics_.begin(); topic != topics_.end();)
        topic = topic->second.is_doubted ? close(topic) : std::next(topic);
}

TopicMirror::Changes TopicMirror::take_changes() {
    if (!changes_) {
        changes_ = Changes{};
        for (const auto& [key, topic] : topics_) {
            for (const auto& [name, value] : topic.values) note_value(key, name);
        }
        for (const auto& [id, known] : entities_) due_[id] = known.latest;
    }
    return std::exchange(*changes_, {});
}

EntityNewsById TopicMirror::take_entities(std::int64_t tick) {
    EntityNewsById news = std::exchange(due_, {});
    for (; !frames_.empty() && frames_.front().tick <= tick; frames_.pop_front()) {
        for (const auto& [id, later] : frames_.front().news) news[id].add_later(later);
    }
    return news;
}

}  // namespace talus

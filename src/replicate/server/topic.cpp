#include "replicate/server/topic.hpp"

#include "edit/column_records.hpp"
#include "entities/entity_codec.hpp"
#include "replicate/entity_motion.hpp"

namespace talus {

std::string Topic::name_of(Entity id) {
    std::string name{static_cast<char>(RecordKind::entities)};
    EntityWriter{name}(id);
    return name;
}

void Topic::relist(Items::iterator item, std::uint64_t& version) {
    by_version_.erase(std::exchange(version, ++clock_));
    by_version_.emplace_hint(by_version_.end(), version, item);
    for (TopicReader* reader : readers) reader->enqueue();
}

void Topic::relist_whole(Items::iterator item, bool is_gone) {
    Item& own = item->second;
    gone_ += is_gone ? 1 : 0;
    gone_ -= std::exchange(own.is_gone, is_gone) ? 1 : 0;
    by_version_.erase(std::exchange(own.motion_version, 0));
    relist(item, own.version);
}

void Topic::put(const std::string& name, const std::optional<std::string>& value) {
    if (!value && state_ != State::loading && !knows(name)) return;
    const auto item = items_.try_emplace(name).first;
    std::string op = wire::server_op(wire::PutValue{name, value});
    if (op == item->second.op) return;
    item->second.op = std::move(op);
    relist_whole(item, !value);
}

void Topic::put(Entity id, SharedEntity entity) {
    const auto item = items_.try_emplace(name_of(id)).first;
    bodies_.erase(id);
    if (entity && entity->traits->grid != 0) bodies_.insert(id);
    item->second.op = entity ? std::string() : wire::server_op(wire::PutEntity{id});
    item->second.entity = std::move(entity);
    relist_whole(item, !item->second.entity);
}

void Topic::glide(const SharedEntity& entity) {
    const auto item = items_.find(name_of(entity->id));
    if (item == items_.end() || item->second.is_gone) return put(entity->id, entity);
    item->second.entity = entity;
    item->second.op.clear();
    item->second.motion_op.clear();
    relist(item, item->second.motion_version);
}

void Topic::make_exact(Entity id) {
    const auto item = items_.find(name_of(id));
    if (item != items_.end() && item->second.motion_version != 0) relist_whole(item, false);
}

void Topic::restart() {
    by_version_.clear();
    items_.clear();
    bodies_.clear();
    gone_ = 0;
    horizon_ = ++clock_;
    state_ = State::loading;
}

void Topic::set_state(State state) {
    state_ = state;
    for (TopicReader* reader : readers) reader->enqueue();
}

void Topic::sweep() {
    if (gone_ == 0 || state_ == State::loading) return;
    // Past this many, a reader that lags starts afresh instead.
    constexpr std::size_t most_gone = 4'096;
    std::uint64_t seen_by_all = clock_;
    for (const TopicReader* reader : readers) {
        if (reader->is_open && gone_ <= most_gone)
            seen_by_all = std::min(seen_by_all, std::max(reader->cursor, reader->opened_at));
    }
    std::erase_if(items_, [&](const auto& named) {
        const Item& item = named.second;
        if (!item.is_gone || item.version > seen_by_all) return false;
        by_version_.erase(item.version);
        horizon_ = std::max(horizon_, item.version);
        --gone_;
        return true;
    });
}

const std::string& Topic::op_of(Item& item, std::uint64_t version) const {
    if (version == item.motion_version) {
        if (item.motion_op.empty())
            item.motion_op = wire::server_op(pack_motion(*item.entity, key_));
        return item.motion_op;
    }
    if (item.op.empty()) {
        const EntityState& entity = *item.entity;
        const SharedLook& look = entity.traits->look;
        wire::PutEntity put{entity.id, {}, look ? look->hash : 0, entity.moved_in >= 0};
        EntityWriter out{put.components};
        encode_components(out, entity, nullptr);
        item.op = wire::server_op(std::move(put));
    }
    return item.op;
}

void Topic::send(TopicReader& reader, Outbox& outbox, std::size_t limit) {
    if (!reader.is_open || std::max(reader.cursor, reader.opened_at) < horizon_) {
        outbox.add(wire::UseTopic{wire::UseTopic::open, key_});
        reader.is_open = true;
        reader.is_complete = false;
        reader.cursor = 0;
        reader.opened_at = clock_;
    } else {
        outbox.add(wire::UseTopic{wire::UseTopic::resume, key_});
    }
    auto next = by_version_.upper_bound(reader.cursor);
    for (bool is_first = true; next != by_version_.end() && (is_first || outbox.size() < limit);
         ++next) {
        const auto& [version, named] = *next;
        Item& item = named->second;
        if (!item.is_gone || version > reader.opened_at) outbox.add(op_of(item, version));
        reader.cursor = version;
        is_first = false;
    }
    if (next != by_version_.end()) {
        reader.enqueue();
    } else if (!std::exchange(reader.is_complete, true)) {
        outbox.add(wire::UseTopic{wire::UseTopic::complete, key_});
    }
}

bool Topic::is_behind(const TopicReader& reader, std::uint64_t version) const {
    if (state_ != State::loaded) return state_ == State::loading;
    const auto next = by_version_.upper_bound(reader.cursor);
    return !reader.is_complete || (next != by_version_.end() && next->first <= version);
}

}  // namespace talus

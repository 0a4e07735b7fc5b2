#include "replicate/server/topic_feed.hpp"

namespace talus {

TopicFeed::~TopicFeed() {
    for (auto& [key, reader] : readers_) std::erase(reader.topic->readers, &reader);
}

TopicReader& TopicFeed::subscribe(const wire::TopicKey& key) {
    const auto [place, is_new] = readers_.try_emplace(key);
    TopicReader& reader = place->second;
    if (!is_new) return reader;
    reader = {&topics_.request(key), &queue_};
    reader.topic->readers.push_back(&reader);
    reader.enqueue();
    return reader;
}

void TopicFeed::unsubscribe(const wire::TopicKey& key) {
    const auto found = readers_.find(key);
    if (found == readers_.end()) return;
    TopicReader& reader = found->second;
    set_bodies(reader, {});
    if (reader.is_open) outbox_.add(wire::UseTopic{wire::UseTopic::close, key});
    std::erase(reader.topic->readers, &reader);
    std::erase(queue_, &reader);
    readers_.erase(key);
}

void TopicFeed::set_bodies(TopicReader& reader, const std::set<Entity>& bodies) {
    if (reader.bodies == bodies) return;
    for (const Entity body : std::exchange(reader.bodies, bodies)) --grid_uses_[body];
    for (const Entity body : bodies) {
        ++grid_uses_[body];
        subscribe(wire::TopicKey::of(body_prefix(body)));
    }
}

/// Only once every topic has been sent, since a body may be on its way from one to another.
void TopicFeed::leave_unused_grids() {
    if (!queue_.empty()) return;
    std::erase_if(grid_uses_, [&](const auto& uses) {
        if (uses.second == 0) unsubscribe(wire::TopicKey::of(body_prefix(uses.first)));
        return uses.second == 0;
    });
}

void TopicFeed::follow_sight() {
    if (!sight_.sees_everywhere) distant_.clear();
    std::vector<NodeKey> left;
    for (const auto& [key, reader] : readers_) {
        if (key.kind == wire::TopicKey::column && !sight_.stays_near(key.node()) &&
            std::ranges::count(distant_, key.node()) == 0)
            left.push_back(key.node());
    }
    std::ranges::sort(left);
    for (const NodeKey column : left) unsubscribe(wire::TopicKey::of(column));

    const BlockPos place{sight_.x, 0, sight_.z};
    const int reach = sight_.radius + static_cast<int>(Sight::step);
    const BlockPos half{reach, 0, reach};
    std::vector<std::pair<double, NodeKey>> reached;
    for_each_cell(coarsened(Box::spanning(place - half, place + half), section_shift),
                  [&](BlockPos section) {
                      const NodeKey column{0, section.x, section.z};
                      if (is_node_of_world(column) && sight_.is_near(column))
                          reached.emplace_back(sight_.distance_to(column), column);
                  });
    std::ranges::sort(reached);
    for (const auto& [distance, column] : reached) subscribe(wire::TopicKey::of(column));
    leave_unused_grids();
}

std::optional<wire::Outcome> TopicFeed::bring(NodeKey column) {
    constexpr std::size_t most_distant = 256;
    const wire::TopicKey key = wire::TopicKey::of(column);
    if (!readers_.contains(key)) {
        if (!sight_.sees_everywhere) return wire::Outcome::withheld;
        distant_.push_back(column);
    }
    if (distant_.size() > most_distant) {
        if (!sight_.stays_near(distant_.front())) unsubscribe(wire::TopicKey::of(distant_.front()));
        distant_.pop_front();
    }
    const TopicReader& reader = subscribe(key);
    if (reader.topic->state() == Topic::State::unreadable) return wire::Outcome::unreadable;
    return reader.is_complete ? std::optional(wire::Outcome::sent) : std::nullopt;
}

void TopicFeed::send(std::size_t limit) {
    constexpr std::size_t bytes_in_a_turn = 4 << 10;
    // Those that are still loading stay in the queue, so that `is_behind` sees them.
    for (std::size_t loading = 0; loading < queue_.size() && outbox_.size() < limit;) {
        TopicReader& reader = *queue_.front();
        queue_.pop_front();
        reader.is_queued = false;
        if (reader.topic->state() == Topic::State::loading) {
            reader.enqueue();
            ++loading;
        } else if (reader.topic->state() == Topic::State::loaded) {
            set_bodies(reader, reader.topic->bodies());
            reader.topic->send(reader, outbox_, std::min(limit, outbox_.size() + bytes_in_a_turn));
            loading = 0;
        }
    }
    leave_unused_grids();
    constexpr int most_waiting = 32;
    int waiting = 0;
    std::erase_if(wants_, [&](NodeKey column) {
        const auto outcome = waiting < most_waiting ? bring(column) : std::nullopt;
        if (outcome) outbox_.add(wire::Answer{{column, true}, *outcome});
        waiting += outcome ? 0 : 1;
        return outcome.has_value();
    });
}

bool TopicFeed::is_behind(std::uint64_t version) const {
    return std::ranges::any_of(queue_, [&](const TopicReader* reader) {
        return reader->topic->key().kind != wire::TopicKey::props &&
               reader->topic->is_behind(*reader, version);
    });
}

}  // namespace talus

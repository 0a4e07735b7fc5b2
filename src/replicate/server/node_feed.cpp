#include "replicate/server/node_feed.hpp"

namespace talus {

NodeFeed::~NodeFeed() {
    for (const auto& [key, held] : held_) std::erase(held.node->holders, &stale_);
}

void NodeFeed::offer(NodeKey key, std::uint64_t hash) {
    // One that is passed over only costs the node's bytes.
    constexpr std::size_t most_offers = 16'384;
    if (offers_.size() < most_offers && !held_.contains(key)) offers_[key] = hash;
}

void NodeFeed::release(NodeKey key) {
    if (held_.contains(key)) released_.insert(key);
}

void NodeFeed::forget(NodeKey key) {
    const auto held = held_.extract(key);
    if (!held) return;
    std::erase(held.mapped().node->holders, &stale_);
    stale_.erase(key);
    for (int quarter = 0; quarter < 4 && key.lod > 0; ++quarter) forget(key.child(quarter));
}

void NodeFeed::drop(NodeKey key) {
    if (!held_.contains(key)) return;
    forget(key);
    outbox_.add(wire::DropNode{key});
}

void NodeFeed::follow_sight() {
    has_all_near_ = false;
    std::vector<NodeKey> lost;
    for (const auto& [key, held] : held_) {
        if (!sight_.may_keep(key) && (key.lod == max_lod || sight_.may_keep(key.parent())))
            lost.push_back(key);
    }
    std::ranges::sort(lost);
    for (const NodeKey key : lost) drop(key);
}

NodeFeed::Progress NodeFeed::send_whole(NodeKey key, std::uint64_t least_revision) {
    if (held_.size() >= wire::max_held_nodes && !held_.contains(key))
        return wire::Outcome::too_large;
    PublishedNode& node = nodes_.request(key, least_revision);
    if (node.outcome != wire::Outcome::sent) return node.outcome;
    if (!node.snapshot) return std::nullopt;

    auto& [encoded, revision, was_sent] = *node.snapshot;
    wire::WholeNode whole{node.header, encoded.hash};
    const auto offer = offers_.extract(key);
    if (encoded.payload && (!offer || offer.mapped() != encoded.hash))
        whole.payload = *encoded.payload;
    const auto packed = whole.payload.size() > 512 ? Outbox::Packed::already : Outbox::Packed::no;
    outbox_.add(wire::server_op(std::move(whole)), packed);

    Held& held = held_[key];
    if (std::exchange(held.node, &node) == nullptr) node.holders.push_back(&stale_);
    held.revision = revision;
    was_sent = true;
    if (revision >= node.revision) {
        stale_.erase(key);
    } else {
        stale_.insert(key);
        node.snapshot.reset();
    }
    return wire::Outcome::sent;
}

void NodeFeed::refresh(NodeKey key) {
    const auto found = held_.find(key);
    if (found == held_.end()) return;
    Held& held = found->second;
    const PublishedNode& node = *held.node;
    const std::uint8_t children = node.header.children;
    if (held.revision >= node.log_start) {
        outbox_.add(nodes_.patch(node, held.revision));
        held.revision = journal_.revision();
        stale_.erase(key);
    } else if (send_whole(key, held.revision + 1).value_or(wire::Outcome::sent) !=
               wire::Outcome::sent) {
        drop(key);
    }
    // After missed commits, only the new snapshot tells which children have been edited.
    if (node.header.children != children) has_all_near_ = false;
}

bool NodeFeed::push(NodeKey key, std::size_t limit) {
    if (!is_node_of_world(key) || !sight_.is_near(key)) return true;
    if (!held_.contains(key)) {
        const Progress progress = outbox_.size() < limit ? send_whole(key, 0) : std::nullopt;
        if (progress != wire::Outcome::sent) return progress.has_value();
    }
    Held& held = held_.at(key);
    const std::uint8_t edited = held.near_checked_children = held.node->header.children;
    if (edited == 0) return true;
    std::array children{key.child(0), key.child(1), key.child(2), key.child(3)};
    std::ranges::sort(children, {},
                      [&](NodeKey child) { return std::pair(sight_.distance_to(child), child); });
    bool has_all = true;
    for (const NodeKey child : children) {
        if ((edited & child_bit(child)) != 0) has_all = push(child, limit) && has_all;
    }
    return has_all;
}

void NodeFeed::send_near(std::size_t limit) {
    std::vector<std::pair<double, NodeKey>> stale;
    for (const NodeKey key : stale_) {
        if (!sight_.is_near(key)) continue;
        const Held& held = held_.at(key);
        if (held.node->header.children != held.near_checked_children) has_all_near_ = false;
        if (key.lod == 0) stale.emplace_back(sight_.distance_to(key), key);
    }
    std::ranges::sort(stale);
    for (const auto& [distance, key] : stale) {
        if (outbox_.size() < limit) refresh(key);
    }
    if (has_all_near_) return;
    has_all_near_ = true;
    const NodeKey root = ancestor_of(node_at({sight_.x, 0, sight_.z}), max_lod);
    for (const int dz : {0, -1, 1}) {
        for (const int dx : {0, -1, 1})
            has_all_near_ = push(root.beside(dx, dz), limit) && has_all_near_;
    }
}

NodeFeed::Progress NodeFeed::bring(NodeKey key, std::size_t limit) {
    for (int lod = max_lod; lod >= key.lod; --lod) {
        const NodeKey above = ancestor_of(key, lod);
        if (!held_.contains(above)) {
            if (!sight_.may_see(above)) return wire::Outcome::withheld;
            const Progress progress = outbox_.size() < limit ? send_whole(above, 0) : std::nullopt;
            if (progress != wire::Outcome::sent) return progress;
        }
        const std::uint8_t edited = held_.at(above).node->header.children;
        if (lod > key.lod && (edited & child_bit(ancestor_of(key, lod - 1))) == 0) break;
    }
    return wire::Outcome::sent;
}

void NodeFeed::send_far(std::size_t limit) {
    for (const NodeKey key : std::exchange(released_, {})) {
        if (!sight_.stays_near(key)) drop(key);
    }
    // Distance is in a node's own widths, as in the view: no finer node is drawn before it.
    std::vector<std::tuple<double, NodeKey, bool>> tasks;
    const auto add = [&](NodeKey key, bool is_want) {
        tasks.emplace_back(sight_.distance_to(key) / key.span(), key, is_want);
    };
    for (const NodeKey key : stale_) add(key, false);
    for (const NodeKey key : std::exchange(wants_, {})) add(key, true);
    std::ranges::sort(tasks);

    // These bound the jobs that one subscriber keeps queued, and the time that it takes.
    int may_wait = 64;
    int may_answer = 256;
    for (const auto& [priority, key, is_want] : tasks) {
        const bool has_turn = outbox_.size() < limit && may_wait > 0;
        if (!is_want) {
            if (has_turn) refresh(key);
            may_wait -= stale_.contains(key) ? 1 : 0;
        } else if (const Progress progress =
                       has_turn && may_answer > 0 ? bring(key, limit) : std::nullopt) {
            outbox_.add(wire::Answer{{key}, *progress});
            --may_answer;
        } else {
            wants_.push_back(key);
            may_wait -= may_answer > 0 ? 1 : 0;
        }
    }
}

bool NodeFeed::is_near_behind(std::uint64_t revision) const {
    return !has_all_near_ || std::ranges::any_of(stale_, [&](NodeKey key) {
        return key.lod == 0 && sight_.is_near(key) && held_.at(key).revision < revision;
    });
}

}  // namespace talus

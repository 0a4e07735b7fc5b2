#include "replicate/server/published_nodes.hpp"

#include "core/error.hpp"
#include "replicate/catalogue.hpp"

namespace talus {
namespace {

struct NodeReading {
    wire::NodeHeader header;
    EncodedNode encoded;
};

/// Takes what the edit layer has of a node, and later reads the rest from the archive.
class NodeReader {
public:
    NodeReader(const WorldState& world, NodeKey key, SharedNames names)
        : archive_(world.archive.get()), key_(key), named_{std::move(names)} {
        const auto resident = [&](NodeKey part) {
            const NodeEdits* edits = world.edits.find(part);
            return edits != nullptr ? edits->cells : nullptr;
        };
        tops_[own] = world.edits.top(key);
        if (tops_[own] == INT_MIN) return;
        named_.cells = resident(key);
        if (key.lod == 0) return;
        named_.lamps = resident(lamps_of(key));
        for (int quarter = 0; quarter < 4; ++quarter)
            tops_[quarter] = world.edits.top(key.child(quarter));
    }

    /// Whether it needs no disk, and so little time that a job would only delay it.
    [[nodiscard]] bool is_quick() const {
        constexpr std::size_t few_bytes = 4 << 10;
        return named_.cells && named_.lamps &&
               std::ranges::count(tops_, std::optional<int>()) == 0 &&
               named_.cells->bytes() + named_.lamps->bytes() <= few_bytes;
    }

    Result<NodeReading> operator()() {
        NodeReading reading{{key_}, {}};
        for (int part = own; part >= 0; --part) {
            const auto top = read_top(part);
            if (!top) return fail(top.error());
            if (part == own && *top == INT_MIN) return reading;
            if (part == own) reading.header.top = *top;
            if (part != own && *top != INT_MIN)
                reading.header.children |= child_bit(key_.child(part));
        }
        Status read = read_cells(key_, named_.cells);
        if (read) read = read_cells(lamps_of(key_), named_.lamps);
        if (!read) return fail(read.error());
        if (named_.cells->bytes() + named_.lamps->bytes() > wire::max_node_bytes)
            return too_large();
        reading.encoded = encode_node(named_);
        if (reading.encoded.payload && reading.encoded.payload->size() > wire::max_node_bytes)
            return too_large();
        return reading;
    }

private:
    static constexpr int own = 4;

    [[nodiscard]] tl::unexpected<Error> too_large() const {
        return fail(ErrorCode::too_large, "the edits of {} are too large to send",
                    describe_place(key_, std::nullopt));
    }
    [[nodiscard]] Result<int> read_top(int part) const {
        if (tops_[part]) return *tops_[part];
        return archive_->read_summary(part == own ? key_ : key_.child(part))
            .map([](NodeSummary summary) { return summary.top; });
    }
    Status read_cells(NodeKey key, SharedColumn& cells) const {
        if (cells) return {};
        return archive_->read(key).map(
            [&](StoredColumn stored) { cells = share(std::move(stored.edits)); });
    }

    const Archive* archive_;
    NodeKey key_;
    NamedCells named_;  ///< Null where it must be read.
    /// Of its children, and then its own. Empty where it must be read.
    std::array<std::optional<int>, 5> tops_{INT_MIN, INT_MIN, INT_MIN, INT_MIN, INT_MIN};
};

void note_change(PublishedNode& node, std::uint64_t revision) {
    if (std::exchange(node.revision, revision) == revision) return;
    for (StaleNodes* holder : node.holders) holder->insert(node.header.key);
    // One that has not been sent is awaited, and under constant change no later one would last.
    if (node.snapshot && node.snapshot->was_sent) node.snapshot.reset();
}

void restart_log(PublishedNode& node) {
    node.log = {};
    node.log_start = node.revision;
}

}  // namespace

const SharedNames& PublishedNodes::names() {
    const BlockRegistry& blocks = world_.blocks;
    if (!names_ || names_->size() != blocks.size() ||
        names_redefinitions_ != blocks.redefinitions()) {
        names_ = std::make_shared<const std::vector<std::string>>(names_by_id(blocks));
        names_redefinitions_ = blocks.redefinitions();
    }
    return names_;
}

void PublishedNodes::start_encoding(PublishedNode& node) {
    const auto done = [this, &node,
                       revision = world_.journal.revision()](Result<NodeReading> read) {
        node.is_encoding = false;
        if (!read) {
            background_.report(read.error());
            node.outcome = read.error().code == ErrorCode::too_large ? wire::Outcome::too_large
                                                                     : wire::Outcome::unreadable;
            return;
        }
        // Commits may have raised it meanwhile, and nothing ever lowers it.
        node.header.top = std::max(node.header.top, read->header.top);
        node.header.children |= read->header.children;
        node.snapshot = {std::move(read->encoded), revision};
    };
    NodeReader reader(world_, node.header.key, names());
    node.is_encoding = true;
    reader.is_quick() ? done(reader()) : background_.run(std::move(reader), done);
}

PublishedNode& PublishedNodes::request(NodeKey key, std::uint64_t least_revision) {
    const auto [place, is_new] = nodes_.try_emplace(key);
    PublishedNode& node = place->second;
    if (is_new) {
        node.header.key = key;
        node.revision = node.log_start = world_.journal.revision();
    }
    if (node.outcome != wire::Outcome::sent) return node;
    node.last_wanted = background_.updates();
    if (node.snapshot && node.snapshot->revision < least_revision) node.snapshot.reset();
    if (!node.snapshot && !node.is_encoding) start_encoding(node);
    return node;
}

wire::PatchNode PublishedNodes::patch(const PublishedNode& node, std::uint64_t since) {
    const auto first =
        std::ranges::upper_bound(node.log, since, {}, &PublishedNode::Change::revision);
    std::map<std::uint32_t, BlockId> newest;
    for (auto change = first; change != node.log.end(); ++change)
        newest[change->cell.place] = change->cell.id;
    std::vector<PlacedCell> cells;
    cells.reserve(newest.size());
    for (const auto& [place, id] : newest) cells.push_back({place, id});
    return make_patch(node.header, cells, *names());
}

void PublishedNodes::follow(const SectionDelta& delta, std::uint64_t revision) {
    const NodeKey key = delta.key().node;
    const auto found = nodes_.find(key.lod < 0 ? lamps_of(key) : key);
    if (found == nodes_.end()) return;
    PublishedNode& node = found->second;
    note_change(node, revision);
    if (node.log_start == revision) return;
    if (!delta.is_listed() && volume(delta.bounds()) > wire::max_patch_cells / 2.0)
        return restart_log(node);
    delta.for_each_cell([&](CellDelta cell) {
        node.log.push_back({revision, {cell_place(delta.key(), cell.index), cell.after}});
    });
    if (node.log.size() <= wire::max_patch_cells) return;
    node.log_start = node.log[node.log.size() - wire::max_patch_cells / 2].revision;
    std::erase_if(node.log, [&](const auto& change) { return change.revision <= node.log_start; });
}

void PublishedNodes::follow(const Commit& commit) {
    for (const SectionDelta& delta : commit.sections) follow(delta, commit.revision);
    for (const SectionDelta& delta : commit.coarser) follow(delta, commit.revision);
    if (commit.raised.empty()) return;
    // The edit layer may have dropped the nodes by now, so their tops are worked out again.
    absl::flat_hash_map<NodeKey, int> tops;
    for (const SectionDelta& delta : commit.sections) {
        const int top = delta.box().max.y;
        for (NodeKey key = delta.key().node; key.lod <= max_lod; key = key.parent()) {
            int& highest = tops.try_emplace(key, INT_MIN).first->second;
            if (highest >= top) break;
            highest = top;
        }
    }
    for (const NodeKey key : commit.raised) {
        if (const auto own = nodes_.find(key); own != nodes_.end()) {
            own->second.header.top = std::max(own->second.header.top, tops.at(key));
            note_change(own->second, commit.revision);
        }
        const auto parent = nodes_.find(key.parent());
        if (parent == nodes_.end() || (parent->second.header.children & child_bit(key)) != 0)
            continue;
        parent->second.header.children |= child_bit(key);
        note_change(parent->second, commit.revision);
    }
}

void PublishedNodes::assume_all_changed() {
    for (auto& [key, node] : nodes_) {
        note_change(node, world_.journal.revision());
        restart_log(node);
    }
}

void PublishedNodes::sweep() {
    constexpr std::uint64_t updates_kept = 600;
    const auto is_idle = [&](const PublishedNode& node) {
        return !node.is_encoding && background_.updates() - node.last_wanted > updates_kept;
    };
    absl::erase_if(nodes_, [&](const auto& entry) {
        return entry.second.holders.empty() && is_idle(entry.second);
    });
    for (auto& [key, node] : nodes_) {
        if (is_idle(node)) node.snapshot.reset();
        const bool is_log_needed =
            node.is_encoding || (node.snapshot && node.snapshot->revision < node.revision);
        if (node.log.empty() || is_log_needed) continue;
        const auto is_behind = [own = key](const StaleNodes* holder) {
            return holder->contains(own);
        };
        if (std::ranges::none_of(node.holders, is_behind)) restart_log(node);
    }
}

}  // namespace talus

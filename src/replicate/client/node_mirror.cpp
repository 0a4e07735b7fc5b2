#include "replicate/client/node_mirror.hpp"

#include "core/error.hpp"

namespace talus {

NodeMirror::Lookup NodeMirror::look_up(NodeKey key) const {
    if (!is_node_of_world(key)) return {};
    for (int lod = max_lod;; --lod) {
        const NodeKey above = ancestor_of(key, lod);
        const auto found = nodes_.find(above);
        if (found == nodes_.end()) return {above};
        const Node& node = found->second;
        if (lod == key.lod) return {std::nullopt, node.top, &node.cells};
        if ((node.children & child_bit(ancestor_of(key, lod - 1))) == 0) return {};
    }
}

std::vector<NodeKey> NodeMirror::missing_around(Vec3d place, double distance,
                                                absl::FunctionRef<bool(NodeKey)> wanted) const {
    const Vec3d half{distance, 0, distance};
    std::vector<NodeKey> open;
    for_each_cell(coarsened(Box::spanning(block_at(place - half), block_at(place + half)),
                            max_lod + section_shift),
                  [&](BlockPos root) { open.push_back({max_lod, root.x, root.z}); });
    std::vector<NodeKey> missing;
    while (!open.empty()) {
        const NodeKey key = open.back();
        open.pop_back();
        if (!is_node_of_world(key) || !wanted(key)) continue;
        const auto found = nodes_.find(key);
        if (found == nodes_.end()) missing.push_back(key);
        for (int quarter = 0; quarter < 4 && found != nodes_.end(); ++quarter) {
            if ((found->second.children >> quarter & 1) != 0) open.push_back(key.child(quarter));
        }
    }
    return missing;
}

std::vector<NodeKey> NodeMirror::unneeded(const absl::flat_hash_set<NodeKey>& needed) const {
    std::vector<NodeKey> keys;
    for (const auto& [key, node] : nodes_) {
        if (!needed.contains(key) && (key.lod == max_lod || needed.contains(key.parent())))
            keys.push_back(key);
    }
    std::ranges::sort(keys);
    return keys;
}

void NodeMirror::shake(NodeKey key) {
    ++shakes_;
    if (!changes_ || changes_->is_all_shaken) return;
    changes_->shaken.insert(key);
    if (changes_->shaken.size() > wire::max_held_nodes) changes_ = {.is_all_shaken = true};
}

void NodeMirror::take_header(Node& node, const wire::NodeHeader& header) {
    for (int quarter = 0; quarter < 4; ++quarter) {
        if (((header.children & ~node.children) >> quarter & 1) != 0)
            shake(header.key.child(quarter));
    }
    node.top = std::max(node.top, header.top);
    node.children |= header.children;
}

void NodeMirror::note_change(NodeKey key, Node& node, Range sections) {
    bytes_ -= node.bytes;
    node.bytes = sizeof(Node) + node.cells.bytes() +
                 (node.encoded && node.encoded->payload ? node.encoded->payload->size() : 0);
    bytes_ += node.bytes;
    if (changes_) changes_->sections[key] = enclosing(changes_->sections[key], sections);
}

Status NodeMirror::put(const wire::NodeHeader& header, NamedCells cells, EncodedNode encoded) {
    const NodeKey key = header.key;
    if (key.lod < max_lod) {
        const auto parent = nodes_.find(key.parent());
        if (parent == nodes_.end()) return fail("the server sent a node before its parent");
        take_header(parent->second, {key.parent(), INT_MIN, child_bit(key)});
    }
    const auto [place, is_new] = nodes_.try_emplace(key);
    Node& node = place->second;
    if (is_new) node.children = header.children;
    take_header(node, header);
    node.names_when_whole = cells.names ? cells.names->size() : 0;
    node.cells = std::move(cells);
    node.encoded = std::move(encoded);
    note_change(key, node, all_sections);
    if (nodes_.size() > wire::max_held_nodes)
        return fail(ErrorCode::too_large, "the server sent too many nodes");
    return {};
}

Status NodeMirror::patch(const wire::PatchNode& patch) {
    const NodeKey key = patch.header.key;
    const auto found = nodes_.find(key);
    if (found == nodes_.end()) return fail("the server changed a node that it had not sent");
    Node& node = found->second;
    take_header(node, patch.header);
    if (!patch.cells.empty()) node.encoded.reset();
    const std::optional<Range> written = apply_patch(patch, node.cells);
    // Names that no cell has any more would otherwise pile up.
    if (node.cells.names &&
        node.cells.names->size() > node.names_when_whole + wire::max_patch_cells) {
        const EncodedNode whole = encode_node(node.cells);
        const auto compact = whole.payload ? decode_node(*whole.payload, key.lod) : NamedCells{};
        node.cells = compact.value_or(node.cells);
        node.names_when_whole = node.cells.names ? node.cells.names->size() : 0;
    }
    note_change(key, node, written.value_or(all_sections));
    if (!written) return fail("the server sent a change to a node that makes no sense");
    return {};
}

void NodeMirror::move_to_cache(NodeKey key) {
    const auto taken = nodes_.extract(key);
    if (!taken) return;
    const Node& node = taken.mapped();
    bytes_ -= node.bytes;
    if (changes_) changes_->sections.erase(key);
    for (int quarter = 0; quarter < 4 && key.lod > 0; ++quarter) move_to_cache(key.child(quarter));
    cache_.put(key, node.encoded ? *node.encoded : encode_node(node.cells));
}

void NodeMirror::drop(NodeKey key) {
    if (holds(key)) shake(key);
    move_to_cache(key);
}

void NodeMirror::drop_all() {
    for (const NodeKey root : unneeded({})) drop(root);
}

NodeMirror::Changes NodeMirror::take_changes() {
    return std::exchange(changes_, Changes{}).value_or(Changes{});
}

}  // namespace talus

#include "view/quadtree.hpp"

namespace talus {
namespace {

int quarter_towards(NodeKey node, NodeKey descendant) {
    const int shift = node.lod - 1 - descendant.lod;
    return (descendant.x >> shift & 1) | (descendant.z >> shift & 1) << 1;
}

NodeKey root_of(NodeKey key) {
    return {max_lod, key.x >> (max_lod - key.lod), key.z >> (max_lod - key.lod)};
}

NodeKey beyond_skirt(NodeKey key, std::size_t side) {
    const BlockPos outwards = normal_of(skirt_facings[side]);
    return key.beside(outwards.x, outwards.z);
}

void mark_for_refining(Node* node) {
    while (node != nullptr && !std::exchange(node->needs_refining, true)) node = node->parent;
}

void choose_lod(Node& node) {
    if (!node.needs_showing) return;
    bool children_whole = node.split;
    for (const auto& child : node.children) {
        if (!child) continue;
        choose_lod(*child);
        children_whole = children_whole && child->is_whole;
    }
    if (node.mesh && !children_whole) {
        node.shows = Node::Shows::own_mesh;
    } else {
        node.shows = node.split ? Node::Shows::children : Node::Shows::nothing;
    }
    node.is_whole = children_whole || node.mesh;
}

}  // namespace

void Quadtree::reshow(Node* node) {
    ++version_;
    while (node != nullptr && !std::exchange(node->needs_showing, true)) node = node->parent;
}

void Quadtree::reconsider(NodeKey key) {
    const Node* node = deepest_over(key);
    mark_for_refining(const_cast<Node*>(node));
    // A root that was pruned as empty may now hold blocks.
    if (node == nullptr && key.lod == max_lod && !viewers_.empty())
        reconsidered_roots_.push_back(key);
}

void Quadtree::hold_cells(Node& node, bool held) {
    if (held == node.has_cells()) return;
    if (held) {
        for (int i = 0; i < 9; ++i)
            node.columns[i] = &columns_.pin(node.key.beside(i % 3 - 1, i / 3 - 1));
        node.revision = ++last_revision_;
        unfinished_.insert(&node);
        return;
    }
    for (ColumnSlot* slot : std::exchange(node.columns, {})) columns_.unpin(*slot);
    unfinished_.erase(&node);
    node.stale = {};
    node.job = no_ticket;
    node.held = false;
    node.next_mesh = nullptr;
    set_mesh(node, nullptr);
}

void Quadtree::remove(std::unique_ptr<Node>& place) {
    if (!place) return;
    for (auto& child : place->children) remove(child);
    hold_cells(*place, false);
    if (place->is_drawn) toggled_.push_back(place->key);
    reshow(place->parent);
    place.reset();
}

void Quadtree::reveal(Node& node, bool is_reached) {
    if (std::exchange(node.is_reached, is_reached) == is_reached && !node.needs_showing) return;
    node.needs_showing = true;
    const bool is_drawn = is_reached && node.shows == Node::Shows::own_mesh;
    if (std::exchange(node.is_drawn, is_drawn) != is_drawn) toggled_.push_back(node.key);
    for (const auto& child : node.children) {
        if (child) reveal(*child, is_reached && node.shows == Node::Shows::children);
    }
}

void Quadtree::fit_own_bounds(Node& node) const {
    node.skirts = 0;
    for (std::size_t side = 0; side < skirt_facings.size(); ++side) {
        const Node* beside = find(beyond_skirt(node.key, side));
        if (beside == nullptr || !beside->is_drawn || beside->column().lift != node.column().lift)
            node.skirts |= 1U << side;
    }
    if (node.mesh->sections.empty()) return;
    Box cells = node.mesh->bounds;
    if (node.skirts != 0) {
        cells = {{0, node.mesh->sections.front().y * section_size, 0},
                 {section_size, cells.max.y, section_size}};
    }
    const int scale = 1 << node.key.lod;
    node.bounds = moved({cells.min * scale, cells.max * scale}, node.origin());
}

void Quadtree::fit_bounds(Node& node) {
    if (!std::exchange(node.needs_showing, false)) return;
    ++visits_;
    node.bounds = {};
    for (const auto& child : node.children) {
        if (!child) continue;
        fit_bounds(*child);
        if (node.shows == Node::Shows::children)
            node.bounds = enclosing(node.bounds, child->bounds);
    }
    if (node.is_drawn) fit_own_bounds(node);
}

void Quadtree::choose_shown() {
    if (shown_version_ == version_) return;
    whole_ = true;
    for (const auto& [key, root] : roots_) {
        choose_lod(*root);
        whole_ = whole_ && root->is_whole;
        reveal(*root, true);
    }
    // A neighbour's skirt is drawn only while this node is not.
    for (const NodeKey key : toggled_) {
        for (std::size_t side = 0; side < skirt_facings.size(); ++side)
            reshow(find(beyond_skirt(key, side)));
    }
    toggled_.clear();
    for (const auto& [key, root] : roots_) fit_bounds(*root);
    shown_version_ = version_;
}

void Quadtree::set_mesh(Node& node, std::shared_ptr<const ColumnMesh> mesh) {
    // A split node may have been waiting for its first mesh, to merge.
    if (node.split && !node.mesh) mark_for_refining(&node);
    if (node.mesh) mesh_bytes_ -= node.mesh->bytes();
    if (node.mesh) translucent_quads_ -= node.mesh->translucent_quads();
    node.mesh = std::move(mesh);
    if (node.mesh) mesh_bytes_ += node.mesh->bytes();
    if (node.mesh) translucent_quads_ += node.mesh->translucent_quads();
    reshow(&node);
    node.mesh_version = version_;
}

void Quadtree::mark_stale(NodeKey column, const Change& change, std::vector<Node*>* shown) {
    if (change.light.empty()) return;
    // Faces and corner shading both look one cell out.
    const Box remeshed =
        change.blocks.empty() ? Box{} : coarsened(grown(change.blocks, 1), section_shift);
    const Box relit = coarsened(grown(change.light, light_reach(column.lod) + 1), section_shift);
    for (int dz = relit.min.z; dz < relit.max.z; ++dz) {
        for (int dx = relit.min.x; dx < relit.max.x; ++dx) {
            Node* node = find(column.beside(dx, dz));
            if (node == nullptr || !node->has_cells()) continue;
            node->stale.light = enclosing(node->stale.light, {relit.min.y, relit.max.y});
            if (remeshed.contains({dx, remeshed.min.y, dz}))
                node->stale.blocks =
                    enclosing(node->stale.blocks, {remeshed.min.y, remeshed.max.y});
            node->revision = ++last_revision_;
            unfinished_.insert(node);
            if (shown != nullptr && node->is_drawn) shown->push_back(node);
        }
    }
}

void Quadtree::mark_all_stale() {
    for_each_node([&](Node& node) {
        mark_for_refining(&node);
        if (!node.has_cells()) return;
        node.stale = {};
        node.revision = ++last_revision_;
        unfinished_.insert(&node);
    });
}

const Node* Quadtree::deepest_over(NodeKey key) const {
    const auto root = roots_.find(root_of(key));
    const Node* node = root == roots_.end() ? nullptr : root->second.get();
    while (node != nullptr && node->key.lod > key.lod) {
        const Node* child = node->children[quarter_towards(node->key, key)].get();
        if (child == nullptr) break;
        node = child;
    }
    return node;
}

const Node* Quadtree::shown_at(int x, int z) const {
    const NodeKey finest = node_at({x, 0, z});
    const Node* node = find(root_of(finest));
    while (node != nullptr && node->shows == Node::Shows::children) {
        node = node->children[quarter_towards(node->key, finest)].get();
    }
    return node != nullptr && node->shows == Node::Shows::own_mesh ? node : nullptr;
}

}  // namespace talus

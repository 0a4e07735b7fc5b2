#include "view/quadtree.hpp"

#include <algorithm>

namespace talus {
namespace {

/// A node merges only this much further out than it split, so that hovering costs nothing.
constexpr double hysteresis = 1.1;

int quarter_towards(NodeKey node, NodeKey descendant) {
    const int shift = node.lod - 1 - descendant.lod;
    return (descendant.x >> shift & 1) | (descendant.z >> shift & 1) << 1;
}

NodeKey root_of(NodeKey key) {
    return {max_lod, key.x >> (max_lod - key.lod), key.z >> (max_lod - key.lod)};
}

/// True if the node can be drawn without a hole.
bool choose_lod(Node& node) {
    bool children_whole = node.split;
    for (const auto& child : node.children) {
        if (child) children_whole = choose_lod(*child) && children_whole;
    }
    if (node.mesh && !children_whole) {
        node.shows = Node::Shows::own_mesh;
    } else {
        node.shows = node.split ? Node::Shows::children : Node::Shows::nothing;
    }
    return children_whole || node.mesh;
}

void mark_shown(const Node& node, std::uint64_t version) {
    if (node.shows == Node::Shows::own_mesh) node.columns[own_column]->shown_in = version;
    if (node.shows != Node::Shows::children) return;
    for (const auto& child : node.children) {
        if (child) mark_shown(*child, version);
    }
}

void fit_own_bounds(Node& node, std::uint64_t version) {
    std::uint8_t skirts = 0;
    for (std::size_t side = 0; side < skirt_facings.size(); ++side) {
        const BlockPos outwards = normal_of(skirt_facings[side]);
        const ColumnSlot& beside = *node.columns[own_column + outwards.x + 3 * outwards.z];
        if (beside.shown_in != version || beside.lift != node.column().lift) skirts |= 1U << side;
    }
    // Nearly all are as they were, and their meshes are not in the cache.
    if (skirts == node.skirts && node.bounds_version == node.mesh_version) return;
    node.skirts = skirts;
    node.bounds_version = node.mesh_version;
    node.bounds = {};
    if (node.mesh->sections.empty()) return;
    Box cells = node.mesh->bounds;
    if (node.skirts != 0) {
        cells = {{0, node.mesh->sections.front().y * section_size, 0},
                 {section_size, cells.max.y, section_size}};
    }
    const int scale = 1 << node.key.lod;
    node.bounds = moved({cells.min * scale, cells.max * scale}, node.origin());
}

void fit_bounds(Node& node, std::uint64_t version) {
    if (node.shows == Node::Shows::own_mesh) return fit_own_bounds(node, version);
    node.bounds = {};
    node.bounds_version = 0;
    if (node.shows != Node::Shows::children) return;
    for (const auto& child : node.children) {
        if (!child) continue;
        fit_bounds(*child, version);
        node.bounds = enclosing(node.bounds, child->bounds);
    }
}

}  // namespace

struct Quadtree::Parameters {
    std::span<const Camera> viewers;
    absl::FunctionRef<bool(NodeKey)> may_hold_blocks;
    /// The coarsest LOD that is drawn: a few of its nodes cover the whole view.
    int top_lod = 0;

    [[nodiscard]] bool in_view(NodeKey key, bool is_there) const {
        return std::ranges::any_of(viewers, [&](const Camera& viewer) {
            return Node::horizontal_distance(key, viewer.position) <
                   viewer.distance * (is_there ? hysteresis : 1);
        });
    }

    /// Empty space is kept ready near a viewer, so that a block placed there shows at once.
    [[nodiscard]] bool within_reach(NodeKey key) const {
        return std::ranges::any_of(viewers, [&](const Camera& viewer) {
            return Node::horizontal_distance(key, viewer.position) < std::min(viewer.detail, 48.0);
        });
    }

    [[nodiscard]] bool wants_finer(const Node& node) const {
        if (node.key.lod == 0) return false;
        if (!node.column().cells) return node.split;
        if (node.column().top == INT_MIN) return within_reach(node.key);
        const double slack = node.split ? hysteresis : 1;
        return std::ranges::any_of(viewers, [&](const Camera& viewer) {
            const double horizontal = node.distance_from(viewer.position);
            const double above = std::max(viewer.position.y - node.column().top, 0.0);
            const double reach = viewer.detail * (1 << (node.key.lod - 1)) * slack;
            return horizontal < viewer.distance * slack &&
                   horizontal * horizontal + above * above < reach * reach;
        });
    }
};

void Quadtree::hold_cells(Node& node, bool held) {
    if (held == node.has_cells()) return;
    if (held) {
        node.columns = columns_.pin_around(node.key);
        return;
    }
    columns_.unpin(node.columns);
    node.columns = {};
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
    place.reset();
    ++version_;
}

void Quadtree::refine(std::unique_ptr<Node>& place, NodeKey key, bool wanted,
                      const Parameters& parameters) {
    if (!wanted || (!parameters.may_hold_blocks(key) && !parameters.within_reach(key))) {
        remove(place);
        return;
    }
    if (!place) {
        place = std::make_unique<Node>();
        place->key = key;
        ++version_;
    }
    Node& node = *place;
    hold_cells(node, key.lod <= parameters.top_lod);
    // Children stay until their parent's mesh is there to replace them.
    const bool split =
        !node.has_cells() || parameters.wants_finer(node) || (node.split && !node.mesh);
    if (!split && !node.split) return;
    version_ += split != node.split ? 1 : 0;
    node.split = split;
    for (int quarter = 0; quarter < 4; ++quarter) {
        auto& child = node.children[quarter];
        // A drawn node has all its children or none, so that they can replace it at once.
        refine(
            child, key.child(quarter),
            split && (node.has_cells() || parameters.in_view(key.child(quarter), child != nullptr)),
            parameters);
    }
}

void Quadtree::refine(std::span<const Camera> viewers,
                      absl::FunctionRef<bool(NodeKey)> may_hold_blocks) {
    Parameters parameters{viewers, may_hold_blocks};
    for (const Camera& viewer : viewers) {
        while (parameters.top_lod < max_lod &&
               section_size << parameters.top_lod < viewer.distance) {
            ++parameters.top_lod;
        }
        const Vec3d reach{viewer.distance, 0, viewer.distance};
        const Box roots = coarsened(
            Box::spanning(block_at(viewer.position - reach), block_at(viewer.position + reach)),
            max_lod + section_shift);
        for_each_cell(roots, [&](BlockPos root) { roots_.try_emplace({max_lod, root.x, root.z}); });
    }
    for (auto& [key, root] : roots_)
        refine(root, key, parameters.in_view(key, root != nullptr), parameters);
    std::erase_if(roots_, [](const auto& entry) { return !entry.second; });
}

void Quadtree::choose_shown() {
    if (shown_version_ == version_) return;
    shown_version_ = version_;
    whole_ = true;
    for (const auto& [key, root] : roots_) {
        whole_ = choose_lod(*root) && whole_;
        mark_shown(*root, version_);
    }
    for (const auto& [key, root] : roots_) fit_bounds(*root, version_);
}

void Quadtree::set_mesh(Node& node, std::shared_ptr<const ColumnMesh> mesh) {
    if (node.mesh) mesh_bytes_ -= node.mesh->bytes();
    node.mesh = std::move(mesh);
    if (node.mesh) mesh_bytes_ += node.mesh->bytes();
    node.mesh_version = ++version_;
}

void Quadtree::mark_stale(NodeKey column, const Change& change, std::vector<NodeKey>* held) {
    if (change.light.empty()) return;
    // Faces and corner shading both look one cell out.
    const Box remeshed =
        change.blocks.empty() ? Box{} : coarsened(grown(change.blocks, 1), section_shift);
    const Box relit = coarsened(grown(change.light, light_reach(column.lod) + 1), section_shift);
    for (int dz = relit.min.z; dz < relit.max.z; ++dz) {
        for (int dx = relit.min.x; dx < relit.max.x; ++dx) {
            Node* node = find(column.beside(dx, dz));
            if (node == nullptr) continue;
            node->stale.light = enclosing(node->stale.light, {relit.min.y, relit.max.y});
            if (remeshed.contains({dx, remeshed.min.y, dz}))
                node->stale.blocks =
                    enclosing(node->stale.blocks, {remeshed.min.y, remeshed.max.y});
            ++node->revision;
            if (held != nullptr && node->shows == Node::Shows::own_mesh &&
                !std::exchange(node->held, true))
                held->push_back(node->key);
        }
    }
}

const Node* Quadtree::find(NodeKey key) const {
    const auto root = roots_.find(root_of(key));
    const Node* node = root == roots_.end() ? nullptr : root->second.get();
    while (node != nullptr && node->key.lod > key.lod) {
        node = node->children[quarter_towards(node->key, key)].get();
    }
    return node;
}

const Node* Quadtree::shown_at(int x, int z) const {
    const NodeKey finest{0, x >> section_shift, z >> section_shift};
    const Node* node = find(root_of(finest));
    while (node != nullptr && node->shows == Node::Shows::children) {
        node = node->children[quarter_towards(node->key, finest)].get();
    }
    return node != nullptr && node->shows == Node::Shows::own_mesh ? node : nullptr;
}

}  // namespace talus

// The one hierarchy: it chooses each place's LOD, holds the meshes, and is what gets culled.
#pragma once

#include <absl/container/flat_hash_set.h>
#include <absl/functional/function_ref.h>

#include <map>
#include <span>
#include <talus/camera.hpp>

#include "view/node.hpp"

namespace talus {

/// Every operation is incremental: it visits only the paths to what has changed, and the nodes
/// around viewers that have moved.
class Quadtree {
public:
    using Roots = std::map<NodeKey, std::unique_ptr<Node>>;

    /// In one column's cells.
    struct Change {
        Box blocks;
        Box light;  ///< Where light may now start or stop: the blocks, and the shade under them.
    };

    /// Its nodes pin their columns in the cache.
    explicit Quadtree(ColumnCache& columns) : columns_(columns) {}

    /// Splits and merges nodes to suit the viewers. A node splits only once its column is there,
    /// so the tree deepens as land arrives. `may_hold_blocks` prunes what is certainly empty,
    /// and a node for which `may_split` is false is drawn as it is.
    void refine(
        std::span<const Camera> viewers, absl::FunctionRef<bool(NodeKey)> may_hold_blocks,
        absl::FunctionRef<bool(NodeKey)> may_split = [](NodeKey) { return true; });
    /// Has the next `refine` look again at a node, whose column or edits have changed.
    void reconsider(NodeKey key);

    /// Decides which nodes are drawn. A parent is shown until all its children can be, so every
    /// place is drawn exactly once.
    void choose_shown();

    void set_mesh(Node& node, std::shared_ptr<const ColumnMesh> mesh);
    /// Notes that the meshes near a change in a column are out of date. Those that are being drawn
    /// are added to `shown`, if that is given.
    void mark_stale(NodeKey column, const Change& change, std::vector<Node*>* shown = nullptr);
    void mark_all_stale();
    /// The nodes that may need a job. Whoever finds that one does not takes it out.
    [[nodiscard]] absl::flat_hash_set<Node*>& unfinished() { return unfinished_; }

    [[nodiscard]] const Node* find(NodeKey key) const {
        const Node* node = deepest_over(key);
        return node != nullptr && node->key.lod == key.lod ? node : nullptr;
    }
    [[nodiscard]] Node* find(NodeKey key) {
        return const_cast<Node*>(std::as_const(*this).find(key));
    }
    /// The node that is drawn over this block.
    [[nodiscard]] const Node* shown_at(int x, int z) const;

    template <class Visit>
    void for_each_node(Visit visit) const {
        for (const auto& [key, root] : roots_) visit_below(*root, visit);
    }

    [[nodiscard]] const Roots& roots() const { return roots_; }
    [[nodiscard]] const ColumnCache& columns() const { return columns_; }
    [[nodiscard]] std::size_t mesh_bytes() const { return mesh_bytes_; }
    [[nodiscard]] std::size_t translucent_quads() const { return translucent_quads_; }
    /// Whether what is shown has no hole.
    [[nodiscard]] bool is_whole() const { return whole_; }
    /// Changes whenever what is drawn may have.
    [[nodiscard]] std::uint64_t version() const { return version_; }
    /// Counts the nodes that `refine` and `choose_shown` have worked on.
    [[nodiscard]] std::uint64_t visits() const { return visits_; }

private:
    class Refiner;

    template <class Visit>
    static void visit_below(Node& node, Visit& visit) {
        visit(node);
        for (const auto& child : node.children) {
            if (child) visit_below(*child, visit);
        }
    }

    [[nodiscard]] const Node* deepest_over(NodeKey key) const;
    void hold_cells(Node& node, bool held);
    void remove(std::unique_ptr<Node>& place);
    void reshow(Node* node);
    void reveal(Node& node, bool is_reached);
    void fit_own_bounds(Node& node) const;
    void fit_bounds(Node& node);

    ColumnCache& columns_;
    Roots roots_;
    std::vector<Camera> viewers_;  ///< As they were at the last `refine`.
    int top_lod_ = 0;              ///< The coarsest that is drawn.
    absl::flat_hash_set<Node*> unfinished_;
    std::vector<NodeKey> toggled_;  ///< Nodes that have begun or ceased to be drawn.
    std::vector<NodeKey> reconsidered_roots_;
    std::size_t mesh_bytes_ = 0, translucent_quads_ = 0;
    bool whole_ = true;
    std::uint64_t version_ = 0, shown_version_ = 0, last_revision_ = 0, visits_ = 0;
};

}  // namespace talus

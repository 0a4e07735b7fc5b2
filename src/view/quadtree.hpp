// The one hierarchy: it chooses each place's LOD, holds the meshes, and is what gets
// culled.
#pragma once

#include <absl/functional/function_ref.h>

#include <map>
#include <span>
#include <talus/camera.hpp>
#include <utility>

#include "view/node.hpp"

namespace talus {

class Quadtree {
public:
    using Roots = std::map<NodeKey, std::unique_ptr<Node>>;
    /// In one column's cells.
    struct Change {
        Box blocks;
        Box light;  ///< Where light may now start or stop: the blocks, and the shade under them.
    };

    /// Splits and merges nodes to suit the viewers. A node splits only once its column is there,
    /// so the tree deepens as land arrives. `may_hold_blocks` prunes what is certainly empty.
    void refine(std::span<const Camera> viewers, absl::FunctionRef<bool(NodeKey)> may_hold_blocks);

    /// Decides which nodes are drawn, if anything has changed. A parent is shown until all its
    /// children can be, so every place is drawn exactly once.
    void choose_shown();

    void set_mesh(Node& node, std::shared_ptr<const ColumnMesh> mesh);
    /// Notes that the meshes near a change in a column are out of date. Those that are
    /// being drawn are also marked as held, and added to `held`, if that is given.
    void mark_stale(NodeKey column, const Change& change, std::vector<NodeKey>* held = nullptr);

    [[nodiscard]] const Node* find(NodeKey key) const;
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
    [[nodiscard]] ColumnCache& columns() { return columns_; }
    [[nodiscard]] const ColumnCache& columns() const { return columns_; }
    [[nodiscard]] std::size_t mesh_bytes() const { return mesh_bytes_; }
    /// Whether what is shown has no hole.
    [[nodiscard]] bool is_whole() const { return whole_; }
    /// Changes whenever what is drawn may have.
    [[nodiscard]] std::uint64_t version() const { return version_; }

private:
    struct Parameters;

    template <class Visit>
    static void visit_below(Node& node, Visit& visit) {
        visit(node);
        for (const auto& child : node.children) {
            if (child) visit_below(*child, visit);
        }
    }

    void refine(std::unique_ptr<Node>& place, NodeKey key, bool wanted,
                const Parameters& parameters);
    void hold_cells(Node& node, bool held);
    void remove(std::unique_ptr<Node>& place);

    ColumnCache columns_;
    Roots roots_;
    std::size_t mesh_bytes_ = 0;
    bool whole_ = true;
    std::uint64_t version_ = 0, shown_version_ = 0;
};

}  // namespace talus

#pragma once

#include "blocks/registry.hpp"
#include "edit/journal.hpp"
#include "terrain/terrain.hpp"
#include "view/detail_governor.hpp"
#include "view/mesh_budgets.hpp"
#include "view/quadtree.hpp"

namespace talus {

/// Adds LODs, light and meshes to the terrain, around some cameras. Each plan compares what is
/// wanted with what is there and gives a fresh list of jobs, so a stale job is dropped and a lost
/// one heals.
class TerrainView {
public:
    TerrainView(Terrain& terrain, Journal& journal, const BlockRegistry& blocks,
                std::size_t memory_budget);

    /// Reads the journal and the mesh budgets, and notes which meshes are out of date.
    void follow_changes();
    /// Returns whether any viewer has moved enough to matter.
    bool set_viewers(std::span<const Camera> viewers);
    /// Up to `limit` jobs, the most urgent first. Earlier ones must have been withdrawn.
    [[nodiscard]] std::vector<std::unique_ptr<Job>> plan(std::size_t limit);
    /// False if there is something to plan, even with no job finished and no viewer moved.
    [[nodiscard]] bool is_up_to_date() const {
        return !needs_planning_ && *cursor_ == journal_.revision();
    }
    /// For when jobs have been withdrawn or have failed.
    void plan_again() { needs_planning_ = true; }

    /// For when a replica may refine other nodes than before.
    void refine_again() {
        needs_planning_ = true;
        tree_.for_each_node([](Node& node) { node.needs_refining = true; });
    }
    /// For when a block has changed its kind.
    void remesh_everything();
    /// Renderers add theirs, since their pools have to hold the meshes.
    [[nodiscard]] MeshBudgets& mesh_budgets() { return mesh_budgets_; }

    [[nodiscard]] const Quadtree& tree() const { return tree_; }
    /// The nodes whose columns or meshes are missing or out of date.
    [[nodiscard]] std::size_t backlog() const { return backlog_; }
    /// Whether every edit up to the last plan shows in the meshes that are drawn.
    [[nodiscard]] bool shows_every_edit() const { return held_.empty() && held_next_.empty(); }
    [[nodiscard]] double detail_scale() const { return governor_.scale(); }

private:
    class MeshJob;

    /// One of `node` and `slot` is set. The least priority goes first.
    struct Task {
        double priority;
        Node* node;
        ColumnSlot* slot;
    };
    struct Viewer {
        Camera camera;
        Vec3d forward;
        double reach_under_ground = -1;  ///< As it was when its surroundings were last checked.
    };

    void mark_changed(std::span<const SectionDelta> deltas);
    void mark_changed(NodeKey key, const Box& cells, std::vector<Node*>* shown);
    void mesh_or_hold_edits();
    void show_held_meshes();
    void refine();
    [[nodiscard]] double share_in_use() const;
    [[nodiscard]] double reach_under_ground(Vec3d eye) const;
    void ask_for_buried_rock();
    [[nodiscard]] Range buried_in_reach(NodeKey key) const;
    [[nodiscard]] std::vector<Task> list_tasks();

    Terrain& terrain_;
    Journal& journal_;
    Journal::Cursor cursor_;
    const BlockRegistry& blocks_;
    std::size_t memory_budget_;
    MeshBudgets mesh_budgets_;
    DetailGovernor governor_;
    Quadtree tree_;
    std::vector<Viewer> viewers_;
    bool needs_planning_ = true;
    std::size_t backlog_ = 0;
    Ticket last_ticket_ = no_ticket;

    // An edit appears all at once: the meshes that it touches are held back until all are ready.
    absl::flat_hash_set<NodeKey> edited_;               ///< Since the last plan.
    absl::flat_hash_map<NodeKey, std::uint64_t> held_;  ///< With the revision that each awaits.
    absl::flat_hash_set<NodeKey> held_next_;            ///< Edited while those were being made.
};

}  // namespace talus

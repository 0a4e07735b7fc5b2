#pragma once

#include <chrono>
#include <span>
#include <vector>

#include "blocks/registry.hpp"
#include "core/jobs.hpp"
#include "edit/edit_layer.hpp"
#include "generate/land_maker.hpp"
#include "view/detail_governor.hpp"
#include "view/quadtree.hpp"

namespace talus {

/// Keeps the quadtree filled around the viewers. Each update compares what is wanted with what is
/// there and hands the workers a fresh list, so a stale job is dropped and a lost one heals.
class Streamer {
public:
    Streamer(const LandMaker& generator, const BlockRegistry& blocks, const EditLayer& edits,
             int workers, std::size_t memory_budget);

    /// Never waits for a job. Fails if land has failed to be made since it last said so.
    Status update(std::span<const Camera> viewers);
    /// Lends this thread to the workers until everything is there.
    /// `advance` is told the share done, and may stop it by failing.
    Status settle(std::span<const Camera> viewers, absl::FunctionRef<Status(double)> advance);
    /// Takes edits into the loaded columns. Their meshes follow in `update`.
    void apply(std::span<const ColumnEdit> edits);

    /// Waits until no job is running.
    void pause();
    /// For when a block has changed its kind.
    void remesh_everything();
    /// The first failure to read edits from the file.
    [[nodiscard]] const Status& read_status() const { return read_status_; }

    /// For a renderer, whose pool has to hold the meshes.
    void limit_mesh_bytes(std::size_t bytes) { mesh_budget_ = std::min(mesh_budget_, bytes); }
    void lift_mesh_limit() { mesh_budget_ = SIZE_MAX; }

    [[nodiscard]] const Quadtree& tree() const { return tree_; }
    /// The columns and meshes known to be missing or out of date.
    [[nodiscard]] std::size_t backlog() const { return backlog_; }
    [[nodiscard]] bool is_complete() const { return backlog_ == 0 && !must_plan_; }
    /// Whether every edit shows in the meshes that are drawn.
    [[nodiscard]] bool shows_every_edit() const { return held_.empty(); }
    [[nodiscard]] JobPool::Load load() const { return pool_.load(); }
    [[nodiscard]] double detail_scale() const { return governor_.scale(); }

private:
    class ColumnJob;
    class MeshJob;

    /// One of `node` and `slot` is set. The least urgency goes first.
    struct Task {
        double priority;
        Node* node;
        ColumnSlot* slot;
    };

    void plan(std::span<const Camera> viewers);
    void show_held_meshes();
    void refine();
    [[nodiscard]] std::vector<Task> list_tasks();
    void dispatch(std::vector<Task> tasks, std::size_t limit);
    void help_for(std::chrono::microseconds time);
    [[nodiscard]] Range buried_in_reach(const ColumnSlot& slot) const;
    void set_cells(ColumnSlot& slot, std::shared_ptr<const Column> cells, const Box& changed,
                   std::vector<NodeKey>* held = nullptr);

    const LandMaker& generator_;
    const BlockRegistry& blocks_;
    const EditLayer& edits_;
    std::size_t memory_budget_;
    std::size_t mesh_budget_ = SIZE_MAX;
    DetailGovernor governor_;

    Quadtree tree_;
    std::vector<Camera> viewers_;  ///< As they were at the last plan.
    std::vector<NodeKey> held_;
    int plans_while_held_ = 0;
    Status read_status_, land_status_;
    bool must_plan_ = true;
    std::size_t backlog_ = 0;
    Ticket last_ticket_ = no_ticket;
    JobPool pool_;  // last, so that no job outlives the rest
};

}  // namespace talus

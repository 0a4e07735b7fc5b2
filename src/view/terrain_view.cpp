#include "view/terrain_view.hpp"

#include "view/mesh_job.hpp"

namespace talus {
namespace {

/// Edits that have changed the blocks of no more sections than this, and the light of no more than
/// that, are meshed inside the next plan. One block at a corner touches eight.
constexpr int sections_meshed_at_once = 8;
constexpr int sections_relit_at_once = 64;

/// How close a viewer comes before buried rock is made: from the open, and from under ground.
constexpr double touching_reach = 48;
constexpr double cave_reach = 128;

/// The node that looks coarsest comes first, so the horizon is up at once and everything sharpens
/// together, with a lead for what is near and in view.
double priority_of(const Node& node, const Camera& viewer, Vec3d forward) {
    const double span = node.key.span();
    if (span >= viewer.distance || node.key.lod == max_lod) return 0;
    const Vec3d to_middle{node.key.min_x() + span / 2 - viewer.position.x, 0,
                          node.key.min_z() + span / 2 - viewer.position.z};
    const bool behind =
        dot(to_middle, forward) + span < 0.4 * length(to_middle) * std::hypot(forward.x, forward.z);
    return (node.distance_from(viewer.position) / span + 0.1) * (behind ? 3 : 1) *
           (1 + 0.1 * node.key.lod);
}

/// Reaches down to where the sky's beam would have ended anyway.
Box with_shade_under(Box changed, const Column& cells, const BlockOptics& optics) {
    if (changed.empty()) return changed;
    constexpr int most_steps = 256;
    int steps = 0;
    for_each_cell({changed.min, {changed.max.x, changed.min.y + 1, changed.max.z}},
                  [&](BlockPos cell) {
                      do {
                          --cell.y;
                      } while (++steps < most_steps &&
                               (optics[cells.get(cell)].flags & Optics::absorbs) == 0);
                      changed.min.y = std::min(changed.min.y, cell.y);
                  });
    if (steps >= most_steps) changed.min.y = -max_vertical;
    return changed;
}

bool has_hardly_moved(const Camera& now, const Camera& before) {
    return length(now.position - before.position) < 1 && now.distance == before.distance &&
           now.detail == before.detail;
}

}  // namespace

TerrainView::TerrainView(Terrain& terrain, Journal& journal, const BlockRegistry& blocks,
                         std::size_t memory_budget)
    : terrain_(terrain),
      journal_(journal),
      cursor_(journal.new_cursor()),
      blocks_(blocks),
      memory_budget_(memory_budget),
      tree_(terrain.columns()) {}

void TerrainView::mark_changed(NodeKey key, const Box& cells, std::vector<Node*>* shown) {
    if (key.lod < 0) return tree_.mark_stale(lamps_of(key), {{}, cells}, shown);
    const ColumnSlot* slot = terrain_.columns().find(key);
    if (slot == nullptr || !slot->land) return;
    tree_.mark_stale(key, {cells, with_shade_under(cells, *slot->cells, blocks_.optics(key.lod))},
                     shown);
}

void TerrainView::mark_changed(std::span<const SectionDelta> deltas) {
    std::vector<Node*> shown;
    for (auto delta = deltas.begin(); delta != deltas.end();) {
        const NodeKey key = delta->key().node;
        Box cells;
        for (; delta != deltas.end() && delta->key().node == key; ++delta)
            cells = enclosing(cells, moved(delta->bounds(), {0, delta->key().corner().y, 0}));
        mark_changed(key, cells, &shown);
    }
    for (const Node* node : shown) edited_.insert(node->key);
}

void TerrainView::follow_changes() {
    if (mesh_budgets_.refresh()) needs_planning_ = true;
    while (const auto commit = journal_.next(cursor_)) {
        // A replica is sent distant edits at coarse LODs alone.
        const bool has_cells =
            !commit->sections.empty() || !commit->coarser.empty() || !commit->raised.empty();
        if (viewers_.empty() || !has_cells) continue;
        needs_planning_ = true;
        mark_changed(commit->sections);
        mark_changed(commit->coarser);
        for (const NodeKey key : commit->raised) tree_.reconsider(key);
    }
}

bool TerrainView::set_viewers(std::span<const Camera> viewers) {
    bool any_moved = viewers.size() != viewers_.size();
    const bool is_new_cast = any_moved;
    viewers_.resize(viewers.size());
    for (std::size_t i = 0; i < viewers.size(); ++i) {
        if (is_new_cast || !has_hardly_moved(viewers[i], viewers_[i].camera)) {
            viewers_[i] = {viewers[i], viewers[i].forward()};
            any_moved = true;
        } else if (backlog_ > 0) {
            viewers_[i].forward = viewers[i].forward();
        }
    }
    return any_moved;
}

void TerrainView::remesh_everything() {
    needs_planning_ = true;
    tree_.mark_all_stale();
}

void TerrainView::mesh_or_hold_edits() {
    std::vector<Node*> nodes;
    int remeshed = 0;
    int relit = 0;
    bool joins_held = false;
    for (const NodeKey key : std::exchange(edited_, {})) {
        Node* node = tree_.find(key);
        if (node == nullptr || !node->mesh) continue;
        nodes.push_back(node);
        remeshed += intersection(node->stale.blocks, {-max_vertical, max_vertical}).size();
        relit += intersection(node->stale.light, node->mesh->meshed).size();
        joins_held = joins_held || node->held;
    }
    const bool is_small = remeshed <= sections_meshed_at_once && relit <= sections_relit_at_once;
    for (Node* node : nodes) {
        if (is_small && !joins_held) {
            MeshJob job(*this, *node);
            job.run();
            job.deliver();
        } else {
            node->held = true;
            held_next_.insert(node->key);
        }
    }
}

/// Under a stream of edits there is always more to mesh, so they are shown a batch at a time.
void TerrainView::show_held_meshes() {
    do {
        for (const auto& [key, revision] : held_) {
            const Node* node = tree_.find(key);
            if (node != nullptr && node->held && node->meshed_revision < revision) return;
        }
        for (const auto& [key, revision] : std::exchange(held_, {})) {
            Node* node = tree_.find(key);
            if (node == nullptr || !node->held) continue;
            node->held = held_next_.contains(key);
            if (node->next_mesh) tree_.set_mesh(*node, std::exchange(node->next_mesh, nullptr));
        }
        for (const NodeKey key : std::exchange(held_next_, {})) {
            if (const Node* node = tree_.find(key)) held_[key] = node->revision;
        }
    } while (!held_.empty());
}

/// Of whichever budget is the more nearly spent.
double TerrainView::share_in_use() const {
    const auto meshes = static_cast<double>(tree_.mesh_bytes());
    const auto columns = static_cast<double>(terrain_.columns().bytes());
    // Translucent quads hide nothing and are all blended, so they cost a frame far more than
    // memory.
    constexpr double bytes_a_translucent_quad = 128;
    const double blended =
        bytes_a_translucent_quad * static_cast<double>(tree_.translucent_quads());
    return std::max(std::max(meshes, blended) / static_cast<double>(mesh_budgets_.least()),
                    (meshes + columns) / static_cast<double>(memory_budget_));
}

void TerrainView::refine() {
    const std::optional<Box> extent = terrain_.generator().extent();
    const auto may_hold_blocks = [&](NodeKey key) {
        return !extent || terrain_.edits().may_be_edited(key) ||
               !intersection(*extent, key.box({extent->min.y, extent->max.y})).empty();
    };
    std::vector<Camera> scaled(viewers_.size());
    do {
        for (std::size_t i = 0; i < scaled.size(); ++i) {
            scaled[i] = viewers_[i].camera;
            scaled[i].detail = std::max(scaled[i].detail * governor_.scale(), Camera::min_detail);
        }
        tree_.refine(scaled, may_hold_blocks,
                     [&](NodeKey key) { return terrain_.edits().may_refine(key); });
    } while (!scaled.empty() && share_in_use() > 1 && governor_.coarsen(scaled[0].position));
}

double TerrainView::reach_under_ground(Vec3d eye) const {
    const BlockPos at = block_at(eye);
    const ColumnSlot* own = terrain_.columns().find(node_at(at));
    const bool is_under =
        own != nullptr && own->land && (at.y >> section_shift) <= own->first_exposed;
    return is_under ? cave_reach : touching_reach;
}

/// Has the nodes around each viewer that has moved, or has turned out to be under ground, looked
/// at.
void TerrainView::ask_for_buried_rock() {
    for (Viewer& viewer : viewers_) {
        const Vec3d eye = viewer.camera.position;
        const double reach = reach_under_ground(eye);
        if (std::exchange(viewer.reach_under_ground, reach) == reach) continue;
        const Vec3d half{reach, 0, reach};
        for_each_cell(
            coarsened(Box::spanning(block_at(eye - half), block_at(eye + half)), section_shift),
            [&](BlockPos section) {
                if (Node* node = tree_.find({0, section.x, section.z}))
                    tree_.unfinished().insert(node);
            });
    }
}

Range TerrainView::buried_in_reach(NodeKey key) const {
    Range sections;
    if (key.lod != 0) return sections;
    for (const Viewer& viewer : viewers_) {
        const double reach = viewer.reach_under_ground;
        const Vec3d eye = viewer.camera.position;
        if (std::abs(key.min_x() - eye.x) > reach + section_size) continue;
        const double horizontal = horizontal_distance(key, eye);
        if (horizontal >= reach) continue;
        const auto half = static_cast<int>(std::sqrt(reach * reach - horizontal * horizontal));
        const int y = block_at(eye).y;
        sections = enclosing(sections, coarsened(Range{y - half, y + half + 1}, section_shift));
    }
    return sections;
}

std::vector<TerrainView::Task> TerrainView::list_tasks() {
    std::vector<Task> tasks;
    absl::erase_if(tree_.unfinished(), [&](Node* node) {
        ColumnSlot* own = node->columns[own_column];
        if (own->land) own->viewed = buried_in_reach(node->key);
        const bool too_shallow = own->land && !own->is_made(own->viewed);
        // A job that is under way may have been asked for other sections.
        if (!node->stale.any() && !too_shallow) return own->job == no_ticket;

        const Viewer& viewer = viewers_[node->viewer];
        double priority = priority_of(*node, viewer.camera, viewer.forward);
        if (node->held) {
            // What the batch still waits for comes first, or later edits could starve it.
            const auto awaited = held_.find(node->key);
            priority = awaited != held_.end() && node->meshed_revision < awaited->second ? -2 : -1;
        }
        bool ready = true;
        for (ColumnSlot* slot : node->columns) {
            if (slot->land && (slot != own || !too_shallow)) continue;
            ready = false;
            if (slot->job == no_ticket) tasks.push_back({priority, nullptr, slot});
        }
        if (ready && node->job == no_ticket) tasks.push_back({priority, node, nullptr});
        return false;
    });
    backlog_ = tree_.unfinished().size();
    return tasks;
}

std::vector<std::unique_ptr<Job>> TerrainView::plan(std::size_t limit) {
    for (const auto& [key, changed] : terrain_.take_arrivals()) {
        tree_.reconsider(key);
        if (changed.empty()) continue;
        mark_changed(key,
                     {{0, changed.begin * section_size, 0},
                      {section_size, changed.end * section_size, section_size}},
                     nullptr);
    }
    mesh_or_hold_edits();
    show_held_meshes();
    refine();
    ask_for_buried_rock();

    std::vector<Task> tasks = list_tasks();
    std::ranges::make_heap(tasks, std::greater(), &Task::priority);
    std::vector<std::unique_ptr<Job>> jobs;
    for (; !tasks.empty() && jobs.size() < limit; tasks.pop_back()) {
        std::ranges::pop_heap(tasks, std::greater(), &Task::priority);
        const Task& task = tasks.back();
        if (task.node != nullptr) {
            jobs.push_back(std::make_unique<MeshJob>(*this, *task.node));
        } else if (task.slot->job == no_ticket &&  // several nodes may have asked for it
                   terrain_.can_load(task.slot->key)) {
            task.slot->viewed = buried_in_reach(task.slot->key);
            jobs.push_back(terrain_.load(*task.slot));
        }
    }
    tree_.choose_shown();
    // Last, since a viewer who stands still gets no further plan once the backlog is gone.
    needs_planning_ = backlog_ == 0 && !viewers_.empty() &&
                      governor_.recover(share_in_use(), viewers_[0].camera.position);
    return jobs;
}

}  // namespace talus

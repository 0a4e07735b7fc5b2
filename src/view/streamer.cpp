#include "view/streamer.hpp"

#include <algorithm>

#include "view/stream_jobs.hpp"

namespace talus {
namespace {

using namespace std::chrono_literals;

/// Enough to keep a worker busy through a slow frame. It also bounds the bytes in flight.
constexpr std::size_t most_jobs_per_thread = 256;
constexpr std::size_t fewest_jobs_per_thread = 32;
/// With no workers, each update spends this long on jobs.
constexpr auto inline_work = 4ms;

/// An edit that touches no more sections than this is meshed inside the next update.
constexpr int sections_meshed_at_once = 64;
/// Under a stream of large edits, what is ready is shown after this many updates.
constexpr int longest_hold = 120;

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

bool has_hardly_moved(const Camera& now, const Camera& before) {
    return length(now.position - before.position) < 1 && now.distance == before.distance &&
           now.detail == before.detail;
}

/// One cell over the highest, since a coarse LOD may have rounded a peak down.
int top_of(const Column& land, int lod) {
    if (land.runs().empty()) return land.below().is_all(air_id) ? INT_MIN : max_vertical;
    const int highest = land.extent().end - 1;
    const Section& section = land.section(highest);
    const int layers = section.ceiling() == air_id ? section.varied_layers().end : section_size;
    return (highest * section_size + layers + 1) * (1 << lod);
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

/// Of whichever budget is the more nearly spent.
double share_in_use(const Quadtree& tree, std::size_t mesh_budget, std::size_t memory_budget) {
    const auto meshes = static_cast<double>(tree.mesh_bytes());
    const auto columns = static_cast<double>(tree.columns().bytes());
    return std::max(meshes / static_cast<double>(mesh_budget),
                    (meshes + columns) / static_cast<double>(memory_budget));
}

}  // namespace

Streamer::Streamer(const LandMaker& generator, const BlockRegistry& blocks, const EditLayer& edits,
                   int workers, std::size_t memory_budget)
    : generator_(generator),
      blocks_(blocks),
      edits_(edits),
      memory_budget_(memory_budget),
      pool_(workers) {}

Status Streamer::update(std::span<const Camera> viewers) {
    if (pool_.workers() == 0) help_for(inline_work);
    plan(viewers);
    return std::exchange(land_status_, {});
}

Status Streamer::settle(std::span<const Camera> viewers,
                        absl::FunctionRef<Status(double)> advance) {
    must_plan_ = true;
    std::size_t largest_backlog = 1;
    for (plan(viewers); !is_complete(); plan(viewers)) {
        largest_backlog = std::max(largest_backlog, backlog_);
        if (Status going =
                advance(1 - static_cast<double>(backlog_) / static_cast<double>(largest_backlog));
            !going)
            return going;
        help_for(20ms);
        pool_.wait();
    }
    return std::exchange(land_status_, {});
}

void Streamer::help_for(std::chrono::microseconds time) {
    const auto deadline = std::chrono::steady_clock::now() + time;
    while (pool_.help() && std::chrono::steady_clock::now() < deadline) {
    }
}

void Streamer::plan(std::span<const Camera> viewers) {
    const bool moved = !std::ranges::equal(viewers, viewers_, has_hardly_moved);
    if (!moved && !must_plan_ && pool_.load().finished == 0) return;
    must_plan_ = true;  // and stays so if a job threw
    viewers_.assign(viewers.begin(), viewers.end());
    const bool had_jobs_to_spare = pool_.load().waiting > 0;
    pool_.withdraw();
    const std::size_t done = pool_.deliver();
    must_plan_ = false;
    show_held_meshes();
    refine();
    // In fast frames, most of a full list would be made only to be withdrawn.
    const auto threads = static_cast<std::size_t>(std::max(pool_.workers(), 1));
    const std::size_t enough =
        had_jobs_to_spare ? fewest_jobs_per_thread * threads + 4 * done : SIZE_MAX;
    dispatch(list_tasks(), std::min(enough, most_jobs_per_thread * threads));
    tree_.choose_shown();
    // Last, since a viewer who stands still gets no further plan once the backlog is gone.
    if (backlog_ == 0 && !viewers_.empty() &&
        governor_.recover(share_in_use(tree_, mesh_budget_, memory_budget_), viewers_[0].position))
        must_plan_ = true;
}

void Streamer::show_held_meshes() {
    std::vector<Node*> nodes;
    int stale_sections = 0;
    for (const NodeKey key : held_) {
        Node* node = tree_.find(key);
        if (node == nullptr || !node->held) continue;
        nodes.push_back(node);
        stale_sections +=
            enclosing(intersection(node->stale.light, node->mesh ? node->mesh->meshed : Range{}),
                      intersection(node->stale.blocks, {-max_vertical, max_vertical}))
                .size();
    }
    const bool finish_now = stale_sections <= sections_meshed_at_once;
    if (!finish_now && ++plans_while_held_ < longest_hold) return;
    for (Node* node : nodes) {
        if (finish_now && node->stale.any()) {
            MeshJob job(*this, *node);
            job.run();
            job.deliver();
        }
        node->held = false;
        if (node->next_mesh) tree_.set_mesh(*node, std::exchange(node->next_mesh, nullptr));
    }
    held_.clear();
    plans_while_held_ = 0;
}

void Streamer::pause() {
    must_plan_ = true;
    pool_.withdraw();
    do {
        pool_.wait();
    } while (pool_.deliver() > 0);
}

void Streamer::remesh_everything() {
    must_plan_ = true;
    tree_.for_each_node([](Node& node) {
        node.stale = {};
        ++node.revision;
    });
}

void Streamer::refine() {
    const std::optional<Box> extent = generator_.extent();
    const auto may_hold_blocks = [&](NodeKey key) {
        return !extent || edits_.top(key) != INT_MIN ||
               !intersection(*extent, key.box({extent->min.y, extent->max.y})).empty();
    };
    const Vec3d place = viewers_.empty() ? Vec3d{} : viewers_[0].position;
    std::vector<Camera> scaled = viewers_;
    do {
        for (std::size_t i = 0; i < scaled.size(); ++i) {
            scaled[i].detail = std::max(viewers_[i].detail * governor_.scale(), Camera::min_detail);
        }
        tree_.refine(scaled, may_hold_blocks);
    } while (share_in_use(tree_, mesh_budget_, memory_budget_) > 1 && governor_.coarsen(place));
}

Range Streamer::buried_in_reach(const ColumnSlot& slot) const {
    Range sections;
    if (slot.key.lod != 0) return sections;
    for (const Camera& viewer : viewers_) {
        const double horizontal = Node::horizontal_distance(slot.key, viewer.position);
        if (horizontal >= cave_reach) continue;
        const BlockPos at = block_at(viewer.position);
        const ColumnSlot* own =
            tree_.columns().find({0, at.x >> section_shift, at.z >> section_shift});
        const bool under_ground =
            own != nullptr && own->land && (at.y >> section_shift) <= own->first_exposed;
        const double reach = under_ground ? cave_reach : touching_reach;
        if (horizontal >= reach) continue;
        const auto half = static_cast<int>(std::sqrt(reach * reach - horizontal * horizontal));
        sections =
            enclosing(sections, coarsened(Range{at.y - half, at.y + half + 1}, section_shift));
    }
    return sections;
}

std::vector<Streamer::Task> Streamer::list_tasks() {
    std::vector<Vec3d> forwards;
    forwards.reserve(viewers_.size());
    for (const Camera& viewer : viewers_) forwards.push_back(viewer.forward());

    std::vector<Task> tasks;
    backlog_ = 0;
    tree_.for_each_node([&](Node& node) {
        if (!node.has_cells()) return;
        ColumnSlot* own = node.columns[own_column];
        const bool too_shallow = own->land && !own->is_made(buried_in_reach(*own));
        if (!node.stale.any() && !too_shallow) return;
        ++backlog_;

        double priority = node.held ? -1 : 1e30;
        for (std::size_t i = 0; i < viewers_.size(); ++i) {
            priority = std::min(priority, priority_of(node, viewers_[i], forwards[i]));
        }
        bool ready = true;
        for (ColumnSlot* slot : node.columns) {
            if (slot->land && (slot != own || !too_shallow)) continue;
            ready = false;
            if (slot->job == no_ticket) tasks.push_back({priority, nullptr, slot});
        }
        if (ready && node.job == no_ticket) tasks.push_back({priority, &node, nullptr});
    });
    return tasks;
}

void Streamer::dispatch(std::vector<Task> tasks, std::size_t limit) {
    std::ranges::make_heap(tasks, std::greater(), &Task::priority);
    std::vector<std::unique_ptr<Job>> jobs;
    for (; !tasks.empty() && jobs.size() < limit; tasks.pop_back()) {
        std::ranges::pop_heap(tasks, std::greater(), &Task::priority);
        const Task& task = tasks.back();
        if (task.node != nullptr) {
            jobs.push_back(std::make_unique<MeshJob>(*this, *task.node));
        } else if (task.slot->job == no_ticket) {  // several nodes may have asked for it
            jobs.push_back(
                std::make_unique<ColumnJob>(*this, *task.slot, buried_in_reach(*task.slot)));
        }
    }
    pool_.submit(std::move(jobs));
}

void Streamer::set_cells(ColumnSlot& slot, std::shared_ptr<const Column> cells, const Box& changed,
                         std::vector<NodeKey>* held) {
    slot.top = std::max({top_of(*slot.land, slot.key.lod), slot.unseen_top, edits_.top(slot.key)});
    tree_.columns().set_cells(slot, std::move(cells));
    tree_.mark_stale(
        slot.key, {changed, with_shade_under(changed, *slot.cells, blocks_.optics(slot.key.lod))},
        held);
}

void Streamer::apply(std::span<const ColumnEdit> edits) {
    must_plan_ = true;
    for (const ColumnEdit& edit : edits) {
        if (edit.key.lod < 0) {
            const NodeKey lit = lamps_of(edit.key);
            if (ColumnSlot* slot = tree_.columns().find(lit)) slot->lamps = edit.edits;
            tree_.mark_stale(lit, {{}, edit.changed}, &held_);
            continue;
        }
        for (NodeKey key = edit.key; key.lod <= max_lod; key = key.parent()) {
            if (ColumnSlot* above = tree_.columns().find(key)) {
                above->top = std::max(above->top, edits_.top(key));
            }
        }
        ColumnSlot* slot = tree_.columns().find(edit.key);
        if (slot == nullptr || !slot->land) continue;
        Column cells = *slot->cells;
        const Range sections =
            std::exchange(slot->unreadable, false) ? edit.edits->extent() : edit.sections();
        lay_over(*slot->land, *edit.edits, sections, cells);
        set_cells(*slot, std::make_shared<const Column>(std::move(cells)), edit.changed, &held_);
    }
}

}  // namespace talus

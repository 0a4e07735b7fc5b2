#pragma once

#include <chrono>

#include "terrain/interests.hpp"
#include "view/terrain_view.hpp"

namespace talus {

/// Owns the workers, and shares them between the interests and the view.
class Streamer {
public:
    Streamer(const LandMaker& generator, const BlockRegistry& blocks, EditLayer& edits,
             Journal& journal, int workers, std::size_t memory_budget)
        : terrain_(generator, edits),
          interests_(terrain_),
          view_(terrain_, journal, blocks, memory_budget),
          pool_(workers) {}

    /// Never waits for a job. Fails if land has failed to be made since it last said so.
    Status update(std::span<const Camera> viewers);
    /// Lends this thread to the workers until everything is there.
    /// `advance` is told the share done, and may stop it by failing.
    Status settle(std::span<const Camera> viewers, ProgressFn advance);
    /// The same for the interests alone. The view stays as it is.
    Status load_interests(ProgressFn advance);
    /// Waits until no job is running.
    void pause();

    [[nodiscard]] Terrain& terrain() { return terrain_; }
    [[nodiscard]] const Terrain& terrain() const { return terrain_; }
    [[nodiscard]] Interests& interests() { return interests_; }
    [[nodiscard]] TerrainView& view() { return view_; }
    [[nodiscard]] const TerrainView& view() const { return view_; }
    [[nodiscard]] const Quadtree& tree() const { return view_.tree(); }

    /// The columns and meshes known to be missing or out of date.
    [[nodiscard]] std::size_t backlog() const { return view_.backlog() + interests_.backlog(); }
    [[nodiscard]] bool is_complete() const { return backlog() == 0 && view_.is_up_to_date(); }
    [[nodiscard]] JobPool::Load load() const { return pool_.load(); }
    [[nodiscard]] int workers() const { return pool_.workers(); }

private:
    void plan(std::span<const Camera> viewers);
    void plan_interests();
    [[nodiscard]] std::size_t threads() const { return std::max(pool_.workers(), 1); }
    void help_for(std::chrono::microseconds time);

    Terrain terrain_;
    Interests interests_;
    TerrainView view_;
    JobPool pool_;  // last, so that no job outlives the rest
};

}  // namespace talus

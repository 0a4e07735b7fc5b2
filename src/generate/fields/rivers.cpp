#include "generate/fields/rivers.hpp"

#include <algorithm>

#include "generate/fields/drainage.hpp"
#include "generate/fields/river_banks.hpp"

namespace talus {
namespace {

constexpr int tile_cells = 64;
/// Reaches that start further from a cell than this cannot come within a spacing of it.
constexpr int tile_rim = 2;
constexpr int tile_side = tile_cells + 2 * tile_rim;
constexpr std::size_t most_tiles = 48;

}  // namespace

struct Rivers::Tile {
    int x, z;
    std::vector<Reach> reaches;

    [[nodiscard]] const Reach& at(int cell_x, int cell_z) const {
        return reaches[(cell_z - z * tile_cells + tile_rim) * tile_side + cell_x - x * tile_cells +
                       tile_rim];
    }
};

/// Gathers what is near one cell of the grid after another.
class Rivers::Cursor {
public:
    explicit Cursor(const Rivers& rivers)
        : rivers_(rivers), near_{static_cast<float>(rivers.desc_.spacing), rivers.desc_.step} {}

    const RiverSurroundings& around(int cell_x, int cell_z) {
        const int tile_x = floor_divide(cell_x, tile_cells);
        const int tile_z = floor_divide(cell_z, tile_cells);
        if (!tile_ || tile_->x != tile_x || tile_->z != tile_z)
            tile_ = rivers_.tile(tile_x, tile_z);
        near_.reaches.clear();
        for (int z = -tile_rim; z <= tile_rim; ++z) {
            for (int x = -tile_rim; x <= tile_rim; ++x)
                add(tile_->at(cell_x + x, cell_z + z), x, z);
        }
        for (int i = 0; i < 9; ++i)
            near_.bases[i] = tile_->at(cell_x + i % 3 - 1, cell_z + i / 3 - 1).base;
        return near_;
    }

private:
    void add(Reach reach, int cells_east, int cells_south) {
        if (reach.radius == 0) return;
        reach.x += static_cast<float>(cells_east) * near_.spacing;
        reach.z += static_cast<float>(cells_south) * near_.spacing;
        if (nearest_on_segment(-reach.x, -reach.z, reach.run_x, reach.run_z).distance >
            1.6F * near_.spacing + std::max(reach.radius, reach.lake))
            return;
        near_.reaches.push_back(reach);
        if (reach.lake == 0) return;
        if (reach.upper != reach.lower) reach.run_x = reach.run_z = 0;
        reach.lower = reach.upper;
        reach.radius = reach.lake;
        near_.reaches.push_back(reach);
    }

    const Rivers& rivers_;
    std::shared_ptr<const Tile> tile_;
    RiverSurroundings near_;
};

Rivers::Rivers(const FieldGraph& graph, const RiverDesc& desc, std::uint32_t seed)
    : desc_(desc), seed_(seed), program_(graph, {desc.sea, desc.climb, desc.rain, desc.lakes}) {}

std::shared_ptr<const Rivers::Tile> Rivers::tile(int x, int z) const {
    const auto remembered = [&]() -> std::shared_ptr<const Tile> {
        const auto found = std::ranges::find_if(
            tiles_, [&](const auto& tile) { return tile->x == x && tile->z == z; });
        return found == tiles_.end() ? nullptr : *found;
    };
    std::unique_lock lock(mutex_);
    if (auto found = remembered()) return found;
    lock.unlock();
    auto made = std::make_shared<const Tile>(
        Tile{x, z,
             find_reaches(desc_, program_, seed_, x * tile_cells - tile_rim,
                          z * tile_cells - tile_rim, tile_side)});
    lock.lock();
    if (!remembered()) tiles_.push_front(made);
    if (tiles_.size() > most_tiles) tiles_.pop_back();
    return made;
}

Rivers::Reach Rivers::reach_from(int cell_x, int cell_z) const {
    return tile(floor_divide(cell_x, tile_cells), floor_divide(cell_z, tile_cells))
        ->at(cell_x, cell_z);
}

void Rivers::sample(const Points& points, const Warp& warp, std::vector<RiverSample>& out) const {
    GridPlaces x, z;
    place_on_grid(points, warp, desc_.spacing, x, z);
    // Neighbours mostly share a cell, so it is their runs that are sorted into cells.
    struct Run {
        std::pair<int, int> cell;
        int begin, end;
    };
    std::vector<Run> runs;
    for (int begin = 0, end = 0; begin < points.count; begin = end) {
        const std::pair cell{x.cell[begin], z.cell[begin]};
        while (end < points.count && x.cell[end] == cell.first && z.cell[end] == cell.second) ++end;
        runs.push_back({cell, begin, end});
    }
    std::ranges::sort(runs, {}, &Run::cell);

    out.resize(static_cast<std::size_t>(points.count));
    Cursor cursor(*this);
    RiverBatch batch;
    for (auto first = runs.begin(), last = first; first != runs.end(); first = last) {
        for (batch.count = 0; last != runs.end() && last->cell == first->cell; ++last) {
            const int count = last->end - last->begin;
            std::copy_n(&x.from_middle[last->begin], count, &batch.x[batch.count]);
            std::copy_n(&z.from_middle[last->begin], count, &batch.z[batch.count]);
            batch.count += count;
        }
        sample_banks(cursor.around(first->cell.first, first->cell.second), batch);
        int n = 0;
        for (const Run& run : std::span(first, last)) {
            for (int i = run.begin; i < run.end; ++i, ++n)
                out[i] = {batch.distance[n], batch.level[n], batch.water[n]};
        }
    }
}

}  // namespace talus

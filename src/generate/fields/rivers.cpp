#include "generate/fields/rivers.hpp"

#include <algorithm>

#include "generate/fields/drainage.hpp"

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

/// Keeps what is near one cell of the grid, since the next point is usually in it too.
class Rivers::Cursor {
public:
    explicit Cursor(const Rivers& rivers)
        : rivers_(rivers), spacing_(static_cast<float>(rivers.desc_.spacing)) {}

    void move_to(int cell_x, int cell_z) {
        if (tile_ && cell_x == x_ && cell_z == z_) return;
        x_ = cell_x;
        z_ = cell_z;
        const int tile_x = floor_divide(x_, tile_cells), tile_z = floor_divide(z_, tile_cells);
        if (!tile_ || tile_->x != tile_x || tile_->z != tile_z)
            tile_ = rivers_.tile(tile_x, tile_z);
        near_.clear();
        for (int z = -tile_rim; z <= tile_rim; ++z) {
            for (int x = -tile_rim; x <= tile_rim; ++x) add(x, z);
        }
        for (int i = 0; i < 9; ++i) bases_[i] = tile_->at(x_ + i % 3 - 1, z_ + i / 3 - 1).base;
    }

    /// From the middle of the cell. The level is Shepard's interpolation between the banks.
    [[nodiscard]] RiverSample sample(float x, float z) const {
        const float range = 0.85F * spacing_;
        RiverSample found{range, 0, 0};
        float weights = 1 / (0.12F * spacing_ * spacing_);
        float levels = weights * base_at(x / spacing_, z / spacing_);
        for (const Reach& reach : near_) {
            const auto [to_middle, share] =
                nearest_on_segment(x - reach.x, z - reach.z, reach.run_x, reach.run_z);
            const float distance = to_middle - reach.radius;
            if (distance >= range) continue;
            // The falls lie in the middle of a reach, clear of its junctions.
            const float fallen = limited((share - 0.32F) / 0.45F, 0, 1);
            const float ashore = std::max(distance, 0.0F);
            const float nearness = (1 - ashore / range) / (ashore + 1);
            weights += nearness * nearness;
            levels += nearness * nearness * blend(reach.upper, reach.lower, fallen);
            if (distance < found.distance) found = {distance, 0, water_of(reach, fallen)};
        }
        found.level = levels / weights;
        return found;
    }

private:
    void add(int x, int z) {
        Reach reach = tile_->at(x_ + x, z_ + z);
        if (reach.radius == 0) return;
        reach.x += static_cast<float>(x) * spacing_;
        reach.z += static_cast<float>(z) * spacing_;
        if (nearest_on_segment(-reach.x, -reach.z, reach.run_x, reach.run_z).distance >
            1.6F * spacing_ + std::max(reach.radius, reach.lake))
            return;
        near_.push_back(reach);
        if (reach.lake == 0) return;
        if (reach.upper != reach.lower) reach.run_x = reach.run_z = 0;
        reach.lower = reach.upper;
        reach.radius = reach.lake;
        near_.push_back(reach);
    }

    /// A reach drops in one or two falls, each a whole number of steps.
    [[nodiscard]] float water_of(const Reach& reach, float fallen) const {
        if (fallen == 0) return reach.upper;
        const int step = rivers_.desc_.step;
        const int lower_fall = static_cast<int>(reach.upper - reach.lower) / (3 * step) * step;
        const float between = reach.lower + static_cast<float>(lower_fall);
        return blend(reach.upper, reach.lower, fallen) > between ? between : reach.lower;
    }

    /// A quadratic B-spline through the levels of the nine nearest junctions.
    [[nodiscard]] float base_at(float u, float v) const {
        const auto spline = [](float t, float a, float b, float c) {
            return 0.5F * (0.5F - t) * (0.5F - t) * a + (0.75F - t * t) * b +
                   0.5F * (0.5F + t) * (0.5F + t) * c;
        };
        const auto row = [&](int i) { return spline(u, bases_[i], bases_[i + 1], bases_[i + 2]); };
        return spline(v, row(0), row(3), row(6));
    }

    const Rivers& rivers_;
    float spacing_;
    std::shared_ptr<const Tile> tile_;
    int x_ = 0, z_ = 0;
    std::vector<Reach> near_;
    std::array<float, 9> bases_{};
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

void Rivers::sample(const Points& points, const Warp* warp, std::vector<RiverSample>& out) const {
    Cursor cursor(*this);
    out.resize(static_cast<std::size_t>(points.count));
    for (int i = 0; i < points.count; ++i) {
        const GridPlace x = place_on_grid(points.x[i], warp ? warp->x[i] : 0, desc_.spacing);
        const GridPlace z = place_on_grid(points.z[i], warp ? warp->z[i] : 0, desc_.spacing);
        cursor.move_to(x.cell, z.cell);
        out[i] = cursor.sample(x.from_middle, z.from_middle);
    }
}

}  // namespace talus

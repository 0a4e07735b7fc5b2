// A drainage network as a pure function of position.
//
// Junctions lie on a jittered grid, joined as a planar triangulation. A junction's level is the
// least climb by which it can be reached from the sea, so the way that it drains is always downhill
// and ends there. Bellman-Ford finds those levels in a fixed number of rounds, which makes them
// depend only on a window of the grid, and so be the same whichever tile asks.
#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "generate/fields/field_program.hpp"

namespace talus {

struct RiverDesc {
    int spacing = 640;  ///< Blocks between junctions.
    int step = 8;       ///< Every water level is a multiple of this.
    float narrowest = 7, widest = 30;
    /// Junctions that are too far from any sea lie this high, and drain nowhere.
    float ceiling = 320;
    FieldId sea = 0, climb = 0, rain = 0, lakes = 0;
};

struct RiverSample {
    float distance;  ///< To the nearest water's edge, negative in it, and at most 0.85 spacings.
    float level;     ///< A smooth valley floor, which meets the water at its banks.
    float water;     ///< The height of the nearest water's surface.
};

/// Safe on any thread.
class Rivers {
public:
    /// The stretch from one junction to the next.
    struct Reach {
        float x = 0, z = 0;          ///< Its start, from the middle of its grid cell.
        float run_x = 0, run_z = 0;  ///< From there to its end.
        float base = 0;              ///< The start's level, before it is rounded to a step.
        float upper = 0, lower = 0;  ///< The water's heights at the start and at the end.
        float radius = 0;            ///< Half its width, or 0 if it is dry.
        float lake = 0;              ///< The radius of a lake at its start, or along it if level.
        int to_x = 0, to_z = 0;      ///< The cell that it drains to, from its own.
        bool is_sea = false;
    };

    Rivers(const FieldGraph& graph, const RiverDesc& desc, std::uint32_t seed);

    void sample(const Points& points, const Warp& warp, std::vector<RiverSample>& out) const;
    [[nodiscard]] Reach reach_from(int cell_x, int cell_z) const;
    [[nodiscard]] int spacing() const { return desc_.spacing; }

private:
    struct Tile;
    class Cursor;

    [[nodiscard]] std::shared_ptr<const Tile> tile(int x, int z) const;

    RiverDesc desc_;
    std::uint32_t seed_;
    FieldProgram program_;
    // Tiles are only remembered: one that is made again is the same.
    mutable std::mutex mutex_;
    mutable std::deque<std::shared_ptr<const Tile>> tiles_;
};

}  // namespace talus

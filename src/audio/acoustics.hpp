// What the blocks around a listener do to sound. Only loaded ones are read, and the rest are open
// air, so nothing here waits for land.
#pragma once

#include <absl/functional/function_ref.h>

#include <optional>
#include <talus/types.hpp>
#include <vector>

namespace talus {

struct BlockType;
struct WorldState;

/// One kind of liquid near the listener.
struct LiquidNearby {
    double amount = 0;  ///< From 0 to 1: how much of its surface there is.
    Vec3d nearest = {};
};

struct Soundscape {
    bool is_loaded = false, is_submerged = false;
    double enclosure = 0;  ///< The share of directions above the horizon that are walled in.
    double room_size = 0;  ///< The mean distance to those walls.
    double hardness = 0;   ///< How well they reflect, from 0 to 1.
    double cave = 0;       ///< 1 when walled in under a thick, hard roof.
    double altitude = 0;   ///< From 0 on low ground to 1 on a peak or high in the air.
    double rain = 0;       ///< 1 in a storm.
    double greenery = 0;   ///< The share of the ground that is grass or plants.
    double foliage = 0;    ///< The share of it that is under trees.
    std::vector<Vec3d> perches = {};  ///< Places on top of those trees.
    LiquidNearby still_water = {}, running_water = {}, lava = {};
};

class Acoustics {
public:
    Acoustics(const WorldState& world, Vec3d ear) : world_(world), ear_(ear) {}

    /// Occlusion, from 0 for a clear path to nearly 1 behind several blocks of rock. Water muffles
    /// too, and sound bends round what is small.
    [[nodiscard]] double muffling(Vec3d source) const;
    [[nodiscard]] Soundscape survey() const;

private:
    using Visit = absl::FunctionRef<bool(const BlockType&, BlockPos, double, double)>;

    /// Null for air and what is not loaded.
    [[nodiscard]] const BlockType* type_at(BlockPos cell) const;
    /// Grid traversal after Amanatides and Woo. `visit` gets each block but air, its cell, and the
    /// shares of the way at which the line enters and leaves that, until it returns false.
    void walk(Vec3d from, Vec3d to, Visit visit) const;
    /// What lies between two points, as blocks of stone. It stops counting at `enough`.
    [[nodiscard]] double thickness(Vec3d from, Vec3d to, double enough) const;
    [[nodiscard]] Vec3d open_side_of(Vec3d source) const;
    [[nodiscard]] bool is_roofed(Vec3d point) const;
    void survey_room(Soundscape& found) const;
    /// Looks down from `cell`, and says whether there was anything.
    bool survey_column(BlockPos cell, double share, Soundscape& found) const;
    void survey_land(Soundscape& found) const;

    const WorldState& world_;
    Vec3d ear_;
};

}  // namespace talus

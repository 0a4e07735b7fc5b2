// All that is two-dimensional about one node of a recipe's land. Heights are in its cells.
#pragma once

#include <climits>

#include "generate/designed/scatter.hpp"
#include "generate/fields/density_program.hpp"
#include "generate/ground.hpp"

namespace talus {

/// A recipe's programs, made once for a world.
struct LandPrograms {
    explicit LandPrograms(const LandDesign& design);

    std::unique_ptr<Rivers> rivers;
    std::vector<FieldProgram> columns;      ///< By LOD.
    std::vector<DensityProgram> densities;  ///< By volume.
    std::deque<Scatter> scatters;
};

/// A material as it is in one column.
struct Coat {
    const BlockId* bands = nullptr;
    BlockId id = air_id;

    [[nodiscard]] BlockId at(int band) const {
        return bands != nullptr ? bands[band & (LandMaterial::bands - 1)] : id;
    }
};

struct ColumnPlan {
    Coat cover, soil, rock;
    Coat turf;  ///< The biome's own cover, for the tops of volumes.
    int band_offset = 0;
    int soil_top = 0, rock_top = 0;
    int skin_bottom = 0;  ///< Under this, nothing shows, and all is the recipe's plain rock.
    int falls_top = INT_MIN;
    Range sealed;  ///< Cells that hold water in, and are never carved.
    BlockId plant = air_id, crown = air_id;
    int growth_top = INT_MIN;  ///< Of the plant, or of the canopy.
};

struct VolumePlan {
    struct Lining {
        bool hangs;
        PerColumn<BlockId> ids;
        NoiseTile chances;
    };

    const VolumeDesign* design;
    const DensityProgram* density;
    Range layers;
    PerColumn<std::int16_t> from, to, liquid_top;
    std::vector<NoiseTile> inputs;
    std::vector<Lining> linings;
};

struct NodePlan {
    /// The `top` of a column that has no ground, and the `water_top` of a dry one.
    static constexpr std::int16_t nothing = INT16_MIN;

    NodeKey key;
    PerColumn<std::int16_t> top, bottom, water_top;
    std::vector<ColumnPlan> columns;
    std::vector<VolumePlan> volumes;
    std::vector<PlacedStamp> stamps;
    Range exposed;          ///< The layers outside which there is only air or buried rock.
    int highest = INT_MIN;  ///< The greatest `height` of its columns, in blocks, ground or not.
    int lift = 0;
};

NodePlan plan_node(const LandDesign& design, const LandPrograms& programs, NodeKey key);

}  // namespace talus

// Figures about a world's insides, for the debug UI and the command's tools. This is all that they
// see of WorldState.
#pragma once

#include <string_view>
#include <talus/world.hpp>

namespace talus {

struct StreamingFigures {
    std::size_t columns, block_bytes, mesh_bytes;
    std::size_t jobs_waiting, jobs_running, jobs_finished;
    std::size_t backlog;
    double detail_scale;   ///< Under 1 while a memory budget lowers the detail.
    bool reaches_horizon;  ///< Every place in range is drawn at some LOD, however coarse.
};
StreamingFigures streaming_figures(const World& world);

/// What the land is generated from.
struct LandFigures {
    std::string_view preset;
    std::uint64_t seed;
};
LandFigures land_figures(const World& world);

/// Differs between worlds, and changes whenever the look of a known block may have.
struct LooksVersion {
    const void* world;
    int definitions, textures;
};
LooksVersion looks_version(const World& world);

struct WorldFigures {
    int format;
    std::string preset;
    std::uint64_t seed;
    int generator_version;
    std::size_t edited_sections;
    std::vector<std::string> unknown_blocks;
    std::size_t props = 0;
};
WorldFigures describe(const World& world);

/// Around the main land of a world that was converted from Minecraft, unless it has a roof.
std::optional<Bounds> overview_of_conversion(World& world);

/// In a world with no land of its own, around what has been built, or else around its first prop.
std::optional<Bounds> contents_of_void(World& world);

}  // namespace talus

// The folder of a world of Minecraft: Java Edition.
#pragma once

#include <string>
#include <vector>

#include "formats/anvil/region_file.hpp"

namespace talus {

struct JavaSpawn {
    BlockPos block;
    double yaw = 0;  ///< As the game has it: clockwise from south, in degrees.
};

/// One dimension of a world.
struct JavaWorld {
    static constexpr std::string_view overworld = "minecraft:overworld",
                                      nether = "minecraft:the_nether", end = "minecraft:the_end";

    std::string name;  ///< Empty if it has no level.dat.
    std::string dimension;
    std::vector<std::string> dimensions;  ///< All that have a folder of regions.
    std::filesystem::path region_folder;
    std::vector<GridPos> regions;    ///< In order.
    std::optional<JavaSpawn> spawn;  ///< Only if it is in this dimension.
    std::vector<std::string> notices;
};

/// `source` is the world's folder or its level.dat, a folder of regions, or one region. With no
/// `dimension`, it is the overworld, or else the first that there is.
Result<JavaWorld> find_java_world(const std::filesystem::path& source, std::string_view dimension);

}  // namespace talus

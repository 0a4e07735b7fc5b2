// Reading everything that can still be read from a world file, however damaged.
#pragma once

#include "store/sqlite/world_file.hpp"

namespace talus {

struct Inspection {
    std::vector<std::string> problems;  ///< Empty if the file is sound.
    Records records;
    std::map<NodeKey, Column> columns;  ///< The sound sections of LOD 0, in the file's own ids.
    std::size_t sound_sections = 0;
};

/// Never changes the file. Fails only if it cannot be read at all, or has a newer format.
Result<Inspection> inspect(const std::filesystem::path& file);

/// Maps every id to itself.
std::unique_ptr<IdMap> same_ids();

}  // namespace talus

// Reading everything that can still be read from a world file, however damaged.
#pragma once

#include <set>

#include "store/sqlite/sqlite.hpp"
#include "store/store.hpp"

namespace talus {

struct Inspection {
    std::vector<std::string> problems;  ///< Empty if the file is sound.
    std::vector<std::string> notices;
    Records records;
    std::set<std::string> lost_records;  ///< The keys of those that are damaged or missing.
    bool knows_every_record = true;      ///< False if more may be lost than `lost_records` names.
    bool is_format_1 = false;
    /// The sound sections and records of LOD 0. The summaries are not filled in.
    std::map<NodeKey, EncodedColumn> columns;
};

/// Never changes the world. Fails only if it cannot be read at all, or has a newer format.
Result<Inspection> inspect(const std::filesystem::path& file);

/// Reads all of it, and keeps none. Throws if it has a newer format.
bool is_sound_world(const Database& database);

}  // namespace talus

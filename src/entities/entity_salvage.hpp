#pragma once

#include "store/store.hpp"

namespace talus {

struct EntityCensus {
    std::size_t props = 0, others = 0;
};

/// Takes the sound records of a world, leaves out and names the entities that cannot be used, and
/// makes their addresses and the counts of their models afresh.
EntityCensus salvage_entities(Records& records, std::map<NodeKey, EncodedColumn>& columns,
                              std::vector<std::string>& problems);

}  // namespace talus

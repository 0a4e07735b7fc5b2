// How far a conversion has got, as a record of its world. docs/engine/world-format.md specifies it.
#pragma once

#include <optional>
#include <string>

#include "core/coords.hpp"

namespace talus {

struct ChunkTally {
    std::uint64_t chunks = 0, unfinished = 0, damaged = 0, blocks = 0;
    Box bounds;

    void add(const ChunkTally& other);
};

struct ConversionRecord {
    static constexpr const char* key = "minecraft";

    std::uint64_t source = 0;  ///< A hash of which folder and area it is.
    NodeKey last_tile = {};    ///< Every tile up to it is stored. At LOD 0 if none is.
    bool is_finished = false;  ///< The pyramid is whole.
    bool has_roof = false;     ///< It is the Nether, of which nothing shows from above.
    ChunkTally tally = {};
    Box overview = {};  ///< Around the main land, without far outposts.

    [[nodiscard]] std::string text() const;
    /// Empty if the text makes no sense.
    [[nodiscard]] static std::optional<ConversionRecord> parse(const std::string& text);
};

}  // namespace talus

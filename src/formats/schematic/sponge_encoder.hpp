// Writes Sponge schematics of version 3.
#pragma once

#include "formats/schematic/schematic.hpp"

namespace talus {

struct SpongeContents {
    BlockPos size;                     ///< Within `schematic_limits`.
    std::vector<std::string> palette;  ///< No two are alike.
    std::vector<std::uint16_t> cells;  ///< Indices into it: x fastest, then z, then y.
    /// Whatever is neither a block entity nor a sign's text is left out.
    std::vector<std::pair<BlockPos, std::string>> block_data = {};
};

/// The same contents always give the same bytes. Fails if they could not be read back.
Result<Bytes> encode_sponge(const SpongeContents& contents);

}  // namespace talus

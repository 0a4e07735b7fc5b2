// One `r.X.Z.mca`: a table, and up to 32 × 32 compressed chunks. It is only ever read, and the game
// may be writing it meanwhile.
#pragma once

#include <bitset>
#include <fstream>
#include <optional>

#include "formats/anvil/compression.hpp"

namespace talus {

inline constexpr int chunk_shift = 4, chunk_size = 1 << chunk_shift;
inline constexpr int region_shift = 5, region_chunks = 1 << region_shift;  ///< Along a side.

/// In chunks, or in regions.
struct GridPos {
    int x = 0, z = 0;
    friend auto operator<=>(GridPos, GridPos) = default;
};

constexpr GridPos region_of(GridPos chunk) {
    return {chunk.x >> region_shift, chunk.z >> region_shift};
}
constexpr int slot_of_chunk(GridPos chunk) {
    return (chunk.x & (region_chunks - 1)) + region_chunks * (chunk.z & (region_chunks - 1));
}

std::string region_name(GridPos region);
/// Empty for any other name than `region_name` gives.
std::optional<GridPos> region_named(std::string_view name);

struct PackedChunk {
    ChunkCompression method = ChunkCompression::none;
    Bytes bytes;
};

/// One thread at a time may use it.
class RegionFile {
public:
    RegionFile(const std::filesystem::path& folder, GridPos region);

    /// Which chunks it has, by slot. A file of no bytes has none.
    [[nodiscard]] Result<std::bitset<1024>> stored_chunks();
    /// False if the chunk is not stored.
    [[nodiscard]] Result<bool> read(GridPos chunk, PackedChunk& packed);

private:
    /// Returns how many bytes there were.
    std::size_t read_at(std::uint64_t offset, std::span<std::uint8_t> out);
    std::uint32_t location_of(GridPos chunk);
    Status read_sectors(std::uint64_t first, GridPos chunk, PackedChunk& packed);

    std::filesystem::path folder_;
    std::ifstream file_;
};

}  // namespace talus

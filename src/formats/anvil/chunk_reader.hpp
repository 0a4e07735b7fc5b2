// Reads chunks from a folder of regions.
#pragma once

#include <map>

#include "formats/anvil/chunk_decoder.hpp"

namespace talus {

/// One for each thread. It keeps a few files open.
class ChunkReader {
public:
    ChunkReader(std::filesystem::path region_folder, ChunkVocabulary& vocabulary)
        : folder_(std::move(region_folder)), decoder_(vocabulary) {}

    /// Null if the chunk is not stored. The result is good until the next call. The error does not
    /// name the chunk.
    [[nodiscard]] Result<const DecodedChunk*> read(GridPos chunk);

private:
    struct Buffers {
        PackedChunk packed;
        ChunkInflater inflater;
        NbtReader nbt;
    };

    /// An absent tag if the chunk is not stored.
    Result<Nbt> parse(GridPos chunk, Buffers& buffers);

    std::filesystem::path folder_;
    ChunkDecoder decoder_;
    std::map<GridPos, RegionFile> files_;
    Buffers own_;
    std::array<Buffers, cube_facings> neighbours_;
};

}  // namespace talus

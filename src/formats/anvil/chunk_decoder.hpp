// The blocks of a chunk, in the layout of any version since Anvil began.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>

#include "blocks/brick.hpp"
#include "formats/anvil/region_file.hpp"
#include "formats/minecraft/legacy_ids.hpp"
#include "formats/nbt/nbt.hpp"

namespace talus {

/// Gives numbers to what chunks name. A decoder remembers the answers.
class ChunkVocabulary {
public:
    virtual ~ChunkVocabulary() = default;

    /// Of a state that is not air. It is never `air_id`.
    [[nodiscard]] virtual Result<BlockId> block(const std::string& state) = 0;
    [[nodiscard]] virtual std::uint8_t tint_of_biome(std::string_view name) = 0;
    [[nodiscard]] virtual std::uint8_t tint_of_biome(int number) = 0;
};

/// 16³ blocks, with x fastest, then z, then y.
struct ChunkSection {
    static constexpr int volume = 4096;

    int y = 0;
    std::array<BlockId, volume> cells;  ///< Air is `untouched_id`.
    std::array<BlockId, 64> tints;      ///< For each 4³ blocks, in the same order.
};

struct DecodedChunk {
    bool is_finished = false;  ///< If the game has yet to finish it, nothing else is read.
    std::vector<ChunkSection>
        sections;  ///< No two have the same y. Most that are all air are left out.
    Nbt block_entities;
};

/// One for each thread.
class ChunkDecoder {
public:
    /// Gives the root of the chunk on one side, or an absent tag. Only chunks from before 1.13 ask,
    /// where a fence or the like stands at their edge.
    using Neighbours = absl::FunctionRef<Nbt(Facing)>;

    explicit ChunkDecoder(ChunkVocabulary& vocabulary) : vocabulary_(vocabulary) {}

    /// The result is never null, and is good until the next call and while `root` is.
    [[nodiscard]] Result<const DecodedChunk*> decode(Nbt root, Neighbours neighbours);

private:
    class LegacyCells;

    Result<BlockId> block(const std::string& state);
    Result<BlockId> palette_entry(Nbt entry);
    /// False if it is all air.
    Result<bool> read_paletted(Nbt section, bool spans_longs, ChunkSection& out);
    Status read_numeric(LegacyCells& cells, ChunkSection& out);
    void read_section_biomes(Nbt biomes, ChunkSection& out);
    void read_chunk_biomes(Nbt biomes, ChunkSection& out);

    ChunkVocabulary& vocabulary_;
    DecodedChunk chunk_;
    std::vector<BlockId> palette_;

    // Answers, by the bytes that asked.
    absl::flat_hash_map<std::string, BlockId> entries_;
    absl::flat_hash_map<std::string, std::uint8_t> named_biomes_;
    std::size_t remembered_bytes_ = 0;
    std::array<std::optional<std::uint8_t>, 256> numbered_biomes_{};
    std::vector<BlockId> plain_cells_ =
        std::vector<BlockId>(1 << 16, air_id);  ///< Air if not known.
    absl::flat_hash_map<int, BlockId> cells_in_context_;
};

}  // namespace talus

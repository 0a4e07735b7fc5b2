#include "formats/anvil/chunk_decoder.hpp"

#include <bitset>
#include <map>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/minecraft/packed_indices.hpp"
#include "formats/minecraft/state_name.hpp"

namespace talus {
namespace {

constexpr int lowest_section = -128, section_heights = 256;

Nbt level_of(Nbt root) {
    return root["Level"] ? root["Level"] : root;
}

Nbt either(Nbt compound, std::string_view name, std::string_view older_name) {
    const Nbt member = compound[name];
    return member ? member : compound[older_name];
}

bool is_finished_chunk(Nbt level) {
    const auto word = [](Nbt status) { return status.text().substr(status.text().find(':') + 1); };
    // Land from before 1.18 looks unfinished until the game has deepened it.
    if (const Nbt deepening = level["below_zero_retrogen"]) {
        const std::string_view target = word(deepening["target_status"]);
        if (target.empty() || target == "heightmaps" || target == "spawn" || target == "full")
            return true;
    }
    const std::string_view status = word(level["Status"]);
    return status.empty() || status == "full" || status == "fullchunk" || status == "postprocessed";
}

/// Some writers use wider indices than the palette needs, which shows in the array's length.
std::optional<PackedIndices> indices_for(ByteSpan longs, int bits, std::size_t count,
                                         bool spans_longs) {
    constexpr int widest = 16;
    const auto bytes_at = [&](std::size_t width) {
        return 8 *
               (spans_longs ? (count * width + 63) / 64 : (count + 64 / width - 1) / (64 / width));
    };
    while (bits < widest && bytes_at(bits) < longs.size()) ++bits;
    if (bits > widest || bytes_at(bits) != longs.size()) return std::nullopt;
    return PackedIndices{longs, bits, spans_longs};
}

/// A section from before 1.13.
struct NumericSection {
    ByteSpan low, high, data;

    static NumericSection of(Nbt section) {
        return {section["Blocks"].bytes(), section["Add"].bytes(), section["Data"].bytes()};
    }
    [[nodiscard]] bool is_whole() const {
        constexpr std::size_t nibbles = ChunkSection::volume / 2;
        return low.size() == ChunkSection::volume && data.size() == nibbles &&
               (high.empty() || high.size() == nibbles);
    }
    [[nodiscard]] LegacyCell operator[](int i) const {
        const int shift = 4 * (i & 1);
        return legacy_cell(low[i] | (high.empty() ? 0 : (high[i / 2] >> shift & 15) << 8),
                           data[i / 2] >> shift);
    }
};

}  // namespace

/// The numeric cells of a chunk, and of those beside it once they are wanted.
class ChunkDecoder::LegacyCells {
public:
    LegacyCells(Nbt root, Neighbours neighbours) : root_(root), neighbours_(neighbours) {}

    /// Null if the chunk on that side has no such section. Up and down mean the chunk itself.
    const NumericSection* section(int y, Facing side = up) {
        auto& sections = chunks_[side == down ? up : side];
        if (!sections) {
            sections.emplace();
            for (const Nbt one :
                 level_of(axis_of(side) == 1 ? root_ : neighbours_(side))["Sections"]) {
                if (const NumericSection numeric = NumericSection::of(one); numeric.is_whole())
                    (*sections)[one["Y"].integer()] = numeric;
            }
        }
        const auto found = sections->find(y);
        return found == sections->end() ? nullptr : &found->second;
    }

    LegacyCell beside(BlockPos cell, Facing side) {
        const BlockPos at = cell + normal_of(side);
        const bool is_inside = (at.x | at.z) >> chunk_shift == 0;
        const NumericSection* cells = section(at.y >> chunk_shift, is_inside ? up : side);
        const auto [x, y, z] = at & (chunk_size - 1);
        return cells == nullptr ? 0 : (*cells)[x + chunk_size * (z + chunk_size * y)];
    }

private:
    Nbt root_;
    Neighbours neighbours_;
    std::array<std::optional<std::map<std::int64_t, NumericSection>>, cube_facings> chunks_;
};

Result<BlockId> ChunkDecoder::block(const std::string& state) {
    if (is_minecraft_air(state) || state == structure_void) return untouched_id;
    return vocabulary_.block(state);
}

Result<BlockId> ChunkDecoder::palette_entry(Nbt entry) {
    const std::string_view key = text_of_bytes(entry.payload());
    if (const auto known = entries_.find(absl::string_view(key.data(), key.size()));
        known != entries_.end())
        return known->second;
    const auto name =
        entry.type() == NbtType::string ? StateName::parse(entry.text()) : StateName::of(entry);
    if (!name) return fail(name.error());
    auto id = block(name->text());
    if (id) {
        entries_.emplace(key, *id);
        remembered_bytes_ += key.size();
    }
    return id;
}

Result<bool> ChunkDecoder::read_paletted(Nbt section, bool spans_longs, ChunkSection& out) {
    const Nbt states = section["block_states"];
    palette_.clear();
    for (const Nbt entry : states ? states["palette"] : section["Palette"]) {
        const auto id = palette_entry(entry);
        if (!id) return fail(id.error());
        palette_.push_back(*id);
    }
    if (std::ranges::count(palette_, untouched_id) == std::ssize(palette_)) return false;
    if (palette_.size() == 1) {
        out.cells.fill(palette_[0]);
        return true;
    }
    const ByteSpan longs =
        (states ? states["data"] : section["BlockStates"]).elements(NbtType::int64);
    const auto indices = indices_for(longs, std::max(4, bits_for(palette_.size())),
                                     ChunkSection::volume, spans_longs && !states);
    if (!indices) return fail("its section at y = {} has the wrong length", out.y * chunk_size);
    if (!indices->unpack(palette_, out.cells))
        return fail("its section at y = {} uses an entry that its palette lacks",
                    out.y * chunk_size);
    return true;
}

Status ChunkDecoder::read_numeric(LegacyCells& cells, ChunkSection& out) {
    const NumericSection* found = cells.section(out.y);
    if (found == nullptr)
        return fail("its section at y = {} has the wrong length", out.y * chunk_size);
    const NumericSection section = *found;
    for (int i = 0; i < ChunkSection::volume; ++i) {
        const LegacyCell cell = section[i];
        out.cells[i] = plain_cells_[cell];
        if (out.cells[i] != air_id) [[likely]]
            continue;
        const BlockPos at{i & 15, out.y * chunk_size + (i >> 8), i >> 4 & 15};
        const std::uint8_t context =
            legacy_context(cell, [&](Facing side) { return cells.beside(at, side); });
        BlockId& known =
            legacy_has_context(cell) ? cells_in_context_[cell << 8 | context] : plain_cells_[cell];
        if (known == air_id) {
            const auto id = block(legacy_state(cell, context));
            if (!id) return fail(id.error());
            known = *id;
        }
        out.cells[i] = known;
    }
    return {};
}

/// From 1.18. Damage here costs only the tints.
void ChunkDecoder::read_section_biomes(Nbt biomes, ChunkSection& out) {
    palette_.clear();
    for (const Nbt entry : biomes["palette"]) {
        const std::string_view name = entry.text();
        const auto [known, is_new] =
            named_biomes_.try_emplace(absl::string_view(name.data(), name.size()));
        if (is_new) {
            known->second = vocabulary_.tint_of_biome(name);
            remembered_bytes_ += name.size();
        }
        palette_.push_back(known->second);
    }
    out.tints.fill(palette_.empty() ? 0 : palette_[0]);
    if (palette_.size() < 2) return;
    if (const auto indices = indices_for(biomes["data"].elements(NbtType::int64),
                                         bits_for(palette_.size()), out.tints.size(), false))
        std::ignore = indices->unpack(palette_, out.tints);
}

/// A number for each column of blocks, or from 1.15 for each 4³ blocks.
void ChunkDecoder::read_chunk_biomes(Nbt biomes, ChunkSection& out) {
    constexpr int columns = chunk_size * chunk_size;
    const int layers = static_cast<int>(biomes.size() / 16);
    out.tints.fill(0);
    for (int i = 0; i < std::ssize(out.tints) && layers > 0; ++i) {
        const int x = i & 3, z = i >> 2 & 3, y = std::clamp(4 * out.y + (i >> 4), 0, layers - 1);
        const int index =
            biomes.size() == columns ? 4 * x + 2 + chunk_size * (4 * z + 2) : x + 4 * z + 16 * y;
        const std::int64_t number = biomes.integer_at(index);
        if (number > UINT8_MAX) continue;
        auto& tint = numbered_biomes_[number & UINT8_MAX];
        if (!tint) tint = vocabulary_.tint_of_biome(static_cast<int>(number & UINT8_MAX));
        out.tints[i] = *tint;
    }
}

Result<const DecodedChunk*> ChunkDecoder::decode(Nbt root, Neighbours neighbours) {
    constexpr int first_padded_version = 2529;
    constexpr std::size_t most_remembered_bytes = 16 << 20;
    if (remembered_bytes_ > most_remembered_bytes) {
        entries_.clear();
        named_biomes_.clear();
        remembered_bytes_ = 0;
    }
    const Nbt level = level_of(root), sections = either(level, "sections", "Sections");
    if (!sections && !level["xPos"]) return fail("it is NBT, but not a chunk of blocks");
    chunk_.is_finished = is_finished_chunk(level);
    chunk_.sections.clear();
    chunk_.block_entities = either(level, "block_entities", "TileEntities");
    if (!chunk_.is_finished) return &chunk_;

    const bool spans_longs = root["DataVersion"].integer() < first_padded_version;
    LegacyCells legacy(root, neighbours);
    std::bitset<section_heights> seen;
    ChunkSection out;
    for (const Nbt section : sections) {
        const bool is_numeric = static_cast<bool>(section["Blocks"]);
        if (!is_numeric && !section["block_states"] && !section["Palette"]) continue;
        const std::int64_t y = section["Y"].integer();
        if (y < lowest_section || y >= lowest_section + section_heights || seen[y - lowest_section])
            return fail("its section {} is out of range, or is there twice", y);
        seen[y - lowest_section] = true;
        out.y = static_cast<int>(y);
        const auto has_blocks = is_numeric ? read_numeric(legacy, out).map([] { return true; })
                                           : read_paletted(section, spans_longs, out);
        if (!has_blocks) return fail(has_blocks.error());
        if (!*has_blocks) continue;
        section["biomes"] ? read_section_biomes(section["biomes"], out)
                          : read_chunk_biomes(level["Biomes"], out);
        chunk_.sections.push_back(out);
    }
    return &chunk_;
}

}  // namespace talus

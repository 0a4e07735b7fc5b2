// Writes Minecraft's files, in every layout, plainly and with no code of the readers'.
#pragma once

#include <fmt/format.h>
#include <zlib.h>

#include <functional>
#include <map>

#include "core/coords.hpp"
#include "formats/minecraft/state_name.hpp"
#include "formats/nbt/gzip.hpp"
#include "formats/nbt/nbt_writer.hpp"

namespace talus {

using StateAt = std::function<std::string(BlockPos)>;
using MoreNbt = std::function<void(NbtWriter&)>;

inline Bytes zlib_packed(ByteSpan plain) {
    uLongf size = compressBound(static_cast<uLong>(plain.size()));
    Bytes packed(size);
    compress2(packed.data(), &size, plain.data(), static_cast<uLong>(plain.size()), 1);
    packed.resize(size);
    return packed;
}

inline void append(Bytes& to, ByteSpan more) {
    to.insert(to.end(), more.begin(), more.end());
}

struct Paletted {
    std::vector<std::string> palette;
    std::vector<int> indices;

    Paletted(const Box& box, const StateAt& state_at) {
        std::map<std::string, int> known;
        for_each_cell(box, [&](BlockPos cell) {
            const auto [entry, is_new] = known.try_emplace(state_at(cell), std::ssize(palette));
            if (is_new) palette.push_back(entry->first);
            indices.push_back(entry->second);
        });
    }

    /// A bit at a time.
    [[nodiscard]] std::vector<std::int64_t> longs(int least_bits, bool spans_longs) const {
        int bits = least_bits;
        while ((1 << bits) < std::ssize(palette)) ++bits;
        std::vector<std::int64_t> words;
        int used = 64;
        for (const int index : indices) {
            if (!spans_longs && used + bits > 64) used = 64;
            for (int bit = 0; bit < bits; ++bit, ++used) {
                if (used == 64) words.push_back(used = 0);
                words.back() |=
                    static_cast<std::int64_t>(std::uint64_t{(index >> bit & 1) != 0} << used);
            }
        }
        return words;
    }

    void write_palette(NbtWriter& out, std::string_view name) const {
        out.list(name, NbtType::compound, palette.size());
        for (const std::string& text : palette) {
            const StateName state = must(StateName::parse(text));
            out.text("Name", state.block).compound("Properties");
            for (const auto& [key, value] : state.properties) out.text(key, value);
            out.end().end();
        }
    }
};

inline void write_size(NbtWriter& out, BlockPos size) {
    out.integer("Width", size.x, NbtType::int16).integer("Height", size.y, NbtType::int16);
    out.integer("Length", size.z, NbtType::int16);
}

/// Not packed.
inline Bytes sponge_file(int version, BlockPos size, const StateAt& state_at,
                         const MoreNbt& more = {}) {
    const Paletted cells({{}, size}, state_at);
    NbtWriter out;
    if (version == 3) out.compound("");
    write_size(out.compound("Schematic").integer("Version", version), size);
    if (version == 3) out.compound("Blocks");
    // Indices run backwards and leave holes.
    const auto stored = [&](int index) { return 3 * (std::ssize(cells.palette) - index); };
    out.compound("Palette");
    for (int i = 0; i < std::ssize(cells.palette); ++i) out.integer(cells.palette[i], stored(i));
    Bytes varints;
    for (const int index : cells.indices) {
        for (auto left = stored(index); left > 0; left >>= 7)
            varints.push_back(static_cast<std::uint8_t>((left & 127) | (left > 127 ? 128 : 0)));
    }
    out.end().byte_array(version == 3 ? "Data" : "BlockData", varints);
    if (more) more(out);
    if (version == 3) out.end().end();
    return out.end().bytes;
}

/// Each cell is an id times 16, plus its data value.
inline Bytes mcedit_file(BlockPos size, const std::vector<int>& cells,
                         bool is_high_nibble_first = false) {
    Bytes low, data, high((cells.size() + 1) / 2);
    for (const int cell : cells) {
        high[low.size() / 2] |= static_cast<std::uint8_t>(
            cell >> 12 << ((low.size() % 2 == 0) == is_high_nibble_first ? 4 : 0));
        low.push_back(static_cast<std::uint8_t>(cell >> 4));
        data.push_back(static_cast<std::uint8_t>(cell & 15));
    }
    NbtWriter out;
    write_size(out.compound("Schematic"), size);
    return out.byte_array("Blocks", low)
        .byte_array("Data", data)
        .byte_array("AddBlocks", high)
        .end()
        .bytes;
}

struct LitematicRegion {
    BlockPos position, size;
    StateAt state_at;  ///< From its lowest corner.
};

inline Bytes litematic_file(const std::vector<LitematicRegion>& regions) {
    NbtWriter out;
    out.compound("").integer("Version", 6).compound("Regions");
    for (const auto& [position, size, state_at] : regions) {
        out.compound(std::to_string(out.bytes.size()));
        for (const auto& [name, v] : {std::pair{"Position", position}, {"Size", size}})
            out.compound(name).integer("x", v.x).integer("y", v.y).integer("z", v.z).end();
        const Paletted cells({{}, {std::abs(size.x), std::abs(size.y), std::abs(size.z)}},
                             state_at);
        cells.write_palette(out, "BlockStatePalette");
        out.array("BlockStates", NbtType::int64_array, cells.longs(2, true)).end();
    }
    return out.end().end().bytes;
}

/// Structure voids are not listed.
inline Bytes structure_file(BlockPos size, const StateAt& state_at, bool has_choices = false) {
    const Paletted cells({{}, size}, state_at);
    NbtWriter out, palette, blocks;
    const auto write_triple = [](NbtWriter& to, const char* name, BlockPos triple) {
        to.list(name, NbtType::int32, 3);
        for (int axis = 0; axis < 3; ++axis) to.put_integer(NbtType::int32, triple[axis]);
    };
    write_triple(out.compound(""), "size", size);
    cells.write_palette(palette, "");
    has_choices ? out.list("palettes", NbtType::list, 1) : out.tag(NbtType::list, "palette");
    append(out.bytes, ByteSpan(palette.bytes).subspan(3));
    std::size_t count = 0, next = 0;
    for_each_cell({{}, size}, [&](BlockPos cell) {
        const int index = cells.indices[next++];
        if (cells.palette[index] == structure_void) return;
        write_triple(blocks, "pos", cell);
        blocks.integer("state", index).end();
        ++count;
    });
    append(out.list("blocks", NbtType::compound, count).bytes, blocks.bytes);
    return out.end().bytes;
}

struct LuantiNode {
    int id, probability, param2;
};

/// Nodes run x fastest, then y, then z.
inline Bytes luanti_file(int version, BlockPos size, const std::vector<std::string>& names,
                         const std::vector<LuantiNode>& nodes) {
    NbtWriter out{}, arrays;
    out.bytes = {'M', 'T', 'S', 'M'};
    for (const int number : {version, size.x, size.y, size.z})
        out.put_integer(NbtType::int16, number);
    if (version >= 3) append(out.bytes, Bytes(size.y, 127));
    out.put_integer(NbtType::int16, std::ssize(names));
    for (const std::string& name : names) out.put_text(name);
    for (const LuantiNode node : nodes) arrays.put_integer(NbtType::int16, node.id);
    for (const LuantiNode node : nodes) arrays.put_integer(NbtType::int8, node.probability);
    for (const LuantiNode node : nodes) arrays.put_integer(NbtType::int8, node.param2);
    append(out.bytes, zlib_packed(arrays.bytes));
    return out.bytes;
}

struct ChunkDesc {
    int data_version = 3955;
    Range sections = {0, 1};
    /// Within the chunk, but for y. Before 1.13 it gives an id times 16, plus its data value.
    StateAt state_at = [](BlockPos /*cell*/) { return "minecraft:stone"; };
    std::string status = "minecraft:full";
    int least_bits = 4;
    /// From 1.18, for each 4³ blocks of a section.
    StateAt biome_at = [](BlockPos /*cell*/) { return "minecraft:plains"; };
    MoreNbt more = {};
};

inline void write_section(NbtWriter& out, const ChunkDesc& desc, int y) {
    const Paletted cells(moved({{}, {16, 16, 16}}, {0, 16 * y, 0}), desc.state_at);
    out.integer("Y", y, NbtType::int8);
    if (desc.data_version < 1451) {
        Bytes low, high(2048), data(2048);
        for (const int index : cells.indices) {
            const int cell = std::stoi(cells.palette[index]), shift = low.size() % 2 == 0 ? 0 : 4;
            high[low.size() / 2] |= static_cast<std::uint8_t>(cell >> 12 << shift);
            data[low.size() / 2] |= static_cast<std::uint8_t>((cell & 15) << shift);
            low.push_back(static_cast<std::uint8_t>(cell >> 4));
        }
        out.byte_array("Blocks", low).byte_array("Add", high).byte_array("Data", data);
    } else if (desc.data_version < 2844) {
        cells.write_palette(out, "Palette");
        out.array("BlockStates", NbtType::int64_array,
                  cells.longs(desc.least_bits, desc.data_version < 2529));
    } else {
        cells.write_palette(out.compound("block_states"), "palette");
        if (cells.palette.size() > 1)
            out.array("data", NbtType::int64_array, cells.longs(desc.least_bits, false));
        const Paletted biomes({{}, {4, 4, 4}}, desc.biome_at);
        out.end().compound("biomes").list("palette", NbtType::string, biomes.palette.size());
        for (const std::string& name : biomes.palette) out.put_text(name);
        if (biomes.palette.size() > 1)
            out.array("data", NbtType::int64_array, biomes.longs(1, false));
        out.end();
    }
    out.end();
}

inline Bytes chunk_nbt(const ChunkDesc& desc = {}) {
    const bool has_level = desc.data_version < 2844;
    NbtWriter out;
    out.compound("");
    if (desc.data_version > 0) out.integer("DataVersion", desc.data_version);
    if (has_level) out.compound("Level");
    if (desc.data_version >= 1451) out.text("Status", desc.status);
    // The first holds only light.
    out.list(has_level ? "Sections" : "sections", NbtType::compound, desc.sections.size() + 1);
    out.integer("Y", desc.sections.begin - 1, NbtType::int8).byte_array("SkyLight", Bytes(8)).end();
    for (int y = desc.sections.begin; y < desc.sections.end; ++y) write_section(out, desc, y);
    if (desc.more) desc.more(out);
    if (has_level) out.end();
    return out.end().bytes;
}

/// lz4-java's stream: a stored block, a block of literals, and the end.
inline Bytes lz4_stream(ByteSpan plain) {
    Bytes stream;
    const auto add_block = [&](int method, ByteSpan contents, std::size_t plain_size) {
        append(stream, Bytes{'L', 'Z', '4', 'B', 'l', 'o', 'c', 'k',
                             static_cast<std::uint8_t>(method << 4)});
        for (const std::size_t number : {contents.size(), plain_size, std::size_t{0}}) {
            for (int shift = 0; shift < 32; shift += 8)
                stream.push_back(static_cast<std::uint8_t>(number >> shift));
        }
        append(stream, contents);
    };
    constexpr std::size_t tail = 14;
    add_block(1, plain.first(plain.size() - tail), plain.size() - tail);
    Bytes literals{tail << 4};
    append(literals, plain.last(tail));
    add_block(2, literals, tail);
    add_block(1, {}, 0);
    return stream;
}

/// Its last sector has no padding.
struct RegionWriter {
    Bytes bytes = Bytes(8192);

    RegionWriter& add_packed(int x, int z, int method, ByteSpan packed, bool counts_method = true) {
        bytes.resize((bytes.size() + 4095) / 4096 * 4096);
        NbtWriter entry, header;
        entry.put_count(bytes.size() / 4096 << 8 | (packed.size() + 5 + 4095) / 4096);
        std::ranges::copy(entry.bytes, &bytes[std::size_t{4} * ((x & 31) + 32 * (z & 31))]);
        append(bytes, header.put_count(packed.size() + (counts_method ? 1 : 0))
                          .put_integer(NbtType::int8, method)
                          .bytes);
        append(bytes, packed);
        return *this;
    }
    RegionWriter& add(int x, int z, const ChunkDesc& chunk = {}) {
        return add_packed(x, z, 2, zlib_packed(chunk_nbt(chunk)));
    }
};

}  // namespace talus

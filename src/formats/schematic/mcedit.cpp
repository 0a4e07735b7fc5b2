// MCEdit's .schematic, which has the numeric ids of Minecraft before 1.13.
#include <bitset>

#include "core/error.hpp"
#include "core/facing.hpp"
#include "formats/minecraft/legacy_ids.hpp"
#include "formats/schematic/schematic_builder.hpp"

namespace talus {
namespace {

/// The ids of a file, with the four high bits that `AddBlocks` or `Add` gives.
struct McEditIds {
    ByteSpan low, high_nibbles, high_bytes;
    bool is_high_nibble_first = false;

    [[nodiscard]] int operator[](std::size_t i) const {
        int high = i < high_bytes.size() ? high_bytes[i] : 0;
        if (i / 2 < high_nibbles.size())
            high = high_nibbles[i / 2] >> ((i % 2 == 0) == is_high_nibble_first ? 4 : 0);
        return (high & 15) << 8 | low[i];
    }
    [[nodiscard]] std::size_t distinct() const {
        std::bitset<4096> seen;
        for (std::size_t i = 0; i < low.size(); ++i) seen[(*this)[i]] = true;
        return seen.count();
    }
};

/// WorldEdit and MCEdit disagree on the order of nibbles, and the wrong one invents ids.
McEditIds mcedit_ids(Nbt root) {
    const McEditIds worldedit{root["Blocks"].bytes(), root["AddBlocks"].bytes(),
                              root["Add"].bytes()};
    McEditIds mcedit = worldedit;
    mcedit.is_high_nibble_first = true;
    return !mcedit.high_nibbles.empty() && mcedit.distinct() < worldedit.distinct() ? mcedit
                                                                                    : worldedit;
}

}  // namespace

Status read_mcedit(Nbt root, SchematicBuilder& builder) {
    if (root["Materials"].text() == "Pocket") {
        return fail(ErrorCode::unsupported,
                    "it has Bedrock Edition's blocks, and only Java Edition's can be read");
    }
    if (Status begun = builder.begin("MCEdit", size_in(root)); !begun) return begun;
    const Box box = builder.box();
    const auto count = builder.reserve(box);
    if (!count) return fail(count.error());
    const ByteSpan data = root["Data"].bytes();
    if (root["Blocks"].size() != *count || (!data.empty() && data.size() != *count))
        return fail("its block data does not hold the {} cells of its size", *count);

    const McEditIds ids = mcedit_ids(root);
    const auto cell_of = [&](BlockPos at) {
        if (!box.contains(at)) return LegacyCell{0};
        const std::size_t i =
            at.x + box.max.x * (at.z + box.max.z * static_cast<std::size_t>(at.y));
        return legacy_cell(ids[i], data.empty() ? 0 : data[i]);
    };
    std::vector<BlockId> cells;
    cells.reserve(*count);
    absl::flat_hash_map<int, BlockId> known;
    Status named;
    for_each_cell(box, [&](BlockPos at) {
        const LegacyCell cell = cell_of(at);
        const std::uint8_t context =
            legacy_context(cell, [&](Facing side) { return cell_of(at + normal_of(side)); });
        const auto [entry, is_new] = known.try_emplace(cell << 8 | context);
        if (is_new) {
            const auto id = builder.state(legacy_state(cell, context));
            if (!id) named = fail(id.error());
            entry->second = id.value_or(air_id);
        }
        cells.push_back(entry->second);
    });
    if (!named) return named;
    builder.put(box, cells);
    builder.add_block_entities(root["TileEntities"], {});
    builder.leave_out_entities(root["Entities"]);
    return {};
}

}  // namespace talus

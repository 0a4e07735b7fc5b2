#include "exchange/minecraft/lod_node.hpp"

#include <bit>
#include <cstring>

#include "core/error.hpp"
#include "edit/lamp_vote.hpp"
#include "store/codec.hpp"

namespace talus {
namespace {

const IdMap& file_ids() {
    static const std::unique_ptr<IdMap> ids = same_ids();
    return *ids;
}

BlockId seen_from_above(const Octet& cells, const StateTable& states) {
    std::array<BlockId, 4> seen{};
    int built = 0;
    for (int i = 0; i < 4; ++i) {
        const BlockId upper = states.traits(cells[i]).from_afar,
                      lower = states.traits(cells[i + 4]).from_afar;
        built += int{upper != untouched_id} + int{lower != untouched_id};
        seen[i] = upper != untouched_id ? upper : lower;
    }
    if (built < 2) return untouched_id;
    int best = 0;
    for (int i = 0; i < 4; ++i) {
        const int votes = int{seen[0] == seen[i]} + int{seen[1] == seen[i]} +
                          int{seen[2] == seen[i]} + int{seen[3] == seen[i]};
        best = std::max(best, seen[i] == untouched_id ? 0 : votes << 2 | i);
    }
    return seen[best & 3];
}

/// Fills an eighth of a section, which starts at `out`.
template <class Vote>
void vote_on_section(const Section& section, Vote vote, BlockId* out) {
    constexpr int half = section_size / 2;
    DenseSection fine;
    section.unpack(fine);
    // Most octets are like the one before, which four words tell.
    using Pairs = std::array<std::uint32_t, 4>;
    Pairs last{UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX};
    BlockId winner = untouched_id;
    for_each_cell({{}, {half, half, half}}, [&](BlockPos cell) {
        const auto pair = [&](int y, int z) {
            std::uint32_t both = 0;
            std::memcpy(&both, &fine[cell_index(cell * 2 + BlockPos{0, y, z})], sizeof(both));
            return both;
        };
        const Pairs pairs{pair(1, 0), pair(1, 1), pair(0, 0), pair(0, 1)};
        if (((pairs[0] ^ last[0]) | (pairs[1] ^ last[1]) | (pairs[2] ^ last[2]) |
             (pairs[3] ^ last[3])) != 0)
            winner = vote(std::bit_cast<Octet>(last = pairs));
        out[cell_index(cell)] = winner;
    });
}

/// `counts(id)` says whether a block can win at all.
template <class Counts, class Vote>
Column voted_column(std::span<const LodNode> children, Column LodNode::* layer, Counts counts,
                    Vote vote) {
    Range heights;
    for (const LodNode& child : children) heights = enclosing(heights, (child.*layer).extent());
    heights = coarsened(heights, 1);
    Column column(untouched_id);
    DenseSection cells;
    for (int y = heights.begin; y < heights.end; ++y) {
        bool is_begun = false;
        for (int part = 0; part < 2 * std::ssize(children); ++part) {
            const LodNode& child = children[part / 2];
            const Section& section = (child.*layer).section(2 * y + part % 2);
            bool matters = false;
            section.for_each_id([&](BlockId id) { matters = matters || counts(id); });
            if (!matters) continue;
            if (!std::exchange(is_begun, true)) cells.fill(untouched_id);
            const BlockPos eighth{child.key.x & 1, part % 2, child.key.z & 1};
            vote_on_section(section, vote, &cells[cell_index(eighth * (section_size / 2))]);
        }
        if (is_begun) column.put(y, Section::pack(cells));
    }
    return column;
}

Status read_layer(const Store& store, NodeKey key, Column& layer, int& top) {
    const auto stored = store.read(key);
    if (!stored) return fail(stored.error());
    top = std::max(top, stored->summary.top);
    for (const auto& [y, frame] : stored->sections) {
        auto section = decode_section(frame, file_ids());
        if (!section)
            return fail(damage_error(store.name(), describe_place(key, y) + " cannot be decoded"));
        layer.put(y, std::move(*section));
    }
    return {};
}

}  // namespace

LodNode downsampled(std::span<const LodNode> children, const StateTable& states) {
    LodNode parent{children[0].key.parent()};
    for (const LodNode& child : children) parent.top = std::max(parent.top, child.top);
    parent.cells = voted_column(
        children, &LodNode::cells,
        [&](BlockId id) { return states.traits(id).from_afar != untouched_id; },
        [&](const Octet& cells) { return seen_from_above(cells, states); });
    const int lod = parent.key.lod;
    const BlockOptics& optics = states.optics();
    parent.lamps = voted_column(
        children, lod == 1 ? &LodNode::cells : &LodNode::lamps,
        [&](BlockId id) { return optics[id].brightness() > 0; },
        [&](const Octet& cells) { return brightest_lamp(cells, lod, optics); });
    return parent;
}

void EncodedNodes::add(const LodNode& node, RecordChanges records) {
    const auto encode = [&](const Column& layer, int top) {
        EncodedBatch::Node encoded{top, layer.extent(), {}, {}};
        std::vector<BlockId> ids;
        for (int y = layer.extent().begin; y < layer.extent().end; ++y) {
            if (layer.section(y).is_all(untouched_id)) continue;
            encoded.sections[y] = encode_section(layer.section(y), file_ids(), &ids);
            bytes += encoded.sections[y].size();
            uses.insert(uses.end(), ids.begin(), ids.end());
        }
        return encoded;
    };
    if (node.top == INT_MIN) return;
    for (const auto& [name, value] : records) bytes += value->size();
    (nodes[node.key] = encode(node.cells, node.top)).records = std::move(records);
    if (!node.lamps.extent().empty()) nodes[lamps_of(node.key)] = encode(node.lamps, INT_MIN);
}

void EncodedNodes::add(EncodedNodes others) {
    nodes.merge(others.nodes);
    uses.insert(uses.end(), others.uses.begin(), others.uses.end());
    bytes += others.bytes;
}

Result<LodNode> read_lod_node(const Store& store, NodeKey key) {
    LodNode node{key};
    Status read = read_layer(store, key, node.cells, node.top);
    if (read && key.lod > 0) read = read_layer(store, lamps_of(key), node.lamps, node.top);
    if (!read) return fail(read.error());
    return node;
}

}  // namespace talus

// Luanti's .mts. Its axes are left-handed, with north at +z, so z is flipped.
#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/nbt/gzip.hpp"
#include "formats/schematic/schematic_builder.hpp"

namespace talus {
namespace {

struct LuantiHeader {
    int version = 0;
    BlockPos size;
    std::vector<std::string_view> names;
    ByteSpan nodes;  ///< One zlib stream of three arrays: ids, probabilities and `param2`.
};

Result<LuantiHeader> read_luanti_header(ByteSpan file) {
    bool is_cut_short = false;
    const auto take = [&](std::size_t count) {
        is_cut_short = is_cut_short || count > file.size();
        const ByteSpan taken = file.first(is_cut_short ? 0 : count);
        file = file.subspan(taken.size());
        return taken;
    };
    const auto number = [&]() -> int {
        const ByteSpan bytes = take(2);
        return bytes.empty() ? 0 : big_endian_16(bytes.data());
    };
    take(4);
    LuantiHeader header{number(), {number(), number(), number()}, {}, {}};
    if (!is_cut_short && (header.version < 1 || header.version > 4)) {
        return fail(ErrorCode::unsupported, "it is of .mts version {}, and 1 to 4 can be read",
                    header.version);
    }
    if (header.version >= 3) take(header.size.y);  // The probability of each layer.
    header.names.resize(number());
    for (std::string_view& name : header.names) name = text_of_bytes(take(number()));
    if (is_cut_short) return fail("it is cut short");
    header.nodes = file;
    return header;
}

Result<BlockId> luanti_state(const LuantiHeader& header, std::size_t id, int param2,
                             SchematicBuilder& builder) {
    if (id >= header.names.size()) return fail("its list of names has no entry {}", id);
    const std::string_view name = header.names[id];
    if (name == "ignore") return untouched_id;
    if (name == "air") return air_id;
    return builder.state(StateName::parse(
        fmt::format("{}{}{}", name.find(':') == std::string_view::npos ? "luanti:" : "", name,
                    param2 == 0 ? "" : fmt::format("[param2={}]", param2))));
}

}  // namespace

Status read_luanti(ByteSpan file, SchematicBuilder& builder) {
    const auto header = read_luanti_header(file);
    if (!header) return fail(header.error());
    const BlockPos size = header->size;
    if (Status begun = builder.begin(fmt::format("Luanti {}", header->version), size); !begun)
        return begun;
    const auto count = builder.reserve(builder.box());
    if (!count) return fail(count.error());
    const auto nodes = gunzip(header->nodes, 4 * *count);
    if (!nodes) return fail(nodes.error());
    if (nodes->size() != 4 * *count)
        return fail("its block data does not hold the {} cells of its size", *count);

    // Whatever may be placed is. Version 4 has a flag in the top bit, and the others twice the
    // range.
    const int probability_bits = header->version >= 4 ? 0x7f : 0xfe;
    std::vector<BlockId> cells;
    cells.reserve(*count);
    absl::flat_hash_map<int, BlockId> known;
    Status named;
    for_each_cell(builder.box(), [&](BlockPos at) {
        const std::size_t i =
            at.x + size.x * (at.y + size.y * static_cast<std::size_t>(size.z - 1 - at.z));
        const int id = big_endian_16(&(*nodes)[2 * i]), param2 = (*nodes)[3 * *count + i];
        if (!named || (header->version > 1 && ((*nodes)[2 * *count + i] & probability_bits) == 0))
            return cells.push_back(untouched_id);
        const auto [entry, is_new] = known.try_emplace(id << 8 | param2);
        if (is_new) {
            const auto state = luanti_state(*header, id, param2, builder);
            if (!state) named = fail(state.error());
            entry->second = state.value_or(air_id);
        }
        cells.push_back(entry->second);
    });
    if (named) builder.put(builder.box(), cells);
    return named;
}

}  // namespace talus

// Builds in the formats of Minecraft's tools and of Luanti, as plain data. Safe on any thread.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "blocks/column.hpp"
#include "core/file.hpp"

namespace talus {

/// Each is checked before the memory for it is taken. Those of NBT apply too.
namespace schematic_limits {
inline constexpr std::uintmax_t file_bytes = 256 << 20;
inline constexpr int side = 65'535;
inline constexpr double volume = 1 << 27;   ///< Of all its regions together.
inline constexpr double sections = 65'536;  ///< Of 32³ blocks: in its box, and in all its regions.
inline constexpr std::size_t states = 32'768;
}  // namespace schematic_limits

struct SchematicData {
    struct State {
        std::string name;
        std::uint64_t count = 0;
    };

    std::string format;  ///< Such as "Sponge 3".
    BlockPos size;
    Box bounds;                 ///< Around what is not air.
    std::vector<State> states;  ///< The first is air, whose count stays 0.
    /// From the origin. A cell is an index into `states`, or `untouched_id` for a gap, which leaves
    /// the world as it is.
    std::map<NodeKey, Column> columns;
    bool has_gaps = false;
    std::vector<std::pair<BlockPos, std::string>> block_data;  ///< See block_entity.hpp.
    std::vector<std::string> notices;

    /// A gap outside its box.
    [[nodiscard]] BlockId get(BlockPos cell) const;
};

/// By a file's first few bytes. Any gzip passes.
bool may_be_schematic(ByteSpan start);

/// Tells the format by content. The bytes need not be trusted.
Result<SchematicData> parse_schematic(ByteSpan file);
Result<SchematicData> read_schematic(const std::filesystem::path& file);

}  // namespace talus

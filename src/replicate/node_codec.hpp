// A node's edits as bytes that name their own blocks. So one encoding serves every client, and
// stays good in a cache whatever ids either side later uses.
#pragma once

#include <span>

#include "blocks/column.hpp"
#include "replicate/wire.hpp"

namespace talus {

/// By block id.
using SharedNames = std::shared_ptr<const std::vector<std::string>>;

/// A column in which nothing has been edited.
[[nodiscard]] const SharedColumn& no_edits();

/// The edits of a node and its lamps, with what their ids mean.
struct NamedCells {
    SharedNames names = {};  ///< It may be null if there are no edits.
    SharedColumn cells = no_edits(), lamps = no_edits();

    [[nodiscard]] std::size_t bytes() const;
};

struct EncodedNode {
    /// Of the cells, whatever ids and forms hold them: their revision. 0 if there are none.
    std::uint64_t hash = 0;
    wire::SharedBytes payload = {};  ///< Null if there are none.
};

[[nodiscard]] EncodedNode encode_node(const NamedCells& node);
/// Empty unless it is sound, and takes at most `wire::max_node_bytes`.
[[nodiscard]] std::optional<NamedCells> decode_node(std::string_view payload, int lod);

/// One number for a cell of a node or of its lamps, which rises with its section.
[[nodiscard]] std::uint32_t cell_place(SectionKey section, int index);

struct PlacedCell {
    std::uint32_t place;
    BlockId id;
};

/// `cells` is in the order of its places.
[[nodiscard]] wire::PatchNode make_patch(const wire::NodeHeader& header,
                                         std::span<const PlacedCell> cells,
                                         const std::vector<std::string>& names);
/// Returns the sections that it wrote to. After a failure the node may have been changed in part.
[[nodiscard]] std::optional<Range> apply_patch(const wire::PatchNode& patch, NamedCells& node);

/// With each id but `untouched_id` replaced by its entry.
[[nodiscard]] Section translated(const Section& section, std::span<const BlockId> ids);

}  // namespace talus

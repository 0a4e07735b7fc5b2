#pragma once

#include <memory>

#include "blocks/column.hpp"
#include "store/store.hpp"

namespace talus {

/// What one transaction saves, before it is encoded.
struct SaveBatch {
    struct Node {
        NodeSummary summary;
        std::shared_ptr<const Column> edits;  ///< May be null if `changed` is empty.
        Range changed;                        ///< In sections.
        RecordChanges records = {};
    };
    std::map<NodeKey, Node> nodes;
    RecordChanges records;
    /// The names of running ids that no earlier batch has named. `Archive::add` fills it in.
    std::map<BlockId, std::string> block_names;

    [[nodiscard]] bool empty() const { return nodes.empty() && records.empty(); }

    void add_newer(SaveBatch newer) {
        for (auto& [key, value] : newer.records) records[key] = std::move(value);
        for (auto& [id, name] : newer.block_names) block_names[id] = std::move(name);
        for (auto& [key, node] : newer.nodes) {
            Node& merged = nodes[key];
            merged.summary = node.summary;
            if (node.edits) merged.edits = std::move(node.edits);
            merged.changed = enclosing(merged.changed, node.changed);
            for (auto& [name, value] : node.records) merged.records[name] = std::move(value);
        }
    }
};

}  // namespace talus

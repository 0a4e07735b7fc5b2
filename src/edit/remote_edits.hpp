#pragma once

#include "store/store.hpp"

namespace talus {

struct NodeEdits;

/// Where the edit layer of a replica reads from, in place of an archive. Unlike a store, it changes
/// under the world, and may take long or refuse. Call it on the world's thread.
class RemoteEdits {
public:
    RemoteEdits() = default;
    RemoteEdits(const RemoteEdits&) = delete;
    RemoteEdits& operator=(const RemoteEdits&) = delete;
    virtual ~RemoteEdits() = default;

    /// Never waits. If the node has not arrived, this asks for it and gives nothing.
    [[nodiscard]] virtual std::optional<NodeEdits> poll(NodeKey key) = 0;
    /// Waits for the node.
    [[nodiscard]] virtual Result<NodeEdits> fetch(NodeKey key) = 0;
    /// Waits for the data of a column's blocks, which is sent less far than they are.
    [[nodiscard]] virtual Result<ColumnRecords> fetch_records(NodeKey column) = 0;
    /// Whether the children of a node, and their neighbours, can be had.
    [[nodiscard]] virtual bool may_refine(NodeKey key) = 0;
};

}  // namespace talus

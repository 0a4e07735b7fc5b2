#pragma once

#include "view/terrain_view.hpp"

namespace talus {

/// Lights and meshes one node from a snapshot of nine columns. It finds the node again by key when
/// it is delivered, since the node may have gone meanwhile.
class TerrainView::MeshJob final : public Job {
public:
    MeshJob(TerrainView& view, Node& node);

    void run() override;
    void deliver() override;
    void abandon() override;

private:
    TerrainView& view_;
    NodeKey key_;
    Ticket ticket_;
    std::uint64_t revision_;
    Staleness stale_;
    const BlockKinds& kinds_;
    std::array<SharedColumn, 9> columns_, lamps_;
    std::shared_ptr<const ColumnMesh> mesh_;
};

}  // namespace talus

#include "view/mesh_job.hpp"

#include "mesh/patch_mesh.hpp"
#include "view/world_edge.hpp"

namespace talus {

TerrainView::MeshJob::MeshJob(TerrainView& view, Node& node)
    : view_(view),
      key_(node.key),
      ticket_(++view.last_ticket_),
      revision_(node.revision),
      stale_(node.stale),
      kinds_(view.blocks_.kinds(node.key.lod)),
      mesh_(node.next_mesh ? node.next_mesh : node.mesh) {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        columns_[i] = node.columns[i]->cells;
        lamps_[i] = node.columns[i]->lamps;
    }
    node.job = ticket_;
}

void TerrainView::MeshJob::run() {
    Surroundings around{{}, view_.blocks_.optics(key_.lod), key_.lod};
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        const NodeKey key = key_.beside(static_cast<int>(i % 3) - 1, static_cast<int>(i / 3) - 1);
        columns_[i] = clipped_to_world(key, std::move(columns_[i]));
        around.cells[i] = columns_[i].get();
        around.lamps[i] = lamps_[i].get();
    }
    const auto patch = is_mostly_in_world(key_) ? view_.terrain_.generator().patch(key_) : nullptr;
    // The sections of a mesh with a patch are no longer as the mesher made them.
    ColumnMesh mesh = mesh_column(around, kinds_, patch ? nullptr : mesh_.get(), stale_);
    if (patch) lay_patch(*patch, key_.lod, mesh);
    mesh_ = std::make_shared<const ColumnMesh>(std::move(mesh));
}

void TerrainView::MeshJob::deliver() {
    Node* node = view_.tree_.find(key_);
    if (node == nullptr || node->job != ticket_) return;
    node->job = no_ticket;
    node->meshed_revision = revision_;
    // Even if it has been overtaken it is newer than what is shown, but the node stays stale.
    if (node->revision == revision_) node->stale = up_to_date;
    if (node->held) {
        node->next_mesh = std::move(mesh_);
    } else {
        view_.tree_.set_mesh(*node, std::move(mesh_));
    }
}

void TerrainView::MeshJob::abandon() {
    Node* node = view_.tree_.find(key_);
    if (node != nullptr && node->job == ticket_) node->job = no_ticket;
}

}  // namespace talus

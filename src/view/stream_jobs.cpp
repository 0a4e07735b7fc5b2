#include "view/stream_jobs.hpp"

#include "mesh/patch_mesh.hpp"
#include "view/world_edge.hpp"

namespace talus {
namespace {

Range sections_that_differ(const Column& a, const Column& b) {
    Range differing;
    const Range all = enclosing(a.extent(), b.extent());
    for (int y = all.begin; y < all.end; ++y) {
        if (a.section(y) != b.section(y)) differing = enclosing(differing, {y, y + 1});
    }
    return differing;
}

}  // namespace

Streamer::ColumnJob::ColumnJob(Streamer& streamer, ColumnSlot& slot, Range buried)
    : streamer_(streamer),
      key_(slot.key),
      ticket_(++streamer.last_ticket_),
      buried_(buried),
      old_land_(slot.land) {
    slot.job = ticket_;
    take_snapshots();
}

bool Streamer::ColumnJob::take_snapshots() {
    const auto taken = std::pair(edits_.revision, lamp_edits_.revision);
    edits_ = streamer_.edits_.snapshot(key_);
    if (key_.lod > 0) lamp_edits_ = streamer_.edits_.snapshot(lamps_of(key_));
    return taken != std::pair(edits_.revision, lamp_edits_.revision);
}

void Streamer::ColumnJob::lay_edits_over() {
    cells_ = land_;
    edits_read_ = {};
    lamps_ = nullptr;
    if (lamp_edits_.sections > 0)
        edits_read_ =
            lamp_edits_.load().map([&](SharedColumn lamps) { lamps_ = std::move(lamps); });
    if (edits_.sections == 0 || !edits_read_) return;
    edits_read_ = edits_.load().map([&](const SharedColumn& edits) {
        Column cells = *land_;
        lay_over(*land_, *edits, edits->extent(), cells);
        cells_ = std::make_shared<const Column>(std::move(cells));
    });
}

void Streamer::ColumnJob::run() {
    Land land = streamer_.generator_.generate(key_, buried_);
    first_exposed_ = land.first_exposed;
    unseen_top_ = land.unseen_top;
    lift_ = land.lift;
    made_ = std::move(land.made);
    land_ = std::make_shared<const Column>(std::move(land.cells));
    if (old_land_) changed_ = sections_that_differ(*old_land_, *land_);
    lay_edits_over();
}

void Streamer::ColumnJob::deliver() {
    ColumnSlot* slot = streamer_.tree_.columns().find(key_);
    if (slot == nullptr || slot->job != ticket_) return;
    if (take_snapshots()) lay_edits_over();
    slot->job = no_ticket;
    slot->unreadable = !edits_read_;
    if (!edits_read_ && streamer_.read_status_) streamer_.read_status_ = edits_read_;
    slot->failed = !made_;
    if (!made_) streamer_.land_status_ = made_;
    slot->land = land_;
    slot->lamps = lamps_;
    slot->first_exposed = first_exposed_;
    slot->unseen_top = unseen_top_;
    slot->lift = lift_;
    slot->buried = buried_;
    streamer_.set_cells(*slot, cells_,
                        {{0, changed_.begin * section_size, 0},
                         {section_size, changed_.end * section_size, section_size}});
}

void Streamer::ColumnJob::abandon() {
    ColumnSlot* slot = streamer_.tree_.columns().find(key_);
    if (slot != nullptr && slot->job == ticket_) slot->job = no_ticket;
}

Streamer::MeshJob::MeshJob(Streamer& streamer, Node& node)
    : streamer_(streamer),
      key_(node.key),
      ticket_(++streamer.last_ticket_),
      revision_(node.revision),
      stale_(node.stale),
      kinds_(streamer.blocks_.kinds(node.key.lod)),
      mesh_(node.next_mesh ? node.next_mesh : node.mesh) {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        columns_[i] = node.columns[i]->cells;
        lamps_[i] = node.columns[i]->lamps;
    }
    node.job = ticket_;
}

void Streamer::MeshJob::run() {
    Surroundings around{{}, streamer_.blocks_.optics(key_.lod), key_.lod};
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        const NodeKey key = key_.beside(static_cast<int>(i % 3) - 1, static_cast<int>(i / 3) - 1);
        columns_[i] = clipped_to_world(key, std::move(columns_[i]));
        around.cells[i] = columns_[i].get();
        around.lamps[i] = lamps_[i].get();
    }
    const auto patch = is_mostly_in_world(key_) ? streamer_.generator_.patch(key_) : nullptr;
    // The sections of a mesh with a patch are no longer as the mesher made them.
    ColumnMesh mesh = mesh_column(around, kinds_, patch ? nullptr : mesh_.get(), stale_);
    if (patch) lay_patch(*patch, key_.lod, mesh);
    mesh_ = std::make_shared<const ColumnMesh>(std::move(mesh));
}

void Streamer::MeshJob::deliver() {
    Node* node = streamer_.tree_.find(key_);
    if (node == nullptr || node->job != ticket_) return;
    node->job = no_ticket;
    // Even if it has been overtaken it is newer than what is shown, but the node stays stale.
    if (node->revision == revision_) node->stale = up_to_date;
    if (node->held) {
        node->next_mesh = std::move(mesh_);
    } else {
        streamer_.tree_.set_mesh(*node, std::move(mesh_));
    }
}

void Streamer::MeshJob::abandon() {
    Node* node = streamer_.tree_.find(key_);
    if (node != nullptr && node->job == ticket_) node->job = no_ticket;
}

}  // namespace talus

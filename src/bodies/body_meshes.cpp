#include "bodies/body_meshes.hpp"

namespace talus {
namespace {

/// Around what differs in each section, in the cells of the sections.
std::vector<Box> changes_between(const BlockGrid& before, const BlockGrid& after) {
    std::vector<Box> changes;
    for (const auto& [key, part] : before.parts()) {
        if (!after.parts().contains(key)) changes.push_back(moved(part.box, BlockGrid::bias));
    }
    for (const auto& [key, part] : after.parts()) {
        const Section& old = before.section(key);
        if (old.shares_words_with(part.cells)) continue;
        if (const Box cells = differing_cells(old, part.cells); !cells.empty())
            changes.push_back(moved(cells, key.corner()));
    }
    return changes;
}

Staleness staleness_of_column(NodeKey column, std::span<const Box> changes) {
    Staleness stale = up_to_date;
    for (const Box& change : changes) {
        const auto reaches = [&](int by) {
            return !intersection(grown(change, by), column.box({change.min.y, change.max.y}))
                        .empty();
        };
        if (reaches(light_reach(0))) stale.light = every_section;
        if (reaches(1)) {
            stale.blocks = enclosing(
                stale.blocks, coarsened(Range{change.min.y - 1, change.max.y + 1}, section_shift));
        }
    }
    return stale;
}

}  // namespace

Surroundings BodyMesh::around(NodeKey column, const BlockRegistry& blocks) const {
    static const Column open_air;
    Surroundings around{{}, blocks.optics()};
    for (int i = 0; i < 9; ++i) {
        const auto found = columns.find(column.beside(i % 3 - 1, i / 3 - 1));
        around.cells[i] = found == columns.end() ? &open_air : found->second.cells.get();
    }
    return around;
}

bool BodyMeshes::is_current(const Entry& entry, const BlockGrid& grid) const {
    return entry.shown && entry.shown->grid.get() == &grid &&
           entry.shown->redefinitions == blocks_.redefinitions();
}

void BodyMeshes::begin(Entry& entry, const SharedGrid& grid) {
    BodyMesh& next = entry.next.emplace(BodyMesh{grid, {}, blocks_.redefinitions(), ++versions_});
    std::map<NodeKey, Column> columns;
    for (const auto& [key, part] : grid->parts()) columns[key.node].put(key.y, part.cells);

    const bool builds_on_last = entry.shown && entry.shown->redefinitions == next.redefinitions;
    const std::vector<Box> changes =
        builds_on_last ? changes_between(*entry.shown->grid, *grid) : std::vector<Box>();
    for (auto& [key, cells] : columns) {
        BodyMesh::Part& part = next.columns[key] = {share(std::move(cells)), nullptr};
        if (builds_on_last && entry.shown->columns.contains(key))
            part.mesh = entry.shown->columns.at(key).mesh;
        const Staleness stale = part.mesh ? staleness_of_column(key, changes) : Staleness();
        if (stale.any()) entry.stale.emplace_back(key, stale);
    }
}

void BodyMeshes::advance(Entry& entry, int& columns) const {
    if (!entry.next) return;
    for (; columns > 0 && !entry.stale.empty(); --columns, entry.stale.pop_back()) {
        const auto& [key, stale] = entry.stale.back();
        auto& mesh = entry.next->columns.at(key).mesh;
        mesh = std::make_shared<const ColumnMesh>(
            mesh_column(entry.next->around(key, blocks_), blocks_.kinds(), mesh.get(), stale));
    }
    if (!entry.stale.empty()) return;
    entry.shown = std::make_shared<const BodyMesh>(std::move(*entry.next));
    entry.next.reset();
}

void BodyMeshes::update(std::span<const PosedGrid> bodies, int columns) {
    std::map<Entity, Entry> old = std::exchange(entries_, {});
    placed_.clear();
    is_complete_ = true;
    for (const PosedGrid& body : bodies) {
        entries_.insert(old.extract(body.id));
        Entry& entry = entries_[body.id];
        advance(entry, columns);
        if (columns > 0 && !is_current(entry, *body.grid)) {
            begin(entry, body.grid);
            advance(entry, columns);
        }
        is_complete_ = is_complete_ && is_current(entry, *body.grid);
        if (!entry.shown || entry.shown->columns.empty()) continue;
        // A model may reach out of its cell.
        const Bounds cells = bounds_of_cells(grown(entry.shown->grid->box(), 1));
        placed_.push_back({body.id, entry.shown, body.pose, body.pose * cells});
    }
}

std::size_t BodyMeshes::bytes() const {
    std::size_t total = 0;
    for (const PlacedBody& body : placed_) {
        for (const auto& [key, part] : body.mesh->columns) total += part.mesh->bytes();
    }
    return total;
}

}  // namespace talus

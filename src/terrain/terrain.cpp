#include "terrain/terrain.hpp"

#include "core/error.hpp"

namespace talus {
namespace {

/// One cell over the highest, since a coarse LOD may have rounded a peak down.
int top_of(const Column& land, int lod) {
    if (land.runs().empty()) return land.below().is_all(air_id) ? INT_MIN : max_vertical;
    const int highest = land.extent().end - 1;
    const Section& section = land.section(highest);
    const int layers = section.ceiling() == air_id ? section.varied_layers().end : section_size;
    return (highest * section_size + layers + 1) * (1 << lod);
}

Range sections_that_differ(const Column& a, const Column& b) {
    Range differing;
    const Range all = enclosing(a.extent(), b.extent());
    for (int y = all.begin; y < all.end; ++y) {
        if (a.section(y) != b.section(y)) differing = enclosing(differing, {y, y + 1});
    }
    return differing;
}

SharedColumn with_edits(const SharedColumn& land, const Column& edits) {
    if (edits.runs().empty()) return land;
    Column cells = *land;
    lay_over(*land, edits, edits.extent(), cells);
    return share(std::move(cells));
}

SharedColumn all_lamps(const SharedColumn& generated, const SharedColumn& edited) {
    if (!edited || edited->runs().empty()) return generated;
    return generated ? with_edits(generated, *edited) : edited;
}

/// One node of the edit layer, on its way to a worker and back.
class EditsInTransit {
public:
    EditsInTransit(const EditLayer& layer, NodeKey key) : key_(key) {
        if (const NodeEdits* resident = layer.find(key)) edits_ = NodeEdits{resident->cells};
    }

    /// On the worker. Null if they cannot be read.
    const SharedColumn* read(const EditLayer& layer) {
        if (!edits_->cells) edits_ = layer.read(key_);
        return edits_ ? &edits_->cells : nullptr;
    }

    /// Back on the world's thread: the edits as they are by now.
    Result<SharedColumn> hand_to(EditLayer& layer) {
        if (edits_) layer.adopt(key_, std::move(*edits_));
        if (const NodeEdits* resident = layer.find(key_)) return resident->cells;
        return fail(edits_.error());
    }

private:
    NodeKey key_;
    Result<NodeEdits> edits_;
};

}  // namespace

/// It finds its slot again by key when it is delivered, since the slot may have gone meanwhile.
class Terrain::LoadJob final : public Job {
public:
    LoadJob(Terrain& terrain, ColumnSlot& slot)
        : terrain_(terrain),
          key_(slot.key),
          ticket_(++terrain.last_ticket_),
          buried_(enclosing(slot.viewed, slot.of_interest)),
          old_land_(slot.land),
          edits_(terrain.edits_, slot.key) {
        slot.job = ticket_;
        if (key_.lod > 0) lamps_.emplace(terrain.edits_, lamps_of(key_));
    }

    void run() override {
        made_ = terrain_.generator_.generate(key_, buried_);
        cells_ = land_ = share(std::move(made_.cells));
        if (old_land_) changed_ = sections_that_differ(*old_land_, *land_);
        if (lamps_) lamps_->read(terrain_.edits_);
        if (const SharedColumn* edits = edits_.read(terrain_.edits_)) {
            laid_ = *edits;
            cells_ = with_edits(land_, *laid_);
        }
    }

    void deliver() override {
        ColumnSlot* slot = terrain_.columns_.find(key_);
        if (slot == nullptr || slot->job != ticket_) return;
        const Result<SharedColumn> edits = edits_.hand_to(terrain_.edits_);
        const Result<SharedColumn> lamps =
            lamps_ ? lamps_->hand_to(terrain_.edits_) : SharedColumn();
        if (edits && *edits != laid_) cells_ = with_edits(land_, **edits);
        if (terrain_.read_status_ && (!edits || !lamps))
            terrain_.read_status_ = fail((edits ? lamps : edits).error());
        if (!made_.made) terrain_.land_status_ = made_.made;
        if (key_.lod == 0 && !slot->land) {
            terrain_.come_or_gone_.push_back(key_);
            terrain_.loaded_.push_back(key_);
        }

        slot->job = no_ticket;
        slot->unreadable = !edits;
        slot->failed = !made_.made;
        slot->land = land_;
        slot->generated_lamps = made_.lamps;
        slot->lamps = all_lamps(made_.lamps, lamps.value_or(nullptr));
        slot->generated_data = std::move(made_.data);
        slot->first_exposed = made_.first_exposed;
        slot->unseen_top = made_.unseen_top;
        slot->lift = made_.lift;
        slot->buried = buried_;
        slot->top = std::max({top_of(*land_, key_.lod), made_.unseen_top,
                              terrain_.edits_.top(key_).value_or(INT_MIN)});
        terrain_.columns_.set_cells(*slot, cells_);
        terrain_.arrivals_.push_back({key_, changed_});
    }

    void abandon() override {
        ColumnSlot* slot = terrain_.columns_.find(key_);
        if (slot != nullptr && slot->job == ticket_) slot->job = no_ticket;
    }

private:
    Terrain& terrain_;
    NodeKey key_;
    Ticket ticket_;
    Range buried_;
    SharedColumn old_land_;
    EditsInTransit edits_;
    std::optional<EditsInTransit> lamps_;
    Land made_{Column()};
    SharedColumn land_, cells_;
    SharedColumn laid_;  ///< The version of the edits that `cells_` has.
    Range changed_;
};

std::unique_ptr<Job> Terrain::load(ColumnSlot& slot) {
    return std::make_unique<LoadJob>(*this, slot);
}

void Terrain::lay_deltas(ColumnSlot& slot, std::span<const SectionDelta> deltas) {
    if (std::exchange(slot.unreadable, false))
        return columns_.set_cells(slot, with_edits(slot.land, *edits_.find(slot.key)->cells));
    Column& cells = unshared(slot.cells);
    for (const SectionDelta& delta : deltas) {
        const int y = delta.key().y;
        const Section& land = slot.land->section(y);
        if (!delta.is_listed()) {
            cells.put(y, laid_over(land, delta.after()));
            continue;
        }
        for (const CellDelta cell : delta.cells()) {
            const BlockPos at = cell_at(cell.index);
            cells.set(at + BlockPos{0, y * section_size, 0},
                      cell.after == untouched_id ? land.get(at) : cell.after);
        }
    }
    columns_.set_cells(slot, slot.cells);
}

void Terrain::lay_deltas(std::span<const SectionDelta> deltas) {
    for (auto first = deltas.begin(), last = first; first != deltas.end(); first = last) {
        const NodeKey key = first->key().node;
        while (last != deltas.end() && last->key().node == key) ++last;
        ColumnSlot* slot = columns_.find(key.lod < 0 ? lamps_of(key) : key);
        if (slot == nullptr || !slot->land) continue;
        if (key.lod < 0) {
            slot->lamps = all_lamps(slot->generated_lamps, edits_.find(key)->cells);
        } else {
            lay_deltas(*slot, {first, last});
        }
    }
}

void Terrain::follow(const Commit& commit) {
    if (columns_.size() == 0) return;
    lay_deltas(commit.sections);
    lay_deltas(commit.coarser);
    for (const NodeKey key : commit.raised) {
        if (ColumnSlot* slot = columns_.find(key))
            slot->top = std::max(slot->top, *edits_.top(key));
    }
}

void Terrain::release_unpinned() {
    for (const NodeKey key : columns_.take_released()) {
        if (key.lod == 0) come_or_gone_.push_back(key);
        if (columns_.find(key) != nullptr) continue;
        edits_.forget_if_unedited(key);
        edits_.forget_if_unedited(lamps_of(key));
    }
}

}  // namespace talus

#include "simulate/simulation.hpp"

#include <bit>
#include <map>

#include "core/error.hpp"

namespace talus {
namespace {

/// Of the cells and areas that wait for land, this many are tried again in each tick.
constexpr std::size_t retries = 64;
/// Looking at a brick and its six neighbours costs about as much as this many cells.
constexpr int reads_per_brick = 12;

Result<Brick> edits_at(EditLayer& layer, BlockPos corner) {
    return layer.column(node_at(corner)).map([&](const SharedColumn& column) {
        return column->section(corner.y >> section_shift).brick(corner & section_mask);
    });
}

/// The edited cells of a brick, or none if it lies deep inside a mass of one block.
Result<BrickMask> restless_cells(EditLayer& layer, BlockPos corner) {
    const auto brick = edits_at(layer, corner);
    if (!brick) return fail(brick.error());
    const BrickMask edited = ~brick->cells_of(untouched_id);
    if (edited == 0 || !brick->uniform()) return edited;
    for (int facing = 0; facing < cube_facings; ++facing) {
        const auto beside = edits_at(layer, corner + normal_of(facing) * brick_size);
        if (!beside) return fail(beside.error());
        if (beside->cells_of(brick->parts()[0].id) != whole_brick) return edited;
    }
    return 0;
}

}  // namespace

/// One tick's changes, as far as its budget goes.
class Simulation::Batch {
public:
    /// False if there is no room for it.
    bool add(BlockPos cell, Motion motion, bool makes_source) {
        const bool falls = motion.kind == Motion::falls;
        Range& old = spans_[node_at(cell)];
        const Range span =
            enclosing(old, coarsened(Range{cell.y - int{falls}, cell.y + 1}, section_shift));
        if (sections_ + span.size() - old.size() > max_sections) return false;
        sections_ += span.size() - old.size();
        old = span;
        changes_.push_back(
            {cell, falls ? air_id : motion.block, motion.kind != Motion::flows || makes_source});
        if (falls) landings_.push_back({cell + normal_of(down), motion.block, true});
        return true;
    }

    [[nodiscard]] bool is_full() const {
        return changes_.size() + landings_.size() + 2 > max_changes;
    }

    /// What falls into a cell wins over what flows into it.
    std::vector<CellChange> finish() {
        changes_.insert(changes_.end(), landings_.begin(), landings_.end());
        return std::move(changes_);
    }

private:
    std::vector<CellChange> changes_, landings_;
    std::map<NodeKey, Range> spans_;
    int sections_ = 0;
};

bool Simulation::Queue::push(Turn turn) {
    if (turns_.size() == max_queued) return false;
    if (members_.insert({turn.cell.x, turn.cell.y, turn.cell.z}).second) turns_.push_back(turn);
    return true;
}

BlockPos Simulation::Queue::pop() {
    const BlockPos cell = turns_.front().cell;
    turns_.pop_front();
    members_.erase({cell.x, cell.y, cell.z});
    return cell;
}

void Simulation::enqueue(Queue& queue, BlockPos cell, int delay) {
    if (!queue.push({cell, now_ + delay})) wake(grown(Box::spanning(cell, cell), 1));
}

void Simulation::take_turn(BlockPos cell, bool may_flow, MotionRules& rules, Batch& batch) {
    const Motion motion = rules.motion_at(cell);
    if (motion.kind == Motion::rests) return;
    if (motion.kind == Motion::waits) {
        enqueue(waiting_, cell, 1);
    } else if (motion.kind == Motion::flows && !may_flow) {
        enqueue(flowing_, cell, ticks_per_flow - 1);
    } else if (!batch.add(cell, motion, blocks_.type(motion.block).is_source())) {
        enqueue(may_flow ? flowing_ : stirred_, cell, 1);
    }
}

void Simulation::stir_around(BlockPos cell) {
    for (const BlockPos next : {cell, cell + normal_of(down), cell + normal_of(up)})
        enqueue(stirred_, next, 1);
    for (const Facing way : compass) {
        enqueue(stirred_, cell + normal_of(way), 1);
        // A liquid over this cell may now have to spread, or to stop.
        enqueue(stirred_, cell + normal_of(up) + normal_of(way), 1);
    }
}

void Simulation::search_brick(BlockPos corner, BrickMask edited, MotionRules& rules) {
    for_each_cell(grown({corner, corner + BlockPos{brick_size, brick_size, brick_size}}, 1),
                  [&](BlockPos cell) {
                      const bool is_near =
                          (brick_mask(grown(Box::spanning(cell, cell), 1), corner) & edited) != 0;
                      if (is_near && rules.may_move(cell)) enqueue(stirred_, cell, 0);
                  });
}

Status Simulation::search_woken(MotionRules& rules) {
    std::size_t tries = std::min(woken_.size(), retries);
    int bricks = 0;
    while (woken_.size() > 0 && tries > 0 && stirred_.size() < max_queued / 2 &&
           rules.reads() + bricks++ * reads_per_brick < max_reads / 3) {
        WakeList::Area& area = woken_.newest();
        const Box box = coarsened(area.cells, brick_shift);
        const BlockPos size = box.max - box.min;
        const int index = area.bricks_done;
        // From the top, so that buried rock that is not loaded holds up nothing over it.
        const BlockPos corner =
            BlockPos{box.min.x + index % size.x, box.max.y - 1 - index / (size.x * size.z),
                     box.min.z + index / size.x % size.z} *
            brick_size;
        if (!reader_.peek(corner)) {
            woken_.postpone_newest();
            --tries;
            continue;
        }
        const BrickMask within = brick_mask(area.cells, corner);
        if (++area.bricks_done == size.x * size.y * size.z) woken_.finish_newest();
        const auto edited = restless_cells(edits_, corner);
        if (!edited) return fail(edited.error());
        if ((*edited & within) != 0) search_brick(corner, *edited & within, rules);
    }
    return {};
}

Result<std::vector<CellChange>> Simulation::tick() {
    ++now_;
    MotionRules rules(blocks_, reader_);
    if (const Status searched = search_woken(rules); !searched) return fail(searched.error());
    for (std::size_t i = 0; i < retries && waiting_.has_turn_due(now_); ++i)
        enqueue(stirred_, waiting_.pop(), 0);

    Batch batch;
    // Each stage has its share, so that none can starve the next.
    const auto run = [&](Queue& queue, int reads) {
        while (queue.has_turn_due(now_) && rules.reads() < reads && !batch.is_full())
            take_turn(queue.pop(), &queue == &flowing_, rules, batch);
    };
    run(stirred_, max_reads * 2 / 3);
    run(flowing_, max_reads);

    std::vector<CellChange> changes = batch.finish();
    for (const CellChange& change : changes) stir_around(change.cell);
    return changes;
}

std::string Simulation::to_record() const {
    std::map<NodeKey, Box> by_column;
    for (const Queue* queue : {&stirred_, &flowing_, &waiting_}) {
        for (const Queue::Turn& turn : queue->turns()) {
            Box& box = by_column[node_at(turn.cell)];
            box = enclosing(box, Box::spanning(turn.cell, turn.cell));
        }
    }
    WakeList all = woken_;
    for (const auto& [key, box] : by_column) all.add(grown(box, 1));
    return all.to_record();
}

}  // namespace talus

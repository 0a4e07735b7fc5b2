#include "simulate/tick_region.hpp"

#include "core/error.hpp"
#include "simulate/behaviours.hpp"

namespace talus {
namespace {

/// Of the cells and areas that wait for land, this many are tried again in each tick.
constexpr std::size_t retries = 64;
/// Looking at a brick and its six neighbours costs about as much as this many cells.
constexpr int reads_per_brick = 12;
constexpr std::size_t most_told = 1024;

Result<Brick> edits_at(EditLayer& layer, BlockPos corner) {
    return layer.node(node_at(corner)).map([&](const NodeEdits* edits) {
        return edits->cells->section(corner.y >> section_shift).brick(corner & section_mask);
    });
}

/// The edited cells of a brick, or none if it lies deep inside a mass of one block.
Result<BrickMask> restless_cells(EditLayer& layer, BlockPos corner, int& reads) {
    ++reads;
    const auto brick = edits_at(layer, corner);
    if (!brick) return fail(brick.error());
    const BrickMask edited = ~brick->cells_of(untouched_id);
    if (edited == 0 || !brick->uniform()) return edited;
    reads += reads_per_brick;
    for (int facing = 0; facing < cube_facings; ++facing) {
        const auto beside = edits_at(layer, corner + normal_of(facing) * brick_size);
        if (!beside) return fail(beside.error());
        if (beside->cells_of(brick->parts()[0].id) != whole_brick) return edited;
    }
    return 0;
}

}  // namespace

bool TickRegion::Queue::push(BlockPos cell, std::int64_t due) {
    if (members_.size() == max_queued) return false;
    if (members_.insert({cell.x, cell.y, cell.z}).second) turns_[due].push_back(cell);
    return true;
}

BlockPos TickRegion::Queue::pop() {
    std::deque<BlockPos>& soonest = turns_.begin()->second;
    const BlockPos cell = soonest.front();
    soonest.pop_front();
    if (soonest.empty()) turns_.erase(turns_.begin());
    members_.erase({cell.x, cell.y, cell.z});
    return cell;
}

void TickRegion::wake(BlockPos cell, bool may_move_others) {
    if (changed_.size() < max_queued / 8) {
        changed_.emplace_back(cell, may_move_others);
    } else {
        woken_.add(grown(box_of(cell), 1));
    }
}

/// One region's share of one tick.
class TickRegion::Turn {
public:
    Turn(TickRegion& region, const Context& context, Outcome& outcome)
        : region_(region),
          context_(context),
          outcome_(outcome),
          rules_(context.blocks, context.reader),
          game_listens_(context.behaviours.any_has(&BlockBehaviour::on_neighbour_changed)) {}

    Status run() {
        // Each stage has its share, so that none can starve the next.
        for (; !region_.changed_.empty() && region_.stirred_.size() < max_queued / 2;
             region_.changed_.pop_front())
            stir_around(region_.changed_.front().first, region_.changed_.front().second);
        if (Status searched = search_woken(); !searched) return searched;
        for (std::size_t i = 0; i < retries && region_.waiting_.has_turn_due(context_.now); ++i)
            enqueue(region_.stirred_, region_.waiting_.pop(), 0);
        take_turns(region_.stirred_, max_reads * 2 / 3);
        take_turns(region_.flowing_, max_reads);
        for (std::size_t i = 0; i < most_told && region_.to_tell_.size() > 0; ++i)
            outcome_.told.push_back(region_.to_tell_.pop());
        return {};
    }

private:
    void enqueue(Queue& queue, BlockPos cell, int delay) {
        if (!queue.push(cell, context_.now + delay)) region_.woken_.add(grown(box_of(cell), 1));
    }

    void tell_if_listening(BlockPos cell) {
        const auto id = game_listens_ ? context_.reader.peek(cell) : std::nullopt;
        if (id && context_.behaviours.has(*id, &BlockBehaviour::on_neighbour_changed))
            enqueue(region_.to_tell_, cell, 0);
    }

    void stir_around(BlockPos cell, bool may_move_others) {
        for (int side = 0; side < cube_facings; ++side) tell_if_listening(cell + normal_of(side));
        if (!may_move_others) return;
        for (const BlockPos next : {cell, cell + normal_of(down), cell + normal_of(up)})
            enqueue(region_.stirred_, next, 0);
        for (const Facing way : compass) {
            enqueue(region_.stirred_, cell + normal_of(way), 0);
            // A liquid over this cell may now have to spread, or to stop.
            enqueue(region_.stirred_, cell + normal_of(up) + normal_of(way), 0);
        }
    }

    void search_brick(BlockPos corner, BrickMask edited) {
        const Box brick{corner, corner + BlockPos{brick_size, brick_size, brick_size}};
        for_each_cell(grown(brick, 1), [&](BlockPos cell) {
            if ((brick_mask(grown(box_of(cell), 1), corner) & edited) == 0) return;
            tell_if_listening(cell);
            if (rules_.may_move(cell)) enqueue(region_.stirred_, cell, 0);
        });
    }

    Status search_woken() {
        WakeList& woken = region_.woken_;
        std::size_t tries = std::min(woken.size(), retries);
        int brick_reads = 0;
        while (woken.size() > 0 && tries > 0 && region_.stirred_.size() < max_queued / 2 &&
               region_.to_tell_.size() < max_queued / 2 &&
               rules_.reads() + brick_reads < max_reads / 3) {
            WakeList::Area& area = woken.newest();
            const Box box = coarsened(area.cells, brick_shift);
            const BlockPos size = box.max - box.min;
            const int index = area.bricks_done;
            // From the top, so that buried rock that is not loaded holds up nothing over it.
            const BlockPos corner =
                BlockPos{box.min.x + index % size.x, box.max.y - 1 - index / (size.x * size.z),
                         box.min.z + index / size.x % size.z} *
                brick_size;
            if (!context_.reader.peek(corner)) {
                woken.postpone_newest();
                --tries;
                continue;
            }
            const BrickMask within = brick_mask(area.cells, corner);
            const auto edited = restless_cells(context_.edits, corner, brick_reads);
            if (++area.bricks_done == size.x * size.y * size.z) woken.finish_newest();
            if (!edited) return fail(edited.error());
            if ((*edited & within) != 0) search_brick(corner, *edited & within);
        }
        return {};
    }

    /// False if the tick has no room for it.
    bool add(BlockPos cell, Motion motion) {
        const bool falls = motion.kind == Motion::falls;
        const SectionKey landing = section_at(falls ? cell + normal_of(down) : cell);
        const std::size_t fresh = int{!sections_.contains(section_at(cell))} +
                                  int{landing != section_at(cell) && !sections_.contains(landing)};
        if (sections_.size() + fresh > max_sections) return false;
        sections_.insert({section_at(cell), landing});
        changes_ += falls ? 2 : 1;
        outcome_.moves.push_back({cell, motion});
        return true;
    }

    void take_turns(Queue& queue, int reads) {
        const bool may_flow = &queue == &region_.flowing_;
        while (queue.has_turn_due(context_.now) && rules_.reads() < reads &&
               changes_ + 2 <= max_changes) {
            const BlockPos cell = queue.pop();
            const Motion motion = rules_.motion_at(cell);
            if (motion.kind == Motion::waits) {
                enqueue(region_.waiting_, cell, 1);
            } else if (motion.kind == Motion::flows && !may_flow) {
                enqueue(region_.flowing_, cell, motion.ticks - 1);
            } else if (motion.kind != Motion::rests && !add(cell, motion)) {
                enqueue(queue, cell, 1);
            }
        }
    }

    TickRegion& region_;
    const Context& context_;
    Outcome& outcome_;
    MotionRules rules_;
    bool game_listens_;
    absl::flat_hash_set<SectionKey> sections_;
    std::size_t changes_ = 0;
};

Status TickRegion::tick(const Context& context, Outcome& outcome) {
    return Turn(*this, context, outcome).run();
}

}  // namespace talus

#include "rules/dungeon.hpp"

#include <array>
#include <talus/generator.hpp>

namespace delve {
namespace {

using talus::BlockPos;
using talus::Box;

constexpr int columns = 4, rows = 3, pitch = 17;
constexpr int first_depth = 18, storey = 11;
/// From the middle of an end room to the stairs beyond it.
constexpr int landing = 11;

Box passage(BlockPos from, BlockPos to) {
    const Box line = Box::spanning(from, to);
    return {line.min - BlockPos{1, 0, 1}, line.max + BlockPos{1, 3, 1}};
}

class Dice {
public:
    explicit Dice(std::uint64_t seed) : seed_(seed) {}
    int below(int limit) { return static_cast<int>(talus::hash(seed_, {++rolls_, 1, 0}) % limit); }

private:
    std::uint64_t seed_;
    int rolls_ = 0;
};

/// Each new room is joined to one that is already there, so all can be reached.
void grow_rooms(Floor& floor, BlockPos origin, BlockPos first_cell, Dice& dice) {
    const auto add_room = [&](BlockPos cell) {
        const BlockPos middle = origin + cell * pitch;
        const BlockPos before{3 + dice.below(4), 0, 3 + dice.below(4)};
        const BlockPos after{4 + dice.below(4), 5 + dice.below(3), 4 + dice.below(4)};
        floor.rooms.push_back({{middle - before, middle + after}, middle, dice.below(3) == 0});
    };
    constexpr std::array<BlockPos, 4> ways{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};
    std::vector<BlockPos> cells{first_cell};
    add_room(first_cell);
    while (std::ssize(cells) < std::ptrdiff_t{columns} * rows) {
        const BlockPos from = cells[dice.below(static_cast<int>(cells.size()))];
        const BlockPos to = from + ways[dice.below(4)];
        if (!Box{{}, {columns, 1, rows}}.contains(to)) continue;
        const bool is_new = std::ranges::count(cells, to) == 0;
        // A few loops give somewhere to run.
        if (is_new || dice.below(20) == 0)
            floor.passages.push_back(passage(origin + from * pitch, origin + to * pitch));
        if (!is_new) continue;
        cells.push_back(to);
        add_room(to);
    }
    floor.rooms.back().has_chest = true;
}

/// A room to catch one's breath in, and then the guardian's.
void add_hall(Floor& floor, BlockPos first, int heading) {
    const BlockPos throne = first + BlockPos{heading * 30, 0, 0};
    floor.rooms.push_back({{first - BlockPos{4, 0, 4}, first + BlockPos{5, 5, 5}}, first, true});
    floor.rooms.push_back({{throne - BlockPos{12, 0, 10}, throne + BlockPos{13, 8, 11}}, throne});
    floor.passages.push_back(passage(first, throne));
}

}  // namespace

Dungeon::Dungeon(std::uint64_t seed, BlockPos its_gate) : gate(its_gate) {
    Dice dice(seed);
    Flight flight{gate + BlockPos{1, -1, 0}, {1, 0, 0}, first_depth};
    BlockPos origin = gate + BlockPos{first_depth + landing, -first_depth, -pitch};
    bounds = {origin - BlockPos{landing + 3, floor_count * storey, 14},
              origin + BlockPos{(columns - 1) * pitch + landing + 4, 9, (rows - 1) * pitch + 15}};

    BlockPos cell{0, 0, 1};
    for (int number = 1;; ++number) {
        Floor& floor = floors.emplace_back(Floor{flight, {}, {}});
        const int heading = cell.x == 0 ? 1 : -1;
        const BlockPos entered = origin + cell * pitch;
        const BlockPos outside = entered - BlockPos{heading * landing, 0, 0};
        floor.passages = {passage(flight.step(flight.steps - 1) + flight.way * 2, outside),
                          passage(outside, entered)};
        if (number == floor_count) {
            add_hall(floor, entered, heading);
            return;
        }
        grow_rooms(floor, origin, cell, dice);

        cell = {columns - 1 - cell.x, 0, dice.below(rows)};
        const BlockPos head = origin + cell * pitch + BlockPos{heading * landing, 0, 0};
        floor.passages.push_back(passage(origin + cell * pitch, head));
        const BlockPos way{0, 0, cell.z == 0 || (cell.z == 1 && dice.below(2) == 0) ? 1 : -1};
        flight = {head + way * 2 - BlockPos{0, 1, 0}, way, storey};
        cell = cell + way;
        origin.y -= storey;
    }
}

int Dungeon::floor_at(talus::Vec3d feet) const {
    const BlockPos at = block_at(feet);
    const int under_first = gate.y - first_depth + 4 - at.y;
    if (!bounds.contains(at) || under_first < 0) return 0;
    return std::min(1 + under_first / storey, floor_count);
}

}  // namespace delve

// Random edits, undo, eviction and reopening, against a plain array of names.
#include "support/tree_checks.hpp"

namespace talus {
namespace {

constexpr Box arena{{-40, -20, -37}, {38, 45, 41}};
constexpr auto names = std::to_array<const char*>(
    {"air", "dirt", "grass", "snow", "glass", "#123456", "log[axis=x]", "log[axis=z]"});
constexpr int log_along_x = 6;

class Plain {
public:
    int& operator[](BlockPos p) {
        const BlockPos size = arena.max - arena.min;
        p = p - arena.min;
        return cells_.at(p.x + size.x * (p.z + size.z * p.y));
    }
    friend bool operator==(const Plain&, const Plain&) = default;

private:
    std::vector<int> cells_ = std::vector<int>(static_cast<std::size_t>(volume(arena)));
};

Plain read_all(World& world) {
    std::map<Block, int> index;
    for (std::size_t i = 0; i < names.size(); ++i)
        index[must(world.block(names[i]))] = static_cast<int>(i);
    Plain cells;
    for_each_cell(arena, [&](BlockPos p) { cells[p] = index.at(must(world.get(p))); });
    return cells;
}

void copy_and_paste(World& world, Plain& plain, Random& random) {
    const BlockPos first = random.inside({arena.min, arena.max - BlockPos{36, 36, 36}});
    const Box from{first, first + random.inside({{1, 1, 1}, {36, 36, 36}})};
    const BlockPos corner = random.inside({arena.min, arena.max - BlockPos{36, 36, 36}});
    const int turns = random.between(-1, 4);
    must(world.paste(must(world.copy(from)), corner, turns));
    Plain before = plain;
    for_each_cell(from, [&](BlockPos p) {
        BlockPos at = p - from.min;
        BlockPos size = from.max - from.min;
        int block = before[p];
        // Clockwise from above: what was to the north comes round to the east.
        for (int turn = 0; turn < (turns + 4) % 4; ++turn) {
            at = {size.z - 1 - at.z, at.y, at.x};
            std::swap(size.x, size.z);
            block ^= block >= log_along_x ? 1 : 0;
        }
        plain[corner + at] = block;
    });
}

void random_edit(World& world, Plain& plain, Random& random) {
    const int kind = random.between(0, names.size() - 1);
    const Block block = must(world.block(names[kind]));
    const Box box = random.box_inside(arena);
    switch (random.between(0, 4)) {
        case 0:
            must(world.set(box.min, block));
            plain[box.min] = kind;
            break;
        case 1:
            must(world.fill(box, block));
            for_each_cell(box, [&](BlockPos p) { plain[p] = kind; });
            break;
        case 2: {
            const int old = random.between(0, names.size() - 1);
            must(world.replace(box, must(world.block(names[old])), block));
            for_each_cell(box, [&](BlockPos p) { plain[p] = plain[p] == old ? kind : plain[p]; });
            break;
        }
        case 3: {
            const double radius = random.between(0, 60) / 2.0;
            const BlockPos centre = random.inside(grown(arena, -static_cast<int>(radius)));
            must(world.sphere(centre, radius, block));
            for_each_cell(arena, [&](BlockPos p) {
                plain[p] = length(to_vec3d(p - centre)) <= radius ? kind : plain[p];
            });
            break;
        }
        default: copy_and_paste(world, plain, random);
    }
}

/// Whether every loaded column, at every LOD, is what a fresh look at the file gives.
bool matches_its_file(World& world, const WorldDesc& desc, const Camera& camera) {
    must(world.save());
    World fresh = must(World::open({.file = desc.file, .mode = FileMode::read}));
    must(fresh.block(names[5]));
    must(fresh.settle(camera));
    return std::ranges::all_of(shown_nodes(fresh), [&](const auto& shown) {
        const ColumnSlot* live = tree_of(world).columns().find(shown.first);
        return live == nullptr || *live->cells == *shown.second->column().cells;
    });
}

TEST(EditProperty, EditsUndoEvictionAndReopeningMatchAPlainArray) {
    for (unsigned seed = 1; seed <= 4; ++seed) {
        Random random(seed);
        const TempFolder folder;
        const WorldDesc desc{
            .file = folder / "w.talus", .preset = "hills", .workers = static_cast<int>(seed % 3)};
        World world = must(World::open(desc));
        std::vector<Plain> states{read_all(world)};
        std::size_t now = 0;
        Camera camera{.distance = 600, .detail = 48};
        for (int step = 0; step < 70; ++step) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step);
            const int action = random.between(0, 19);
            if (action < 11) {
                states.resize(++now);
                states.push_back(states.back());
                random_edit(world, states.back(), random);
            } else if (action < 14) {
                ASSERT_EQ(world.undo().has_value(), now > 0);
                now -= now > 0;
            } else if (action < 16) {
                ASSERT_EQ(world.redo().has_value(), now + 1 < states.size());
                now += now + 1 < states.size();
            } else if (action < 19) {
                must(world.save());
                if (random.between(0, 1) == 0) must(world.update());
                WorldState& state = *WorldState::of(world);
                state.edits.evict(0, UINT64_MAX - 1 - step, [&](NodeKey key) {
                    return state.streamer.terrain().uses_edits_of(key);
                });
                ASSERT_TRUE(state.edits.bytes() == 0 || world.stats().chunks > 0);
                camera.position.x = 300 * random.between(0, 1);
            } else {
                reopen(world, desc);
                states = {states[std::exchange(now, 0)]};
            }
            must(world.update(camera));
            if (step % 5 != 4) continue;
            ASSERT_TRUE(read_all(world) == states[now]);
            must(world.settle(camera));
            ASSERT_TRUE(meshes_are_current(world));
            ASSERT_TRUE(matches_its_file(world, desc, camera));
        }
    }
}

}  // namespace
}  // namespace talus

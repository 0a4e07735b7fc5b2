// Three editors write, undo and tick at random, while a replica follows only encoded change sets.
#include <talus/block_catalog.hpp>

#include "support/editing.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

constexpr Box yard{{-12, -6, -12}, {14, 10, 14}};

/// A node's edits by name, since two worlds need not give their blocks the same ids.
class NamedEdits {
public:
    explicit NamedEdits(const World& world) : state_(*WorldState::of(world)) {}

    std::string at(int lod, BlockPos cell) {
        const BlockId id = id_at(lod, cell);
        return id == untouched_id ? "" : state_.blocks.type(id).name;
    }
    BlockId id_at(int lod, BlockPos cell) {
        // The yard lies in the four nodes around the origin.
        auto& cells = unpacked_[lod + max_lod]
                               [(cell.x < 0 ? 1 : 0) + (cell.y < 0 ? 2 : 0) + (cell.z < 0 ? 4 : 0)];
        if (!cells) {
            const BlockPos section = cell >> section_shift;
            cells = std::make_unique<DenseSection>();
            must(state_.edits.node({lod, section.x, section.z}))
                ->cells->section(section.y)
                .unpack(*cells);
        }
        return (*cells)[cell_index(cell & section_mask)];
    }

    /// The rule of the pyramid, stated plainly.
    BlockId vote(int lod, BlockPos cell) {
        const BlockKinds& kinds = state_.blocks.kinds();
        std::vector<BlockId> built;
        int dug = 0;
        int air = 0;
        for (const int y : {1, 0}) {
            for (int i = 0; i < 4; ++i) {
                const BlockId id = id_at(lod - 1, cell * 2 + BlockPos{i & 1, y, i >> 1});
                if (id == untouched_id) continue;
                const bool is_dug = kinds[id] == BlockKind::empty || kinds.is_slight(id);
                air += id == air_id ? 1 : 0;
                is_dug ? void(++dug) : built.push_back(id);
            }
        }
        if (built.size() < 2) return air >= 4 || dug > 4 ? air_id : untouched_id;
        return std::ranges::max(built, {},
                                [&](BlockId id) { return std::ranges::count(built, id); });
    }

private:
    WorldState& state_;
    std::array<std::array<std::unique_ptr<DenseSection>, 8>, 2 * max_lod + 1> unpacked_;
};

void expect_equal_at_every_lod(const World& owner, const World& replica) {
    NamedEdits ours(owner);
    NamedEdits theirs(replica);
    for (int lod = -max_lod; lod <= max_lod; ++lod) {
        int wrong = 0;
        int misvoted = 0;
        for_each_cell(coarsened(grown(yard, 8), std::abs(lod)), [&](BlockPos cell) {
            const BlockId id = ours.id_at(lod, cell);
            if (id != untouched_id || theirs.id_at(lod, cell) != untouched_id)
                wrong += ours.at(lod, cell) != theirs.at(lod, cell);
            misvoted += lod > 0 && ours.vote(lod, cell) != id;
        });
        ASSERT_EQ(wrong, 0) << "at LOD " << lod;
        ASSERT_EQ(misvoted, 0) << "at LOD " << lod;
    }
    const auto data_of = [](const World& world) {
        BlockDataList all;
        for (const NodeKey key : {NodeKey{0, 0, 0}, {0, -1, 0}, {0, 0, -1}, {0, -1, -1}}) {
            std::ranges::copy(must(WorldState::of(world)->reader.data(key.box({-64, 64}))),
                              std::back_inserter(all));
        }
        return all;
    };
    ASSERT_EQ(data_of(owner), data_of(replica));
}

Status random_write(World& world, Random& random) {
    constexpr auto kinds =
        std::to_array({"air", "stone", "sand", "water", "lamp", "torch", "#a0b0c0", "poppy",
                       "brick_stairs", "brick_stairs[facing=east]"});
    const Block block = must(world.block(kinds[random.between(0, kinds.size() - 1)]));
    const BlockPos cell = random.inside(grown(yard, -5));
    switch (random.between(0, 5)) {
        case 0: return world.fill(random.box_inside(yard), block);
        case 1: return world.fill(grown(box_of(cell), 1), block);
        case 2: return world.sphere(cell, random.real(0, 5), block);
        case 3:
            return world.paste(must(world.copy(grown(box_of(random.inside(grown(yard, -4))), 4))),
                               cell - BlockPos{4, 4, 4}, random.between(0, 3));
        case 4:
            must(world.set(cell, must(world.block(random.between(0, 1) == 0 ? "sand" : "planks"))));
            return set_block_data(world, cell, std::to_string(random.between(0, 2)));
        default: return world.set(cell, block);
    }
}

/// Undoes or redoes, and checks that no cell that another editor wrote last has changed.
void step_and_check(World& world, Editor& editor, bool is_undo, ChangeReader& reader,
                    std::map<std::array<int, 3>, std::uint32_t>& last_writers) {
    // A stair that only turns a corner is still its builder's.
    const auto straightened = [&](Block block) {
        return BlockCatalog(world).with(block, "shape", "straight").value_or(block);
    };
    while (const auto set = must(reader.next())) {
        for (const auto& [at, before, after] : must(set->blocks())) {
            if (set->cause() == Cause::tick) {
                last_writers.erase({at.x, at.y, at.z});
            } else if (straightened(before) != straightened(after)) {
                last_writers[{at.x, at.y, at.z}] = set->editor();
            }
        }
    }
    std::ignore = is_undo ? editor.undo() : editor.redo();
    const auto set = must(reader.next());
    if (!set) return;
    for (const auto& [at, before, after] : must(set->blocks())) {
        if (straightened(before) == straightened(after)) continue;
        const auto writer = last_writers.try_emplace({at.x, at.y, at.z}, editor.id()).first;
        ASSERT_EQ(writer->second, editor.id()) << at;
    }
}

TEST(Replica, EqualsItsOwnerAtEveryLod) {
    for (unsigned seed = 1; seed <= 3; ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        Random random(seed);
        const TempFolder folder;
        const WorldDesc replica_desc{.file = folder / "r.talus", .preset = "flat", .workers = 0};
        World owner = must(World::open({.preset = "flat", .workers = 0}));
        World replica = must(World::open(replica_desc));
        must(replica.block("#010203"));
        const Interest interest = must(Interest::create(owner, {}, 40));
        must(owner.settle());
        ChangeReader feed(owner);
        ChangeReader audit(owner);
        std::map<std::array<int, 3>, std::uint32_t> last_writers;
        for (int step = 1; step <= 120; ++step) {
            Editor editor(owner, random.between(1, 3));
            if (const int action = random.between(0, 9); action < 4) {
                must(editor.transact([&] { return random_write(owner, random); }));
            } else if (action < 7) {
                ASSERT_NO_FATAL_FAILURE(
                    step_and_check(owner, editor, action < 6, audit, last_writers));
            } else {
                for (int ticks = random.between(1, 6); ticks > 0; --ticks) must(owner.tick());
            }
            while (const auto set = must(feed.next()))
                must(apply_changes(replica, must(set->encode())));
            if (step % 50 == 0) reopen(replica, replica_desc);
            if (step % 40 == 0) {
                ASSERT_NO_FATAL_FAILURE(expect_equal_at_every_lod(owner, replica));
            }
        }
    }
}

}  // namespace
}  // namespace talus

// How opening a world grows with what it holds.
#include <malloc.h>

#include <random>
#include <talus/world.hpp>

#include "bench.hpp"
#include "packs/builtin_blocks.hpp"
#include "store/block_table.hpp"
#include "store/recipe_records.hpp"
#include "store/sqlite/sqlite_store.hpp"

namespace talus::bench {
namespace {

namespace fs = std::filesystem;

constexpr int columns_in_a_row = 1000;

double heap_in_use() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// Each section is in a column of its own, which makes the longest directory, and there is a record
/// for every hundred. The distant views are left out, since opening reads no column of any LOD.
void write_scattered_world(const fs::path& file, int sections) {
    const BlockRegistry blocks = builtin_blocks();
    const BlockId bricks = blocks.builtin("bricks");
    const auto column = std::make_shared<Column>(untouched_id);
    column->put(1, Section(bricks));
    require(create_world_file(file, [&](Store& store) {
        BlockTable table;
        SaveBatch batch;
        batch.block_names[bricks] = "bricks";
        for (auto& [key, value] : to_records({.preset = "flat"})) batch.records[key] = value;
        for (int n = 0; n < sections; ++n) {
            batch.nodes[{0, n / columns_in_a_row, n % columns_in_a_row}] = {
                {64, 1}, column, {1, 2}};
            if (n % 100 == 0) batch.records["data/" + std::to_string(n)] = std::string(100, 'v');
            if (batch.nodes.size() == 100'000)
                require(table.write(store, std::exchange(batch, {})));
        }
        return table.write(store, batch);
    }));
}

struct OpeningCost {
    double seconds = 1e30, bytes = 0;

    /// Opens it for writing, and reads its last block.
    void measure(const fs::path& file, int sections) {
        const double heap_before = heap_in_use();
        const double start = thread_seconds();
        const World world = must(World::open({.file = file, .mode = FileMode::open, .workers = 0}));
        const Block last = must(world.get({(sections / columns_in_a_row - 1) * section_size, 40,
                                           (columns_in_a_row - 1) * section_size}));
        seconds = std::min(seconds, thread_seconds() - start);
        bytes = heap_in_use() - heap_before;
        require(world.name(last) == "bricks", "the world lacks its edits");
    }
};

}  // namespace

void measure_opening(Report& report) {
    constexpr int few = 100'000;
    constexpr int many = 10 * few;
    const fs::path folder =
        fs::temp_directory_path() / ("talus-opening-" + std::to_string(std::random_device()()));
    fs::create_directory(folder);
    write_scattered_world(folder / "few.talus", few);
    write_scattered_world(folder / "many.talus", many);
    OpeningCost small;
    OpeningCost large;
    for (int round = 0; round < 7; ++round) {
        small.measure(folder / "few.talus", few);
        large.measure(folder / "many.talus", many);
    }
    fs::remove_all(folder);
    const double time_ratio = large.seconds / small.seconds;
    const double memory_ratio = large.bytes / small.bytes;
    report.push_back({"open_million_sections_ms", large.seconds * 1000});
    report.push_back({"open_million_sections_mib", large.bytes / (1 << 20)});
    report.push_back({"open_10x_time", time_ratio});
    report.push_back({"open_10x_memory", memory_ratio});
    report.push_back({"open_10x", std::max(time_ratio, memory_ratio)});
}

}  // namespace talus::bench

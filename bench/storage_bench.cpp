#include <malloc.h>
#include <unistd.h>

#include <fstream>
#include <numeric>
#include <random>

#include "bench.hpp"
#include "core/hash.hpp"
#include "generate/hills.hpp"
#include "packs/builtin_blocks.hpp"

namespace talus::bench {
namespace {

constexpr int column_height = 256;

double resident_bytes() {
    double size = 0;
    double resident = 0;
    std::ifstream("/proc/self/statm") >> size >> resident;
    return resident * static_cast<double>(sysconf(_SC_PAGESIZE));
}

NodeKey nth_node(int n) {
    return {0, n % 120, n / 120};
}

/// `hills` raised by 64, with stone from 3 under the surface, 12% caves and 1% ore.
Column deep_column(const Hills& hills, const BlockRegistry& blocks, NodeKey key,
                   double& cave_share) {
    Ground ground = hills.ground(key);
    for (int i = 0; i < section_area; ++i) {
        ground.top[i] += 64;
        ground.soil_top[i] += 64;
        ground.rock_top[i] = static_cast<std::int16_t>(ground.top[i] - 3);
    }
    ground.rock = blocks.builtin("stone");
    const BlockId ore = blocks.builtin("coal_ore");
    constexpr float cave_threshold = 0.32F;

    Column column;
    DenseSection cells;
    std::vector<NoiseTile> caves(section_size);
    double solid = 0;
    double carved = 0;
    for (int y = 0; y < column_height / section_size; ++y) {
        const BlockPos corner{key.min_x(), y * section_size, key.min_z()};
        ground.paint(y, cells);
        perlin_3d({.seed = 2, .frequency = 0.04}, corner, 1, caves);
        for_each_cell(section_box, [&](BlockPos cell) {
            BlockId& id = cells[cell_index(cell.x, cell.y, cell.z)];
            if (id == air_id) return;
            const BlockPos at = corner + cell;
            ++solid;
            if (caves[cell.y][cell_index(cell.x, 0, cell.z)] > cave_threshold) {
                id = air_id;
                ++carved;
            } else if (id == ground.rock && hash_position(3, at.x, at.y, at.z) % 100 == 0) {
                id = ore;
            }
        });
        column.put(y, Section::pack(cells));
    }
    column.shrink_to_fit();
    cave_share = carved / solid;
    return column;
}

void measure_deep(const Hills& hills, const BlockRegistry& blocks, Report& report) {
    constexpr int count = 600;
    const double before = allocated_bytes();
    std::vector<Column> columns;
    columns.reserve(count);
    double caves = 0;
    for (int n = 0; n < count; ++n) {
        double share = 0;
        columns.push_back(deep_column(hills, blocks, nth_node(n), share));
        caves += share / count;
    }
    require(caves > 0.115, "the deep columns have too few caves");
    report.push_back({"deep_column_bytes", (allocated_bytes() - before) / count});
    report.push_back({"deep_column_cave_share", caves});
}

void measure_access(std::span<const Column> columns, Report& report) {
    constexpr std::size_t flat_cells = std::size_t{section_area} * column_height;
    std::vector<BlockId> flat(columns.size() * flat_cells);
    for (std::size_t n = 0; n < columns.size(); ++n) {
        for (int y = 0; y < column_height / section_size; ++y) {
            DenseSection cells;
            columns[n].section(y).unpack(cells);
            std::ranges::copy(cells, &flat[n * flat_cells + cell_index(0, y * section_size, 0)]);
        }
    }
    std::mt19937 random(1);
    std::vector<std::uint32_t> places(1 << 20);
    for (auto& place : places) place = static_cast<std::uint32_t>(random() % flat.size());
    const auto cell_of = [](std::uint32_t place) {
        const auto i = static_cast<int>(place % flat_cells);
        return BlockPos{i & section_mask, i / section_area, i >> section_shift & section_mask};
    };

    std::uint64_t flat_sum = 0;
    std::uint64_t our_sum = 0;
    const auto [flat_seconds, our_seconds] = race(
        9,
        [&] {
            for (const std::uint32_t place : places) flat_sum += flat[place];
        },
        [&] {
            for (const std::uint32_t place : places) {
                our_sum += columns[place / flat_cells].get(cell_of(place));
            }
        });
    require(flat_sum == our_sum, "sections and flat arrays read differently");
    const auto reads = static_cast<double>(places.size());
    report.push_back({"random_read_vs_flat", our_seconds / flat_seconds});
    report.push_back({"random_read_ns", our_seconds / reads * 1e9});
    report.push_back({"flat_read_ns", flat_seconds / reads * 1e9});

    constexpr std::size_t writes_each = 256;
    const auto [write_seconds, fill_seconds] = race(
        5,
        [&] {
            for (std::size_t n = 0; n < columns.size(); ++n) {
                Section section = columns[n].section(0);
                for (const auto place : std::span(places).subspan(n * writes_each, writes_each)) {
                    section.set(cell_of(place) & section_mask, 1);
                }
            }
        },
        [&] {
            for (const Column& column : columns) {
                Section section = column.section(0);
                section.fill(grown(section_box, -1), 1);
            }
        });
    const auto sections = static_cast<double>(columns.size());
    report.push_back({"random_write_ns", write_seconds / sections / writes_each * 1e9});
    report.push_back({"fill_30_cubed_us", fill_seconds / sections * 1e6});
}

}  // namespace

void measure_storage(Report& report) {
    const BlockRegistry blocks = builtin_blocks();
    const Hills hills(1, blocks);

    constexpr int count = 14'000;
    const double resident_before = resident_bytes();
    const double allocated_before = allocated_bytes();
    std::vector<Column> columns;
    columns.reserve(count);
    for (int n = 0; n < count; ++n) columns.push_back(hills.generate(nth_node(n), {}).cells);
    report.push_back({"hills_column_bytes", (allocated_bytes() - allocated_before) / count});
    report.push_back(
        {"hills_14000_columns_resident_mb", (resident_bytes() - resident_before) / 1e6});

    measure_deep(hills, blocks, report);
    measure_access(std::span(columns).first(256), report);
}

}  // namespace talus::bench

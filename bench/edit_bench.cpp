#include <filesystem>
#include <random>

#include <talus/world.hpp>
#include "bench.hpp"
#include "core/coords.hpp"

namespace talus::bench {
namespace {

namespace fs = std::filesystem;

double median(std::vector<double> times) {
    std::ranges::sort(times);
    return times[times.size() / 2];
}

struct Cost {
    double edit = 1e30, save = 1e30, load = 1e30, bytes = 0;
};

/// A ball of two blocks in each of `across` × 40 sections.
Cost cost_of_sections(int across, const fs::path& file) {
    const Box sections{{0, 4, 0}, {across, 5, 40}};
    Cost best;
    for (int round = 0; round < 5; ++round) {
        fs::remove(file);
        {
            World world = World::open({.file = file, .preset = "flat"}).value();
            const std::array blocks{world.block("bricks").value(), world.block("glass").value()};
            best.edit = std::min(
                best.edit, wall_seconds([&] {
                    for_each_cell(sections, [&](BlockPos section) {
                        const BlockPos middle = section * section_size + BlockPos{15, 15, 15};
                        require(world.sphere(middle, 8 + (section.x + section.z) % 7, blocks[0]));
                        require(world.sphere(middle, 5, blocks[1]));
                    });
                }));
            best.save = std::min(best.save, wall_seconds([&] { require(world.save()); }));
        }
        best.bytes = static_cast<double>(fs::file_size(file));
        best.load = std::min(
            best.load, wall_seconds([&] {
                World world = World::open({.file = file, .mode = FileMode::read}).value();
                const Block glass = world.block("glass").value();
                for_each_cell(sections, [&](BlockPos section) {
                    require(world.get(section * section_size + BlockPos{15, 15, 15}) == glass,
                            "a saved block is missing");
                });
            }));
    }
    return best;
}

}  // namespace

/// In a whole default view of `wilds`, from the call to the finished meshes.
void measure_edits(Report& report) {
    World world = World::open().value();
    const Camera camera = world.viewpoint();
    require(world.settle(camera));
    const BlockPos eye = block_at(camera.position);
    const std::array blocks{world.block("bricks").value(), Block::air};

    std::vector<double> single;
    for (int i = 0; i < 400; ++i) {
        BlockPos at = eye + BlockPos{i / 2 % 40 - 20, 0, i / 80 * 7};
        at.y = world.height(at.x, at.z).value().value() + (i % 2 == 0 ? 1 : 0);
        single.push_back(wall_seconds([&] {
            require(world.set(at, blocks[i % 2]));
            require(world.update(camera));
        }));
        require(world.stats().complete, "one update did not finish one block's meshes");
    }
    report.push_back({"edit_block_to_meshes_ms", 1000 * median(single)});

    std::vector<double> fills;
    fills.reserve(10);
    for (int i = 0; i < 10; ++i) {
        fills.push_back(wall_seconds([&] {
            require(world.fill(grown({eye, eye}, 64), blocks[i % 2]));
            require(world.settle(camera));
        }));
    }
    report.push_back({"fill_128_cubed_to_meshes_ms", 1000 * median(fills)});
    report.push_back(
        {"fill_1000_cubed_ms",
         1000 * wall_seconds([&] { require(world.fill(grown({eye, eye}, 500), blocks[0])); })});
}

void measure_saving(Report& report) {
    const fs::path file = fs::temp_directory_path() /
                          ("talus-bench-" + std::to_string(std::random_device()()) + ".talus");
    const Cost few = cost_of_sections(10, file);
    const Cost many = cost_of_sections(100, file);
    fs::remove(file);
    constexpr double sections = 4000;
    report.push_back({"save_sections_per_s", sections / many.save});
    report.push_back({"load_sections_per_s", sections / many.load});
    report.push_back({"saved_bytes_per_section", many.bytes / sections});
    report.push_back({"ten_times_the_sections_edit", many.edit / few.edit});
    report.push_back({"ten_times_the_sections_save", many.save / few.save});
    report.push_back({"ten_times_the_sections_load", many.load / few.load});
}

}  // namespace talus::bench

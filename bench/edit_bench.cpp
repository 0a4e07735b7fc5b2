#include <filesystem>
#include <random>

#include <talus/world.hpp>
#include "bench.hpp"
#include "core/coords.hpp"
#include "world/world_state.hpp"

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

/// In a whole default view of `wilds`, from the call to the finished, lit meshes.
void measure_edits(Report& report) {
    World world = World::open().value();
    const Camera camera = world.viewpoint();
    require(world.settle(camera));
    const BlockPos eye = block_at(camera.position);
    const Block bricks = world.block("bricks").value();
    const Streamer& streamer = WorldState::of(world)->streamer;

    for (const auto& [key, block] : {std::pair{"edit_block_to_meshes_ms", bricks},
                                     {"place_lamp_to_meshes_ms", world.block("lamp").value()}}) {
        std::vector<double> times;
        for (int i = 0; i < 200; ++i) {
            BlockPos at = eye + BlockPos{i % 40 - 20, 0, i / 40 * 7};
            at.y = world.height(at.x, at.z).value().value() + 1;
            times.push_back(wall_seconds([&, placed = block] {
                require(world.set(at, placed));
                require(world.update(camera));
            }));
            require(streamer.view().shows_every_edit(),
                    "one update did not finish one block's meshes");
            require(world.undo());
            require(world.settle(camera));
        }
        report.push_back({key, 1000 * median(times)});
    }

    std::array<std::vector<double>, 2> fills;
    for (int i = 0; i < 18; ++i) {
        fills[i % 2].push_back(wall_seconds([&] {
            require(world.fill(grown({eye, eye}, 64), i % 2 == 0 ? bricks : Block::air));
            require(world.settle(camera));
        }));
    }
    report.push_back({"fill_128_solid_lit_ms", 1000 * median(fills[0])});
    report.push_back({"fill_128_air_lit_ms", 1000 * median(fills[1])});
    report.push_back({"fill_1000_cubed_ms", 1000 * wall_seconds([&] {
                                                require(world.fill(grown({eye, eye}, 500), bricks));
                                            })});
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

#pragma once

#include <talus/behaviour.hpp>
#include <talus/changes.hpp>
#include <talus/console.hpp>
#include <talus/edits.hpp>
#include <talus/interest.hpp>

#include "support/building.hpp"
#include "support/vox_writer.hpp"

namespace talus {

/// A flat world that ticks around the origin, with nothing drawn.
class TickingTest : public BuildingTest {
protected:
    TickingTest() { load(); }

    /// Again after `world` has been replaced.
    void load() {
        around = must(Interest::create(world, {0, 0, 0}, 40));
        must(world.settle());
    }
    void tick(int times) {
        for (int i = 0; i < times; ++i) must(world.tick());
    }
    std::string say(std::string_view line) { return must(run_command(world, line)); }
    std::optional<std::string> data(BlockPos cell) { return must(block_data(world, cell)); }

    std::optional<Interest> around;
};

/// A row of voxels along x, in colours that differ for every `number`.
inline Model row_of_colours(const TempFolder& folder, int number, int length = 255) {
    std::array<Colour, 256> palette{};
    std::vector<VoxVoxel> voxels(length);
    for (int i = 0; i < length; ++i) {
        const auto byte = static_cast<std::uint8_t>(i);
        palette[i] = {byte, static_cast<std::uint8_t>(number),
                      static_cast<std::uint8_t>(number >> 8)};
        voxels[i] = {byte, 0, 0, static_cast<std::uint8_t>(i + 1)};
    }
    return must(Model::read(folder.write(
        "row.vox", VoxWriter().model({length, 1, 1}, voxels).palette(palette).bytes())));
}

}  // namespace talus

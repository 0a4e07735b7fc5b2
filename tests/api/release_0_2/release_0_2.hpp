// Programs written against release 0.2, which use what it added to include/talus. Once it is
// released they must compile and pass unchanged for ever.
#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <talus/files.hpp>
#include <talus/prop_model.hpp>
#include <talus/world.hpp>

namespace release_0_2 {

using namespace talus;

class Release02 : public testing::Test {
protected:
    Release02() { std::filesystem::create_directories(folder); }
    ~Release02() override {
        std::error_code ignored;
        std::filesystem::remove_all(folder, ignored);
    }

    Block block(std::string_view name) { return must(world.block(name)); }
    std::string name_at(BlockPos position) { return world.name(must(world.get(position))); }
    void tick(int count) {
        for (int i = 0; i < count; ++i) must(world.tick());
    }

    std::filesystem::path folder = std::filesystem::current_path() / "release_0_2";
    World world = must(World::open({.preset = "flat", .workers = 0, .journal_budget = 1 << 24}));
    Camera camera{.position = {0.5, 3, 6}, .pitch = -10, .distance = 64, .detail = 32};
    Image red{{16, 16}, std::vector(256, Colour{255, 0, 0})};
};

inline std::ptrdiff_t count_red(const Image& picture) {
    return std::ranges::count_if(picture.pixels, [](Colour pixel) {
        return pixel.r > 60 && pixel.r > 2 * pixel.g && pixel.r > 2 * pixel.b;
    });
}

}  // namespace release_0_2

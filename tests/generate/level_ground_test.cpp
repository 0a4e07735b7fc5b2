#include "generate/level_ground.hpp"

#include <gtest/gtest.h>

namespace talus {
namespace {

/// Each pair is a top block and its number of columns, at cells of 16 blocks.
int lift_of_areas(std::initializer_list<std::pair<int, int>> areas, bool has_sea = false) {
    LevelGround level(4);
    for (const auto& [top, columns] : areas) {
        for (int i = 0; i < columns; ++i) level.add(top);
    }
    if (has_sea) level.add_sea();
    return level.lift();
}

TEST(LevelGround, APlateauComesBeforeItsFootAndTheSeaBeforeBoth) {
    EXPECT_EQ(lift_of_areas({{21, 1024}}), 22 - 16);
    EXPECT_EQ(lift_of_areas({{138, 100}, {21, 800}}), 139 - 144);
    EXPECT_EQ(lift_of_areas({{138, 40}, {21, 900}}), 22 - 16);
    EXPECT_EQ(lift_of_areas({{138, 9}, {21, 9}}), 0);
    EXPECT_EQ(lift_of_areas({{21, 900}}, true), 0);
}

}  // namespace
}  // namespace talus

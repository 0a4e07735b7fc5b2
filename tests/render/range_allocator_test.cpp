#include "render/range_allocator.hpp"

#include "support/testing.hpp"

namespace talus {
namespace {

TEST(RangeAllocator, NeverOverlapsFailsOnlyWhenFullAndJoinsItsGaps) {
    Random random(1);
    RangeAllocator ranges(500);
    std::string taken(500, '.');
    std::vector<std::pair<std::size_t, std::size_t>> held;
    const auto release = [&](std::size_t index) {
        ranges.release(held[index].first, held[index].second);
        taken.replace(held[index].first, held[index].second, held[index].second, '.');
        held.erase(held.begin() + static_cast<std::ptrdiff_t>(index));
    };
    for (int step = 0; step < 5000; ++step) {
        if (step == 2500) {
            ranges.grow_to(900);
            taken.resize(900, '.');
        }
        const auto size = static_cast<std::size_t>(random.between(1, 60));
        if (!held.empty() && random.between(0, 9) < 4) {
            release(random.between(0, static_cast<int>(held.size()) - 1));
        } else if (const auto offset = ranges.allocate(size)) {
            ASSERT_EQ(taken.substr(*offset, size), std::string(size, '.'));
            taken.replace(*offset, size, size, '#');
            held.emplace_back(*offset, size);
        } else {
            ASSERT_EQ(taken.find(std::string(size, '.')), std::string::npos);
        }
        ASSERT_EQ(ranges.used(), std::ranges::count(taken, '#'));
    }
    while (!held.empty()) release(0);
    EXPECT_EQ(ranges.allocate(900), 0);
}

}  // namespace
}  // namespace talus

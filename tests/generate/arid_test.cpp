#include "support/testing.hpp"

namespace talus {
namespace {

TEST(AridMaps, AreSandWhereOthersAreGreenAndStaySoAfterReopening) {
    const TempFolder folder;
    const Heightmap map =
        must(Heightmap::read(folder.write("level.r16", Bytes(std::size_t{2} * 16 * 16, 1))));
    for (const bool arid : {false, true}) {
        const WorldDesc desc{
            .file = folder / (arid ? "arid.talus" : "green.talus"),
            .heightmap = HeightmapDesc{
                .map = map, .vertical_scale = 0.1, .horizontal_scale = 1, .arid = arid}};
        World world = must(World::open(desc));
        reopen(world, {.file = desc.file});
        EXPECT_EQ(world.name(must(world.get({8, 25, 8}))) == "sand", arid);
    }
}

}  // namespace
}  // namespace talus

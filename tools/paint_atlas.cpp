// Paints the built-in textures. `cmake --build build --target atlas` rewrites assets/atlas.png,
// and assets/atlas.txt, which names its tiles in reading order.
#include <cstdio>
#include <fstream>
#include <string>

#include "tiles.hpp"

namespace talus::painting {
namespace {

Status write_atlas(const std::filesystem::path& folder) {
    constexpr int across = 8;
    Tiles all = natural_tiles();
    std::ranges::move(building_tiles(), std::back_inserter(all));
    const int count = static_cast<int>(all.size());
    Image atlas{{across * side, (count + across - 1) / across * side}, {}};
    atlas.pixels.resize(static_cast<std::size_t>(atlas.size.width) * atlas.size.height,
                        {0, 0, 0, 0});
    std::ofstream names(folder / "atlas.txt");
    for (int index = 0; index < count; ++index) {
        const auto& [name, tile] = all[index];
        names << name << (index % across == across - 1 || index == count - 1 ? '\n' : ' ');
        for (int i = 0; i < side * side; ++i) {
            atlas.at(index % across * side + i % side, index / across * side + i / side) =
                tile.pixels[i];
        }
    }
    if (!names.flush()) return tl::unexpected(Error{"cannot write atlas.txt"});
    return write_png(folder / "atlas.png", atlas);
}

}  // namespace
}  // namespace talus::painting

int main(int argc, char** argv) {
    const talus::Status written = talus::painting::write_atlas(argc > 1 ? argv[1] : ".");
    if (!written) std::fprintf(stderr, "paint_atlas: %s\n", written.error().message.c_str());
    return written ? 0 : 1;
}

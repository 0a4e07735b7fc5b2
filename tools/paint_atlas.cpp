// Paints the built-in textures. `cmake --build build --target atlas` rewrites the pictures in
// assets/, and beside each atlas the text file that names its tiles in reading order.
#include <cstdio>
#include <fstream>
#include <string>

#include "tiles.hpp"

namespace talus::painting {
namespace {

Status write_atlas(const std::filesystem::path& folder, const std::string& stem,
                   std::initializer_list<Tiles> sets) {
    constexpr int across = 8;
    Tiles all;
    for (const Tiles& set : sets) all.insert(all.end(), set.begin(), set.end());
    const int count = static_cast<int>(all.size());
    Image atlas{{across * side, (count + across - 1) / across * side}, {}};
    atlas.pixels.resize(static_cast<std::size_t>(atlas.size.width) * atlas.size.height,
                        {0, 0, 0, 0});
    std::ofstream names(folder / (stem + ".txt"));
    for (int index = 0; index < count; ++index) {
        const auto& [name, tile] = all[index];
        names << name << (index % across == across - 1 || index == count - 1 ? '\n' : ' ');
        for (int i = 0; i < side * side; ++i) {
            atlas.at(index % across * side + i % side, index / across * side + i / side) =
                tile.pixels[i];
        }
    }
    if (!names.flush()) return tl::unexpected(Error{"cannot write " + stem + ".txt"});
    return write_png(folder / (stem + ".png"), atlas);
}

Status write_textures(const std::filesystem::path& folder) {
    return write_atlas(folder, "atlas", {natural_tiles(), building_tiles()})
        .and_then([&] {
            return write_atlas(folder, "extras",
                               {furnishing_tiles(), farm_tiles(), volcanic_tiles()});
        })
        .and_then(
            [&] { return write_atlas(folder, "stand_ins", {pattern_tiles(), sprite_tiles()}); })
        .and_then([&] { return write_png(folder / "lava.png", lava_strip()); });
}

}  // namespace
}  // namespace talus::painting

int main(int argc, char** argv) {
    const talus::Status written = talus::painting::write_textures(argc > 1 ? argv[1] : ".");
    if (!written) std::fprintf(stderr, "paint_atlas: %s\n", written.error().message.c_str());
    return written ? 0 : 1;
}

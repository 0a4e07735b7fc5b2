#include "packs/builtin_blocks.hpp"

#include <stdexcept>

#include "core/assets.hpp"
#include "packs/pack_loader.hpp"
#include "packs/stand_ins/stand_in_source.hpp"

namespace talus {

namespace {

void lay_embedded_pack(const char* list, std::initializer_list<const char*> others, PackRole role,
                       BlockRegistry& blocks) {
    PackFiles files{
        "assets", {{pack_list_name, list}}, [](const std::filesystem::path& file) -> Result<Bytes> {
            const std::string_view contents = asset(file.string());
            return Bytes(contents.begin(), contents.end());
        }};
    for (const char* name : others) files.paths[name] = name;
    // Everything here is embedded, so a failure is a broken build and may throw.
    const auto warnings = lay_pack(files, blocks, role);
    if (!warnings) throw std::logic_error(warnings.error().message);
    if (!warnings->empty()) throw std::logic_error(warnings->front());
}

}  // namespace

void lay_builtin_pack(BlockRegistry& blocks) {
    lay_embedded_pack("pack.toml", {"atlas.png", "atlas.txt"}, PackRole::ordinary, blocks);
    lay_embedded_pack("extras.toml", {"extras.png", "extras.txt", "lava.png"}, PackRole::defaults,
                      blocks);
}

BlockRegistry builtin_blocks() {
    BlockRegistry blocks;
    lay_builtin_pack(blocks);
    blocks.set_stand_ins(std::make_unique<StandInSource>());
    return blocks;
}

}  // namespace talus

#include "packs/builtin_blocks.hpp"

#include <stdexcept>

#include "core/assets.hpp"
#include "packs/pack_loader.hpp"

namespace talus {

void lay_builtin_pack(BlockRegistry& blocks) {
    PackFiles files{"assets", {}, [](const std::filesystem::path& file) -> Result<Bytes> {
                        const std::string_view contents = asset(file.string());
                        return Bytes(contents.begin(), contents.end());
                    }};
    for (const char* name : {"pack.toml", "atlas.png", "atlas.txt"}) files.paths[name] = name;
    // Everything here is embedded, so a failure is a broken build and may throw.
    const std::vector<std::string> warnings = lay_pack(files, blocks).value();
    if (!warnings.empty()) throw std::logic_error(warnings[0]);
}

BlockRegistry builtin_blocks() {
    BlockRegistry blocks;
    lay_builtin_pack(blocks);
    return blocks;
}

}  // namespace talus

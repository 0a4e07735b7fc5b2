// The name of an imported block, as a file or a server might give it.
#include "fuzz.hpp"
#include "packs/builtin_blocks.hpp"
#include "packs/stand_ins/minecraft_names.hpp"

namespace talus {
namespace {

std::vector<Bytes> state_name_seeds() {
    std::vector<Bytes> seeds;
    for (const std::string_view name :
         {"minecraft:oak_door[facing=east,half=upper,hinge=left,open=false]",
          "minecraft:grass_block[snowy=true]@swamp", "minecraft:water[level=9]",
          "mod:potted_red_wall_torch[lit=false,waterlogged=true]", "default:tree[param2=12]",
          "minecraft:stone_slab[half=top,variant=nether_brick]"})
        seeds.push_back(bytes_in(name));
    return seeds;
}

void run_state_name(ByteSpan input) {
    static BlockRegistry blocks = builtin_blocks();
    if (blocks.size() > 20'000) blocks = builtin_blocks();
    if (input.empty()) return;
    const auto id = blocks.find_or_add_unknown(text_in(input));
    if (!succeeded(id) || !blocks.type(*id).imported) return;
    insist(blocks.type(*id).name == text_in(input), "a name is kept");
    insist(succeeded(blocks.add_symmetries(*id)) && succeeded(blocks.add_placements(*id)),
           "it can be turned and placed");
    insist(minecraft_state(blocks, *id) == without_tint(text_in(input)),
           "it is exported as it came");
}

}  // namespace

const FuzzTarget state_name_target{state_name_seeds, run_state_name};

}  // namespace talus

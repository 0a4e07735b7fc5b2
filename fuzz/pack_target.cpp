// A pack.toml, and after it a PNG that stands for each of the pack's pictures.
#include "blocks/icon.hpp"
#include "formats/image/png.hpp"
#include "fuzz.hpp"
#include "packs/pack_loader.hpp"
#include "support/packs.hpp"

namespace talus {
namespace {

std::vector<Bytes> pack_seeds() {
    const Bytes png = must(encode_png(strip_of(16, {{255, 0, 255}, {9, 90, 9, 100}})));
    std::vector<Bytes> seeds;
    for (const std::string_view list :
         {"key = '#ff00ff'\n[atlas]\nfile = 'atlas.png'\ntile_size = 16\nnames = \"names.txt\"\n"
          "[tiles]\nunknown = [\n0, # a note\n1]\n[block.rock]\ntop = 'unknown'\nlight = [1,2,3]",
          "[texture.wave]\nfile = 'a.png'\nfps = 2.5\nover = 'b'\nkey = 'magenta'\n[[block]]\n"
          "name = 'sea'\nstyle = 'translucent'\nliquid = true\ntextures = {all='wave', top='a'}",
          "[block.step]\nshape = 'stairs'\ncolour = \"#102030\"\r\n[block.Step]\nshape = "
          "'slab'\r\n",
          "[block.d]\nproperties = {open = false, n = '0..2', facing = {values = 'facing'}}\n"
          "turns_with = 'facing'\ntoggles = 'open'\ncases = [{when = 'n=1', light = 3}]\n"
          "[[block.d.parts]]\nwhen = 'facing=north'\neach_side = true\nboxes = [0,0,0,4,4,4]\n"
          "elements = [{box = [1,1,1,9,9,9], rotate = [0,45,0], up.uv = [0,0,1,1]}]\n"
          "[block.e]\nlike = 'd'\nkeys.a.b = 1\nsupport = [{side = 'up'}]\ngrowth.property = 'n'",
          "[block.a]\nshape = 'torch'\nlight = 9\n[block.b]\nstyle = 'plant'\nsways = true",
          "[block.\"x:y\"]\nshape = 'pillar'\nfalls = true\ncovered = false\nstyle = 'cutout'\n"}) {
        Bytes& seed = seeds.emplace_back(bytes_in(list));
        seed.insert(seed.end(), png.begin(), png.end());
    }
    seeds.push_back({0xff, 0xfe, 'a', 0, '=', 0, 0x3d, 0xd8, 0, 0xde});
    return seeds;
}

void run_pack(ByteSpan input) {
    const std::size_t end_of_list = std::min(text_in(input).find("\x89PNG"), input.size());
    PackFiles files{"pack", {}, [&](const std::filesystem::path& file) -> Result<Bytes> {
                        if (file.extension() == ".png")
                            return with_png_checksums(input.subspan(end_of_list));
                        return bytes_in(text_in(input.first(end_of_list)));
                    }};
    for (const char* name : {"pack.toml", "names.txt", "atlas.png", "a.png", "b.png"})
        files.paths[name] = name;

    BlockRegistry blocks;
    if (!succeeded(lay_pack(files, blocks))) return;
    const std::size_t states = blocks.size();
    blocks.forget_packs();
    insist(succeeded(lay_pack(files, blocks)) && blocks.size() >= states,
           "a pack can be read again");
    for (std::size_t id = 1; id < blocks.size(); ++id) {
        const BlockType& type = blocks.type(static_cast<BlockId>(id));
        insist(blocks.find(type.name) == id, "a block is found by its name");
        if (type.base == id) draw_icon(blocks, type.base, 2);
    }
}

}  // namespace

const FuzzTarget pack_target{pack_seeds, run_pack};

}  // namespace talus

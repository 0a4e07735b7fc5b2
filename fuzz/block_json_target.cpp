// A blockstates file, and after each form feed a model: `m:0`, `m:1` and so on.
#include "blocks/icon.hpp"
#include "core/text.hpp"
#include "fuzz.hpp"
#include "packs/pack_loader.hpp"

namespace talus {
namespace {

std::vector<Bytes> block_json_seeds() {
    return {
        bytes_in(
            R"({"variants": {"facing=east,age=1": {"model": "m:0", "y": 90, "uvlock": true},)"
            R"("facing=north,age=2": [{"model": "m:1", "weight": 2}, {"model": "m:0", "x": 90}]}})"
            "\f"
            R"({"parent": "m:1", "textures": {"a": "#b", "b": "m:t"}, "ambientocclusion": false})"
            "\f"
            R"({"elements": [{"from": [0, 0, 1], "to": [16, 8, 20], "shade": false, "rotation":)"
            R"({"axis": "y", "angle": 45, "origin": [8, 8, 8], "rescale": true}, "faces": {"up":)"
            R"({"texture": "#a", "uv": [0, 1, 2, 3], "rotation": 90, "cullface": "up", "tintindex": 0}}}]})"),
        bytes_in(
            R"({"multipart": [{"apply": {"model": "m:0"}}, {"apply": {"model": "m:0"}, "when":)"
            R"({"OR": [{"up": true}, {"AND": [{"north": "!low|tall"}, {"n": 3}]}]}}]})"
            "\f"
            R"({"parent": "block/cross", "render_type": "translucent", "textures": {"cross": "t"}})")};
}

void run_block_json(ByteSpan input) {
    const std::vector<std::string_view> texts = split(text_in(input), "\f");
    PackFiles files{"pack", {}, [&](const std::filesystem::path& file) -> Result<Bytes> {
                        return bytes_in(texts[std::stoul(file.string())]);
                    }};
    for (std::size_t i = 0; i < std::min<std::size_t>(texts.size(), 10); ++i) {
        files.paths[i == 0 ? "assets/m/blockstates/a.json"
                           : "assets/m/models/" + std::to_string(i - 1) + ".json"] =
            std::to_string(i);
    }
    BlockRegistry blocks;
    must(blocks.add_texture("unknown", {{16, 16}, std::vector<Colour>(256)}));
    const auto warnings = lay_pack(files, blocks);
    if (!succeeded(warnings)) return;
    insist(blocks.find("m:a") || !warnings->empty(), "a block is added, or a warning says why not");
    for (std::size_t id = 1; id < blocks.size(); ++id) {
        const BlockType& type = blocks.type(static_cast<BlockId>(id));
        insist(blocks.find(type.name) == id, "a state is found by its name");
        if (type.base == id) draw_icon(blocks, type.base, 2);
    }
}

}  // namespace

const FuzzTarget block_json_target{block_json_seeds, run_block_json};

}  // namespace talus

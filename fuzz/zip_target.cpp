// A zip or a jar as a pack, and then a block that it may have the models of.
#include "formats/image/png.hpp"
#include "formats/zip/zip_archive.hpp"
#include "fuzz.hpp"
#include "packs/pack_loader.hpp"
#include "packs/stand_ins/stand_in_source.hpp"
#include "support/packs.hpp"
#include "support/zip_writer.hpp"

namespace talus {
namespace {

std::vector<Bytes> zip_seeds() {
    const std::string png(text_in(must(encode_png(strip_of(16, {{9, 90, 9}})))));
    return {
        zip_of({{"art/pack.toml", "[block.ruby]"}, {"art/ruby.png", png}, {"../out.png", png}}),
        zip_of({{"a.class"},
                {"assets/a/blockstates/b.json", R"({"variants": {"": {"model": "a:block/b"}}})"},
                {"assets/a/models/block/b.json",
                 R"({"parent": "block/cube_all", "textures": {"all": "a:block/b"}})"},
                {"assets/a/textures/block/b.png", png}})};
}

void run_zip(ByteSpan input) {
    const auto archive = ZipArchive::of_bytes(Bytes(input.begin(), input.end()));
    if (!succeeded(archive)) return;
    const PackFiles files = PackFiles::of_archive("pack.zip", *archive);
    for (const auto& [key, path] : files.paths) {
        insist(!key.starts_with('/') && ("/" + key).find("/../") == std::string::npos,
               "no name leads out of the pack");
        if (const auto bytes = files.open(path); succeeded(bytes))
            insist(bytes->size() == files.stamps.at(key) >> 32, "a file has its stated size");
    }
    BlockRegistry blocks;
    blocks.set_stand_ins(std::make_unique<StandInSource>());
    if (!succeeded(lay_pack(files, blocks))) return;
    insist(succeeded(blocks.find_or_add_unknown("a:b[facing=east]")), "any name gets a block");
}

}  // namespace

const FuzzTarget zip_target{zip_seeds, run_zip};

}  // namespace talus

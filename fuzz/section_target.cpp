// A stored section. The input is what lies inside its zstd frame, which mutation would only break.
#include <numeric>

#include "fuzz.hpp"
#include "store/codec.hpp"

namespace talus {
namespace {

/// The file names its first 4,096 ids.
const IdMap& section_ids() {
    static const IdMap ids = [] {
        IdMap map;
        map.fill(untouched_id);
        std::iota(map.begin(), map.begin() + 4096, BlockId{0});
        return map;
    }();
    return ids;
}

std::vector<Bytes> section_seeds() {
    std::vector<Bytes> seeds;
    Section section(untouched_id);
    // Through every form that a section takes, up to the dense one.
    for (const int kinds : {0, 1, 3, 20, 300}) {
        for (int i = 0; i < kinds; ++i)
            section.set({i % 8, i / 64, i / 8 % 8}, static_cast<BlockId>(i));
        seeds.push_back(bytes_in(*decompress(encode_section(section, section_ids()), 1 << 20)));
    }
    seeds.push_back(bytes_in(compress(text_in(seeds[1]))));
    return seeds;
}

void run_section(ByteSpan input) {
    std::ignore = decode_section(text_in(input), section_ids());
    const auto section = decode_section(compress(text_in(input)), section_ids());
    if (!section) return;
    section->for_each_id([](BlockId id) { insist(section_ids()[id] == id, "a block has a name"); });
    insist(decode_section(encode_section(*section, section_ids()), section_ids()) == section,
           "a section is the same when stored again");
}

}  // namespace

const FuzzTarget section_target{section_seeds, run_section};

}  // namespace talus

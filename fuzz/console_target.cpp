// A few lines of commands, which are then undone.
#include <talus/console.hpp>

#include "core/text.hpp"
#include "fuzz.hpp"

namespace talus {
namespace {

std::vector<Bytes> console_seeds() {
    return {bytes_in("set 1 2 3 log[ axis = x ] # a note\nget 1 2 3\nundo\nredo"),
            bytes_in("fill -1 0 0 3 3 3 #ff8000\ncount 0 0 0 9 9 9 stairs"),
            bytes_in("replace 0 -2 0 4 4 4 dirt water[level=3]\nhash 0 0 0 4 4 4"),
            bytes_in("\xef\xbb\xbfSPHERE 9 9 9 2.5 glass\r\nheight \xe2\x88\x92"
                     "5 1e9"),
            bytes_in("set -1000000000 16000 1000000000 #10203080[light=3]\nsave"),
            bytes_in("set 0 1 0 door\nuse 0 2 0\ndata 0 1 0 {\"a\": [1]}\ndata 0 1 0"),
            bytes_in("light 1000000000 -16000 0"),
            bytes_in("fil 1 2 3\nset 0 0 0 stnoe\nset 0 0 0 stairs[facing=east,half=top]")};
}

void run_console(ByteSpan input) {
    // One world serves every input, since opening it costs far more than a command.
    static World world = must(World::open({.preset = "flat", .workers = 0}));
    // A large box is no harder to parse, and takes seconds.
    world.on_progress([](double share) { return share == 0 || share > 0.1; });
    const auto lines = split(text_in(input), "\n");
    for (const std::string_view line :
         std::span(lines).first(std::min<std::size_t>(lines.size(), 4))) {
        // What flows is not undone, but drains in later ticks.
        if (lower_case(line).find("tick") == std::string::npos) succeeded(run_command(world, line));
    }

    world.on_progress({});
    while (world.undo()) {
    }
    world.clear_history();
    for (const Box& changed : world.take_changes()) {
        for (const BlockPos corner : {changed.min, changed.max - BlockPos{1, 1, 1}}) {
            insist(corner.y < -max_vertical ||
                       (must(world.get(corner)) == Block::air) == (corner.y > 0),
                   "undoing leaves flat land");
        }
    }
}

}  // namespace

const FuzzTarget console_target{console_seeds, run_console};

}  // namespace talus

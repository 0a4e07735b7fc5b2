// Buildings written as lines of commands, which docs/modding/recipes.md lists.
#pragma once

#include <absl/functional/function_ref.h>

#include "blocks/registry.hpp"
#include "generate/stamps/sketch.hpp"

namespace talus {

class Blueprint {
public:
    static constexpr std::size_t max_lines = 256;

    /// `block` gives the id of a name.
    static Result<Blueprint> parse(std::string_view text, const BlockRegistry& blocks,
                                   absl::FunctionRef<BlockId(std::string_view)> block);

    /// With a `decay` of 1, parts of it have fallen to the ground.
    [[nodiscard]] Sketch build(float decay, std::uint32_t seed) const;
    /// How many cells `build` visits.
    [[nodiscard]] double work() const;

private:
    enum class Verb : std::uint8_t { set, fill, walls, drum, dome, gable };
    struct Command {
        Verb verb;
        Box box;
        /// Each cell takes one at random. For a gable: its west and east slopes, and its ends.
        std::vector<BlockId> ids;
    };

    static Result<Command> parse_command(std::string_view line, const BlockRegistry& blocks,
                                         absl::FunctionRef<BlockId(std::string_view)> block);
    static BlockId block_in(const Command& command, BlockPos at, std::uint32_t seed);

    std::vector<Command> commands_;
    Box box_;
};

}  // namespace talus

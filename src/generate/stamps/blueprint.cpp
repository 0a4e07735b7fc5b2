#include "generate/stamps/blueprint.hpp"

#include <cstdlib>
#include <talus/generator.hpp>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"

namespace talus {

Result<Blueprint::Command> Blueprint::parse_command(
    std::string_view line, const BlockRegistry& blocks,
    absl::FunctionRef<BlockId(std::string_view)> block) {
    constexpr auto verbs =
        std::to_array<std::string_view>({"set", "fill", "walls", "drum", "dome", "gable"});
    const std::vector<std::string_view> words = split(line, " \t");
    const auto found = std::ranges::find(verbs, words[0]);
    if (found == verbs.end())
        return fail("'{}' is not one of {}", words[0], "set, fill, walls, drum, dome and gable");
    Command command{static_cast<Verb>(found - verbs.begin()), {}, {}};
    const std::size_t numbers = command.verb == Verb::set ? 3 : 6;
    const bool is_gable = command.verb == Verb::gable;
    if (words.size() <= numbers + 1 || (is_gable && words.size() != numbers + 3)) {
        return fail("'{}' needs {} numbers and then {}", line, numbers,
                    is_gable ? "stairs and a block" : "one or more blocks");
    }
    std::array<BlockPos, 2> corners;
    for (std::size_t i = 0; i < 6; ++i) {
        const auto number = parse_integer(words[1 + i % numbers]);
        if (!number || *number < -64 || *number > 64)
            return fail("'{}' needs whole numbers from -64 to 64", line);
        corners[i / 3][static_cast<int>(i % 3)] = static_cast<int>(*number);
    }
    command.box = Box::spanning(corners[0], corners[1]);
    for (const std::string_view name : std::span(words).subspan(numbers + 1))
        command.ids.push_back(block(name));
    if (is_gable) {
        const BlockId roof = command.ids[0];
        command.ids = {blocks.with(roof, "facing", "east").value_or(roof),
                       blocks.with(roof, "facing", "west").value_or(roof), command.ids[1]};
    }
    return command;
}

Result<Blueprint> Blueprint::parse(std::string_view text, const BlockRegistry& blocks,
                                   absl::FunctionRef<BlockId(std::string_view)> block) {
    Blueprint blueprint;
    for (const std::string_view line : split(text, "\r\n;")) {
        if (trimmed(line).empty()) continue;
        if (blueprint.commands_.size() == max_lines)
            return fail("a building may have {} commands", max_lines);
        auto command = parse_command(trimmed(line), blocks, block);
        if (!command) return fail(command.error());
        blueprint.box_ = enclosing(blueprint.box_, command->box);
        blueprint.commands_.push_back(std::move(*command));
    }
    if (blueprint.commands_.empty()) return fail("a building needs at least one command");
    return blueprint;
}

double Blueprint::work() const {
    const auto cells = [](const Box& box) {
        const BlockPos size = box.max - box.min;
        return size.x * size.y * size.z;
    };
    double total = cells(box_);
    for (const Command& command : commands_) total += cells(command.box);
    return total;
}

BlockId Blueprint::block_in(const Command& command, BlockPos at, std::uint32_t seed) {
    const BlockPos size = command.box.max - command.box.min;
    const BlockPos own = at - command.box.min;
    const int from_side = std::min(own.x, size.x - 1 - own.x);
    const int from_end = std::min(own.z, size.z - 1 - own.z);
    const double u = (2.0 * own.x + 1) / size.x - 1, v = (2.0 * own.z + 1) / size.z - 1;
    const double up = 1.0 * own.y / size.y;
    if (command.verb == Verb::gable) {
        if (own.y == from_side && 2 * own.x + 1 != size.x) return command.ids[2 * own.x / size.x];
        const bool is_ridge = own.y == from_side - 1 && 2 * own.x + 1 == size.x;
        return is_ridge || (own.y < from_side && from_end == 1) ? command.ids[2] : untouched_id;
    }
    if ((command.verb == Verb::walls && from_side > 0 && from_end > 0) ||
        (command.verb == Verb::drum && u * u + v * v > 1) ||
        (command.verb == Verb::dome && u * u + v * v + up * up > 1))
        return untouched_id;
    return command.ids[hash_position(seed, at.x, at.y, at.z) % command.ids.size()];
}

Sketch Blueprint::build(float decay, std::uint32_t seed) const {
    Sketch sketch(box_);
    for (const Command& command : commands_) {
        for_each_cell(command.box, [&](BlockPos at) {
            if (const BlockId id = block_in(command, at, seed); id != untouched_id)
                sketch.set(at, id);
        });
    }
    if (decay == 0) return sketch;
    for_each_cell({{box_.min.x, 0, box_.min.z}, {box_.max.x, 1, box_.max.z}}, [&](BlockPos at) {
        const double damage = 0.4 + 1.3 * perlin(seed, at.x / 11.0 + 0.37, at.z / 11.0 + 0.61) +
                              0.2 * unit_float(hash_position(seed, at.x, at.z));
        const double left = 1 - decay * std::clamp(damage, 0.0, 1.0);
        for (at.y = std::max(static_cast<int>(left * box_.max.y), 2); at.y < box_.max.y; ++at.y)
            sketch.set(at, untouched_id);
    });
    return sketch;
}

}  // namespace talus

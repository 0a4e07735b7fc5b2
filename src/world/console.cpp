#include <fmt/ranges.h>

#include <talus/behaviour.hpp>
#include <talus/console.hpp>
#include <talus/weather.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "entities/entity_search.hpp"
#include "formats/json/json_text.hpp"
#include "terrain/box_reads.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

using Answer = Result<std::string>;

/// A command's words, read by the names in its usage.
struct Arguments {
    std::vector<int> numbers;
    double radius = 0;
    Block block = Block::air;
    std::vector<BlockId> matches;
    std::string_view entity_kind;
    std::optional<std::string_view> text;  ///< The rest of the line, as it was typed.

    [[nodiscard]] BlockPos position() const { return {numbers[0], numbers[1], numbers[2]}; }
    [[nodiscard]] Box box() const {
        return Box::spanning(position(), {numbers[3], numbers[4], numbers[5]});
    }
};

Answer ok(const Status& done) {
    return done.map([] { return std::string("ok"); });
}

Answer replace(World& world, const Arguments& given) {
    return ok(replace_blocks(*WorldState::of(world), given.box(), given.matches,
                             static_cast<BlockId>(given.block)));
}

Answer count(World& world, const Arguments& given) {
    WorldState& state = *WorldState::of(world);
    return count_blocks(state.reader, given.box(), given.matches,
                        [&](double share) { return state.report(share); })
        .map([](std::uint64_t total) { return std::to_string(total); });
}

Answer hash(World& world, const Arguments& given) {
    WorldState& state = *WorldState::of(world);
    return hash_blocks(state.reader, given.box(), state.blocks,
                       [&](double share) { return state.report(share); })
        .map([](std::uint64_t digest) { return fmt::format("{:016x}", digest); });
}

Answer height(World& world, const Arguments& given) {
    return world.height(given.numbers[0], given.numbers[1]).map([](std::optional<int> y) {
        return y ? std::to_string(*y) : "none";
    });
}

Answer light(World& world, const Arguments& given) {
    return world.light(given.position()).map([](Light found) {
        return fmt::format("{} {} {} {}", found.sky, found.red, found.green, found.blue);
    });
}

Answer tick(World& world, const Arguments& given) {
    constexpr int most_ticks = 20 * 60 * 60 * 24;
    const int ticks = given.numbers[0];
    if (ticks < 0 || ticks > most_ticks)
        return fail("N is {}, and must be from 0 to {}", ticks, most_ticks);
    WorldState& state = *WorldState::of(world);
    if (const Status writable = state.check_writable(); !writable) return fail(writable.error());
    if (const Status closed = state.transactions.check_closed("tick"); !closed)
        return fail(closed.error());
    const std::int64_t start = state.simulation.now();
    const Status ran = state.ticking_places.run(
        ticks, [&] { return world.tick(); }, [&](double share) { return state.report(share); });
    if (!ran && ran.error().code == ErrorCode::cancelled)
        return fail(ErrorCode::cancelled, "it was stopped after {} ticks",
                    state.simulation.now() - start);
    return ok(ran);
}

Answer data(World& world, const Arguments& given) {
    if (!given.text) {
        const auto data = block_data(world, given.position());
        if (!data) return fail(data.error());
        return *data ? json_line_or_string(**data) : Answer("none");
    }
    if (*given.text == "none") return ok(set_block_data(world, given.position(), std::nullopt));
    auto json = json_line(*given.text);
    if (!json) return fail(json.error());
    return ok(set_block_data(world, given.position(), std::move(*json)));
}

Answer use(World& world, const Arguments& given) {
    return use_block(world, given.position()).map([](bool /*had_a_use*/) {
        return std::string("ok");
    });
}

Answer spawn(World& world, const Arguments& given) {
    const auto& patterns = WorldState::of(world)->entities.patterns;
    const auto pattern = patterns.find(given.entity_kind);
    EntityDesc desc = pattern != patterns.end()
                          ? pattern->second
                          : EntityDesc{.kind = std::string(given.entity_kind)};
    desc.transform.position = to_vec3d(given.position()) + Vec3d{0.5, 0, 0.5};
    return Entities(world).spawn(desc).map([](Entity id) { return std::to_string(number_of(id)); });
}

Answer entities(World& world, const Arguments& given) {
    return count_entities(WorldState::of(world)->entities, given.box(), given.entity_kind)
        .map([](std::size_t total) { return std::to_string(total); });
}

Answer weather(World& world, const Arguments& given) {
    if (!given.text) return std::string(name_of(weather_of(world)));
    return ok(weather_named(*given.text).and_then([&](Weather kind) {
        return set_weather(world, kind);
    }));
}

Answer biome(World& world, const Arguments& given) {
    const std::string name = world.biome(given.numbers[0], given.numbers[1]);
    return name.empty() ? "none" : name;
}

Answer reload(World& world, const Arguments& /*none*/) {
    const std::vector<std::string> warnings = world.reload_packs();
    return warnings.empty() ? Answer("ok") : fail("{}", warnings.front());
}

struct Command {
    std::string_view name, usage;
    Answer (*run)(World&, const Arguments&);
    bool is_about_entities = false;  ///< Its KIND is then not a block's.
};

using Given = const Arguments&;
constexpr auto commands = std::to_array<Command>({
    {"set", "X Y Z BLOCK", [](World& w, Given a) { return ok(w.set(a.position(), a.block)); }},
    {"fill", "X0 Y0 Z0 X1 Y1 Z1 BLOCK",
     [](World& w, Given a) { return ok(w.fill(a.box(), a.block)); }},
    {"replace", "X0 Y0 Z0 X1 Y1 Z1 OLD NEW", replace},
    {"sphere", "X Y Z RADIUS BLOCK",
     [](World& w, Given a) { return ok(w.sphere(a.position(), a.radius, a.block)); }},
    {"data", "X Y Z [JSON]", data},
    {"use", "X Y Z", use},
    {"spawn", "KIND X Y Z", spawn, true},
    {"entities", "X0 Y0 Z0 X1 Y1 Z1 [KIND]", entities, true},
    {"tick", "N", tick},
    {"reload", "", reload},
    {"undo", "", [](World& w, Given /*none*/) { return ok(w.undo()); }},
    {"redo", "", [](World& w, Given /*none*/) { return ok(w.redo()); }},
    {"get", "X Y Z",
     [](World& w, Given a) { return w.get(a.position()).map([&](Block b) { return w.name(b); }); }},
    {"count", "X0 Y0 Z0 X1 Y1 Z1 KIND", count},
    {"height", "X Z", height},
    {"light", "X Y Z", light},
    {"biome", "X Z", biome},
    {"weather", "[WEATHER]", weather},
    {"hash", "X0 Y0 Z0 X1 Y1 Z1", hash},
    {"save", "",
     [](World& w, Given /*none*/) { return w.save().map([] { return std::string("saved"); }); }},
});

Status read_argument(World& world, std::string_view role, std::string_view word, Arguments& into) {
    if (role == "BLOCK" || role == "NEW") {
        return resolve_block(*WorldState::of(world), word).map([&](BlockId id) {
            into.block = static_cast<Block>(id);
        });
    }
    if (role == "OLD" || role == "KIND") {
        return WorldState::of(world)->blocks.matching(word).map(
            [&](std::vector<BlockId> ids) { into.matches = std::move(ids); });
    }
    const auto number = parse_number(word);
    if (!number) return fail("{} must be a number, not '{}'", role, word);
    if (role == "RADIUS") {
        into.radius = *number;
        return {};
    }
    if (std::floor(*number) != *number)
        return fail("{} must be a whole number, not '{}'", role, word);
    if (std::abs(*number) > (role.starts_with('Y') ? max_vertical : max_horizontal)) {
        return fail("{} is {}: {}", role, word, outside_the_world().value().message);
    }
    into.numbers.push_back(static_cast<int>(*number));
    return {};
}

/// Undoes what editors and word processors do to a plain line.
std::string plain_line(std::string_view line) {
    std::string plain = lower_case(line);
    for (const auto& [fancy, simple] :
         {std::pair<std::string_view, std::string_view>{"\xef\xbb\xbf", ""},  // byte-order mark
          {"\xc2\xa0", " "},                                                  // no-break space
          {"\xe2\x88\x92", "-"},                                              // minus sign
          {"\xe2\x80\x93", "-"}}) {                                           // en dash
        for (std::size_t at = 0; (at = plain.find(fancy, at)) != std::string::npos;)
            plain.replace(at, fancy.size(), simple);
    }
    // Blanks within a state's brackets do not end the word.
    bool in_brackets = false;
    std::erase_if(plain, [&](char c) {
        in_brackets = c == '[' || (in_brackets && c != ']');
        return in_brackets && (c == ' ' || c == '\t');
    });
    return plain;
}

/// What follows the first few words of a line, as it was typed.
std::string_view after_words(std::string_view line, std::size_t words) {
    constexpr std::string_view no_break_space = "\xc2\xa0";
    const auto blank_length = [&]() -> std::size_t {
        if (line.starts_with(no_break_space)) return no_break_space.size();
        return line.starts_with(' ') || line.starts_with('\t') ? 1 : 0;
    };
    for (;; --words) {
        while (blank_length() > 0) line.remove_prefix(blank_length());
        if (words == 0) return trimmed(line);
        while (!line.empty() && blank_length() == 0) line.remove_prefix(1);
    }
}

Result<std::string> no_such_command(std::string_view name) {
    std::vector<std::string_view> names;
    names.reserve(commands.size());
    for (const Command& known : commands) names.push_back(known.name);
    if (const auto nearest = nearest_name(name, names)) {
        return fail("there is no command '{}'; did you mean '{}'?", name, *nearest);
    }
    return fail("there is no command '{:.40}'; the commands are {}", name, fmt::join(names, ", "));
}

}  // namespace

std::vector<std::string> command_usages() {
    std::vector<std::string> usages;
    usages.reserve(commands.size());
    for (const Command& command : commands)
        usages.emplace_back(trimmed(fmt::format("{} {}", command.name, command.usage)));
    return usages;
}

Result<std::string> run_command(World& world, std::string_view line) {
    return run_command(world, line, world_box);
}

Result<std::string> run_command(World& world, std::string_view line, const Box& reach) {
    const std::string plain = plain_line(line);
    std::vector<std::string_view> words = split(plain, " \t\r\n");
    if (words.empty() || words[0].starts_with('#')) return "";
    // A lone # starts a comment; with digits after it, it is a colour.
    words.erase(std::ranges::find(words, "#"), words.end());

    const auto* command = std::ranges::find(commands, words[0], &Command::name);
    if (command == commands.end()) return no_such_command(words[0]);
    std::vector<std::string_view> roles = split(command->usage, " ");
    Arguments arguments;
    if (!roles.empty() && roles.back() == "[JSON]") {
        roles.pop_back();
        if (words.size() > roles.size() + 1) {
            words.resize(roles.size() + 1);
            arguments.text = after_words(line, words.size());
        }
    }
    if (!roles.empty() && roles.back() == "[WEATHER]" && words.size() <= 2) {
        if (words.size() == 2) arguments.text = words[1];
        return command->run(world, arguments);
    }
    if (!roles.empty() && roles.back() == "[KIND]") {
        roles.back() = "KIND";
        if (words.size() == roles.size()) roles.pop_back();
    }
    if (roles.size() != words.size() - 1) {
        return fail("{} takes {}, with spaces between them, and was given {} values", command->name,
                    roles.empty() ? "no values" : command->usage, words.size() - 1);
    }
    for (std::size_t i = 0; i < roles.size(); ++i) {
        const bool is_entity_kind = command->is_about_entities && roles[i] == "KIND";
        if (is_entity_kind) arguments.entity_kind = words[i + 1];
        const Status read = is_entity_kind
                                ? check_entity_kind(words[i + 1])
                                : read_argument(world, roles[i], words[i + 1], arguments);
        if (!read) return fail(read.error());
        if (const int axis = roles[i][0] - 'X'; axis >= 0 && axis < 3 &&
                                                !arguments.numbers.empty() &&
                                                (arguments.numbers.back() < reach.min[axis] ||
                                                 arguments.numbers.back() >= reach.max[axis]))
            return fail(ErrorCode::read_only, "that is out of reach");
    }
    return command->run(world, arguments);
}

}  // namespace talus

// Host: what each role may do, how far away and how often, by command or at the console.
#include <fmt/format.h>

#include <chrono>
#include <talus/console.hpp>

#include "game/rules/host_state.hpp"

namespace talus {
namespace {

tl::unexpected<Error> denial(std::string message) {
    return tl::unexpected(Error{std::move(message), ErrorCode::read_only});
}

tl::unexpected<Error> needs_role(Role least) {
    return denial(least == Role::builder ? "guests may only look" : "only an operator may do that");
}

/// The first word in lower case, and the rest.
std::pair<std::string, std::string_view> split_verb(std::string_view line) {
    constexpr std::string_view blanks = " \t\r\n";
    const auto skip_to = [&](std::size_t at) { line.remove_prefix(std::min(at, line.size())); };
    skip_to(line.find_first_not_of(blanks));
    std::string verb(line.substr(0, line.find_first_of(blanks)));
    for (char& c : verb) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    skip_to(line.find_first_not_of(blanks, verb.size()));
    return {verb, line.substr(0, line.find_last_not_of(blanks) + 1)};
}

/// For the world's own commands. Any that is not listed needs an operator.
Role least_role_for(std::string_view verb) {
    constexpr std::array reads{"get",  "count", "height",   "light",
                               "hash", "data",  "entities", "biome"};
    constexpr std::array writes{"set", "fill", "replace", "sphere", "use", "undo", "redo", "save"};
    if (std::ranges::count(reads, verb) > 0) return Role::guest;
    return std::ranges::count(writes, verb) > 0 ? Role::builder : Role::operator_;
}

bool is_command(std::string_view verb) {
    return std::ranges::any_of(command_usages(), [&](const std::string& usage) {
        return usage.substr(0, usage.find(' ')) == verb;
    });
}

/// Edits and undo are the player's own, and a save takes in the players too.
Result<std::string> run_world_line(Host& host, Player* player, std::string_view line,
                                   const Box& reach) {
    const auto [verb, rest] = split_verb(line);
    const auto saying = [](const Status& done, const char* answer) {
        return done.map([&] { return std::string(answer); });
    };
    const bool is_bare = rest.empty() || rest.starts_with('#');
    if (verb == "save" && is_bare) return saying(host.save(), "saved");
    if (player == nullptr || verb == "tick" || verb == "reload" || verb == "weather")
        return run_command(host.world(), line);
    if (verb == "undo" && is_bare) return saying(player->editor.undo(), "ok");
    if (verb == "redo" && is_bare) return saying(player->editor.redo(), "ok");
    Result<std::string> answer;
    const Status done = player->act(
        [&] {
            answer = run_command(host.world(), line, reach);
            return answer.map([](const std::string& /*text*/) {});
        },
        verb == "use" ? Writes::permanent : Writes::undoable);
    return done.and_then([&] { return answer; });
}

}  // namespace

std::string_view name_of(Role role) {
    return role == Role::operator_ ? "operator" : (role == Role::builder ? "builder" : "guest");
}

Box Host::State::reach_of(const Player& player) const {
    if (player.role == Role::operator_)
        return {{INT32_MIN, INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX, INT32_MAX}};
    const Vec3d half{desc.reach, desc.reach, desc.reach};
    return Box::spanning(block_at(player.body.position - half),
                         block_at(player.body.position + half));
}

double Host::State::allowance_of(const Player& player) const {
    const auto found = allowances.find(player.id);
    if (found == allowances.end()) return Allowance::most;
    const double passed = static_cast<double>(clock.ticks - found->second.tick) / desc.tick_rate;
    return std::min(found->second.seconds + passed * Allowance::share, Allowance::most);
}

Status Host::State::run_for(const Player& player, Role least, const std::function<Status()>& work) {
    if (player.role == Role::operator_) return work();
    if (player.role < least) return needs_role(least);
    const double allowance = allowance_of(player);
    if (allowance <= 0)
        return tl::unexpected(
            Error{"that is too much at once: wait a moment", ErrorCode::too_large});

    const bool is_guest = player.role == Role::guest;
    const auto start = std::chrono::steady_clock::now();
    const Box reach = is_guest ? Box{} : reach_of(player);
    std::vector<Box> forbidden;
    for (const HostHooks& added : hooks) {
        if (added.forbid) added.forbid(player, forbidden);
    }
    Status done = write_within(world, reach, work, forbidden);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    // A stall of the whole machine must not be charged in full to whoever was being served.
    constexpr double most_cost = 2;
    allowances[player.id] = {
        allowance - std::clamp(taken.count(), Allowance::least_cost, most_cost), clock.ticks};
    return done;
}

void Host::allow(std::string_view topic, Role least) {
    state_->least_roles.insert_or_assign(std::string(topic), least);
}

Status Host::check_reach(const Player& player, const Box& box) const {
    const Box reach = state_->reach_of(player);
    for (int axis = 0; axis < 3; ++axis) {
        if (box.min[axis] < reach.min[axis] || box.max[axis] > reach.max[axis])
            return denial("that is out of reach");
    }
    return {};
}

bool Host::is_over_rate(const Player& player) const {
    return player.role != Role::operator_ && state_->allowance_of(player) <= 0;
}

void Host::on_line(std::string_view verb, Role least, LineHandler handler) {
    state_->verbs.erase(std::string(verb));
    if (handler) state_->verbs.emplace(verb, State::Verb{std::move(handler), least});
}

Result<std::string> Host::run_line(Player* player, std::string_view line) {
    State& state = *state_;
    const auto [verb, rest] = split_verb(line);
    if (verb.empty() || verb.starts_with('#')) return "";
    const auto found = state.verbs.find(verb);
    // A handler may replace itself.
    const State::Verb own =
        found != state.verbs.end()
            ? found->second
            : State::Verb{{}, std::max(least_role_for(verb), state.desc.console)};
    if (!own.handler && !is_command(verb)) {
        // The world's own answer is the better one if it has a guess.
        if (auto guess = run_command(state.world, verb); guess.error().message.ends_with('?'))
            return guess;
        std::string theirs;
        const auto offer = [&](const std::string& name, Role least) {
            if (player == nullptr || player->role >= least)
                theirs.append(theirs.empty() ? "; the commands are " : ", ").append(name);
        };
        for (const auto& [name, known] : state.verbs) offer(name, known.least);
        for (const std::string& usage : command_usages()) {
            const std::string name = usage.substr(0, usage.find(' '));
            if (!state.verbs.contains(name))
                offer(name, std::max(least_role_for(name), state.desc.console));
        }
        return tl::unexpected(Error{fmt::format("there is no command '{:.40}'{}", verb, theirs)});
    }

    Result<std::string> answer;
    const auto work = [&, rest = rest] {
        answer = own.handler ? own.handler(player, rest)
                             : run_world_line(*this, player, line,
                                              player != nullptr ? state.reach_of(*player) : Box{});
        return Status();
    };
    state.must_store = true;
    const Status allowed = player != nullptr ? state.run_for(*player, own.least, work) : work();
    return allowed.and_then([&] { return answer; });
}

}  // namespace talus

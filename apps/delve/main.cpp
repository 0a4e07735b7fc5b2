#include <fmt/format.h>

#include <charconv>
#include <random>
#include <talus/files.hpp>
#include <talus/game/saves.hpp>
#include <utility>

#include "rules/figures.hpp"
#include "rules/run.hpp"
#include "view/play.hpp"

namespace {

constexpr const char* usage =
    R"(Delve: gather, survive the night, and slay the guardian under the beacon.

usage: delve [--seed N] [--size WxH] [--run FILE] [--join INVITATION] [--name NAME] [--listen HOST:PORT]

  --seed N     the land of the next new run; one that is under way is carried on first
  --size WxH   of the window
  --run FILE   where the run is saved, in place of the usual file
  --join INVITATION   plays in a friend's run, with up to three others
  --name NAME         yours, among friends
  --listen HOST:PORT  the address that "Invite friends" offers

Example: delve --seed 7
)";

std::uint64_t any_seed() {
    return std::random_device()() % 1'000'000;
}

struct Options {
    std::uint64_t seed = any_seed();
    talus::Size size = talus::WindowDesc{}.size;
    std::filesystem::path file;
    std::string invitation, name, listen;
};

template <class Number>
bool read_number(std::string_view text, Number& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size();
}

bool read_option(std::string_view name, std::string_view value, Options& options) {
    if (name == "--seed") return read_number(value, options.seed);
    for (const auto& [option, text] : {std::pair{"--join", &options.invitation},
                                       {"--name", &options.name},
                                       {"--listen", &options.listen}}) {
        if (name == option) return !text->assign(value).empty();
    }
    if (name == "--run") {
        options.file = std::u8string(value.begin(), value.end());
        return !value.empty();
    }
    const std::size_t cross = value.find('x');
    return name == "--size" && cross != std::string_view::npos &&
           read_number(value.substr(0, cross), options.size.width) &&
           read_number(value.substr(cross + 1), options.size.height);
}

/// A fight needs its frames more than a long view.
void suit_settings(talus::Settings& settings) {
    if (settings.render.quality == talus::Quality::low) settings.detail = 96;
}

struct Outcome {
    talus::Ending ending;
    bool is_over;
    std::filesystem::path file;  ///< "Save as" may have changed it.
};

Outcome play_run(talus::Shell& shell, Options& options) {
    std::unique_ptr<talus::Host> host;
    std::optional<talus::Game> game;
    try {
        host = delve::Run::open(std::make_shared<delve::Run>(), options.file, options.seed,
                                shell.settings().memory_budget);
        // Nobody should have to fight before they can see, or between two slow frames.
        game = must(talus::Game::join(shell, *host,
                                      {.file = options.file,
                                       .waits_for_land = true,
                                       .longest_frame = 0.3,
                                       .player_name = options.name,
                                       .address = options.listen}));
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format("{}\nTo give up that run and start another, delete {}",
                                             error.what(), options.file.string()));
    }
    if (options.seed == host->world().seed()) options.seed = any_seed();
    delve::PlayView view(*game);
    const talus::Ending ending = must(game->run(view));
    return {ending, view.is_over(), game->file()};
}

/// If the player thinks better of it, they go back to their own run.
talus::Ending join_run(talus::Shell& shell, Options& options) {
    auto connection =
        talus::ask_to_join(shell, {.invitation = std::exchange(options.invitation, {}),
                                   .name = options.name,
                                   .game = "delve",
                                   .world = {.generator = std::make_shared<delve::Land>()},
                                   .models = delve::creature_models()});
    if (!connection) return shell.is_quitting() ? talus::Ending::quit : talus::Ending::leave;
    talus::Game game = must(talus::Game::join(shell, *connection));
    delve::PlayView view(game);
    return must(game.run(view));
}

void play_runs(Options options) {
    auto shell = must(talus::Shell::open({.name = "delve",
                                          .title = "Delve",
                                          .size = options.size,
                                          .actions = delve::actions(),
                                          .defaults = suit_settings}));
    if (options.file.empty())
        options.file = must(talus::user_folder(talus::Folder::data, "delve")) / "run.talus";
    talus::Ending next = options.invitation.empty() ? talus::Ending::leave : talus::Ending::join;
    while (next != talus::Ending::quit) {
        if (next == talus::Ending::join) {
            next = join_run(shell, options);
            continue;
        }
        const Outcome outcome = play_run(shell, options);
        next = outcome.ending;
        if (outcome.is_over) {
            must(talus::remove_world(outcome.file));
        } else if (outcome.file != options.file) {
            fmt::print(stderr, "delve: to carry on, give --run '{}'\n",
                       talus::display_name(outcome.file));
        }
        options.file = outcome.file;
    }
}

}  // namespace

int main(int argc, char** argv) try {
    Options options;
    for (int i = 1; i < argc; i += 2) {
        const std::string_view name = argv[i];
        if (name == "--help" || name == "-h") return std::fputs(usage, stdout) < 0 ? 1 : 0;
        const std::string_view value = i + 1 < argc ? argv[i + 1] : "";
        if (read_option(name, value, options)) continue;
        fmt::print(stderr, "delve: cannot make sense of '{} {}'\n\n{}", name, value, usage);
        return 2;
    }
    play_runs(options);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "delve: %s\n", error.what());
    return 1;
}

#include <fmt/format.h>

#include <talus/game/saves.hpp>

#include "commands.hpp"
#include "sandbox/joining.hpp"
#include "sandbox/play_view.hpp"
#include "sandbox/rules/creative.hpp"
#include "sandbox/start_screen.hpp"
#include "scene.hpp"
#include "values.hpp"

namespace cli {
namespace {

struct Visit {
    talus::World world;
    std::filesystem::path file;  ///< Empty if nothing is saved.
    std::string title;
    /// Where to start, and flying, in place of where the player left off.
    std::optional<talus::Camera> eye = {};
    std::vector<std::string> warnings = {};  ///< About its file and its packs.
    bool is_smooth = false;                  ///< Smooth ground takes no edits.
};

/// What the command line names. It may change the settings to suit that.
talus::Result<Visit> open_visit(const Options& options, talus::Settings& settings) {
    return open_scene(options, settings).map([&](Scene scene) {
        settings = scene.settings;
        const SourceKind kind = kind_of(options.source);
        const bool has_eye = options.eye || options.target || options.smooth || is_model(kind) ||
                             (kind == SourceKind::minecraft && !scene.world.player());
        return Visit{
            std::move(scene.world),
            kind == SourceKind::world ? options.source : "",
            options.source.empty()
                ? talus::for_people(options.world.preset)
                : talus::display_name(must(parse_path(talus::display_name(options.source))).stem()),
            has_eye ? std::optional(scene.camera) : std::nullopt,
            std::move(scene.warnings),
            options.smooth};
    });
}

/// Whenever it reads the settings, it notes whether the file or the command line sets a time.
talus::ShellDesc describe_shell(const Options& options, bool& is_time_set) {
    return {.name = options.game.name,
            .title = options.game.title,
            .size = options.size,
            .actions = sandbox::actions(),
            .defaults = [](talus::Settings& settings) { settings.render.time_of_day = -1; },
            .overrides =
                [&](talus::Settings& settings) {
                    talus::Status applied = options.apply_to(settings);
                    double& time = settings.render.time_of_day;
                    is_time_set = time >= 0;
                    if (!is_time_set) time = talus::RenderSettings{}.time_of_day;
                    return applied;
                }};
}

talus::Result<talus::Ending> play_visit(talus::Shell& shell, Visit visit, const Options& options,
                                        bool is_time_set) {
    const sandbox::CreativeDesc rules{
        shell.settings().render.time_of_day,
        is_time_set,
        visit.eye,
        {.log = [](std::string_view line) { fmt::print(stderr, "talus: {}\n", line); }}};
    const auto creative = std::make_shared<sandbox::Creative>(rules);
    const auto host = talus::Host::open(std::move(visit.world), creative);
    if (!host) return tl::unexpected(host.error());
    if (const std::string game = creative->scripts().game(); !game.empty())
        visit.title = game + ": " + visit.title;
    auto game = talus::Game::join(shell, **host,
                                  {.file = visit.file,
                                   .title = visit.title,
                                   .can_be_saved = !visit.is_smooth,
                                   .has_world_list = true,
                                   .player_name = options.name,
                                   .address = options.listen});
    if (!game) return tl::unexpected(game.error());
    for (const std::string& warning : visit.warnings) shell.warn(warning);
    if (visit.file.empty())
        shell.tell(
            visit.is_smooth
                ? "Smooth ground is for looking at. Leave out --smooth to build here"
                : "Nothing here is saved. If you build something, you can keep it when you leave");
    sandbox::PlayView view(*game, !visit.is_smooth, visit.eye ? 5 : 20);
    return game->run(view);
}

talus::Result<talus::Ending> play_on_server(talus::Shell& shell, talus::Connection connection,
                                            std::string& transfer) {
    auto game = talus::Game::join(shell, connection, {.has_world_list = true});
    if (!game) return tl::unexpected(game.error());
    if (connection.role() == talus::Role::guest)
        shell.tell("You are a guest here: you may look, but not build");
    sandbox::PlayView view(*game, true, 20);
    auto ending = game->run(view);
    transfer = view.transfer();
    return ending;
}

}  // namespace

talus::Status play(const Options& options) {
    bool is_time_set = false;
    const talus::ShellDesc desc = describe_shell(options, is_time_set);
    // The source comes first, so that a mistake in it does not flash a window up.
    talus::Settings settings = talus::read_settings(desc);
    std::optional<Visit> visit;
    std::optional<talus::Connection> connection;
    if (!options.invitation.empty()) {
        auto opened = connect(options, talus::Purpose::play, settings);
        if (!opened) return tl::unexpected(opened.error());
        connection = std::move(*opened);
    } else if (options.command == Command::play) {
        auto opened = open_visit(options, settings);
        if (!opened) return tl::unexpected(opened.error());
        visit = std::move(*opened);
    }
    auto shell = talus::Shell::open(desc);
    if (!shell)
        return tl::unexpected(
            talus::Error{shell.error().message +
                         ".\nFor a picture without a window: talus render -o picture.png"});
    settings.render.quality = shell->settings().render.quality;
    shell->check(shell->use(settings));

    for (std::string transfer;; shell->reload_settings()) {
        if (!transfer.empty()) {
            talus::ConnectionDesc joining = sandbox::joining();
            joining.invitation = std::exchange(transfer, {});
            joining.name = options.name;
            connection = talus::ask_to_join(*shell, std::move(joining));
        }
        if (!visit && !connection) {
            sandbox::Choice choice = sandbox::choose_world(*shell, options.game);
            connection = std::move(choice.connection);
            if (choice.world) {
                visit = {std::move(*choice.world), choice.file,
                         talus::display_name(choice.file.stem())};
                Options with_mods = options;
                with_mods.packs.insert(with_mods.packs.end(), choice.mods.begin(),
                                       choice.mods.end());
                const auto warnings = load_packs(visit->world, with_mods);
                if (shell->check(warnings)) visit->warnings = *warnings;
            }
        }
        if (!visit && !connection) return {};
        const auto ending =
            visit ? play_visit(*shell, *std::exchange(visit, std::nullopt), options, is_time_set)
                  : play_on_server(*shell, *std::exchange(connection, std::nullopt), transfer);
        if (ending != talus::Ending::leave) return ending.map([](talus::Ending /*quit*/) {});
    }
}

}  // namespace cli

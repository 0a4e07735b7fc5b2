#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <talus/console.hpp>
#include <talus/lines.hpp>
#include <utility>

#include "commands.hpp"
#include "interrupts.hpp"
#include "sandbox/rules/creative.hpp"
#include "scene.hpp"

namespace cli {
namespace {

tl::unexpected<talus::Error> failure(std::string message) {
    return tl::unexpected(talus::Error{std::move(message)});
}

/// It is given a line, and its place for a display of progress.
using RunLine = std::function<talus::Result<std::string>(const std::string&, const std::string&)>;

talus::Status run_script(std::FILE* stream, const std::string& name, const RunLine& run) {
    talus::LineReader lines(stream);
    long number = 0;
    while (!is_interrupted()) {
        const auto line = lines.next();
        if (line ? !*line : std::ferror(stream) != 0 && is_interrupted()) break;
        if (!line && line.error().code == talus::ErrorCode::io)
            return failure(fmt::format("cannot read {}: {}", name, line.error().message));
        const std::string place = fmt::format("{}, line {}", name, ++number);
        if (!line) return failure(place + ": " + line.error().message);
        const auto answer = run(**line, place);
        if (!answer) return failure(place + ": " + answer.error().message);
        if (!answer->empty() && (std::puts(answer->c_str()) == EOF || std::fflush(stdout) != 0)) {
            return failure(place + ": cannot write to standard output");
        }
    }
    if (is_interrupted())
        return failure(fmt::format("interrupted after line {} of {}", number, name));
    return {};
}

talus::Status edit_on_server(const Options& options, std::FILE* stream, const std::string& name) {
    auto connection = connect(options, talus::Purpose::console);
    if (!connection) return tl::unexpected(connection.error());
    bool is_stopping = false;
    talus::Status ran =
        run_script(stream, name, [&](const std::string& line, const std::string& /*place*/) {
            is_stopping = is_stopping || line.starts_with("stop");
            return connection->run_line(line, [] { return !is_interrupted(); });
        });
    // A guest has changed nothing, and a server that stops saves by itself.
    if (!ran || is_stopping || connection->role() == talus::Role::guest) return ran;
    const auto saved = connection->run_line("save", [] { return !is_interrupted(); });
    // A game may keep its console to operators, or its world in memory.
    if (saved || saved.error().code == talus::ErrorCode::read_only ||
        saved.error().code == talus::ErrorCode::invalid)
        return {};
    return failure("the edits may not have been saved: " + saved.error().message);
}

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

}  // namespace

talus::Status edit(const Options& options) {
    const bool from_file = !options.script.empty() && options.script != "-";
    const std::string name = from_file ? options.script.string() : "standard input";
    const std::unique_ptr<std::FILE, CloseFile> file(from_file ? std::fopen(name.c_str(), "rb")
                                                               : nullptr);
    if (from_file && !file)
        return failure(
            fmt::format("cannot read {}: {}", name, std::generic_category().message(errno)));

    catch_interrupts();
    std::FILE* const script = from_file ? file.get() : stdin;
    if (!options.invitation.empty()) return edit_on_server(options, script, name);
    auto world = talus::World::open({.file = options.source,
                                     .mode = talus::FileMode::open,
                                     .workers = options.world.workers.value_or(0)});
    if (!world) return tl::unexpected(world.error());
    if (const auto packs = load_packs(*world, options); !packs)
        return tl::unexpected(packs.error());
    // Mods and a server's history need the rules. Any other world is edited as it is.
    std::unique_ptr<talus::Host> host;
    if (talus::Scripts::has_mods(*world) || world->data("history/000000000000") ||
        world->data("moderation/history")) {
        const talus::ScriptsDesc scripts{
            .log = [](std::string_view line) { fmt::print(stderr, "talus: {}\n", line); },
            .watches_files = false,
            .needs_every_mod = true};
        auto opened = talus::Host::open(
            std::move(*world),
            std::make_shared<sandbox::Creative>(sandbox::CreativeDesc{.scripts = scripts}));
        if (!opened) return tl::unexpected(opened.error());
        host = std::move(*opened);
    }
    talus::World& edited = host ? host->world() : *world;
    talus::Status ran =
        run_script(script, name, [&](const std::string& line, const std::string& place) {
            Progress progress;
            edited.on_progress([&](double share) { return progress.show(place, share); });
            auto answer = host ? host->run_line(nullptr, line) : talus::run_command(edited, line);
            edited.on_progress({});
            progress.finish();
            // With no viewers, this only lets the line be saved in the background.
            if (answer) must(host ? host->update() : edited.update());
            return answer;
        });
    if (const talus::Status saved = host ? host->save() : edited.save(); !saved) {
        return failure((ran ? "" : ran.error().message + "\n") + saved.error().message +
                       ". The world is as it was at its last save");
    }
    return ran;
}

}  // namespace cli

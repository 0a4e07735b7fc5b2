#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <talus/console.hpp>
#include <talus/lines.hpp>
#include <utility>

#include "commands.hpp"
#include "interrupts.hpp"
#include "scene.hpp"

namespace cli {
namespace {

tl::unexpected<talus::Error> failure(std::string message) {
    return tl::unexpected(talus::Error{std::move(message)});
}

talus::Status run_script(talus::World& world, std::FILE* stream, const std::string& name) {
    Progress progress;
    std::string place;
    world.on_progress([&](double share) { return progress.show(place, share); });
    talus::LineReader lines(stream);
    long number = 0;
    while (!is_interrupted()) {
        const auto line = lines.next();
        if (line ? !*line : std::ferror(stream) != 0 && is_interrupted()) break;
        if (!line && line.error().code == talus::ErrorCode::io)
            return failure(fmt::format("cannot read {}: {}", name, line.error().message));
        place = fmt::format("{}, line {}", name, ++number);
        if (!line) return failure(place + ": " + line.error().message);
        progress.finish();
        const auto answer = talus::run_command(world, **line);
        progress.finish();
        if (!answer) return failure(place + ": " + answer.error().message);
        // With no viewers, this only lets the line be saved in the background.
        must(world.update(std::span<const talus::Camera>()));
        if (!answer->empty() && (std::puts(answer->c_str()) == EOF || std::fflush(stdout) != 0)) {
            return failure(place + ": cannot write to standard output");
        }
    }
    if (is_interrupted())
        return failure(fmt::format("interrupted after line {} of {}", number, name));
    return {};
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
    auto world = talus::World::open({.file = options.source,
                                     .mode = talus::FileMode::open,
                                     .workers = options.world.workers.value_or(0)});
    if (!world) return tl::unexpected(world.error());
    if (const auto packs = load_packs(*world, options); !packs)
        return tl::unexpected(packs.error());
    talus::Status ran = run_script(*world, from_file ? file.get() : stdin, name);
    world->on_progress({});
    if (const talus::Status saved = world->save(); !saved) {
        return failure((ran ? "" : ran.error().message + "\n") + saved.error().message +
                       ". The world is as it was at its last save");
    }
    return ran;
}

}  // namespace cli

#include "minecraft.hpp"

#include <fmt/ranges.h>

#include <cstdio>
#include <list>
#include <random>
#include <talus/files.hpp>
#include <talus/minecraft.hpp>

#include "framing.hpp"
#include "interrupts.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

talus::Status mention_guesses(talus::World& world, std::span<const std::string> states,
                              std::vector<std::string>& notices) {
    return talus::add_imported_blocks(world, states)
        .map([&](const std::vector<std::string>& names) {
            const std::size_t shown = std::min<std::size_t>(names.size(), 3);
            if (shown == 0) return;
            notices.push_back(fmt::format(
                "the looks of {}{} are guessed: --pack takes a mod's jar or a resource pack",
                fmt::join(std::span(names).first(shown), ", "),
                shown < names.size() ? fmt::format(" and {} more", names.size() - shown) : ""));
        });
}

talus::Result<Report> with_states(Report report, talus::World& world,
                                  std::span<const std::string> states) {
    return talus::add_imported_blocks(world, states)
        .map([&](const std::vector<std::string>& names) {
            report.count("states", states.size());
            report.add("unknown_blocks", names);
            return report;
        });
}

/// Runs `read(source)` with progress and notices on standard error, until it is interrupted.
template <class Read>
talus::Result<talus::MinecraftSummary> read_minecraft_world(const Options& options,
                                                            const char* what, Read read) {
    catch_interrupts();
    Progress progress;
    auto summary = read(talus::MinecraftSource{
        .folder = options.source,
        .dimension = options.dimension,
        .area = options.box,
        .workers = options.world.workers,
        .on_progress = [&](double share) { return progress.show_with_time_left(what, share); },
        .on_notice =
            [&](const std::string& notice) {
                progress.end_line();
                fmt::print(stderr, "talus: {}: {}\n", talus::display_name(options.source), notice);
            }});
    progress.finish();
    return summary;
}

/// A world file that goes, with its unfinished conversion, when this does.
struct ScratchWorld {
    explicit ScratchWorld(fs::path its_file) : file(std::move(its_file)) {}
    ScratchWorld(const ScratchWorld&) = delete;
    ScratchWorld& operator=(const ScratchWorld&) = delete;
    ~ScratchWorld() {
        std::ignore = talus::remove_world(file);
        std::ignore = talus::remove_world(talus::unfinished_conversion(file));
    }

    fs::path file;
};

constexpr std::string_view scratch_prefix = "minecraft-";

/// Those of programs that were killed. A world that is in use is locked, and so stays.
void remove_old_scratch_worlds(const fs::path& folder) {
    const auto long_ago = fs::file_time_type::clock::now() - std::chrono::minutes(10);
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const fs::path& file = entry->path();
        std::error_code gone;
        if (file.filename().string().starts_with(scratch_prefix) &&
            (file.extension() == ".talus" || file.extension() == ".partial") &&
            entry->last_write_time(gone) < long_ago)
            std::ignore = talus::remove_world(file);
    }
}

/// In the cache folder if there is one, since the temporary one may be in memory.
fs::path new_scratch_file() {
    const auto cache = talus::user_folder(talus::Folder::cache, "talus");
    if (cache) remove_old_scratch_worlds(*cache);
    std::random_device random;
    return (cache ? *cache : fs::temp_directory_path()) /
           fmt::format("{}{:08x}{:08x}.talus", scratch_prefix, random(), random());
}

}  // namespace

talus::Result<talus::Schematic> read_schematic(talus::World& world, const fs::path& file,
                                               std::vector<std::string>& notices) {
    return talus::Schematic::read(file).and_then([&](const talus::Schematic& schematic) {
        notices.insert(notices.end(), schematic.notices().begin(), schematic.notices().end());
        return mention_guesses(world, schematic.states(), notices).map([&] { return schematic; });
    });
}

Framed show_schematic(talus::World& world, const Options& options, double fov,
                      std::vector<std::string>& warnings) {
    std::vector<std::string> notices;
    const bool is_playing = options.command == Command::play;
    const auto schematic = read_schematic(world, options.source, is_playing ? warnings : notices);
    if (!schematic) return tl::unexpected(schematic.error());
    print_model_notices(notices);
    const talus::Box box = schematic->bounds();
    return schematic->paste(world, {}).map([&] {
        world.clear_history();
        return std::pair(frame_box(world, box, fov, options.size), middle_of(box));
    });
}

talus::Result<Report> describe_schematic(talus::World& world, const Options& options) {
    return talus::Schematic::read(options.source).and_then([&](const talus::Schematic& schematic) {
        print_model_notices(schematic.notices());
        Report report;
        report.add("kind", "schematic");
        report.add("format", schematic.format());
        report.add("size", schematic.size());
        report.count("blocks", schematic.blocks());
        return with_states(report, world, schematic.states());
    });
}

talus::Result<Report> describe_minecraft_world(talus::World& world, const Options& options) {
    const auto summary = read_minecraft_world(options, "reading", talus::inspect_minecraft_world);
    if (!summary) return tl::unexpected(summary.error());
    Report report;
    report.add("kind", "minecraft");
    if (!summary->name.empty()) report.add("name", summary->name);
    report.add("dimension", summary->dimension);
    report.add("dimensions", summary->dimensions);
    report.count("chunks", summary->chunks);
    report.count("unfinished_chunks", summary->unfinished_chunks);
    report.count("damaged_chunks", summary->damaged_chunks);
    report.count("blocks", summary->blocks);
    report.add("size", summary->bounds.max - summary->bounds.min);
    report.add("corner", summary->bounds.min);
    if (summary->spawn) report.add("spawn", *summary->spawn);
    return with_states(report, world, summary->states);
}

talus::Status create_from_minecraft(const Options& options) {
    auto summary = read_minecraft_world(options, "converting", [&](const auto& source) {
        return talus::convert_minecraft_world(source, options.output);
    });
    if (!summary) {
        if (summary.error().code == talus::ErrorCode::cancelled)
            summary.error().message += ": run the same command again";
        return tl::unexpected(summary.error());
    }
    std::vector<std::string> notices{
        fmt::format("converted {} chunks of {}", summary->chunks, summary->dimension)};
    if (summary->damaged_chunks > 0)
        notices[0] += fmt::format(", and left out {} damaged", summary->damaged_chunks);
    auto looks = talus::World::open({.preset = "void", .workers = 0});
    if (looks) std::ignore = mention_guesses(*looks, summary->states, notices);
    print_model_notices(notices);
    return {};
}

talus::Result<fs::path> convert_for_now(const Options& options) {
    static std::list<ScratchWorld> until_exit;
    const fs::path& file = until_exit.emplace_back(new_scratch_file()).file;
    const Stopwatch spent;
    auto summary = read_minecraft_world(options, "converting", [&](const auto& source) {
        return talus::convert_minecraft_world(source, file);
    });
    if (!summary) {
        if (summary.error().code == talus::ErrorCode::cancelled)
            summary.error().message = "it was stopped";
        return tl::unexpected(summary.error());
    }
    if (spent.seconds() > 10)
        print_model_notices({"to convert it only once: talus new WORLD --minecraft FOLDER"});
    return file;
}

}  // namespace cli

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <talus/console.hpp>
#include <utility>

#include "commands.hpp"
#include "interrupts.hpp"
#include "scene.hpp"

namespace cli {
namespace {

tl::unexpected<talus::Error> failure(std::string message) {
    return tl::unexpected(talus::Error{std::move(message)});
}

/// Lines with any of the three endings, from UTF-8 or from UTF-16 with a byte-order mark.
class LineReader {
public:
    static constexpr std::size_t longest_line = 65'536;

    explicit LineReader(std::FILE* stream) : stream_(stream) {}

    /// Empty at the end, or if reading failed. Stops soon after `longest_line`.
    std::optional<std::string> next() {
        std::string line;
        int c = next_character();
        if (c == '\n' && after_return_) c = next_character();
        for (; c != EOF && c != '\n' && c != '\r' && line.size() <= longest_line;
             c = next_character())
            line += static_cast<char>(c);
        after_return_ = c == '\r';
        if (c == EOF && (line.empty() || std::ferror(stream_) != 0)) return std::nullopt;
        return line;
    }

private:
    int next_character() {
        int first = std::fgetc(stream_);
        if (std::exchange(at_start_, false) && (first == 0xff || first == 0xfe)) {
            wide_ = true;
            low_byte_first_ = first == 0xff;
            std::fgetc(stream_);
            first = std::fgetc(stream_);
        }
        if (!wide_ || first == EOF) return first;
        const int second = std::fgetc(stream_);
        if (second == EOF) return EOF;
        // Commands are ASCII, so anything else can only be in a comment or a mistake.
        const int unit = low_byte_first_ ? first | second << 8 : first << 8 | second;
        return unit < 0x80 ? unit : '?';
    }

    std::FILE* stream_;
    bool at_start_ = true, wide_ = false, low_byte_first_ = false, after_return_ = false;
};

talus::Status run_script(talus::World& world, std::FILE* stream, const std::string& name) {
    Progress progress;
    std::string place;
    world.on_progress([&](double share) { return progress.show(place, share); });
    LineReader lines(stream);
    long number = 0;
    while (!is_interrupted()) {
        const auto line = lines.next();
        if (!line) break;
        place = fmt::format("{}, line {}", name, ++number);
        if (line->size() > LineReader::longest_line)
            return failure(place + ": it is longer than 65536 characters");
        progress.finish();
        const auto answer = talus::run_command(world, *line);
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
    if (std::ferror(stream) != 0)
        return failure(
            fmt::format("cannot read {}: {}", name, std::generic_category().message(errno)));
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

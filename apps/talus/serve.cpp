#include <fmt/chrono.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <cerrno>
#include <condition_variable>
#include <csignal>
#include <deque>
#include <mutex>
#include <talus/lines.hpp>
#include <talus/net/server.hpp>
#include <thread>
#include <utility>

#include "commands.hpp"
#include "interrupts.hpp"
#include "report.hpp"
#include "sandbox/rules/creative.hpp"
#include "scene.hpp"

namespace cli {
namespace {

/// Standard input, read on a thread of its own. That may still be waiting when the program ends,
/// so it shares this, and holds no lock of the C library's.
class ConsoleInput {
public:
    static std::shared_ptr<ConsoleInput> start() {
#ifdef SIGTTIN
        // In the background of a terminal, reading then fails rather than stop the server.
        std::signal(SIGTTIN, SIG_IGN);
#endif
        auto input = std::make_shared<ConsoleInput>();
        std::thread(&ConsoleInput::read_all, input).detach();
        return input;
    }

    /// One that is too long is cut a byte past the limit.
    std::optional<std::string> next() {
        const std::scoped_lock lock(mutex_);
        if (lines_.empty()) return std::nullopt;
        std::string line = std::move(lines_.front());
        lines_.pop_front();
        has_room_.notify_one();
        return line;
    }

private:
    void push(std::string line) {
        constexpr std::size_t most_waiting = 256;
        std::unique_lock lock(mutex_);
        has_room_.wait(lock, [this] { return lines_.size() < most_waiting; });
        lines_.push_back(std::move(line));
    }
    void read_all() {
        std::string line;
        std::array<char, 4'096> buffer{};
        for (long size = 0; (size = read(0, buffer.data(), buffer.size())) != 0;) {
            if (size < 0 && errno != EINTR) break;
            for (const char c : std::string_view(buffer.data(), std::max(size, 0L))) {
                if (c == '\n') {
                    push(std::exchange(line, {}));
                } else if (line.size() <= talus::LineReader::max_line_bytes) {
                    line += c;
                }
            }
        }
        push(std::move(line));
    }

    std::mutex mutex_;
    std::condition_variable has_room_;
    std::deque<std::string> lines_;
};

void log_line(talus::LogLevel level, std::string_view line) {
    const std::string stamped =
        fmt::format("{:%F %T} {}{}\n", fmt::localtime(std::time(nullptr)),
                    level == talus::LogLevel::warning ? "warning: " : "", line);
    std::fputs(stamped.c_str(), stderr);
}

void answer_line(talus::Host& host, const std::string& line) {
    const std::size_t start = line.find_first_not_of(" \t\r");
    if (start == std::string::npos || line[start] == '#') return;
    host.world().on_progress([](double /*share*/) { return !is_interrupted(); });
    const talus::Result<std::string> answer =
        line.size() > talus::LineReader::max_line_bytes
            ? tl::unexpected(talus::Error{
                  fmt::format("a line may have up to {} bytes", talus::LineReader::max_line_bytes)})
            : host.run_line(nullptr, line);
    host.world().on_progress({});
    std::string text = answer ? *answer : "error: " + answer.error().message;
    std::ranges::replace_if(text, [](char c) { return static_cast<unsigned char>(c) < 0x20; }, ' ');
    // The server goes on even if nobody reads its answers any more.
    if (std::puts(text.c_str()) == EOF || std::fflush(stdout) != 0) std::clearerr(stdout);
}

talus::Status announce(talus::Server& server, bool as_json) {
    if (!as_json && isatty(1) == 0) {
        log_line(
            talus::LogLevel::info,
            "no invitation is printed but to a terminal: give --json, or say 'invite builder'");
        return {};
    }
    return server.invite(talus::Role::builder).map([&](const std::string& invitation) {
        if (as_json) {
            Report report;
            report.count("port", server.port());
            report.add("invitation", invitation);
            report.print(true);
        } else {
            fmt::print(
                "Whoever has this invitation may join and build:\n\n  talus play {}\n\n"
                "Commands: invite guest|builder|operator, players, kick NAME, ban NAME, stop\n",
                invitation);
        }
        std::fflush(stdout);
    });
}

}  // namespace

talus::Status serve(const Options& options) {
    catch_interrupts();
    auto world = talus::World::open(
        {.file = options.source, .mode = talus::FileMode::open, .workers = options.world.workers});
    if (!world) return tl::unexpected(world.error());
    if (const auto packs = load_packs(*world, options); !packs)
        return tl::unexpected(packs.error());
    const auto host = talus::Host::open(std::move(*world), std::make_shared<sandbox::Creative>());
    if (!host) return tl::unexpected(host.error());
    talus::ServerDesc desc{.public_host = options.public_host, .log = log_line};
    if (!options.listen.empty()) desc.listen = options.listen;
    auto server = talus::Server::open(**host, desc);
    if (!server) return tl::unexpected(server.error());
    if (talus::Status told = announce(*server, options.json); !told) return told;

    const std::shared_ptr<ConsoleInput> console = ConsoleInput::start();
    return server
        ->run([&] {
            // A long script leaves the players their ticks.
            const Stopwatch since_tick;
            while (!is_interrupted() && !server->is_stopping() && since_tick.ms() < 8) {
                const std::optional<std::string> line = console->next();
                if (!line) break;
                answer_line(**host, *line);
            }
            return !is_interrupted();
        })
        .map([] { log_line(talus::LogLevel::info, "saved and stopped"); });
}

}  // namespace cli

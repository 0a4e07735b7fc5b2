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
#include <nlohmann/json.hpp>
#include <talus/files.hpp>
#include <talus/lines.hpp>
#include <talus/net/server.hpp>
#include <thread>
#include <utility>

#include "sandbox/rules/creative.hpp"
#include "server/backups.hpp"

namespace server {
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

void answer_line(talus::Host& host, const std::string& line,
                 const std::function<bool()>& is_interrupted) {
    const std::size_t start = line.find_first_not_of(" \t\r");
    if (start == std::string::npos || line[start] == '#') return;
    host.world().on_progress([&](double /*share*/) { return !is_interrupted(); });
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
            fmt::print(
                "{}\n",
                nlohmann::ordered_json{{"port", server.port()}, {"invitation", invitation}}.dump());
        } else {
            fmt::print(
                "Whoever has this invitation may join and build:\n\n  talus play {}\n\n"
                "Commands: invite guest|builder|operator, players, kick NAME, ban NAME, stop\n",
                invitation);
        }
        std::fflush(stdout);
    });
}

/// A standby waits while another owns the world, and while its database cannot be reached.
talus::Result<talus::World> own_world(const Config& config,
                                      const std::function<bool()>& is_interrupted) {
    for (std::string last_told;; std::this_thread::sleep_for(std::chrono::milliseconds(250))) {
        auto world = talus::World::open(
            {.file = config.world, .mode = talus::FileMode::open, .workers = config.workers});
        if (world || !config.standby) return world;
        const talus::ErrorCode code = world.error().code;
        if (code != talus::ErrorCode::in_use &&
            (code != talus::ErrorCode::io || !talus::is_database_address(config.world)))
            return world;
        if (is_interrupted()) return tl::unexpected(talus::Error{"", talus::ErrorCode::cancelled});
        if (std::exchange(last_told, world.error().message) != world.error().message)
            log_line(talus::LogLevel::info, "standing by: " + last_told);
    }
}

talus::Status load_mods(talus::World& world, const Config& config) {
    talus::WorldPacks packs(world);
    for (const std::string& name : config.dropped_packs) {
        if (talus::Status dropped = packs.drop(name); !dropped) return dropped;
    }
    return packs.load(config.packs).map([&](const std::vector<std::string>& notices) {
        for (const auto& list : {world.file_notices(), notices}) {
            for (const std::string& notice : list) log_line(talus::LogLevel::warning, notice);
        }
    });
}

}  // namespace

talus::Status serve(const Config& config, const std::function<bool()>& is_interrupted) {
    const auto log = [&](talus::LogLevel level, std::string_view line) {
        if (level >= config.log_level) log_line(level, line);
    };
    auto world = own_world(config, is_interrupted);
    if (!world)
        return world.error().code == talus::ErrorCode::cancelled ? talus::Status()
                                                                 : tl::unexpected(world.error());
    if (talus::Status loaded = load_mods(*world, config); !loaded) return loaded;
    const sandbox::CreativeDesc rules{
        .scripts = {.log = [](std::string_view line) { log_line(talus::LogLevel::info, line); }},
        .history_bytes = config.history_bytes};
    const auto host =
        talus::Host::open(std::move(*world), std::make_shared<sandbox::Creative>(rules));
    if (!host) return tl::unexpected(host.error());
    talus::ServerDesc desc = config.server;
    desc.log = log;
    auto server = talus::Server::open(**host, desc);
    if (!server) return tl::unexpected(server.error());
    if (talus::Status told = announce(*server, config.json); !told) return told;

    const std::shared_ptr<ConsoleInput> console = ConsoleInput::start();
    Backups backups(config);
    const auto between_ticks = [&] {
        // A long script leaves the players their ticks.
        const auto enough = std::chrono::steady_clock::now() + std::chrono::milliseconds(8);
        while (!is_interrupted() && !server->is_stopping() &&
               std::chrono::steady_clock::now() < enough) {
            const std::optional<std::string> line = console->next();
            if (!line) break;
            answer_line(**host, *line, is_interrupted);
        }
        if (const auto backup = backups.poll(); backup && *backup) {
            log(talus::LogLevel::info, "backed up into " + talus::display_name(**backup));
        } else if (backup) {
            log(talus::LogLevel::warning, "a backup has failed: " + backup->error().message);
        }
        return !is_interrupted();
    };
    return server->run(between_ticks).map([&] { log(talus::LogLevel::info, "saved and stopped"); });
}

}  // namespace server

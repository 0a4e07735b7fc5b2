// A real server on loopback, on a thread of its own, and what its tests do with clients.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <atomic>
#include <deque>
#include <future>
#include <mutex>
#include <talus/net/connection.hpp>
#include <talus/net/server.hpp>
#include <thread>

#include "net/transport/transport.hpp"
#include "support/testing.hpp"

namespace talus::net {

using namespace std::chrono_literals;

struct Put {
    static constexpr std::string_view topic = "put";
    BlockPos at;
    std::string block = "bricks";
    void fields(auto& f) { f(at, block); }
};

/// Counts each player's blocks, and checks nothing.
class Masonry : public Rules {
public:
    [[nodiscard]] RulesDesc describe() const override {
        return {.name = "masonry", .ticking_radius = 16, .console = Role::guest};
    }
    Status start(const std::optional<std::string>& /*saved*/) override {
        host().on<Put>([this](Player& player, const Put& put) {
            World& world = host().world();
            return world.block(put.block)
                .and_then([&](Block block) { return world.set(put.at, block); })
                .map([&] { ++counts_[player.id]; });
        });
        return {};
    }
    Status join(Player& player, const std::optional<std::string>& saved) override {
        counts_[player.id] = decode<int>(saved.value_or("")).value_or(0);
        if (!saved) player.body = {.position = {0.5, 1, 0.5}};
        return {};
    }
    [[nodiscard]] std::string save_player(const Player& player) const override {
        return encode(counts_.at(player.id));
    }
    [[nodiscard]] std::string private_state(const Player& player) const override {
        return save_player(player);
    }

private:
    std::map<PlayerId, int> counts_;
};

/// True once it holds. The limit is only there to end a test that has failed.
inline bool eventually(const std::function<bool()>& holds) {
    for (const auto end = Clock::now() + 60s; Clock::now() < end;
         std::this_thread::sleep_for(8ms)) {
        if (holds()) return true;
    }
    return false;
}

class Table {
public:
    explicit Table(ServerDesc desc = {}) : desc_(std::move(desc)) {
        desc_.listen = "127.0.0.1:0";
        desc_.keys = folder / "server keys";
        desc_.log = [this](LogLevel /*level*/, std::string_view line) {
            const std::scoped_lock lock(mutex_);
            log_ += std::string(line) + "\n";
        };
        start();
    }
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    ~Table() { stop(); }

    /// Again, it takes the same port.
    void start() {
        host_ = must(Host::open(
            must(World::open({.file = folder / "world.talus", .preset = "flat", .workers = 0})),
            std::make_shared<Masonry>()));
        server_ = must(Server::open(*host_, desc_));
        port = server_->port();
        desc_.listen = fmt::format("127.0.0.1:{}", port);
        is_running_ = true;
        thread_ =
            std::thread([this] { EXPECT_TRUE(server_->run([this] { return run_tasks(); })); });
    }
    void stop() {
        is_running_ = false;
        if (thread_.joinable()) thread_.join();
        server_.reset();
        host_.reset();
    }

    /// Between two ticks.
    void on_host(const std::function<void(Host&)>& work) {
        std::packaged_task<void()> task([&] { work(*host_); });
        std::future<void> done = task.get_future();
        {
            const std::scoped_lock lock(mutex_);
            tasks_.push_back(std::move(task));
        }
        done.get();
    }
    /// The answer, or the error.
    std::string console(const std::string& line) {
        Result<std::string> answer;
        on_host([&](Host& host) { answer = host.run_line(nullptr, line); });
        return answer ? *answer : answer.error().message;
    }
    std::string invite(Role role = Role::builder) {
        return console(fmt::format("invite {}", name_of(role)));
    }
    std::string log() {
        const std::scoped_lock lock(mutex_);
        return log_;
    }

    /// Each name has a machine of its own.
    [[nodiscard]] ConnectionDesc client(const std::string& invitation,
                                        const std::string& name) const {
        return {.invitation = invitation,
                .name = name,
                .world = {.workers = 0},
                .keys = folder / ("keys of " + name),
                .cache = folder / ("cache of " + name)};
    }

    TempFolder folder;
    std::uint16_t port = 0;

private:
    bool run_tasks() {
        std::unique_lock lock(mutex_);
        std::deque<std::packaged_task<void()>> tasks = std::exchange(tasks_, {});
        lock.unlock();
        for (auto& task : tasks) task();
        return is_running_;
    }

    ServerDesc desc_;
    std::unique_ptr<Host> host_;
    std::optional<Server> server_;
    std::thread thread_;
    std::atomic<bool> is_running_ = false;
    std::mutex mutex_;
    std::deque<std::packaged_task<void()>> tasks_;
    std::string log_;
};

/// A Connection, with a frame loop in real time.
struct Guest {
    explicit Guest(const ConnectionDesc& desc) : link(must(Connection::open(desc))) {}

    void frame(const Intent& intent = {}) {
        const Clock::time_point now = Clock::now();
        status = link.advance(
            std::chrono::duration<double>(now - std::exchange(last_frame, now)).count(), {intent});
        must(link.world().update());
        for (const Message& event : link.client().take_events()) {
            if (const auto line = event.as<ChatLine>())
                heard += line->name + ": " + line->text + "\n";
            if (const auto notice = event.as<Notice>()) heard += notice->text + "\n";
        }
    }
    bool plays_until(const std::function<bool()>& holds, const Intent& intent = {}) {
        return eventually([&] {
            frame(intent);
            return holds();
        });
    }
    bool hears(std::string_view text) {
        return plays_until([&] { return heard.find(text) != std::string::npos; });
    }
    bool sees(BlockPos at, std::string_view block) {
        return plays_until(
            [&] { return link.world().name(link.world().get(at).value_or(Block::air)) == block; });
    }
    /// Why the server has sent them away.
    std::string dismissal() {
        return plays_until([&] { return !status; }) ? status.error().message : "";
    }
    [[nodiscard]] Vec3d feet() { return link.client().self().body.position; }

    Connection link;
    Status status;
    std::string heard;
    Clock::time_point last_frame = Clock::now();
};

}  // namespace talus::net

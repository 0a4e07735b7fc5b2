// A private PostgreSQL, and a link to it that can be slowed or cut.
#pragma once

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <list>
#include <stdexcept>
#include <string>
#include <thread>

namespace talus {

/// It stops when this process ends.
class PrivatePostgres {
public:
    PrivatePostgres() : folder_(run("new " + std::to_string(getpid()))) {
        std::ifstream(folder_ + "/port") >> port;
    }
    void kill() const { run("kill " + folder_); }
    void start() const { run("start " + folder_); }

    [[nodiscard]] static std::string address(int at_port, const std::string& world) {
        return "postgresql://postgres:hush-hush@127.0.0.1:" + std::to_string(at_port) +
               "/postgres?sslmode=disable#" + world;
    }
    [[nodiscard]] std::string address(const std::string& world) const {
        return address(port, world);
    }

    int port = 0;

private:
    static std::string run(const std::string& words) {
        // NOLINTNEXTLINE(bugprone-command-processor): the command is the project's own.
        std::FILE* output = popen(("bash '" TALUS_PRIVATE_POSTGRES "' " + words).c_str(), "r");
        std::array<char, 256> line{};
        const bool has_line = output != nullptr && std::fscanf(output, "%255s", line.data()) == 1;
        if (output == nullptr || pclose(output) != 0)
            throw std::runtime_error("private-postgres " + words + " has failed");
        return has_line ? line.data() : "";
    }

    std::string folder_;
};

/// Passes each connection on to a port of the loopback address.
class DatabaseLink {
public:
    enum class Cut : std::uint8_t { never, before_commit, after_commit };

    /// `delay` is added to each answer.
    explicit DatabaseLink(int to_port, std::chrono::milliseconds delay = {}) : delay_(delay) {
        sockaddr_in address = loopback(0);
        socklen_t size = sizeof address;
        if (bind(listener_, reinterpret_cast<sockaddr*>(&address), size) != 0 ||
            listen(listener_, 16) != 0 ||
            getsockname(listener_, reinterpret_cast<sockaddr*>(&address), &size) != 0)
            throw std::runtime_error("there is no port for the link");
        port = ntohs(address.sin_port);
        acceptor_ = std::jthread([this, to_port](const std::stop_token& stop) {
            std::list<std::jthread> links;
            for (pollfd waiting{listener_, POLLIN, 0}; !stop.stop_requested();) {
                if (poll(&waiting, 1, 50) != 1) continue;
                links.emplace_back(
                    [this, to_port, client = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)](
                        const std::stop_token& ending) { relay(client, to_port, ending); });
            }
            close(listener_);
        });
    }

    int port = 0;
    std::atomic<Cut> next_cut = Cut::never;  ///< It goes back to `never` once it has happened.

private:
    static sockaddr_in loopback(int at_port) {
        return {AF_INET, htons(static_cast<std::uint16_t>(at_port)), {htonl(INADDR_LOOPBACK)}, {}};
    }

    void relay(int client, int to_port, const std::stop_token& stop) {
        const int server = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
        sockaddr_in address = loopback(to_port);
        bool is_open = connect(server, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
        const int yes = 1;
        for (const int end : {client, server})
            setsockopt(end, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
        std::string bytes(1 << 16, '\0');
        Cut cut = Cut::never;
        for (bool is_asked = false; is_open && !stop.stop_requested();) {
            std::array ends{pollfd{client, POLLIN, 0}, pollfd{server, POLLIN, 0}};
            if (poll(ends.data(), 2, 50) < 1) continue;
            const bool is_answer = ends[1].revents != 0;
            const ssize_t size = read(is_answer ? server : client, bytes.data(), bytes.size());
            if (size <= 0 || (is_answer && cut == Cut::after_commit)) break;
            if (!is_answer &&
                std::string_view(bytes.data(), size).find("COMMIT") != std::string::npos)
                cut = next_cut.exchange(Cut::never);
            if (is_answer && is_asked) std::this_thread::sleep_for(delay_);
            is_asked = !is_answer;
            is_open = cut != Cut::before_commit &&
                      send(is_answer ? client : server, bytes.data(), size, MSG_NOSIGNAL) == size;
        }
        close(client);
        close(server);
    }

    std::chrono::milliseconds delay_;
    int listener_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    std::jthread acceptor_;
};

}  // namespace talus

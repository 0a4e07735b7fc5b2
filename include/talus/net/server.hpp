// Opens a Host to other players. docs/cpp/networking.md is the guide.
//
//     auto host = must(talus::Host::open(std::move(world), std::make_shared<MyRules>()));
//     auto server = must(talus::Server::open(*host, {.listen = "0.0.0.0:26180"}));
//     puts(must(server.invite(talus::Role::builder)).c_str());
//     must(server.run());
//
// A Game has its own, behind "Invite friends". It needs no OpenGL. Use it on the world's thread;
// its sockets have a thread of their own. The Host must outlive it.
//
// It gives the Host chat, the list of players, and these verbs for `Host::run_line`: `players`,
// and for operators `invite ROLE`, `withdraw INVITATION|all`, `kick NAME`, `ban NAME`,
// `unban NAME`, `role NAME ROLE`, `forget NAME`, `transfer NAME INVITATION`, `say TEXT` and `stop`.
#pragma once

#include <chrono>
#include <talus/game/host.hpp>

namespace talus {

inline constexpr std::uint16_t default_port = 26'180;

/// This machine's address on its local network, or else loopback's. Nothing is sent to learn it.
[[nodiscard]] std::string local_host();
/// A player's name is 1 to 24 letters, digits and signs of any script, with no spaces.
[[nodiscard]] Status check_player_name(std::string_view name);

enum class LogLevel : std::uint8_t { info, warning };

struct ServerDesc {
    /// `HOST:PORT`. Port 0 takes a free one, and host `0.0.0.0` or `[::]` opens it to the network.
    std::string listen = "127.0.0.1:26180";
    std::string public_host = {};  ///< For invitations. Empty: where it listens, or `local_host`.
    /// The folder for its key. Empty: `keys` in the user's `talus` folder. Without the key, neither
    /// the world's invitations nor its players' keys are good any more.
    std::filesystem::path keys = {};
    int max_players = 512;  ///< Operators get in even so.
    double sight = 256;     ///< In blocks. A player learns of no other who is further away.
    /// A peer is dropped when it takes this long to get in, is silent, or reads nothing.
    std::chrono::milliseconds patience{10'000};
    /// It is given lines with no secrets and no control characters.
    std::function<void(LogLevel, std::string_view)> log = {};
    /// Offers Prometheus's metrics on this port of loopback. 0 takes a free one, and logs it.
    std::optional<std::uint16_t> metrics_port = {};
    /// Once saves have failed for this long, `run` refuses builders' edits until one succeeds.
    std::chrono::seconds unsaved_limit{600};
};

namespace net {
struct ServerState;
}

class Server {
public:
    /// A Host may have one at a time.
    [[nodiscard]] static Result<Server> open(Host& host, ServerDesc desc = {});

    Server(Server&&) noexcept;
    Server& operator=(Server&&) noexcept;
    /// Tells its players, who leave the Host.
    ~Server();

    [[nodiscard]] std::uint16_t port() const;
    /// A new `talus://HOST:PORT/TOKEN`. It admits any number of players in that role, under any
    /// host name or port, until it is withdrawn. The world keeps only its hash, and is saved now.
    [[nodiscard]] Result<std::string> invite(Role role);

    /// Ticks and updates the Host in real time until the `stop` verb, or until `goes_on`, which is
    /// called between ticks, returns false. It logs a tick's failures and goes on. In the end it
    /// sends the players away, and saves a world that has a file. It fails with `ErrorCode::in_use`
    /// if another server takes the world over.
    [[nodiscard]] Status run(const std::function<bool()>& goes_on = {});
    /// Of the last round of `run`: receiving, ticking, updating and sending.
    [[nodiscard]] double tick_seconds() const;

    // For a loop of your own.

    /// Before the Host's ticks: lets players in and out, and submits their commands.
    void receive();
    /// After them: sends snapshots and the world's changes. It never waits.
    void send();
    /// Whether an operator has said `stop`.
    [[nodiscard]] bool is_stopping() const;

private:
    explicit Server(std::unique_ptr<net::ServerState> state);
    std::unique_ptr<net::ServerState> state_;
};

}  // namespace talus

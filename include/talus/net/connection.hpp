// A player's link to a Server: a copy of its world, and a Client that predicts and interpolates.
//
//     auto connection = must(talus::Connection::open({.invitation = invitation, .name = "Ada"}));
//     auto game = must(talus::Game::join(shell, connection));
//
// or with no window, in each frame:
//
//     connection.client().send(Dig{at});
//     must(connection.advance(seconds, {.intent = {.forward = 1}}));
//     must(connection.world().update());
//
// It trusts nothing that the server sends, and needs no OpenGL. Use it on its world's thread; its
// socket has a thread of its own.
#pragma once

#include <chrono>
#include <functional>
#include <talus/game/client.hpp>
#include <talus/prop_model.hpp>
#include <vector>

namespace talus {

enum class Purpose : std::uint8_t {
    play,  ///< It takes the place of this player's earlier connection, and comes back if dropped.
    look,  ///< Only for reading the world, as it is seen from the player's place.
    console,  ///< Only for `run_line`. It has no world.
};

struct ConnectionDesc {
    std::string invitation = {};
    /// It belongs to the first key that uses it on that server. Empty: one that is made of the key.
    std::string name = {};
    std::string game = {};  ///< If set, a server whose rules have another name is refused.
    Purpose purpose = Purpose::play;
    /// Its workers and budgets, and the generator if the game has one. The rest is ignored.
    WorldDesc world = {};
    /// Entities' models that this program has too. The server sends only those that differ.
    std::vector<PropModel> models = {};
    /// For the player's keys and for what servers have sent. Empty: the user's `talus` folders.
    std::filesystem::path keys = {}, cache = {};
    /// A server that is silent for this long counts as gone.
    std::chrono::milliseconds patience{10'000};
    /// Called many times a second during `open`, with the share done. Returning false cancels it.
    std::function<bool(double)> progress = {};
};

struct Traffic {
    std::uint64_t received = 0, sent = 0;  ///< Bytes, with those of TLS.
};

namespace net {
struct ConnectionState;
}

class Connection {
public:
    /// Returns once the player's surroundings have arrived. The error says why it was refused.
    [[nodiscard]] static Result<Connection> open(const ConnectionDesc& desc);

    Connection(Connection&&) noexcept;
    Connection& operator=(Connection&&) noexcept;
    /// The player leaves.
    ~Connection();

    /// It takes in changes during `update`, and refuses edits. A read of a distant place waits for
    /// the server, and fails if that withholds it. Not with `Purpose::console`.
    [[nodiscard]] World& world();
    /// Its `self` is predicted, and its `others` are shown as they were a moment ago.
    [[nodiscard]] Client& client();
    [[nodiscard]] Purpose purpose() const;
    [[nodiscard]] Role role() const;
    /// `HOST:PORT`, without the secret.
    [[nodiscard]] std::string address() const;

    /// Call it once a frame, in place of `Client::advance`. Fails once the server has sent the
    /// player away for good. While offline the player stands still, and commands are dropped.
    [[nodiscard]] Status advance(double seconds, const Movement& movement);
    /// Shows at once what the last command that was sent should do to the world. What `writes`
    /// sets gives way to the real outcome when that arrives. False if nothing is shown.
    bool predict(const std::function<Status()>& writes);
    /// As `Host::run_line`, and waits for the answer, or until `is_wanted` returns false.
    [[nodiscard]] Result<std::string> run_line(std::string_view line,
                                               const std::function<bool()>& is_wanted = {});

    /// Why it is trying to connect again, if it is.
    [[nodiscard]] Status online() const;
    [[nodiscard]] Traffic traffic() const;

private:
    explicit Connection(std::unique_ptr<net::ConnectionState> state);
    std::unique_ptr<net::ConnectionState> state_;
};

}  // namespace talus

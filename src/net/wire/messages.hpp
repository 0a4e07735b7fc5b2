// What passes in the control lane, and a client's commands. docs/engine/protocol.md specifies them.
#pragma once

#include <talus/net/connection.hpp>
#include <talus/net/replication.hpp>

#include "net/transport/framing.hpp"

namespace talus::net {

inline constexpr std::uint32_t protocol_version = 1;
inline constexpr std::size_t longest_console_line = 65'536;
inline constexpr LaneLimits from_client_limits{80 << 10, 128 << 10, max_replication_message};
inline constexpr LaneLimits from_server_limits{2 << 20, 2 << 20, max_replication_message};

/// A client's first message. Every version begins it with its number.
struct Hello {
    static constexpr char tag = 1;
    std::uint32_t version = protocol_version;
    std::string secret = {}, name = {}, game = {};
    Purpose purpose = Purpose::play;
    void fields(auto& f) {
        f(version);
        if (version != protocol_version) return;
        f(secret, name, game, purpose);
        f.require(purpose <= Purpose::console);
    }
};

/// The server's last message. It is the same in every version.
struct Goodbye {
    static constexpr char tag = 2;
    std::string reason = {};
    ErrorCode code = ErrorCode::invalid;  ///< With `ErrorCode::io`, it is worth coming back.
    void fields(auto& f) { f(reason, code); }
};

struct Welcome {
    static constexpr char tag = 3;
    RulesDesc rules = {};
    Role role = Role::guest;
    void fields(auto& f) {
        f(rules, role);
        f.require(role <= Role::operator_);
    }
};

/// A console line. The next may be sent once it has its Reply.
struct Request {
    static constexpr char tag = 4;
    std::string line = {};
    void fields(auto& f) { f(line); }
};

struct Reply {
    static constexpr char tag = 5;
    std::string text = {};
    std::optional<ErrorCode> failure = {};
    void fields(auto& f) { f(text, failure); }
};

template <class T>
[[nodiscard]] std::string pack(const T& message) {
    return T::tag + encode(message);
}

/// Empty if it is of another kind, or malformed.
template <class T>
[[nodiscard]] std::optional<T> unpack(std::string_view bytes) {
    if (!bytes.starts_with(T::tag)) return std::nullopt;
    Result<T> message = decode<T>(bytes.substr(1));
    return message ? std::optional(std::move(*message)) : std::nullopt;
}

/// One for each end of a link, since each Movement is a patch on the one before.
class CommandCodec {
public:
    static constexpr std::size_t longest_command = 64 << 10, most_in_a_message = 128;

    /// Takes as many from the front as fit in one message.
    [[nodiscard]] std::string write(std::span<const Command>& commands);
    [[nodiscard]] Result<std::vector<Command>> read(std::string_view message);

private:
    std::string movement_;
    std::uint64_t sequence_ = 0;
};

}  // namespace talus::net

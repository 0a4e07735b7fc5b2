// Addresses and invitations, as people type them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "net/transport/keys.hpp"

namespace talus::net {

struct Address {
    std::string host;  ///< A name, or numbers. Those of IPv6 have no brackets here.
    std::uint16_t port = 0;

    /// `HOST:PORT`, `[IPV6]:PORT`, or a host alone, which has the usual port.
    [[nodiscard]] static Result<Address> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
};

inline constexpr std::size_t secret_bytes = 16;

struct Invitation {
    Address address;
    Fingerprint server;
    std::string secret;

    /// `talus://HOST:PORT/TOKEN`. An error never repeats the token.
    [[nodiscard]] static Result<Invitation> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
};

}  // namespace talus::net

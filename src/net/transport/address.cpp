#include "net/transport/address.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>

#include <talus/net/server.hpp>

#include "core/error.hpp"
#include "core/text.hpp"

namespace talus::net {
namespace {

constexpr std::string_view invitation_scheme = "talus://";

bool is_host_character(char c) {
    return absl::ascii_isalnum(static_cast<unsigned char>(c)) ||
           std::string_view(".-_:%").find(c) != std::string_view::npos;
}

}  // namespace

Result<Address> Address::parse(std::string_view text) {
    text = trimmed(text);
    const bool has_brackets = text.starts_with('[') && text.find(']') != std::string_view::npos;
    const std::size_t host_end = has_brackets ? text.find(']') + 1 : text.find(':');
    std::string_view host = text.substr(0, host_end);
    const std::string_view rest = text.substr(host.size());
    if (has_brackets) host = host.substr(1, host.size() - 2);
    const long long port = rest.empty()
                               ? default_port
                               : parse_integer(rest[0] == ':' ? rest.substr(1) : "").value_or(-1);
    constexpr std::size_t longest_host = 253;
    if (host.empty() || host.size() > longest_host ||
        !std::ranges::all_of(host, is_host_character) || port < 0 || port > UINT16_MAX)
        return fail(
            "an address is HOST:PORT, such as 127.0.0.1:{0} or [::1]:{0}, with a port up to 65535",
            default_port);
    return Address{std::string(host), static_cast<std::uint16_t>(port)};
}

std::string Address::text() const {
    return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                               : fmt::format("[{}]:{}", host, port);
}

Result<Invitation> Invitation::parse(std::string_view text) {
    text = trimmed(text);
    const std::size_t slash = text.find('/', invitation_scheme.size());
    if (!text.starts_with(invitation_scheme) || slash == std::string_view::npos)
        return fail("an invitation looks like talus://HOST:PORT/TOKEN");
    auto address =
        Address::parse(text.substr(invitation_scheme.size(), slash - invitation_scheme.size()));
    if (!address) return fail(address.error());
    std::string token;
    if (!absl::WebSafeBase64Unescape(std::string(text.substr(slash + 1)), &token) ||
        token.size() != fingerprint_bytes + secret_bytes)
        return fail("the invitation is cut short or mistyped: its token must have 64 characters");
    return Invitation{std::move(*address), token.substr(0, fingerprint_bytes),
                      token.substr(fingerprint_bytes)};
}

std::string Invitation::text() const {
    return fmt::format("{}{}/{}", invitation_scheme, address.text(),
                       absl::WebSafeBase64Escape(server + secret));
}

}  // namespace talus::net

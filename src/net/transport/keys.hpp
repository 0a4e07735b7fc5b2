// Ed25519 keys, which are the identities of servers and players, and the TLS that proves them.
#pragma once

#include <openssl/types.h>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <talus/types.hpp>

namespace talus::net {

/// The SHA-256 of a public key, as 32 bytes.
using Fingerprint = std::string;
inline constexpr std::size_t fingerprint_bytes = 32;

[[nodiscard]] std::string sha256(std::string_view bytes);
/// Fit for a secret.
[[nodiscard]] Result<std::string> random_bytes(std::size_t count);
[[nodiscard]] std::string to_hex(std::string_view bytes);

/// Empty unless the certificate has an Ed25519 key.
[[nodiscard]] Fingerprint fingerprint_of(const X509* certificate);

class Key {
public:
    [[nodiscard]] static Result<Key> generate();
    /// Makes the file, and its folder, if there is none. Only this user can read them.
    [[nodiscard]] static Result<Key> load_or_create(const std::filesystem::path& file);

    [[nodiscard]] const Fingerprint& fingerprint() const { return fingerprint_; }
    /// Restricts a context to TLS 1.3 with Ed25519, and has it present this key.
    [[nodiscard]] Status install(SSL_CTX* context) const;

private:
    explicit Key(EVP_PKEY* key);
    [[nodiscard]] Status write(const std::filesystem::path& file) const;

    std::shared_ptr<EVP_PKEY> key_;
    Fingerprint fingerprint_;
};

/// `wanted`, or if that is empty, the user's own folder of keys.
[[nodiscard]] Result<std::filesystem::path> key_folder(const std::filesystem::path& wanted);

}  // namespace talus::net

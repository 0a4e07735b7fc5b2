#include "net/transport/keys.hpp"

#include <absl/strings/escaping.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/ssl.h>

#include <array>
#include <talus/files.hpp>

#include "core/error.hpp"
#include "core/file.hpp"
#include "core/text.hpp"

namespace talus::net {
namespace {

namespace fs = std::filesystem;
using Bio = std::unique_ptr<BIO, decltype(&BIO_free)>;

tl::unexpected<Error> openssl_failure(const char* doing) {
    const char* reason = ERR_reason_error_string(ERR_get_error());
    ERR_clear_error();
    return fail(ErrorCode::unsupported, "OpenSSL cannot {}: {}", doing,
                reason != nullptr ? reason : "it gives no reason");
}

Fingerprint fingerprint_of_key(const EVP_PKEY* key) {
    std::array<std::uint8_t, 32> raw{};
    std::size_t size = raw.size();
    if (key == nullptr || EVP_PKEY_get_id(key) != EVP_PKEY_ED25519 ||
        EVP_PKEY_get_raw_public_key(key, raw.data(), &size) != 1)
        return {};
    return sha256(text_of_bytes(raw));
}

}  // namespace

std::string sha256(std::string_view bytes) {
    std::array<std::uint8_t, fingerprint_bytes> digest{};
    if (EVP_Digest(bytes.data(), bytes.size(), digest.data(), nullptr, EVP_sha256(), nullptr) != 1)
        throw std::bad_alloc();
    return std::string(text_of_bytes(digest));
}

Result<std::string> random_bytes(std::size_t count) {
    Bytes bytes(count);
    if (RAND_bytes(bytes.data(), static_cast<int>(count)) != 1)
        return openssl_failure("make random numbers");
    return std::string(text_of_bytes(bytes));
}

std::string to_hex(std::string_view bytes) {
    return absl::BytesToHexString({bytes.data(), bytes.size()});
}

Fingerprint fingerprint_of(const X509* certificate) {
    return certificate == nullptr ? "" : fingerprint_of_key(X509_get0_pubkey(certificate));
}

Key::Key(EVP_PKEY* key) : key_(key, EVP_PKEY_free), fingerprint_(fingerprint_of_key(key)) {}

Result<Key> Key::generate() {
    Key key(EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"));
    if (key.fingerprint_.empty()) return openssl_failure("make a key");
    return key;
}

Status Key::write(const fs::path& file) const {
    const Bio pem(BIO_new(BIO_s_mem()), BIO_free);
    if (!pem ||
        PEM_write_bio_PrivateKey(pem.get(), key_.get(), nullptr, nullptr, 0, nullptr, nullptr) != 1)
        return openssl_failure("write a key");
    char* text = nullptr;
    const auto size = static_cast<std::size_t>(BIO_get_mem_data(pem.get(), &text));

    std::error_code error;
    if (fs::create_directories(file.parent_path(), error))
        fs::permissions(file.parent_path(), fs::perms::owner_all, error);
    return create_private_file(file, bytes_of_text({text, size}));
}

Result<Key> Key::load_or_create(const fs::path& file) {
    if (std::error_code unknown; !fs::exists(file, unknown)) {
        const Status made = generate().and_then([&](const Key& key) { return key.write(file); });
        // Of two programs that make it at once, the first wins.
        if (!made && made.error().code != ErrorCode::already_exists) return fail(made.error());
    }
    const auto text = read_file(file, 1 << 20);
    if (!text) return fail(text.error());
    const Bio pem(BIO_new_mem_buf(text->data(), static_cast<int>(text->size())), BIO_free);
    const auto no_password = [](char* /*into*/, int /*size*/, int /*way*/, void* /*data*/) {
        return -1;
    };
    Key key(pem ? PEM_read_bio_PrivateKey(pem.get(), nullptr, no_password, nullptr) : nullptr);
    ERR_clear_error();
    if (key.fingerprint_.empty())
        return fail(ErrorCode::damaged, "{} is not an Ed25519 key", display_name(file));
    return key;
}

Status Key::install(SSL_CTX* context) const {
    // The certificate is only an envelope for the key: nobody reads its names or its dates.
    const std::unique_ptr<X509, decltype(&X509_free)> certificate(X509_new(), X509_free);
    X509* const envelope = certificate.get();
    constexpr long longest_certificates = 2'048;
    const bool is_done = envelope != nullptr &&
                         X509_gmtime_adj(X509_getm_notBefore(envelope), 0) != nullptr &&
                         X509_gmtime_adj(X509_getm_notAfter(envelope), 0) != nullptr &&
                         X509_set_pubkey(envelope, key_.get()) == 1 &&
                         X509_sign(envelope, key_.get(), nullptr) > 0 &&
                         SSL_CTX_use_certificate(context, envelope) == 1 &&
                         SSL_CTX_use_PrivateKey(context, key_.get()) == 1 &&
                         SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION) == 1 &&
                         SSL_CTX_set1_sigalgs_list(context, "ed25519") == 1 &&
                         SSL_CTX_set1_groups_list(context, "X25519") == 1 &&
                         SSL_CTX_set_num_tickets(context, 0) == 1;
    if (!is_done) return openssl_failure("set up TLS 1.3");
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_max_cert_list(context, longest_certificates);
    return {};
}

Result<fs::path> key_folder(const fs::path& wanted) {
    if (!wanted.empty()) return wanted;
    return user_folder(Folder::data, "talus").map([](const fs::path& own) { return own / "keys"; });
}

}  // namespace talus::net

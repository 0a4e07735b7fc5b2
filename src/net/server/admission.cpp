#include "net/server/admission.hpp"

#include <talus/net/server.hpp>

#include "core/error.hpp"
#include "net/transport/address.hpp"
#include "net/wire/text.hpp"

namespace talus::net {
namespace {

constexpr std::string_view world_id_record = "net/id";
constexpr std::size_t world_id_bytes = 16;

/// It becomes part of a file's name, and a world may have come from anyone.
bool is_world_id(std::string_view id) {
    return id.size() == 2 * world_id_bytes &&
           id.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace

Admission::Admission(World& world, Key key)
    : world_(&world),
      key_(std::move(key)),
      prefix_(fmt::format("net/{}/", to_hex(key_.fingerprint().substr(0, 8)))) {}

Result<Admission> Admission::open(World& world, const std::filesystem::path& keys) {
    std::string id = world.data(world_id_record).value_or("");
    const bool is_known = is_world_id(id);
    if (!is_known) {
        const Status named = random_bytes(world_id_bytes).and_then([&](const std::string& bytes) {
            return world.set_data(world_id_record, id = to_hex(bytes));
        });
        if (!named) return fail(named.error());
    }
    const auto folder = key_folder(keys);
    if (!folder) return fail(folder.error());
    const std::filesystem::path file = *folder / fmt::format("server-{}.pem", id);
    std::error_code unknown;
    const bool is_lost = is_known && !std::filesystem::exists(file, unknown);
    auto key = Key::load_or_create(file);
    if (!key) return fail(key.error());

    Admission admission(world, std::move(*key));
    if (is_lost) admission.lost_key_ = file;
    const std::string prefix = admission.prefix_ + "invitation/";
    const auto records = world.data_keys(prefix);
    if (!records) return fail(records.error());
    for (const std::string& record : *records) {
        const Result<Role> role = decode<Role>(world.data(record).value_or(""));
        if (role && *role <= Role::operator_)
            admission.invitations_[record.substr(prefix.size())] = *role;
    }
    return admission;
}

std::string Admission::digest_of(std::string_view secret) const {
    return to_hex(sha256(key_.fingerprint() + std::string(secret)));
}

Result<std::string> Admission::invite(Role role) {
    auto secret = random_bytes(secret_bytes);
    if (!secret) return secret;
    const std::string digest = digest_of(*secret);
    if (const Status kept = world_->set_data(prefix_ + "invitation/" + digest, encode(role)); !kept)
        return fail(kept.error());
    invitations_[digest] = role;
    return secret;
}

std::optional<Role> Admission::role_of(const std::string& digest) const {
    const auto found = invitations_.find(digest);
    return found == invitations_.end() ? std::nullopt : std::optional(found->second);
}

Status Admission::withdraw(const std::optional<std::string>& digest) {
    if (digest && !invitations_.contains(*digest))
        return fail(ErrorCode::not_found, "this server has no such invitation");
    for (const auto& [each, role] : std::map(invitations_)) {
        if (digest && each != *digest) continue;
        if (Status gone = world_->set_data(prefix_ + "invitation/" + each, {}); !gone) return gone;
        invitations_.erase(each);
    }
    return {};
}

std::string Admission::identity_of(std::string_view name) {
    return "@" + name_skeleton(name);
}

std::string Admission::name_record(std::string_view name) const {
    return prefix_ + "name/" + name_skeleton(name);
}

std::string Admission::ban_record(const Fingerprint& player) const {
    return prefix_ + "ban/" + to_hex(player);
}

Status Admission::check(const Fingerprint& player, std::string_view name) const {
    if (world_->data(ban_record(player)))
        return fail(ErrorCode::read_only, "you are banned from this server");
    if (world_->data(name_record(name)).value_or(player) != player)
        return fail(ErrorCode::already_exists,
                    "the name '{}' is taken on this server. If it is yours, an operator can "
                    "`forget` its old key",
                    name);
    return {};
}

Status Admission::claim(const Fingerprint& player, std::string_view name) {
    return world_->set_data(name_record(name), player);
}

Result<Fingerprint> Admission::key_named(std::string_view name) const {
    const auto player = check_player_name(name) ? world_->data(name_record(name)) : std::nullopt;
    if (!player)
        return fail(ErrorCode::not_found, "nobody named '{}' has played here",
                    printable(name, longest_name_bytes));
    if (*player == key_.fingerprint()) return fail("that cannot be done to the host");
    return *player;
}

Result<Fingerprint> Admission::set_banned(std::string_view name, bool is_banned) {
    return key_named(name).and_then([&](const Fingerprint& player) {
        return world_
            ->set_data(ban_record(player),
                       is_banned ? std::optional(std::string(name)) : std::nullopt)
            .map([&] { return player; });
    });
}

Result<Fingerprint> Admission::set_role(std::string_view name, std::optional<Role> role) {
    return key_named(name).and_then([&](const Fingerprint& player) {
        return world_
            ->set_data(prefix_ + "role/" + to_hex(player),
                       role ? std::optional(encode(*role)) : std::nullopt)
            .map([&] { return player; });
    });
}

std::optional<Role> Admission::given_role(const Fingerprint& player) const {
    const Result<Role> role =
        decode<Role>(world_->data(prefix_ + "role/" + to_hex(player)).value_or(""));
    return role && *role <= Role::operator_ ? std::optional(*role) : std::nullopt;
}

Result<Fingerprint> Admission::forget(std::string_view name) {
    return key_named(name).and_then([&](const Fingerprint& player) {
        return world_->set_data(name_record(name), std::nullopt).map([&] { return player; });
    });
}

}  // namespace talus::net

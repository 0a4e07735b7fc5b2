// Who may come in: invitations, the owners of names, and bans. They are records of the world, which
// docs/engine/world-format.md lists, and hold no secret.
#pragma once

#include <map>
#include <talus/game/host.hpp>

#include "net/transport/keys.hpp"

namespace talus::net {

class Admission {
public:
    /// Finds the world's key in that folder, or makes one.
    [[nodiscard]] static Result<Admission> open(World& world, const std::filesystem::path& keys);

    [[nodiscard]] const Key& key() const { return key_; }
    /// Set if the world has been served before, with a key that is not here.
    [[nodiscard]] const std::optional<std::filesystem::path>& lost_key() const { return lost_key_; }

    /// Returns the secret.
    [[nodiscard]] Result<std::string> invite(Role role);
    /// Names an invitation without giving it away.
    [[nodiscard]] std::string digest_of(std::string_view secret) const;
    [[nodiscard]] std::optional<Role> role_of(const std::string& digest) const;
    /// With no digest, all of them.
    [[nodiscard]] Status withdraw(const std::optional<std::string>& digest);

    /// Fails if the key is banned, or if the name or one like it is another key's.
    [[nodiscard]] Status check(const Fingerprint& player, std::string_view name) const;
    /// Gives the name to the key, for good.
    [[nodiscard]] Status claim(const Fingerprint& player, std::string_view name);
    /// Of the key that has the name, which it returns.
    [[nodiscard]] Result<Fingerprint> set_banned(std::string_view name, bool is_banned);

    /// Gives the key that has the name a role, whatever its invitation, or with none takes that
    /// back.
    [[nodiscard]] Result<Fingerprint> set_role(std::string_view name, std::optional<Role> role);
    [[nodiscard]] std::optional<Role> given_role(const Fingerprint& player) const;
    /// The next key to use the name gets it. Returns the key that had it.
    [[nodiscard]] Result<Fingerprint> forget(std::string_view name);

    /// For `Host::join`. It follows the name, so that a name can be handed to a new key.
    [[nodiscard]] static std::string identity_of(std::string_view name);

private:
    Admission(World& world, Key key);
    /// Fails for the host's own key.
    [[nodiscard]] Result<Fingerprint> key_named(std::string_view name) const;
    [[nodiscard]] std::string name_record(std::string_view name) const;
    [[nodiscard]] std::string ban_record(const Fingerprint& player) const;

    World* world_;
    Key key_;
    std::string prefix_;  ///< Of its records. They count only under the key that made them.
    std::optional<std::filesystem::path> lost_key_;
    std::map<std::string, Role> invitations_;  ///< In memory, so that a stranger causes no read.
};

}  // namespace talus::net

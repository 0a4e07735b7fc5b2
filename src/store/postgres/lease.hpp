// Who owns a world in a database. An owner holds a lease, which a thread renews, and an epoch,
// which is a fencing token: every commit checks it, so an owner that has been replaced can write
// nothing.
#pragma once

#include <atomic>
#include <optional>

#include "core/periodic_thread.hpp"
#include "store/postgres/connection.hpp"

namespace talus::postgres {

class Lease {
public:
    /// Waits for a lease that nobody renews to run out. Fails with `ErrorCode::in_use` if it is
    /// renewed.
    [[nodiscard]] static Result<std::unique_ptr<Lease>> take(const std::string& uri,
                                                             const std::string& world_id);
    Lease(const std::string& uri, std::string world_id);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    /// Gives it up, so that a standby need not wait.
    ~Lease();

    /// Call it last before a commit. It holds off any takeover until then, and numbers the commit.
    [[nodiscard]] Status fence(Connection& connection, std::int64_t serial);
    /// The number of the last commit. It waits for one that is under way.
    [[nodiscard]] Result<std::int64_t> last_serial(Connection& connection);
    /// Fails once it is known that another has taken over.
    [[nodiscard]] Status status() const;

private:
    /// For a query on the world's row that finds it only under this epoch.
    [[nodiscard]] Result<Rows> while_owner(Result<Rows> rows);
    void renew();

    Connection connection_;
    std::string world_id_, epoch_;
    std::atomic<bool> is_lost_ = false;
    std::optional<PeriodicThread> renewer_;
};

}  // namespace talus::postgres

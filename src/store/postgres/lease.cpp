#include "store/postgres/lease.hpp"

#include "core/error.hpp"

namespace talus::postgres {

using namespace std::chrono_literals;

Lease::Lease(const std::string& uri, std::string world_id)
    : connection_(uri), world_id_(std::move(world_id)) {}

Result<std::unique_ptr<Lease>> Lease::take(const std::string& uri, const std::string& world_id) {
    auto lease = std::make_unique<Lease>(uri, world_id);
    Connection& connection = lease->connection_;
    if (const Status opened = connection.open(); !opened) return fail(opened.error());
    for (std::optional<Rows> first_seen;; std::this_thread::sleep_for(100ms)) {
        // After the database has restarted, the owner has a whole term in which to come back.
        const auto taken = connection.query(
            "UPDATE talus_worlds SET epoch = epoch + 1, last_write = 0, owned_until = "
            "clock_timestamp() + '5 s' WHERE id = $1 AND "
            "(owned_until IS NULL OR clock_timestamp() > greatest(owned_until, "
            "pg_postmaster_start_time() + '5 s')) RETURNING epoch",
            {world_id});
        if (!taken) return fail(taken.error());
        if (!taken->empty()) {
            lease->epoch_ = taken->at(0).at(0);
            break;
        }
        const auto seen =
            connection.query("SELECT owned_until FROM talus_worlds WHERE id = $1", {world_id});
        if (!seen || seen->empty())
            return seen ? fail(ErrorCode::not_found, "it has been deleted") : fail(seen.error());
        if (first_seen && *first_seen != *seen && !seen->at(0).at(0).empty())
            return fail(ErrorCode::in_use, "it is open for writing in another program");
        first_seen = *seen;
    }
    connection.patience = 3s;
    lease->renewer_.emplace(1s, [own = lease.get()](const std::stop_token& /*stop*/) {
        own->renew();
        return !own->is_lost_;
    });
    return lease;
}

Lease::~Lease() {
    if (!renewer_) return;
    renewer_.reset();
    std::ignore =
        connection_.query("UPDATE talus_worlds SET owned_until = NULL WHERE id = $1 AND epoch = $2",
                          {world_id_, epoch_});
}

void Lease::renew() {
    if (!connection_.open()) return;
    std::ignore =
        while_owner(connection_.query("UPDATE talus_worlds SET owned_until = clock_timestamp() "
                                      "+ '5 s' WHERE id = $1 AND epoch = $2 RETURNING id",
                                      {world_id_, epoch_}));
}

Result<Rows> Lease::while_owner(Result<Rows> rows) {
    if (!rows || !rows->empty()) return rows;
    is_lost_ = true;
    return fail(status().error());
}

Status Lease::status() const {
    if (is_lost_) return fail(ErrorCode::in_use, "another server has taken the world over");
    return {};
}

Status Lease::fence(Connection& connection, std::int64_t serial) {
    return while_owner(connection.query(
                           "UPDATE talus_worlds SET last_write = $3, owned_until = "
                           "clock_timestamp() + '5 s' WHERE id = $1 AND epoch = $2 RETURNING id",
                           {world_id_, epoch_, int8_value(serial)}))
        .map([](const Rows& /*row*/) {});
}

Result<std::int64_t> Lease::last_serial(Connection& connection) {
    return while_owner(
               connection.query(
                   "SELECT last_write FROM talus_worlds WHERE id = $1 AND epoch = $2 FOR UPDATE",
                   {world_id_, epoch_}))
        .map([](const Rows& rows) { return number_in(rows[0][0]); });
}

}  // namespace talus::postgres

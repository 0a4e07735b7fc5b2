// One connection to PostgreSQL, through libpq, which is loaded on first use.
#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <talus/types.hpp>
#include <vector>

namespace talus::postgres {

using Rows = std::vector<std::vector<std::string>>;

/// Parameters and results are in PostgreSQL's binary format, and never part of the SQL.
[[nodiscard]] std::string int8_value(std::int64_t number);
[[nodiscard]] std::int64_t number_in(std::string_view value);
[[nodiscard]] std::string bytea_array(const std::vector<std::string_view>& items);

/// For one thread at a time. A link that breaks or stalls fails with `ErrorCode::io`, and is
/// closed. No message holds the password.
class Connection {
public:
    explicit Connection(std::string uri);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    [[nodiscard]] bool is_open() const { return link_ != nullptr; }
    /// Does nothing if it is open. For a second after a failure it fails at once.
    [[nodiscard]] Status open();
    /// A transaction that is open is rolled back.
    void close();
    /// A missing table fails with `ErrorCode::not_found`.
    [[nodiscard]] Result<Rows> query(const char* sql,
                                     const std::vector<std::string>& parameters = {});

    std::chrono::seconds patience{30};  ///< For one query.

private:
    [[nodiscard]] tl::unexpected<Error> broken(std::string_view why);

    std::string uri_;
    void* link_ = nullptr;
    std::chrono::steady_clock::time_point next_attempt_;
    Error last_failure_;
};

}  // namespace talus::postgres

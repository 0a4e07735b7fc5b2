#include "store/postgres/connection.hpp"

#include "core/error.hpp"

#ifdef TALUS_PQ_FILE
#include <libpq-fe.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/shared_library.hpp"
#endif

namespace talus::postgres {
namespace {

std::string big_endian(std::uint64_t number, int bytes) {
    std::string value;
    for (int byte = bytes - 1; byte >= 0; --byte) value += static_cast<char>(number >> (8 * byte));
    return value;
}

}  // namespace

std::string int8_value(std::int64_t number) {
    return big_endian(number, 8);
}

std::int64_t number_in(std::string_view value) {
    std::uint64_t number = 0;
    for (const char byte : value) number = number << 8 | static_cast<std::uint8_t>(byte);
    return static_cast<std::int64_t>(number);
}

std::string bytea_array(const std::vector<std::string_view>& items) {
    // One dimension, no nulls, the type of its items, its length, and its first index.
    constexpr std::size_t bytea_oid = 17;
    std::string value;
    for (const std::size_t word :
         {std::size_t{1}, std::size_t{0}, bytea_oid, items.size(), std::size_t{1}})
        value += big_endian(word, 4);
    for (const std::string_view item : items) value.append(big_endian(item.size(), 4)).append(item);
    return value;
}

Connection::Connection(std::string uri) : uri_(std::move(uri)) {}

Connection::~Connection() {
    close();
}

tl::unexpected<Error> Connection::broken(std::string_view why) {
    last_failure_ = {
        fmt::format("the database cannot be reached: {}", why.substr(0, why.find('\n'))),
        ErrorCode::io};
    close();
    return fail(last_failure_);
}

#ifdef TALUS_PQ_FILE

namespace {

class PqFunctions : public LibraryFunctions {
public:
    PqFunctions() : LibraryFunctions(TALUS_PQ_FILE, TALUS_PQ_FOLDER) {}

    TALUS_FROM_LIBRARY(PQclear);
    TALUS_FROM_LIBRARY(PQconnectdbParams);
    TALUS_FROM_LIBRARY(PQconninfoFree);
    TALUS_FROM_LIBRARY(PQconninfoParse);
    TALUS_FROM_LIBRARY(PQconsumeInput);
    TALUS_FROM_LIBRARY(PQerrorMessage);
    TALUS_FROM_LIBRARY(PQfinish);
    TALUS_FROM_LIBRARY(PQflush);
    TALUS_FROM_LIBRARY(PQgetResult);
    TALUS_FROM_LIBRARY(PQgetlength);
    TALUS_FROM_LIBRARY(PQgetvalue);
    TALUS_FROM_LIBRARY(PQisBusy);
    TALUS_FROM_LIBRARY(PQnfields);
    TALUS_FROM_LIBRARY(PQntuples);
    TALUS_FROM_LIBRARY(PQresultErrorField);
    TALUS_FROM_LIBRARY(PQresultStatus);
    TALUS_FROM_LIBRARY(PQsendQueryParams);
    TALUS_FROM_LIBRARY(PQsetNoticeProcessor);
    TALUS_FROM_LIBRARY(PQsetnonblocking);
    TALUS_FROM_LIBRARY(PQsocket);
    TALUS_FROM_LIBRARY(PQstatus);
};

const PqFunctions& pq() {
    static const PqFunctions functions;
    return functions;
}

/// Sends what waits, and receives until a result is whole. False on a failure, or at the deadline.
bool await_result(PGconn* link, std::chrono::steady_clock::time_point deadline) {
    for (int unsent = 0; (unsent = pq().PQflush(link)) >= 0;) {
        if (unsent == 0 && pq().PQisBusy(link) == 0) return true;
        pollfd socket{pq().PQsocket(link),
                      static_cast<short>(unsent != 0 ? POLLIN | POLLOUT : POLLIN), 0};
        const bool is_silent = poll(&socket, 1, 200) == 0;
        if (pq().PQconsumeInput(link) == 0 ||
            (is_silent && std::chrono::steady_clock::now() > deadline))
            break;
    }
    return false;
}

Result<Rows> rows_of(const PGresult* result) {
    if (const auto status = pq().PQresultStatus(result);
        status != PGRES_TUPLES_OK && status != PGRES_COMMAND_OK) {
        const char* state = pq().PQresultErrorField(result, PG_DIAG_SQLSTATE);
        const char* message = pq().PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
        const bool lacks_table = state != nullptr && std::string_view(state) == "42P01";
        return fail(lacks_table ? ErrorCode::not_found : ErrorCode::io, "the database says: {}",
                    message != nullptr ? message : "the connection was lost");
    }
    Rows rows(pq().PQntuples(result));
    for (int row = 0; row < std::ssize(rows); ++row) {
        for (int field = 0; field < pq().PQnfields(result); ++field)
            rows[row].emplace_back(pq().PQgetvalue(result, row, field),
                                   pq().PQgetlength(result, row, field));
    }
    return rows;
}

}  // namespace

Status Connection::open() {
    if (is_open()) return {};
    if (!pq().problem.empty())
        return fail(ErrorCode::unsupported, "PostgreSQL needs libpq (on Debian: libpq5): {}",
                    pq().problem);
    // libpq's own message would quote the address, and its password with it.
    PQconninfoOption* parsed = pq().PQconninfoParse(uri_.c_str(), nullptr);
    if (parsed == nullptr || std::ranges::count(uri_.substr(0, uri_.find('?')), '@') > 1) {
        pq().PQconninfoFree(parsed);
        return fail(
            "that is not a PostgreSQL address. In a password, write / as %2F, @ as %40, # as %23 "
            "and % as %25");
    }
    pq().PQconninfoFree(parsed);
    if (std::chrono::steady_clock::now() < next_attempt_) return fail(last_failure_);
    // The address comes last, so that what it says wins.
    const std::array<const char*, 5> keywords{"connect_timeout", "client_encoding",
                                              "fallback_application_name", "dbname", nullptr};
    const std::array<const char*, 5> values{"3", "UTF8", "talus", uri_.c_str(), nullptr};
    PGconn* link = pq().PQconnectdbParams(keywords.data(), values.data(), 1);
    link_ = link;
    if (pq().PQstatus(link) != CONNECTION_OK || pq().PQsetnonblocking(link, 1) != 0) {
        next_attempt_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
        return broken(pq().PQerrorMessage(link));
    }
    pq().PQsetNoticeProcessor(link, [](void* /*context*/, const char* /*notice*/) {}, nullptr);
    return {};
}

void Connection::close() {
    if (is_open()) pq().PQfinish(static_cast<PGconn*>(std::exchange(link_, nullptr)));
}

Result<Rows> Connection::query(const char* sql, const std::vector<std::string>& parameters) {
    auto* link = static_cast<PGconn*>(link_);
    if (link == nullptr) return fail(last_failure_);
    std::vector<const char*> values;
    std::vector<int> lengths;
    for (const std::string& parameter : parameters) {
        if (parameter.size() >= 1 << 30)
            return fail(ErrorCode::too_large, "PostgreSQL takes no value of 1 GiB");
        values.push_back(parameter.data());
        lengths.push_back(static_cast<int>(parameter.size()));
    }
    const std::vector<int> binary(parameters.size(), 1);
    if (pq().PQsendQueryParams(link, sql, static_cast<int>(values.size()), nullptr, values.data(),
                               lengths.data(), binary.data(), 1) == 0)
        return broken(pq().PQerrorMessage(link));
    const auto deadline = std::chrono::steady_clock::now() + patience;
    Result<Rows> rows;
    while (await_result(link, deadline)) {
        const std::unique_ptr<PGresult, decltype(pq().PQclear)> result(pq().PQgetResult(link),
                                                                       pq().PQclear);
        if (!result)
            return pq().PQstatus(link) == CONNECTION_OK ? std::move(rows)
                                                        : broken("the connection was lost");
        if (rows) rows = rows_of(result.get());
    }
    return broken(pq().PQstatus(link) == CONNECTION_OK ? "it does not answer"
                                                       : "the connection was lost");
}

#else

Status Connection::open() {
    return fail(ErrorCode::unsupported,
                "this copy of Talus was built without PostgreSQL (libpq-dev)");
}

void Connection::close() {}

Result<Rows> Connection::query(const char* /*sql*/,
                               const std::vector<std::string>& /*parameters*/) {
    return open().map([] { return Rows(); });
}

#endif

}  // namespace talus::postgres

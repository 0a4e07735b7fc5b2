#include "store/sqlite/rows.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace talus {
namespace {

constexpr std::string_view head_magic = "TalusHd2";
constexpr std::uint32_t sign_bit = 1U << 31;
constexpr int lod_bias = 128;

template <class T, std::size_t N>
std::string bytes_of_numbers(const std::array<T, N>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), sizeof(numbers)};
}

template <class T, std::size_t N>
std::array<T, N> numbers_in(std::string_view bytes) {
    std::array<T, N> numbers{};
    bytes.copy(reinterpret_cast<char*>(numbers.data()), sizeof(numbers));
    return numbers;
}

}  // namespace

int check_format(const Database& database) {
    if (database.integer("PRAGMA application_id") != talus_application_id) {
        throw StoreError(SQLITE_NOTADB, "it is empty, or is not a Talus world");
    }
    const std::int64_t format = database.integer("PRAGMA user_version");
    if (format > world_format) {
        throw StoreError(
            SQLITE_MISMATCH,
            fmt::format("it has the newer format {}, and this Talus reads up to {}: update Talus",
                        format, world_format));
    }
    if (format < 1) throw StoreError::damage("its format version is missing");
    return static_cast<int>(format);
}

bool is_in_world(NodeKey key) {
    return is_in_world(key, 0);
}

bool is_in_world(NodeKey key, int section_y) {
    if (key.lod < -max_lod || key.lod > max_lod) return false;
    return coarsened(world_box, std::abs(key.lod) + section_shift)
        .contains({key.x, section_y, key.z});
}

std::string lod_entry_prefix(int lod) {
    return std::string(column_tag) + static_cast<char>(lod + lod_bias);
}

std::string column_entry_key(NodeKey key) {
    std::string bytes = lod_entry_prefix(key.lod);
    for (const int number : {key.x, key.z}) {
        for (int shift = 24; shift >= 0; shift -= 8)
            bytes += static_cast<char>((static_cast<std::uint32_t>(number) ^ sign_bit) >> shift);
    }
    return bytes;
}

std::optional<NodeKey> node_of_entry(std::string_view key) {
    if (key.size() != 10 || !key.starts_with(column_tag)) return std::nullopt;
    const auto number_at = [&](std::size_t at) {
        std::uint32_t number = 0;
        for (const char byte : key.substr(at, 4))
            number = number << 8 | static_cast<std::uint8_t>(byte);
        return static_cast<int>(number ^ sign_bit);
    };
    const NodeKey node{static_cast<std::uint8_t>(key[1]) - lod_bias, number_at(2), number_at(6)};
    return is_in_world(node) ? std::optional(node) : std::nullopt;
}

std::string ColumnEntry::to_value() const {
    return bytes_of_numbers(std::array{summary.top, summary.sections, records});
}

ColumnEntry ColumnEntry::from_value(std::string_view value) {
    const auto [top, sections, records] = numbers_in<int, 3>(value);
    return {{top, sections}, records};
}

std::string record_entry_value(std::int64_t checksum) {
    return bytes_of_numbers(std::array{static_cast<std::uint32_t>(checksum)});
}

std::string FileHead::to_value() const {
    const std::string bytes =
        std::string(head_magic) +
        bytes_of_numbers(std::array{stamp, previous, static_cast<std::uint64_t>(total)});
    return bytes + record_entry_value(checksum({}, bytes));
}

std::optional<FileHead> FileHead::find_in(std::string_view bytes) {
    const std::size_t at = bytes.rfind(head_magic);
    if (at == std::string_view::npos) return std::nullopt;
    const auto [stamp, previous, total] =
        numbers_in<std::uint64_t, 3>(bytes.substr(at + head_magic.size()));
    const FileHead head{stamp, previous, static_cast<std::int64_t>(total)};
    return bytes.substr(at).starts_with(head.to_value()) ? std::optional(head) : std::nullopt;
}

std::optional<FileHead> FileHead::read(const Database& database) {
    Statement row(database, "SELECT value FROM head");
    return row.step() ? find_in(row.bytes(0)) : std::nullopt;
}

}  // namespace talus

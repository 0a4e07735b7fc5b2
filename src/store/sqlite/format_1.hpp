// Reading the worlds of release 0.1, and migrating them.
#pragma once

#include "store/sqlite/directory.hpp"

namespace talus {

inline constexpr const char* format_1_total_key = "total";

std::int64_t format_1_node_checksum(NodeKey key, NodeSummary summary);

/// Format 1 has no directory, only a total of all checksums, so its lists are read whole.
class Format1Directory final : public Directory {
public:
    /// Throws if a row is missing, or if one that the whole world depends on is damaged.
    explicit Format1Directory(const Database& database);

    [[nodiscard]] Lookup find(std::string_view key) const override;
    [[nodiscard]] Listing<std::string> list(std::string_view prefix,
                                            std::size_t limit) const override;

    /// The keys of the records that fail their checksums.
    [[nodiscard]] const std::vector<std::string>& damaged_records() const { return damaged_; }
    /// Stands in for the stamp of format 2.
    [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }

private:
    Records entries_;
    std::vector<std::string> damaged_;
    std::uint64_t fingerprint_ = 0;
};

/// Builds the same world in format 2, in a temporary database. Damaged rows go along as they are,
/// and block names that no section uses are dropped.
Database convert_format_1(const Database& old, const Format1Directory& directory);

}  // namespace talus

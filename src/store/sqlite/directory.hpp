// The list of all that a world file holds. It is what tells a row that has vanished from one that
// never was.
#pragma once

#include "store/sqlite/sqlite.hpp"
#include "store/store.hpp"

namespace talus {

class Directory {
public:
    struct Lookup {
        std::optional<std::string> value;
        bool is_damaged = false;  ///< The entry is unsound, or its absence cannot be proved.
    };

    Directory() = default;
    Directory(const Directory&) = delete;
    Directory& operator=(const Directory&) = delete;
    virtual ~Directory() = default;

    [[nodiscard]] virtual Lookup find(std::string_view key) const = 0;
    /// It may stop once it has `limit` keys.
    [[nodiscard]] virtual Listing<std::string> list(std::string_view prefix,
                                                    std::size_t limit) const = 0;
};

/// A row of the `directory` table. A link that equals `key` is unknown.
struct DirectoryEntry {
    std::string key, previous, next, value;

    [[nodiscard]] std::int64_t checksum() const;
};

/// Format 2's directory: a doubly linked list in key order. Under its checksum each row names both
/// its neighbours, so either side of a gap proves what is absent there, as DNSSEC's NSEC records
/// do. A lookup takes one seek, and damage to a row costs only that row.
class LinkedDirectory final : public Directory {
public:
    explicit LinkedDirectory(const Database& database) : database_(database) {}

    [[nodiscard]] Lookup find(std::string_view key) const override;
    [[nodiscard]] Listing<std::string> list(std::string_view prefix,
                                            std::size_t limit) const override;

    /// Writes the two sentinels, between which every key lies.
    void start();
    /// These also mend an entry that is damaged.
    void put(const std::string& key, std::string value);
    void erase(const std::string& key);
    /// What the calls so far have added to the sum of all rows' checksums.
    [[nodiscard]] std::int64_t total_change() const { return total_change_; }

private:
    using Sound = std::optional<DirectoryEntry>;

    [[nodiscard]] Sound at(std::string_view key) const;
    [[nodiscard]] Sound before(std::string_view key) const;
    [[nodiscard]] Sound after(std::string_view key) const;
    void write(const DirectoryEntry& entry);
    void relink(DirectoryEntry entry, std::string DirectoryEntry::* link, const std::string& key);

    const Database& database_;
    std::int64_t total_change_ = 0;
};

}  // namespace talus

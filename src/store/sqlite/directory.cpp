#include "store/sqlite/directory.hpp"

#include <set>

#include "store/codec.hpp"

namespace talus {
namespace {

constexpr const char* first_sentinel = "a";
constexpr const char* last_sentinel = "z";

std::optional<DirectoryEntry> sound_entry(const Statement& row) {
    DirectoryEntry entry{std::string(row.bytes(0)), std::string(row.bytes(1)),
                         std::string(row.bytes(2)), std::string(row.bytes(3))};
    if (entry.checksum() != row.integer(4)) return std::nullopt;
    return entry;
}

std::optional<DirectoryEntry> first_entry(const Database& database, const char* sql,
                                          std::string_view key) {
    Statement row(database, sql);
    return row.with(key).step() ? sound_entry(row) : std::nullopt;
}

/// Follows the sound rows in rising order, and gathers the keys that they and their links name.
class PrefixWalk {
public:
    explicit PrefixWalk(std::string_view prefix) : prefix_(prefix) {}

    void visit(const DirectoryEntry& entry) {
        if (entry.key <= last_) return;  // a broken tree may lead anywhere
        const bool is_linked = entry.key == promised_ || entry.previous == last_;
        // One vanished row is named by both its neighbours, but a longer gap hides its middle.
        if (!is_linked && entry.previous != promised_ && entry.previous > prefix_)
            is_complete_ = false;
        for (const std::string* key : {&entry.previous, &entry.key, &entry.next}) {
            if (key->starts_with(prefix_)) keys_.insert(keys_.end(), *key);
        }
        last_ = entry.key;
        promised_ = entry.next;
    }

    [[nodiscard]] bool is_done() const {
        return promised_ > prefix_ && !promised_.starts_with(prefix_);
    }
    [[nodiscard]] std::size_t size() const { return keys_.size(); }
    [[nodiscard]] Listing<std::string> result() const {
        return {{keys_.begin(), keys_.end()}, is_complete_ && is_done()};
    }

private:
    std::string_view prefix_;
    std::string last_, promised_;
    std::set<std::string> keys_;
    bool is_complete_ = true;
};

/// Runs a scan until `visit` returns false. Returns false if a broken page ended it first.
template <class Visit>
bool scan_entries(const Database& database, const char* sql, std::string_view from, Visit visit) {
    try {
        Statement row(database, sql);
        for (row.with(from); row.step();) {
            if (auto entry = sound_entry(row); entry && !visit(*entry)) break;
        }
        return true;
    } catch (const StoreError& error) {
        if (!error.is_damage()) throw;
        return false;
    }
}

}  // namespace

std::int64_t DirectoryEntry::checksum() const {
    return talus::checksum({static_cast<int>(key.size()), static_cast<int>(previous.size()),
                            static_cast<int>(next.size())},
                           key + previous + next, value);
}

LinkedDirectory::Sound LinkedDirectory::at(std::string_view key) const {
    Sound entry = first_entry(database_, "SELECT * FROM directory WHERE key = ?", key);
    return entry && entry->key == key ? entry : std::nullopt;
}

LinkedDirectory::Sound LinkedDirectory::before(std::string_view key) const {
    Sound entry = first_entry(
        database_, "SELECT * FROM directory WHERE key < ? ORDER BY key DESC LIMIT 1", key);
    return entry && entry->key < key ? entry : std::nullopt;
}

LinkedDirectory::Sound LinkedDirectory::after(std::string_view key) const {
    Sound entry =
        first_entry(database_, "SELECT * FROM directory WHERE key > ? ORDER BY key LIMIT 1", key);
    return entry && entry->key > key ? entry : std::nullopt;
}

Directory::Lookup LinkedDirectory::find(std::string_view key) const {
    Sound entry =
        first_entry(database_, "SELECT * FROM directory WHERE key >= ? ORDER BY key LIMIT 1", key);
    if (entry && entry->key == key) return {.value = std::move(entry->value)};
    if (entry && entry->previous < key && key < entry->key) return {};
    entry = before(key);
    return {.value = {}, .is_damaged = !entry || entry->next <= key};
}

Listing<std::string> LinkedDirectory::list(std::string_view prefix, std::size_t limit) const {
    PrefixWalk walk(prefix);
    const auto visit = [&](const DirectoryEntry& entry) {
        walk.visit(entry);
        return !walk.is_done() && walk.size() < limit;
    };
    scan_entries(database_, "SELECT * FROM directory WHERE key < ? ORDER BY key DESC LIMIT 1",
                 prefix, visit);
    if (walk.is_done() ||
        scan_entries(database_, "SELECT * FROM directory WHERE key >= ? ORDER BY key", prefix,
                     visit))
        return walk.result();

    // A broken page ends a scan, so the rest is read from the other end.
    std::vector<DirectoryEntry> rest;
    scan_entries(database_, "SELECT * FROM directory WHERE key >= ? ORDER BY key DESC", prefix,
                 [&](const DirectoryEntry& entry) {
                     rest.push_back(entry);
                     return true;
                 });
    while (!rest.empty() && visit(rest.back())) rest.pop_back();
    return walk.result();
}

void LinkedDirectory::write(const DirectoryEntry& entry) {
    const std::int64_t sum = entry.checksum();
    Statement(database_, "REPLACE INTO directory VALUES (?, ?, ?, ?, ?)")
        .with(entry.key, entry.previous, entry.next, entry.value, sum)
        .step();
    total_change_ += sum;
}

void LinkedDirectory::relink(DirectoryEntry entry, std::string DirectoryEntry::* link,
                             const std::string& key) {
    total_change_ -= entry.checksum();
    entry.*link = key;
    write(entry);
}

void LinkedDirectory::start() {
    write({first_sentinel, first_sentinel, last_sentinel, {}});
    write({last_sentinel, first_sentinel, last_sentinel, {}});
}

void LinkedDirectory::put(const std::string& key, std::string value) {
    if (const Sound old = at(key)) {
        if (old->value != value) relink(*old, &DirectoryEntry::value, value);
        return;
    }
    const Sound left = before(key);
    const Sound right = after(key);
    DirectoryEntry entry{key, key, key, std::move(value)};
    if (left && left->next >= key) entry.previous = left->key;
    if (right && right->previous <= key) entry.next = right->key;
    if (left && left->next > key) {
        entry.next = left->next;
        relink(*left, &DirectoryEntry::next, key);
    }
    if (right && right->previous < key) {
        entry.previous = right->previous;
        relink(*right, &DirectoryEntry::previous, key);
    }
    write(entry);
}

void LinkedDirectory::erase(const std::string& key) {
    if (find(key).is_damaged) put(key, {});
    const Sound entry = at(key);
    if (!entry) return;
    Statement(database_, "DELETE FROM directory WHERE key = ?").with(key).step();
    total_change_ -= entry->checksum();
    if (const Sound left = before(key); left && left->next == key)
        relink(*left, &DirectoryEntry::next, entry->next == key ? left->key : entry->next);
    if (const Sound right = after(key); right && right->previous == key) {
        relink(*right, &DirectoryEntry::previous,
               entry->previous == key ? right->key : entry->previous);
    }
}

}  // namespace talus

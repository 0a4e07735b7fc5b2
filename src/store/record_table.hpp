#pragma once

#include "store/archive.hpp"

namespace talus {

/// A world's records: the player, a game's data and the like. Each is read from the store when it
/// is first wanted. Use it on the world's thread.
class RecordTable {
public:
    /// With no archive, everything stays in memory.
    explicit RecordTable(const Archive* archive = nullptr) : archive_(archive) {}
    /// For an archive that may lack them: the records that are in memory become unsaved.
    void attach(const Archive& archive);

    /// May read the disk. Empty if there is no such record, or if it cannot be read, which then
    /// shows in `status`.
    [[nodiscard]] std::optional<std::string> get(const std::string& key);
    /// The same, but it tells the two apart.
    [[nodiscard]] Result<std::optional<std::string>> read(const std::string& key);
    /// Never touches the disk. No value removes the key.
    void set(std::string key, std::optional<std::string> value);
    /// The whole keys that start with `prefix`, in rising order. May read the disk.
    [[nodiscard]] Result<std::vector<std::string>> keys(std::string_view prefix) const;

    using Watcher = std::function<void(const std::string&, const std::optional<std::string>&)>;
    /// It is told of each `set` for as long as it lives, and must not use the world.
    void watch(std::weak_ptr<const Watcher> watcher);
    /// The values that the archive, if there is one, has not been given.
    [[nodiscard]] const RecordChanges& unsaved() const { return unsaved_; }

    /// Moves what has changed since the last call into a batch, which must go to `Archive::add`
    /// before the next read. It does nothing if there is no archive.
    void take_unsaved(SaveBatch& batch);
    /// Fails while a record that could not be read has been neither read nor set since.
    [[nodiscard]] Status status() const;

private:
    void cache(const std::string& key, const std::optional<std::string>& value);

    const Archive* archive_;
    RecordChanges unsaved_;
    RecordChanges cache_;  ///< Values as the archive has them, so that polling costs no read.
    std::size_t cached_bytes_ = 0;
    std::map<std::string, Error> unreadable_;
    std::vector<std::weak_ptr<const Watcher>> watchers_;
};

}  // namespace talus

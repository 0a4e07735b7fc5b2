#pragma once

#include <absl/container/flat_hash_map.h>

#include "formats/gltf/triangle_model.hpp"
#include "store/save_batch.hpp"

namespace talus {

/// The model records of a world file, deduplicated by content and counted by the props that use
/// them.
class SavedModels {
public:
    using Shared = std::shared_ptr<const TriangleModel>;

    /// Takes a record from the file. A pinned one stays there even when it has no users.
    void read(std::uint64_t id, std::string_view bytes, bool is_pinned);
    /// Null if there is no such record, or it cannot be decoded.
    [[nodiscard]] Shared find(std::uint64_t id) const;

    /// Counts a user, and returns the id of the model's record, or 0 for no model. A new record
    /// takes the id after `last_id`, which it advances.
    std::uint64_t retain(const Shared& model, std::uint64_t& last_id);
    void release(const Shared& model);

    /// Writes the records that are new, and removes those that have no users.
    void take_unsaved(RecordChanges& records);
    void mark_all_unsaved();

private:
    struct Record {
        Shared model;
        std::size_t hash = 0;  ///< Of its encoding.
        std::size_t users = 0;
    };
    /// One of the objects that have a record's contents. Its users keep it alive.
    struct Alias {
        std::uint64_t id = 0;
        std::size_t users = 0;
    };

    std::uint64_t record_for(const Shared& model, std::uint64_t& last_id);

    absl::flat_hash_map<std::uint64_t, Record> records_;
    absl::flat_hash_map<const TriangleModel*, Alias> aliases_;
    std::map<std::uint64_t, std::string> unsaved_;
};

}  // namespace talus

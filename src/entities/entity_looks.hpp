#pragma once

#include <absl/container/flat_hash_map.h>

#include <future>
#include <set>

#include "entities/entity_state.hpp"
#include "store/record_table.hpp"

namespace talus {

/// The models of entities. Each is one record, named by the hash of its bytes and counted by the
/// saved entities that have it, asleep or not. It is in memory only while an entity there has it.
/// Call it on the world's thread.
class EntityLooks {
public:
    using Model = std::shared_ptr<const TriangleModel>;

    EntityLooks(const std::unique_ptr<Archive>& archive, RecordTable& records)
        : archive_(archive), records_(records) {}

    [[nodiscard]] SharedLook of(const Model& model);
    /// One that is known by its record's name. It takes `model` if it lacks one.
    [[nodiscard]] SharedLook named(std::uint64_t hash, const Bounds& bounds,
                                   const Model& model = {});

    /// Counts the uses that some writes begin and end, and so writes and removes records. Returns
    /// the looks that had no use in their scope before. It may read the disk.
    std::vector<SharedLook> count_uses(std::span<const EntityWrite> writes);
    /// For a file that may have lost its record.
    void save_again(const EntityLook& look);

    /// May read the disk. Null if the model is lost.
    const Model& model_of(const SharedLook& look);
    /// Asks `poll` to read it.
    void request(const SharedLook& look);
    /// Reads what has been requested on a thread of its own, and takes what is ready. It waits only
    /// if told to. Records must have been handed to the archive first.
    void poll(bool waits);
    [[nodiscard]] bool is_loading() const { return loading_.valid() || !requested_.empty(); }
    /// Counts the models that have been read, or found to be lost.
    [[nodiscard]] std::uint64_t arrivals() const { return arrivals_; }
    /// Names a model that could not be read.
    [[nodiscard]] const Status& status() const { return status_; }

private:
    using Loaded = std::vector<std::pair<SharedLook, Result<Model>>>;

    void forget_unused();
    void fill(const SharedLook& look, const Result<Model>& model);
    /// Returns its encoding if it had to make one.
    std::optional<std::string> give_hash(const SharedLook& look);
    /// Returns whether it had no use before.
    bool count_saved_uses(const SharedLook& look, std::int64_t change,
                          std::optional<std::string> bytes);

    const std::unique_ptr<Archive>& archive_;
    RecordTable& records_;
    absl::flat_hash_map<const TriangleModel*, std::weak_ptr<EntityLook>> by_model_;
    absl::flat_hash_map<std::uint64_t, std::weak_ptr<EntityLook>> by_hash_;
    std::size_t known_at_last_sweep_ = 0;
    std::set<SharedLook> requested_;
    std::future<Loaded> loading_;
    std::uint64_t arrivals_ = 0;
    Status status_;
};

}  // namespace talus

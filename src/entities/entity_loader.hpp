#pragma once

#include <atomic>
#include <future>

#include "entities/entity_looks.hpp"

namespace talus {

/// Reads the entities of `Scope::world`, once. Among them are the props of format 1, which come
/// with the ids that they had. Call it on the world's thread.
class EntityLoader {
public:
    struct Loaded {
        /// An entity whose parent is lost has no known place, so it is left out, and stays in the
        /// file.
        std::vector<SharedEntity> entities;
        std::vector<SharedEntity> old_props;  ///< Those of them that are in format 1's records.
        std::vector<std::string> old_keys;    ///< The records of that kind that can go.
        Status status;
    };

    /// With no archive there is nothing to read.
    explicit EntityLoader(const Archive* archive) : archive_(archive) {}
    EntityLoader(const EntityLoader&) = delete;
    EntityLoader& operator=(const EntityLoader&) = delete;
    ~EntityLoader() { cancel(); }

    [[nodiscard]] bool is_done() const { return archive_ == nullptr; }
    [[nodiscard]] bool is_loading() const { return reading_.valid(); }
    /// Starts reading on a thread of its own, and returns whether `finish` would not wait.
    [[nodiscard]] bool poll();
    /// Only if it is not done.
    [[nodiscard]] Loaded finish(EntityLooks& looks);
    void cancel();

    /// What the thread reads. Public for the fuzzer.
    struct Stored {
        std::map<Entity, std::string> entities, props;
        std::map<Entity, EntityLooks::Model> models;
        Status status;
    };
    [[nodiscard]] static Loaded decode(const Stored& stored, EntityLooks& looks);

private:
    [[nodiscard]] Stored read() const;

    const Archive* archive_;
    std::atomic<bool> is_cancelled_ = false;
    std::future<Stored> reading_;
};

/// The ids of those whose line of parents does not end in a root, given each one's parent.
[[nodiscard]] std::vector<Entity> find_orphans(const std::map<Entity, Entity>& parents);

}  // namespace talus

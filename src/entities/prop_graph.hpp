#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/container/node_hash_map.h>

#include <talus/prop.hpp>

#include "entities/prop_index.hpp"
#include "store/sqlite/world_file.hpp"

namespace talus {

/// A world's props, as parents and children, and as records of its file.
class PropGraph {
public:
    static constexpr int max_depth = 64;
    static constexpr std::size_t max_props = 1 << 20;

    struct Entry {
        PlacedProp placed;
        Transform local;
        Entry* parent = nullptr;
        std::vector<Entry*> children;
        bool saved = false;
    };

    /// `id` is for one that is read from a file.
    [[nodiscard]] Result<Prop> add(std::shared_ptr<const TriangleModel> model, const PropDesc& desc,
                                   std::uint64_t id = 0);
    [[nodiscard]] Status move(Entry& entry, const Transform& transform);
    void tint(Entry& entry, Colour tint);
    void remove(Entry& entry);
    [[nodiscard]] Result<Entry*> find(Prop prop);
    [[nodiscard]] std::vector<Prop> all() const;
    [[nodiscard]] const PropIndex& index() {
        index_.refit();
        return index_;
    }

    /// Takes its records out of a file's. A prop whose model or parent has been lost does without.
    void read(Records& records);
    /// Moves what has changed since the last call into a batch.
    void take_unsaved(SaveBatch& batch);

private:
    struct StoredModel {
        std::shared_ptr<const TriangleModel> model;
        std::uint64_t id = 0;
        std::size_t users = 0;
        bool is_in_file = false;
    };

    void place(Entry& entry);
    void use_model(const std::shared_ptr<const TriangleModel>& model, int change);

    absl::node_hash_map<std::uint64_t, Entry> entries_;
    PropIndex index_;
    std::uint64_t last_id_ = 0;
    absl::flat_hash_map<const TriangleModel*, StoredModel> models_;
    absl::flat_hash_set<std::uint64_t> unsaved_;
};

}  // namespace talus

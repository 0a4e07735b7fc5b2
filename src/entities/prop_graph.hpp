#pragma once

#include <absl/container/flat_hash_set.h>
#include <absl/container/node_hash_map.h>

#include <talus/prop.hpp>

#include "entities/prop_index.hpp"
#include "entities/saved_models.hpp"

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
        std::vector<Entry*> children;  ///< In no order.
        std::size_t index_in_parent = 0;
        bool saved = false;
        bool is_in_file = false;
        std::uint64_t model_id = 0;  ///< Of its model's record, once it has been saved.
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
    /// The same without a refit, so its bounds may be larger than they need be.
    [[nodiscard]] const PropIndex& loose_index() const { return index_; }
    void refit_index() { index_.refit(); }

    /// What could not be read of a file's props and models.
    struct Damage {
        std::vector<std::string> keys;
        bool hides_more = false;
    };
    /// Builds an empty graph from a file's records. A prop whose model is lost does without it. One
    /// whose parent is damaged has no known place, so it is left out, and stays in the file.
    void read(Records records, const Damage& damage);
    /// Moves what has changed since the last call into a batch.
    void take_unsaved(SaveBatch& batch);
    /// For a file that may lack them.
    void mark_all_unsaved();

private:
    void place(Entry& entry);
    void remove_with_children(Entry& entry);

    absl::node_hash_map<std::uint64_t, Entry> entries_;
    PropIndex index_;
    std::uint64_t last_id_ = 0;
    SavedModels models_;
    absl::flat_hash_set<std::uint64_t> unsaved_;
};

}  // namespace talus

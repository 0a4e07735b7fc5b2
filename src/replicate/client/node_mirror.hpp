#pragma once

#include <absl/container/flat_hash_set.h>
#include <absl/container/node_hash_map.h>

#include <map>

#include "replicate/client/cache.hpp"

namespace talus {

/// The nodes that the server keeps one client up to date with.
class NodeMirror {
public:
    /// What is known of a node.
    struct Lookup {
        /// If it is not known, the coarsest of its ancestors, or itself, that has to be sent.
        std::optional<NodeKey> missing = {};
        int top = INT_MIN;
        const NamedCells* cells = nullptr;  ///< Null if it is missing or unedited.
    };
    struct Changes {
        std::map<NodeKey, Range> sections = {};
        /// At and under these, what was known may no longer be.
        absl::flat_hash_set<NodeKey> shaken = {};
        bool is_all_shaken = false;
    };

    explicit NodeMirror(NodeCache& cache) : cache_(cache) {}

    [[nodiscard]] Lookup look_up(NodeKey key) const;
    [[nodiscard]] bool holds(NodeKey key) const { return nodes_.contains(key); }
    /// Walks down from the roots around a place, through the edited nodes that are `wanted`, and
    /// returns those that are missing.
    [[nodiscard]] std::vector<NodeKey> missing_around(
        Vec3d place, double distance, absl::FunctionRef<bool(NodeKey)> wanted) const;
    /// The coarsest nodes that are not among `needed`, which holds the ancestors of each.
    [[nodiscard]] std::vector<NodeKey> unneeded(const absl::flat_hash_set<NodeKey>& needed) const;

    // These fail if the server breaks the rules.

    [[nodiscard]] Status put(const wire::NodeHeader& header, NamedCells cells, EncodedNode encoded);
    [[nodiscard]] Status patch(const wire::PatchNode& patch);
    /// Moves it, and all under it, to the cache.
    void drop(NodeKey key);
    void drop_all();

    /// Changes are noted from the first call on.
    [[nodiscard]] Changes take_changes();
    /// Counts the times that a node which was known has become missing.
    [[nodiscard]] std::uint64_t shakes() const { return shakes_; }
    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    struct Node {
        int top = INT_MIN;
        std::uint8_t children = 0;
        NamedCells cells;
        std::optional<EncodedNode> encoded;  ///< Empty once it has been patched.
        std::size_t bytes = 0, names_when_whole = 0;
    };

    void take_header(Node& node, const wire::NodeHeader& header);
    void note_change(NodeKey key, Node& node, Range sections);
    void shake(NodeKey key);
    void move_to_cache(NodeKey key);

    NodeCache& cache_;
    absl::node_hash_map<NodeKey, Node> nodes_;
    std::size_t bytes_ = 0;
    std::uint64_t shakes_ = 0;
    std::optional<Changes> changes_;
};

/// Covers every section of the world, at any LOD.
inline constexpr Range all_sections{-512, 512};

}  // namespace talus

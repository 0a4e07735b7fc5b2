// What a replica keeps of a server between links and between runs.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <filesystem>

#include "replicate/catalogue.hpp"
#include "replicate/node_codec.hpp"

namespace talus {

/// Nodes that are no longer held, by key and revision. The least recently stored go first.
class NodeCache {
public:
    static constexpr std::size_t budget = std::size_t{64} << 20;

    void put(NodeKey key, EncodedNode encoded);
    /// The revision to offer the server, unless there is none or it has been offered. The node is
    /// then kept until it is taken.
    [[nodiscard]] std::optional<std::uint64_t> offer(NodeKey key);
    /// For a new link.
    void withdraw_offers();
    /// Removes a node. Its payload is null if there was none.
    EncodedNode take(NodeKey key);
    /// In order.
    [[nodiscard]] std::vector<NodeKey> keys() const;

    /// A file that is missing or damaged counts as empty.
    void load(const std::filesystem::path& folder);
    [[nodiscard]] Status save(const std::filesystem::path& folder) const;

private:
    struct Entry {
        EncodedNode encoded;
        std::uint64_t age = 0;
        bool is_offered = false;
    };

    absl::flat_hash_map<NodeKey, Entry> entries_;
    std::size_t bytes_ = 0, bytes_after_trim_ = 0;
    std::uint64_t puts_ = 0;
};

[[nodiscard]] AssetsByHash load_cached_assets(const std::filesystem::path& folder);
[[nodiscard]] Status save_cached_assets(const std::filesystem::path& folder,
                                        const AssetsByHash& assets);

}  // namespace talus

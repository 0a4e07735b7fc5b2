#pragma once

#include <absl/container/flat_hash_set.h>

#include <deque>

#include "replicate/catalogue.hpp"

namespace talus {

/// The assets that a client has, and the queue of those that it lacks.
class AssetMirror {
public:
    explicit AssetMirror(AssetsByHash cached);

    /// Empty while it has not come, and null if the server lacks it.
    [[nodiscard]] std::optional<wire::SharedBytes> find(std::uint64_t hash) const;
    /// Queues it, unless it is there or on its way. 0 stands for none.
    void want(std::uint64_t hash);
    /// Those that may be asked for now.
    [[nodiscard]] std::vector<std::uint64_t> take_requests();
    [[nodiscard]] bool has_requests() const {
        return asked_ < std::min(queue_.size(), wire::max_asset_wants);
    }
    /// Returns whether that ends an asset.
    [[nodiscard]] Result<bool> add(const wire::AssetPiece& piece);
    /// For a new link: it forgets what was on its way, and what the last server lacked.
    void restart();
    /// Drops assets that are not `needed` until it holds no more than that.
    void trim(const absl::flat_hash_set<std::uint64_t>& needed, std::size_t budget);

    [[nodiscard]] bool is_waiting() const { return !queue_.empty(); }
    /// How much of an asset has come.
    [[nodiscard]] std::size_t bytes_of(wire::AssetRef asset) const;
    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    [[nodiscard]] const AssetsByHash& all() const { return assets_; }
    /// Whether it holds any that the cache did not.
    [[nodiscard]] bool has_grown() const { return has_grown_; }

private:
    AssetsByHash assets_;
    std::size_t bytes_ = 0;
    bool has_grown_ = false;
    std::deque<std::uint64_t> queue_;  ///< The server sends them in this order.
    absl::flat_hash_set<std::uint64_t> queued_;
    std::size_t asked_ = 0;  ///< The first so many have been asked for.
    std::string partial_;
};

}  // namespace talus

#include "replicate/client/asset_mirror.hpp"

#include "core/error.hpp"

namespace talus {
namespace {

/// With its entry, so that empty ones are bounded too.
std::size_t kept_bytes(const wire::SharedBytes& asset) {
    return 128 + (asset ? asset->size() : 0);
}

}  // namespace

AssetMirror::AssetMirror(AssetsByHash cached) : assets_(std::move(cached)) {
    for (const auto& [hash, asset] : assets_) bytes_ += kept_bytes(asset);
}

std::optional<wire::SharedBytes> AssetMirror::find(std::uint64_t hash) const {
    const auto found = assets_.find(hash);
    return found == assets_.end() ? std::nullopt : std::optional(found->second);
}

void AssetMirror::want(std::uint64_t hash) {
    if (hash == 0 || assets_.contains(hash) || !queued_.insert(hash).second) return;
    queue_.push_back(hash);
    bytes_ += kept_bytes(nullptr);
}

std::vector<std::uint64_t> AssetMirror::take_requests() {
    std::vector<std::uint64_t> requests;
    while (has_requests()) requests.push_back(queue_[asked_++]);
    return requests;
}

Result<bool> AssetMirror::add(const wire::AssetPiece& piece) {
    const auto [hash, size] = piece.asset;
    if (asked_ == 0 || hash != queue_.front() || partial_.size() + piece.bytes.size() > size)
        return fail("the server sent an asset that was not asked for, or one that is too long");
    partial_ += piece.bytes;
    if (partial_.size() < size) return false;
    bytes_ += partial_.size();
    assets_[hash] = size > 0 ? wire::share_bytes(std::exchange(partial_, {})) : nullptr;
    has_grown_ = true;
    queued_.erase(hash);
    queue_.pop_front();
    --asked_;
    return true;
}

void AssetMirror::restart() {
    const std::size_t entries = assets_.size() + queue_.size();
    absl::erase_if(assets_, [](const auto& asset) { return !asset.second; });
    bytes_ -= (entries - assets_.size()) * kept_bytes(nullptr);
    queue_.clear();
    queued_.clear();
    asked_ = 0;
    partial_ = {};
}

void AssetMirror::trim(const absl::flat_hash_set<std::uint64_t>& needed, std::size_t budget) {
    absl::erase_if(assets_, [&](const auto& asset) {
        if (bytes_ <= budget || needed.contains(asset.first)) return false;
        bytes_ -= kept_bytes(asset.second);
        return true;
    });
}

std::size_t AssetMirror::bytes_of(wire::AssetRef asset) const {
    if (assets_.contains(asset.hash)) return asset.size;
    const bool is_coming = !queue_.empty() && queue_.front() == asset.hash;
    return is_coming ? std::min<std::size_t>(partial_.size(), asset.size) : 0;
}

}  // namespace talus

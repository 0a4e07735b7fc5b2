#include "replicate/client/cache.hpp"

#include "core/error.hpp"
#include "core/file.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

constexpr const char* cached_edits_file = "edits";
constexpr const char* cached_assets_file = "assets";

/// A cache file is a run of these.
struct CacheRecord {
    NodeKey key = {};
    std::uint64_t hash = 0, check = 0;
    std::string bytes = {};

    void fields(auto& f) {
        wire::key_fields(f, key);
        f(hash, check, bytes);
    }
    [[nodiscard]] std::uint64_t checksum() const {
        return wire::hash_of(bytes) ^ (hash + wire::version);
    }
};

std::string cache_record(NodeKey key, std::uint64_t hash, const std::string& bytes) {
    CacheRecord record{key, hash, 0, bytes};
    record.check = record.checksum();
    return encode(record);
}

std::vector<CacheRecord> read_cache_file(const std::filesystem::path& file) {
    constexpr std::size_t most_records = 1 << 20;
    const auto bytes = read_file(file, 3 * wire::max_asset_bytes);
    const auto pieces =
        bytes ? wire::split_structs(text_of_bytes(*bytes), most_records) : std::nullopt;
    std::vector<CacheRecord> records;
    for (const std::string_view piece : pieces.value_or(std::vector<std::string_view>())) {
        auto record = decode<CacheRecord>(piece);
        if (record && record->check == record->checksum()) records.push_back(std::move(*record));
    }
    return records;
}

Status write_cache_file(const std::filesystem::path& file, std::string_view bytes) {
    std::error_code ignored;  // The write then says what is wrong.
    std::filesystem::create_directories(file.parent_path(), ignored);
    return write_file(file, bytes_of_text(bytes));
}

/// With its entry, so that tiny ones are bounded too.
std::size_t cached_bytes(const EncodedNode& encoded) {
    return 128 + encoded.payload->size();
}

}  // namespace

void NodeCache::put(NodeKey key, EncodedNode encoded) {
    take(key);
    if (!encoded.payload) return;
    bytes_ += cached_bytes(encoded);
    entries_[key] = {std::move(encoded), ++puts_};
    if (bytes_ <= std::max(budget, bytes_after_trim_ + budget / 4)) return;
    std::vector<std::pair<std::uint64_t, NodeKey>> oldest;
    for (const auto& [cached, entry] : entries_) {
        if (!entry.is_offered) oldest.emplace_back(entry.age, cached);
    }
    std::ranges::sort(oldest);
    for (const auto& [age, cached] : oldest) {
        if (bytes_ > budget * 3 / 4) take(cached);
    }
    bytes_after_trim_ = std::min(bytes_, 2 * budget);
}

std::optional<std::uint64_t> NodeCache::offer(NodeKey key) {
    const auto found = entries_.find(key);
    if (found == entries_.end() || bytes_ > 2 * budget ||
        std::exchange(found->second.is_offered, true))
        return std::nullopt;
    return found->second.encoded.hash;
}

void NodeCache::withdraw_offers() {
    for (auto& [key, entry] : entries_) entry.is_offered = false;
}

EncodedNode NodeCache::take(NodeKey key) {
    const auto entry = entries_.extract(key);
    if (!entry) return {};
    bytes_ -= cached_bytes(entry.mapped().encoded);
    return entry.mapped().encoded;
}

std::vector<NodeKey> NodeCache::keys() const {
    std::vector<NodeKey> keys;
    keys.reserve(entries_.size());
    for (const auto& [key, entry] : entries_) keys.push_back(key);
    std::ranges::sort(keys);
    return keys;
}

void NodeCache::load(const std::filesystem::path& folder) {
    for (CacheRecord& record : read_cache_file(folder / cached_edits_file))
        put(record.key, {record.hash, wire::share_bytes(std::move(record.bytes))});
}

Status NodeCache::save(const std::filesystem::path& folder) const {
    std::vector<NodeKey> oldest = keys();
    std::ranges::sort(oldest, {}, [&](NodeKey key) { return entries_.at(key).age; });
    std::string bytes;
    for (const NodeKey key : oldest) {
        const auto& [hash, payload] = entries_.at(key).encoded;
        bytes += cache_record(key, hash, *payload);
    }
    return write_cache_file(folder / cached_edits_file, bytes);
}

AssetsByHash load_cached_assets(const std::filesystem::path& folder) {
    AssetsByHash assets;
    for (CacheRecord& record : read_cache_file(folder / cached_assets_file))
        assets[record.hash] = wire::share_bytes(std::move(record.bytes));
    return assets;
}

Status save_cached_assets(const std::filesystem::path& folder, const AssetsByHash& assets) {
    std::string bytes;
    for (const auto& [hash, asset] : assets) {
        if (asset) bytes += cache_record({}, hash, *asset);
    }
    return write_cache_file(folder / cached_assets_file, bytes);
}

}  // namespace talus

#include "replicate/client/link.hpp"

#include "core/error.hpp"
#include "store/codec.hpp"
#include "store/model_codec.hpp"

namespace talus {
namespace {

std::size_t mirror_limit(const ReplicaDesc& desc) {
    constexpr std::size_t least = 4 * wire::max_node_bytes;
    return std::clamp(desc.world.memory_budget, least / 4, SIZE_MAX / 4) * 4;
}

AssetsByHash assets_at_hand(const ReplicaDesc& desc) {
    AssetsByHash assets = desc.cache.empty() ? AssetsByHash() : load_cached_assets(desc.cache);
    for (const PropModel& model : desc.models)
        std::ignore = add_asset(encode_model(*TriangleModel::of(model)), assets);
    return assets;
}

}  // namespace

ReplicaLink::Access::Access(ReplicaLink& link)
    : link_(link),
      lock_(link.mutex_),
      had_messages_(link.mirror_.has_messages()),
      arrivals_(link.mirror_.arrivals()) {}

ReplicaLink::Access::~Access() {
    const bool has_new_messages = !had_messages_ && link_.mirror_.has_messages();
    const bool has_arrivals = arrivals_ != link_.mirror_.arrivals();
    lock_.unlock();
    if (has_arrivals) link_.arrived_.notify_all();
    if (has_new_messages && link_.desc_.wake) link_.desc_.wake();
}

ReplicaLink::ReplicaLink(ReplicaDesc desc)
    : desc_(std::move(desc)), mirror_(cache_, assets_at_hand(desc_), mirror_limit(desc_)) {
    if (!desc_.cache.empty()) cache_.load(desc_.cache);
}

ReplicaLink::~ReplicaLink() {
    if (desc_.cache.empty() || !mirror_.welcome()) return;
    try {
        mirror_.close();
        // Without a cache the next run is only slower to join.
        std::ignore = cache_.save(desc_.cache);
        if (mirror_.assets.has_grown())
            std::ignore = save_cached_assets(desc_.cache, mirror_.assets.all());
        // NOLINTNEXTLINE(bugprone-empty-catch): a destructor cannot report it
    } catch (const std::exception&) {
    }
}

void ReplicaLink::connect() {
    partial_ = {};
    with([](Mirror& mirror) { mirror.connect(); });
}

void ReplicaLink::disconnect() {
    with([](Mirror& mirror) { mirror.disconnect(); });
}

bool ReplicaLink::wait(std::uint64_t seen, Mirror::Clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    return Mirror::Clock::now() < deadline &&
           arrived_.wait_until(lock, deadline, [&] { return mirror_.arrivals() != seen; });
}

Result<DecodedBatch> ReplicaLink::decode_batch(std::string_view bytes) {
    auto ops = wire::parse_server_ops(bytes);
    if (!ops) return fail(ops.error());
    DecodedBatch batch{std::move(*ops), {}};
    std::size_t total = 0;
    for (wire::ServerOp& op : batch.ops) {
        auto* whole = std::get_if<wire::WholeNode>(&op);
        if (whole == nullptr) continue;
        const NodeKey key = whole->header.key;
        EncodedNode encoded = cache_.take(key);
        if (whole->hash == 0) {
            batch.nodes.push_back({whole->header, {}, {}});
            continue;
        }
        if (!whole->payload.empty())
            encoded = {whole->hash, wire::share_bytes(std::move(whole->payload))};
        auto cells =
            encoded.hash == whole->hash ? decode_node(*encoded.payload, key.lod) : std::nullopt;
        if (!cells) return fail("the server sent edits that cannot be decoded");
        total += cells->bytes();
        if (total > mirror_limit(desc_))
            return fail(ErrorCode::too_large, "the server sent too many edits at once");
        batch.nodes.push_back({whole->header, std::move(*cells), std::move(encoded)});
    }
    return batch;
}

Status ReplicaLink::take_in(std::string_view message) {
    if (message.empty() || message.size() > max_replication_message ||
        partial_.size() + message.size() > wire::max_batch_bytes)
        return fail(ErrorCode::too_large, "the server sent a message that is empty or too long");
    const auto flags = static_cast<std::uint8_t>(message.front());
    if (flags > (wire::has_more | wire::is_compressed))
        return fail("the server sent a message of an unknown kind");
    partial_ += message.substr(1);
    if ((flags & wire::has_more) != 0) return {};
    std::optional<std::string> bytes = std::exchange(partial_, {});
    if ((flags & wire::is_compressed) != 0) bytes = decompress(*bytes, wire::max_compressed_batch);
    if (!bytes) return fail("the server sent a message that cannot be unpacked");
    return decode_batch(*bytes).and_then([&](DecodedBatch batch) {
        return with([&](Mirror& mirror) { return mirror.apply(std::move(batch)); });
    });
}

Status ReplicaLink::receive(std::string_view message) {
    Status taken = take_in(message);
    if (!taken) {
        partial_ = {};
        disconnect();
    }
    return taken;
}

}  // namespace talus

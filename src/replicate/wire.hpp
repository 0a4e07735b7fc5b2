// The operations that replication's messages are made of. docs/engine/replication.md specifies
// them.
#pragma once

#include <climits>
#include <memory>
#include <talus/encoding.hpp>
#include <talus/entity.hpp>
#include <variant>

#include "replicate/sight.hpp"

namespace talus::wire {

inline constexpr std::uint32_t version = 1;

/// Bits of the first byte of a server's message.
inline constexpr std::uint8_t has_more = 1, is_compressed = 2;

inline constexpr std::size_t max_batch_bytes = std::size_t{65} << 20;
inline constexpr std::size_t max_compressed_batch = 256 << 10;  ///< Once it is unpacked.
inline constexpr std::size_t max_batch_ops = 16'384;
inline constexpr std::size_t max_node_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_asset_bytes = std::size_t{512} << 20;
inline constexpr std::size_t max_patch_cells = 2'048;
inline constexpr std::size_t max_held_nodes = 131'072;
/// Of the requests that one client may have unanswered.
inline constexpr std::size_t max_wants = 1'024, max_asset_wants = 256;

using SharedBytes = std::shared_ptr<const std::string>;

inline SharedBytes share_bytes(std::string bytes) {
    return std::make_shared<const std::string>(std::move(bytes));
}

/// Never 0.
[[nodiscard]] std::uint64_t hash_of(std::string_view bytes);

void key_fields(auto& f, NodeKey& key) {
    f(key.lod, key.x, key.z);
    f.require(is_node_of_world(key));
}

/// What a node says of the finer nodes under it.
struct NodeHeader {
    NodeKey key = {};
    int top = INT_MIN;          ///< As in NodeSummary.
    std::uint8_t children = 0;  ///< The `child_bit` of each under which anything has been edited.

    void fields(auto& f) {
        key_fields(f, key);
        std::optional<int> edited_top = top == INT_MIN ? std::nullopt : std::optional(top);
        f(edited_top, children);
        top = edited_top.value_or(INT_MIN);
        f.require(is_between(edited_top.value_or(0), world_box.min.y, world_box.max.y) &&
                  children < (key.lod == 0 ? 1 : 16));
    }
};

struct AssetRef {
    std::uint64_t hash = 0, size = 0;  ///< A hash of 0 stands for none.

    void fields(auto& f) {
        f(hash, size);
        f.require(size <= max_asset_bytes);
    }
    friend bool operator==(const AssetRef&, const AssetRef&) = default;
};

/// A set of named values that a client is kept up to date with.
struct TopicKey {
    enum Kind : std::uint8_t {
        records,  ///< The world's records that start with `prefix`.
        column,   ///< The block data and the entities of one column.
        props,    ///< The entities of `Scope::world`.
    };
    Kind kind = props;
    int x = 0, z = 0;
    std::string prefix = {};

    static TopicKey of(NodeKey node) { return {column, node.x, node.z}; }
    static TopicKey of(std::string start) { return {records, 0, 0, std::move(start)}; }
    [[nodiscard]] NodeKey node() const { return {0, x, z}; }

    void fields(auto& f) {
        f(kind);
        if (kind == column) f(x, z);
        if (kind == records) f(prefix);
        f.require(kind <= props && is_node_of_world(node()) && prefix.size() <= 512);
    }
    friend auto operator<=>(const TopicKey&, const TopicKey&) = default;
    template <class H>
    friend H AbslHashValue(H state, const TopicKey& key) {  // NOLINT(readability-identifier-naming)
        return H::combine(std::move(state), key.kind, key.x, key.z, key.prefix);
    }
};

// From the server.

struct Welcome {
    std::uint32_t version = 0;
    std::string recipe = {};
    AssetRef land = {};  ///< The record of a heightmap, or of a land recipe.
    std::uint64_t land_hash = 0;

    void fields(auto& f) {
        f(version);
        if (version == wire::version) f(recipe, land, land_hash);
        f.require(recipe.size() <= 4096);
    }
    friend bool operator==(const Welcome&, const Welcome&) = default;
};

struct UseCatalogue {
    AssetRef catalogue = {};
    void fields(auto& f) { catalogue.fields(f); }
};

struct Clock {
    std::uint64_t tick = 0;
    void fields(auto& f) {
        f(tick);
        f.require(tick <= std::uint64_t{1} << 62);
    }
};

struct WholeNode {
    NodeHeader header = {};
    std::uint64_t hash = 0;    ///< 0 if it has no cells.
    std::string payload = {};  ///< Left out if the client has offered that hash.
    void fields(auto& f) {
        header.fields(f);
        f(hash, payload);
    }
};

struct PatchNode {
    NodeHeader header = {};
    std::string names = {};  ///< A line for each.
    /// For each cell, how far its `cell_place` lies past the last, and the number of its name from
    /// 1, or 0 where the land shows.
    std::vector<std::uint32_t> cells = {};
    void fields(auto& f) {
        header.fields(f);
        f(names, cells);
        f.require(cells.size() <= 2 * max_patch_cells && cells.size() % 2 == 0);
    }
};

/// With all that is under it.
struct DropNode {
    NodeKey key = {};
    void fields(auto& f) { key_fields(f, key); }
};

struct Want {
    NodeKey key = {};
    bool is_for_data = false;
    void fields(auto& f) {
        key_fields(f, key);
        f(is_for_data);
        f.require(!is_for_data || key.lod == 0);
    }
    friend auto operator<=>(const Want&, const Want&) = default;
};

enum class Outcome : std::uint8_t { sent, withheld, unreadable, too_large };

struct Answer {
    Want want = {};
    Outcome outcome = Outcome::sent;
    void fields(auto& f) {
        want.fields(f);
        f(outcome);
        f.require(outcome <= Outcome::too_large);
    }
};

/// It also makes the topic the one that later values belong to.
struct UseTopic {
    enum Step : std::uint8_t {
        resume,
        open,      ///< All its values follow.
        complete,  ///< Those that have not come since `open` are gone.
        close,
    };
    Step step = resume;
    TopicKey key = {};
    void fields(auto& f) {
        f(step);
        key.fields(f);
        f.require(step <= close);
    }
};

struct PutValue {
    std::string name = {};
    std::optional<std::string> value = {};
    void fields(auto& f) {
        f(name, value);
        f.require(name.size() <= 512);
    }
};

struct PutEntity {
    Entity id = Entity::none;
    std::string components = {};  ///< Empty if it has left the topic.
    std::uint64_t model = 0;      ///< The asset that it needs, if any.
    bool glides = false;
    void fields(auto& f) {
        f(id, components, model, glides);
        f.require(components.size() <= 256 << 10);
    }
};

/// A glide, quantised. entity_motion.hpp packs and unpacks it.
struct MoveEntity {
    Entity id = Entity::none;
    Vec3<std::int64_t> position = {};
    std::uint64_t rotation = 0;
    std::uint8_t flags = 0;
    void fields(auto& f) { f(id, position, rotation, flags); }
};

struct AssetPiece {
    AssetRef asset = {};  ///< A size of 0 says that the server lacks it.
    std::string bytes = {};
    void fields(auto& f) {
        asset.fields(f);
        f(bytes);
    }
};

struct Acknowledge {
    std::uint64_t sequence = 0;
    void fields(auto& f) { f(sequence); }
};

/// All that is near the player has been sent once.
struct Begun {
    void fields(auto& /*f*/) {}
};

/// An operation's tag is its place in one of these lists.
using ServerOp =
    std::variant<Welcome, UseCatalogue, Sight, Clock, WholeNode, PatchNode, DropNode, Answer,
                 UseTopic, PutValue, PutEntity, MoveEntity, AssetPiece, Acknowledge, Begun>;

// From the client, which also sends Want.

/// It has made its offers for what is near.
struct Ready {
    void fields(auto& /*f*/) {}
};

struct Offer {
    NodeKey key = {};
    std::uint64_t hash = 0;
    void fields(auto& f) {
        key_fields(f, key);
        f(hash);
    }
};

struct Release {
    NodeKey key = {};
    void fields(auto& f) { key_fields(f, key); }
};

struct WantAsset {
    std::uint64_t hash = 0;
    void fields(auto& f) { f(hash); }
};

using ClientOp = std::variant<Ready, Want, Offer, Release, WantAsset>;

[[nodiscard]] std::string server_op(ServerOp op);
[[nodiscard]] std::string client_op(ClientOp op);
[[nodiscard]] Result<std::vector<ServerOp>> parse_server_ops(std::string_view batch);
[[nodiscard]] Result<std::vector<ClientOp>> parse_client_ops(std::string_view message);

/// Cuts a run of encoded structs into one piece for each. Empty if there are more than `most`, or
/// the last is cut short. Decoding a vector would take the memory first, and count afterwards.
[[nodiscard]] std::optional<std::vector<std::string_view>> split_structs(std::string_view bytes,
                                                                         std::size_t most);

}  // namespace talus::wire

// Where a world is kept. A store deals in encoded bytes, keyed by column or by name, and knows
// nothing of blocks: codec.hpp turns sections into bytes for every kind of store alike.
#pragma once

#include <climits>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <talus/types.hpp>
#include <vector>

#include "core/coords.hpp"

namespace talus {

/// The format that this program writes. docs/engine/world-format.md specifies it.
inline constexpr int world_format = 2;

using Records = std::map<std::string, std::string, std::less<>>;
/// Opaque bytes kept with a LOD 0 column, such as block data.
using ColumnRecords = Records;
/// New values by key. A key with no value is removed.
using RecordChanges = std::map<std::string, std::optional<std::string>>;
/// Encoded sections by y.
using EncodedSections = std::map<int, std::string>;

namespace record_key {
inline constexpr const char* world = "world";
inline constexpr const char* blocks = "blocks";
inline constexpr const char* block_uses = "block_uses";
inline constexpr const char* own_blocks = "own_blocks";
inline constexpr const char* heightmap = "heightmap";
inline constexpr const char* land = "land";
inline constexpr const char* player = "player";
inline constexpr const char* moving = "moving";
inline constexpr std::string_view data_prefix = "data/";
inline constexpr const char* any_bodies = "bodies";
inline constexpr std::string_view body_prefix = "body/";
inline constexpr const char* entity_totals = "entities";
inline constexpr std::string_view entity_prefix = "entity/";
inline constexpr std::string_view address_prefix = "address/";
inline constexpr std::string_view look_prefix = "look/";
inline constexpr std::string_view look_uses_prefix = "look_uses/";
// Format 1 has these two in place of the five above.
inline constexpr std::string_view prop_prefix = "prop/";
inline constexpr std::string_view model_prefix = "model/";
}  // namespace record_key

struct NodeSummary {
    int top = INT_MIN;  ///< Nothing in the node was edited this high.
    int sections = 0;   ///< How many sections hold an edit.

    friend bool operator==(const NodeSummary&, const NodeSummary&) = default;
};

struct EncodedColumn {
    NodeSummary summary;
    EncodedSections sections;
    ColumnRecords records;

    friend bool operator==(const EncodedColumn&, const EncodedColumn&) = default;
};

/// What one transaction writes. A column left with no top and nothing in it is removed.
struct EncodedBatch {
    struct Node {
        int top = INT_MIN;  ///< For the summary. The store counts the sections itself.
        Range replaced;     ///< The stored sections in this range give way to `sections`.
        EncodedSections sections;
        RecordChanges records;
    };
    std::map<NodeKey, Node> nodes;
    RecordChanges records;
};

/// Keys in rising order. A key whose value is damaged or has vanished is listed too.
template <class Key>
struct Listing {
    std::vector<Key> keys;
    bool is_complete = true;  ///< False if damage hides some of the keys themselves.
};

/// Reads may come from any thread, and each sees whole transactions only. One thread at a time may
/// call the rest. Whatever is damaged or has vanished fails with `ErrorCode::damaged`, and is never
/// reported as absent.
class Store {
public:
    Store() = default;
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;
    virtual ~Store() = default;

    /// For messages.
    [[nodiscard]] virtual std::string name() const = 0;
    [[nodiscard]] virtual bool is_writable() const = 0;
    [[nodiscard]] virtual int format() const { return world_format; }
    /// What the user should be told about how it was opened.
    [[nodiscard]] virtual std::vector<std::string> notices() const { return {}; }

    /// A column that is not stored gives the defaults.
    [[nodiscard]] virtual Result<EncodedColumn> read(NodeKey key) const = 0;
    [[nodiscard]] virtual Result<NodeSummary> read_summary(NodeKey key) const = 0;
    /// The sound sections in a range of y. Unlike `read`, it passes over damaged ones.
    [[nodiscard]] virtual Result<EncodedSections> read_sections(NodeKey key, Range range) const = 0;
    [[nodiscard]] virtual Result<Listing<NodeKey>> columns(int lod) const = 0;
    /// At any LOD. It takes constant time, and is true when in doubt.
    [[nodiscard]] virtual Result<bool> has_columns() const = 0;

    [[nodiscard]] virtual Result<std::optional<std::string>> read_record(
        std::string_view key) const = 0;
    [[nodiscard]] virtual Result<Listing<std::string>> record_keys(
        std::string_view prefix) const = 0;

    /// Migrates an older format in one transaction, or in a private copy if it is not writable.
    /// Call it before the first write, and while no other thread reads.
    [[nodiscard]] virtual Status upgrade() { return {}; }
    /// The batch is durable when this succeeds, and none of it is stored when this fails.
    [[nodiscard]] virtual Status write(const EncodedBatch& batch) = 0;
    /// If the store has been moved or deleted while open, frees its old name for a new one. It can
    /// then still be read, but never written.
    virtual void release_name() {}
};

/// Writes the first contents of a store that is being created.
using StoreFiller = std::function<Status(Store&)>;

/// Copies every column and record into an empty store, a few megabytes at a time. `on_unreadable`
/// is given each failure to read: it returns success to go on without that part.
[[nodiscard]] Status copy_store(const Store& from, Store& to,
                                const std::function<Status(const Error&)>& on_unreadable);

/// The usual words for a damaged world, with the remedy.
Error damage_error(std::string_view store_name, std::string_view what);
/// Which blocks a node, or one of its sections, covers. For messages.
std::string describe_place(NodeKey key, std::optional<int> section_y);
/// What a record is to its user, such as "prop 7" or "the data 'score'".
std::string describe_record(std::string_view key);

}  // namespace talus

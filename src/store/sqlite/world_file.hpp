// The tables of a world file. docs/world-format.md specifies them.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "blocks/column.hpp"
#include "store/codec.hpp"
#include "store/sqlite/writer_lock.hpp"

namespace talus {

inline constexpr int world_format = 1;

using Records = std::map<std::string, std::string, std::less<>>;

namespace record_key {
inline constexpr const char* world = "world";
inline constexpr const char* blocks = "blocks";
inline constexpr const char* heightmap = "heightmap";
inline constexpr const char* player = "player";
inline constexpr const char* moving = "moving";
inline constexpr const char* total = "total";
inline constexpr std::string_view data_prefix = "data/";
}  // namespace record_key

struct NodeSummary {
    int top = INT_MIN;  ///< Nothing in the node was edited this high.
    int sections = 0;   ///< Those that hold any edit.
};

/// All that is read on opening. Sections wait until they are wanted.
struct WorldIndex {
    Records records;
    std::vector<std::pair<NodeKey, NodeSummary>> nodes;
};

/// What one transaction writes.
struct SaveBatch {
    struct Node {
        NodeSummary summary;
        std::shared_ptr<const Column> edits;  ///< May be null if `changed` is empty.
        Range changed;                        ///< In sections.
    };
    std::map<NodeKey, Node> nodes;
    std::map<std::string, std::optional<std::string>> records;  ///< Empty ones are removed.

    [[nodiscard]] bool empty() const { return nodes.empty() && records.empty(); }
    void add_newer(SaveBatch newer);
};

class WorldFile {
public:
    /// The file appears whole or not at all, and never replaces another.
    static Status create(const std::filesystem::path& file, const SaveBatch& contents,
                         const IdMap& to_file);
    /// A reader sees the world as it was at this moment, whatever a writer does later.
    static Result<std::unique_ptr<WorldFile>> open(const std::filesystem::path& file, bool writable,
                                                   WorldIndex& index);

    /// From any thread. Fails unless all `sections` are there and sound.
    [[nodiscard]] Result<Column> read(NodeKey key, int sections, const IdMap& from_file) const;
    /// From one thread at a time. On disk when it returns, or else not there at all.
    [[nodiscard]] Status write(const SaveBatch& batch, const IdMap& to_file);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
    std::optional<WriterLock> lock_;
    std::optional<Database> writer_, reader_;
    mutable std::mutex reader_mutex_;
};

/// A connection that changes nothing, inside a transaction that lasts as long as it does.
Database open_for_reading(const std::filesystem::path& file);

/// The usual words for a damaged world, with the remedy.
Error damage_error(const std::filesystem::path& file, std::string_view what);
/// Which blocks a node's section covers, for messages.
std::string describe_place(NodeKey key, std::optional<int> section_y);

}  // namespace talus

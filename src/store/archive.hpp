#pragma once

#include "blocks/registry.hpp"
#include "store/saver.hpp"

namespace talus {

/// A running world's side of its file: it matches block names with ids, and feeds the saver.
class Archive {
public:
    /// Adds the blocks that the file names and the registry lacks, as unknown ones.
    static Result<std::unique_ptr<Archive>> open(const std::filesystem::path& file, bool writable,
                                                 BlockRegistry& blocks, WorldIndex& index);

    /// From any thread.
    [[nodiscard]] Result<Column> read(NodeKey key, int sections) const {
        if (!file_) return tl::unexpected(Error{"the world has been closed"});
        return file_->read(key, sections, from_file_);
    }
    /// It will reach the disk whole, with everything before it. Only if there is a `saver`.
    void add(SaveBatch batch, std::uint64_t revision, const BlockRegistry& blocks);

    /// Nothing can be read or added afterwards.
    void close() {
        saver_.reset();
        file_.reset();
    }

    [[nodiscard]] bool is_closed() const { return !file_; }
    /// Null if the file is open only for reading.
    [[nodiscard]] Saver* saver() const { return saver_.get(); }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    void give_file_id(BlockId id, std::string_view name);

    IdMap to_file_{}, from_file_{};
    std::filesystem::path path_;
    std::string names_;
    BlockId name_count_ = 0;
    std::unique_ptr<WorldFile> file_;
    std::unique_ptr<Saver> saver_;
};

}  // namespace talus

// A database as its pages, read without SQLite's help. The layouts are those of
// https://www.sqlite.org/fileformat2.html and https://www.sqlite.org/walformat.html.
#pragma once

#include <fstream>
#include <unordered_map>
#include <vector>

#include "store/sqlite/raw_file.hpp"

namespace talus {

/// SQLite's integers are big-endian.
std::uint64_t big_endian(std::string_view bytes);

/// The committed frames of a write-ahead log. A file that is no log has none.
class WriteAheadLog {
public:
    struct Frame {
        std::uint32_t page;
        std::uint32_t pages_after_commit;  ///< 0 unless it ends a transaction.
    };

    WriteAheadLog() = default;
    explicit WriteAheadLog(const std::filesystem::path& file);

    [[nodiscard]] const std::vector<Frame>& frames() const { return frames_; }
    /// The newest frame of each page.
    [[nodiscard]] const std::unordered_map<std::uint32_t, std::size_t>& newest() const {
        return newest_;
    }
    [[nodiscard]] std::size_t page_size() const { return page_size_; }
    [[nodiscard]] std::string read_frame(std::size_t index) const;
    /// Whether this log's `-shm` file says that a checkpoint has copied every frame.
    [[nodiscard]] bool was_checkpointed(const std::filesystem::path& index_file) const;

private:
    mutable std::ifstream stream_;
    std::string salt_;
    std::size_t page_size_ = 0;
    std::vector<Frame> frames_;
    std::unordered_map<std::uint32_t, std::size_t> newest_;
};

/// A database file with a log laid over it. It changes neither, and needs no side file or lock.
class PageImage {
public:
    explicit PageImage(const std::filesystem::path& file, WriteAheadLog log = {});
    PageImage(const PageImage&) = delete;
    PageImage& operator=(const PageImage&) = delete;
    ~PageImage();

    [[nodiscard]] std::size_t page_size() const { return page_size_; }
    [[nodiscard]] std::uint32_t page_count() const { return page_count_; }
    /// Pages count from 1.
    [[nodiscard]] std::string page(std::uint32_t number) const;
    [[nodiscard]] const WriteAheadLog& log() const { return log_; }

    /// A read-only connection to these pages, which must be closed before they go.
    [[nodiscard]] Database connect() const { return Database::immutable(vfs_name_.c_str()); }

private:
    RawFile file_;
    WriteAheadLog log_;
    std::size_t page_size_ = 0;
    std::uint32_t page_count_ = 0;
    std::string vfs_name_;
    struct Vfs;
    std::unique_ptr<Vfs> vfs_;
};

}  // namespace talus

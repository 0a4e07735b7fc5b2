#pragma once

#include <sqlite3.h>

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "support/testing.hpp"

namespace talus {

/// Stands between SQLite and the disk while it lives. It can fail writes, and it knows what would
/// be left of each file if the power went.
class WatchedDisk {
public:
    WatchedDisk() : real_(sqlite3_vfs_find(nullptr)), vfs_(*real_) {
        disk = this;
        vfs_.zName = "watched";
        vfs_.xOpen = open;
        sqlite3_vfs_register(&vfs_, 1);
    }
    WatchedDisk(const WatchedDisk&) = delete;
    WatchedDisk& operator=(const WatchedDisk&) = delete;
    ~WatchedDisk() {
        sqlite3_vfs_unregister(&vfs_);
        sqlite3_vfs_register(real_, 1);
    }

    /// Is called before each write and sync, which fails with what it returns unless that is
    /// SQLITE_OK.
    void before_each_write(std::function<int()> hook) {
        const std::scoped_lock lock(mutex_);
        hook_ = std::move(hook);
    }

    /// From now on a world and its side files cannot be written.
    void fill_up(const std::filesystem::path& world) {
        const std::scoped_lock lock(mutex_);
        full_ = world;
    }
    /// From now on they cannot be read either.
    void break_down(const std::filesystem::path& world) {
        const std::scoped_lock lock(mutex_);
        full_ = broken_ = world;
    }
    [[nodiscard]] int reads_on_this_thread() {
        const std::scoped_lock lock(mutex_);
        return reads_[std::this_thread::get_id()];
    }

    /// What was synced, and some of the sectors that were not. Only from inside the hook.
    void leave_after_power_cut(const std::filesystem::path& folder, Random& random) const {
        const int share_kept = random.between(0, 2) * 45;
        for (const auto& [path, file] : files_) {
            Bytes left = file.synced;
            for (const auto& [offset, sector] : file.unsynced) {
                if (random.between(0, 99) < share_kept) put(left, offset, sector);
            }
            must(write_file(folder / path.filename(), left));
        }
    }

private:
    struct File {
        Bytes synced;
        std::vector<std::pair<std::size_t, Bytes>> unsynced;
    };

    static void put(Bytes& file, std::size_t offset, const Bytes& bytes) {
        file.resize(std::max(file.size(), offset + bytes.size()));
        std::ranges::copy(bytes, &file[offset]);
    }

    static int open(sqlite3_vfs* /*vfs*/, const char* name, sqlite3_file* file, int flags,
                    int* granted) {
        const std::scoped_lock lock(disk->mutex_);
        const int code = disk->real_->xOpen(disk->real_, name, file, flags, granted);
        if (code != SQLITE_OK || name == nullptr || std::string_view(name).ends_with("-lock"))
            return code;
        if (!disk->files_.contains(name)) {
            Bytes& contents = disk->files_[name].synced;
            sqlite3_int64 size = 0;
            file->pMethods->xFileSize(file, &size);
            contents.resize(static_cast<std::size_t>(size));
            if (size > 0) file->pMethods->xRead(file, contents.data(), static_cast<int>(size), 0);
        }
        Opened& opened = disk->opened_[file] = {name, file->pMethods, *file->pMethods};
        opened.watched.xRead = read;
        opened.watched.xWrite = write;
        opened.watched.xSync = sync;
        file->pMethods = &opened.watched;
        return code;
    }

    static bool belongs_to(const std::filesystem::path& file, const std::filesystem::path& world) {
        return !world.empty() && file.filename().string().starts_with(world.filename().string());
    }

    static int read(sqlite3_file* file, void* data, int size, sqlite3_int64 offset) {
        const std::scoped_lock lock(disk->mutex_);
        const Opened& opened = disk->opened_.at(file);
        ++disk->reads_[std::this_thread::get_id()];
        if (belongs_to(opened.path, disk->broken_)) return SQLITE_IOERR_READ;
        return opened.real->xRead(file, data, size, offset);
    }

    static int write(sqlite3_file* file, const void* data, int size, sqlite3_int64 offset) {
        const std::scoped_lock lock(disk->mutex_);
        if (const int code = disk->hook_()) return code;
        const Opened& opened = disk->opened_.at(file);
        if (belongs_to(opened.path, disk->full_)) return SQLITE_FULL;
        const auto* bytes = static_cast<const std::uint8_t*>(data);
        for (int at = 0; at < size; at += 512) {
            disk->files_[opened.path].unsynced.emplace_back(
                offset + at, Bytes(bytes + at, bytes + std::min(size, at + 512)));
        }
        return opened.real->xWrite(file, data, size, offset);
    }

    static int sync(sqlite3_file* file, int /*flags*/) {
        const std::scoped_lock lock(disk->mutex_);
        if (const int code = disk->hook_()) return code;
        File& model = disk->files_[disk->opened_.at(file).path];
        for (const auto& [offset, sector] : std::exchange(model.unsynced, {}))
            put(model.synced, offset, sector);
        return SQLITE_OK;
    }

    struct Opened {
        std::filesystem::path path;
        const sqlite3_io_methods* real;
        sqlite3_io_methods watched;
    };

    static inline WatchedDisk* disk = nullptr;
    sqlite3_vfs* real_;
    sqlite3_vfs vfs_;
    std::recursive_mutex mutex_;
    std::function<int()> hook_ = [] { return SQLITE_OK; };
    std::map<std::filesystem::path, File> files_;
    std::map<sqlite3_file*, Opened> opened_;
    std::filesystem::path full_, broken_;
    std::map<std::thread::id, int> reads_;
};

}  // namespace talus

// Looking after a world's file and its side files from outside.
#include <talus/files.hpp>

#include "core/error.hpp"
#include "core/file.hpp"
#include "store/sqlite/sqlite_store.hpp"
#include "store/sqlite/writer_lock.hpp"

namespace talus {
namespace {

namespace fs = std::filesystem;

fs::path with_ending(fs::path file, const char* ending) {
    return file += ending;
}

template <class Work>
Status while_locked(const fs::path& file, const char* doing, Work work) {
    try {
        if (!fs::exists(fs::symlink_status(file))) {
            return fail(ErrorCode::not_found, "cannot {} {}: it is not there", doing,
                        display_name(file));
        }
        WriterLock lock(file);
        if (fs::is_regular_file(file)) lock.lock_file();
        lock.unlock_file();  // Windows renames no file that is open
        return work();
    } catch (const StoreError& error) {
        return fail(error.kind(), "cannot {} {}: {}", doing, display_name(file), error.what());
    } catch (const fs::filesystem_error& error) {
        return fail(code_of(error.code()), "cannot {} {}: {}", doing, display_name(file),
                    error.code().message());
    }
}

Status rename_with_log(const fs::path& file, const fs::path& new_file) {
    const fs::path log = with_ending(file, "-wal");
    const fs::path new_log = with_ending(new_file, "-wal");
    for (const fs::path& taken : {new_file, new_log}) {
        if (fs::exists(fs::symlink_status(taken)))
            return fail(ErrorCode::already_exists, "{} already exists", display_name(taken));
    }
    // A log holds saved work, so it is under both names for as long as either may be the world's.
    std::error_code error;
    Status renamed;
    if (fs::exists(log)) {
        fs::copy_file(log, new_log, error);
        renamed =
            error ? fail(code_of(error), "cannot copy {}: {}", display_name(log), error.message())
                  : sync_file(new_log);
    }
    if (renamed) renamed = rename_file(file, new_file);
    fs::remove(renamed ? log : new_log, error);
    // The index tells whether the log has been applied.
    if (renamed) fs::rename(with_ending(file, "-shm"), with_ending(new_file, "-shm"), error);
    return renamed;
}

}  // namespace

Status rename_world(const fs::path& file, const fs::path& new_file) {
    return while_locked(file, "rename", [&] { return rename_with_log(file, new_file); });
}

Status remove_world(const fs::path& file) {
    return while_locked(file, "delete", [&] {
        for (const char* ending : {"", "-wal", "-shm"}) fs::remove(with_ending(file, ending));
        return Status();
    });
}

}  // namespace talus

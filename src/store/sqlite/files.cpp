#include <cstdlib>
#include <talus/files.hpp>

#include "core/error.hpp"
#include "core/file.hpp"
#include "store/sqlite/writer_lock.hpp"

namespace talus {
namespace {

namespace fs = std::filesystem;

/// Empty unless it is set to an absolute path, as the XDG specification asks.
fs::path path_in(const char* variable) {
    const char* value =
        std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing here sets one
    return value != nullptr && fs::path(value).is_absolute() ? value : "";
}

fs::path with_ending(fs::path file, const char* ending) {
    return file += ending;
}

template <class Work>
Status while_locked(const fs::path& file, const char* doing, Work work) {
    try {
        if (!fs::exists(fs::symlink_status(file)))
            return fail("cannot {} {}: it is not there", doing, display_name(file));
        const WriterLock lock(file);
        return work();
    } catch (const StoreError& error) {
        return fail("cannot {} {}: {}", doing, display_name(file), error.what());
    } catch (const fs::filesystem_error& error) {
        return fail("cannot {} {}: {}", doing, display_name(file), error.code().message());
    }
}

}  // namespace

Result<fs::path> user_folder(Folder kind, std::string_view program) {
    const auto [variable, under_home] =
        kind == Folder::data ? std::pair{"XDG_DATA_HOME", ".local/share"}
                             : (kind == Folder::settings ? std::pair{"XDG_CONFIG_HOME", ".config"}
                                                         : std::pair{"XDG_CACHE_HOME", ".cache"});
    fs::path base = path_in(variable);
    if (base.empty()) base = path_in("LOCALAPPDATA");
    if (base.empty() && !path_in("HOME").empty()) base = path_in("HOME") / under_home;
    if (base.empty())
        return fail("there is no folder for this user's files: set HOME or {}", variable);
    fs::path folder = base / std::u8string(program.begin(), program.end());
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) return fail("cannot create {}: {}", display_name(folder), error.message());
    return folder;
}

Status rename_world(const fs::path& file, const fs::path& new_file) {
    return while_locked(file, "rename", [&]() -> Status {
        for (const char* ending : {"", "-wal"}) {
            if (fs::exists(fs::symlink_status(with_ending(new_file, ending))))
                return fail("{} already exists", display_name(with_ending(new_file, ending)));
        }
        // A log holds saved work, so it is under both names for as long as either may be the
        // world's.
        const bool has_log = fs::exists(with_ending(file, "-wal"));
        if (has_log) fs::copy_file(with_ending(file, "-wal"), with_ending(new_file, "-wal"));
        fs::rename(file, new_file);
        for (const char* ending : {"-wal", "-shm"}) fs::remove(with_ending(file, ending));
        return {};
    });
}

Status remove_world(const fs::path& file) {
    return while_locked(file, "delete", [&] {
        for (const char* ending : {"", "-wal", "-shm"}) fs::remove(with_ending(file, ending));
        return Status();
    });
}

}  // namespace talus

#include <cstdlib>
#include <talus/files.hpp>

#include "core/error.hpp"
#include "core/file.hpp"

namespace talus {
namespace {

namespace fs = std::filesystem;

/// Empty unless it is set to an absolute path, as the XDG specification asks.
fs::path path_in(const char* variable) {
    const char* value =
        std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing here sets one
    return value != nullptr && fs::path(value).is_absolute() ? value : "";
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
        return fail(ErrorCode::not_found,
                    "there is no folder for this user's files: set HOME or {}", variable);
    fs::path folder = base / std::u8string(program.begin(), program.end());
    std::error_code error;
    fs::create_directories(folder, error);
    if (error)
        return fail(code_of(error), "cannot create {}: {}", display_name(folder), error.message());
    return folder;
}

}  // namespace talus

#ifdef _WIN32
#include <shlobj.h>
#endif

#include <cstdlib>
#include <talus/files.hpp>

#include "core/error.hpp"
#include "core/file.hpp"

namespace talus {
namespace {

namespace fs = std::filesystem;

/// Empty unless it is set to an absolute path, as the XDG specification asks.
fs::path path_in(const std::string& variable) {
#ifdef _WIN32
    const wchar_t* value = _wgetenv(fs::path(variable).c_str());
#else
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here sets one
    const char* value = std::getenv(variable.c_str());
#endif
    return value != nullptr && fs::path(value).is_absolute() ? value : fs::path();
}

fs::path usual_place(Folder kind) {
#ifdef _WIN32
    // Worlds are too large to roam, and settings depend on the machine.
    wchar_t* found = nullptr;
    SHGetKnownFolderPath(FOLDERID_LocalAppData, KF_FLAG_CREATE, nullptr, &found);
    const fs::path base = found != nullptr ? found : L"";
    CoTaskMemFree(found);
    return kind == Folder::cache && !base.empty() ? base / "cache" : base;
#else
    const fs::path home = path_in("HOME");
    if (home.empty()) return {};
    if (kind == Folder::data) return home / ".local/share";
    return home / (kind == Folder::settings ? ".config" : ".cache");
#endif
}

}  // namespace

Result<fs::path> user_folder(Folder kind, std::string_view program) {
    const char* variable = kind == Folder::data       ? "XDG_DATA_HOME"
                           : kind == Folder::settings ? "XDG_CONFIG_HOME"
                                                      : "XDG_CACHE_HOME";
    fs::path base = path_in(variable);
    if (base.empty()) base = usual_place(kind);
    if (base.empty())
        return fail(ErrorCode::not_found,
                    "there is no folder for this user's files: set HOME or {}", variable);
    fs::path folder = (base / std::u8string(program.begin(), program.end())).make_preferred();
    std::error_code error;
    fs::create_directories(folder, error);
    if (error)
        return fail(code_of(error), "cannot create {}: {}", display_name(folder), error.message());
    return folder;
}

fs::path program_folder() {
#ifdef _WIN32
    std::wstring file(UNICODE_STRING_MAX_CHARS, 0);
    file.resize(GetModuleFileNameW(nullptr, file.data(), static_cast<DWORD>(file.size())));
    return fs::path(file).parent_path();
#else
    std::error_code unknown;
    return fs::read_symlink("/proc/self/exe", unknown).parent_path();
#endif
}

}  // namespace talus

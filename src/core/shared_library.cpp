#include "core/shared_library.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include <filesystem>

#include "core/error.hpp"

namespace talus {

Result<SharedLibrary> SharedLibrary::load(const std::string& name, const std::string& folder) {
    for (const std::string& file : {name, fmt::format("{}/{}", folder, name)}) {
#ifdef _WIN32
        void* handle = nullptr;
        // The folder of a cross-compiler's machine means nothing here.
        if (auto path =
                std::filesystem::path(std::u8string(file.begin(), file.end())).make_preferred();
            path.is_absolute()) {
            handle = LoadLibraryExW(path.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
        } else if (file == name) {
            handle = LoadLibraryW(path.c_str());
        }
#else
        void* handle = dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
#endif
        if (handle != nullptr) return SharedLibrary(handle);
    }
    return fail(ErrorCode::unsupported, "{} cannot be loaded", name);
}

void* SharedLibrary::symbol(const char* name) const {
#ifdef _WIN32
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
#else
    return dlsym(handle_, name);
#endif
}

}  // namespace talus

// Loading a library when it is first needed, so that programs which never need it start faster.
#pragma once

#include <string>
#include <talus/types.hpp>

namespace talus {

/// It stays loaded until the process ends.
class SharedLibrary {
public:
    /// Looks where the system looks for any library of that name, and then in `folder`.
    static Result<SharedLibrary> load(const std::string& name, const std::string& folder);

    /// Null if it has none of that name.
    template <class Function>
    [[nodiscard]] Function* function(const char* name) const {
        return reinterpret_cast<Function*>(symbol(name));
    }

private:
    explicit SharedLibrary(void* handle) : handle_(handle) {}
    [[nodiscard]] void* symbol(const char* name) const;

    void* handle_;
};

}  // namespace talus

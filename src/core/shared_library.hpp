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

/// The base of a table of a library's functions, which TALUS_FROM_LIBRARY declares under their own
/// names.
class LibraryFunctions {
public:
    LibraryFunctions(const std::string& name, const std::string& folder)
        : library_(SharedLibrary::load(name, folder)) {}

    std::string problem;  ///< Empty if every one was found.

protected:
    template <class Function>
    Function* find(const char* name) {
        auto* found = library_ ? library_->function<Function>(name) : nullptr;
        if (found == nullptr)
            problem = library_ ? name + std::string(" is missing") : library_.error().message;
        return found;
    }

private:
    Result<SharedLibrary> library_;
};

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member
#define TALUS_FROM_LIBRARY(name) decltype(&::name) name = find<decltype(::name)>(#name)

}  // namespace talus

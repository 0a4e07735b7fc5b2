// One mod's Lua state, with its limits. Nothing is shared between two of them.
#pragma once

#include <absl/functional/function_ref.h>

#include <chrono>
#include <lua.hpp>
#include <talus/types.hpp>
#include <vector>

namespace talus::script {

/// Lua is linked as C++, so its errors unwind through our frames as exceptions do.
class Vm {
public:
    using Clock = std::chrono::steady_clock;

    explicit Vm(std::size_t memory_limit);
    Vm(const Vm&) = delete;
    Vm& operator=(const Vm&) = delete;
    ~Vm();

    [[nodiscard]] static Vm& of(lua_State* lua) {
        return **static_cast<Vm**>(lua_getextraspace(lua));
    }

    /// Runs `work` in protected mode, on an empty frame of the stack. A run within another has no
    /// more time than that has left. Running out of it fails with `ErrorCode::cancelled`.
    [[nodiscard]] Status run(double seconds, absl::FunctionRef<void(lua_State*)> work);
    /// For C functions that may take long. Raises a Lua error once the time is up.
    void check_time(lua_State* lua) const;
    [[nodiscard]] bool is_out_of_time() const { return Clock::now() > deadline_; }
    /// Frees a reference in the registry, at the next run.
    void release(int reference) { released_.push_back(reference); }

    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    [[nodiscard]] double seconds_run() const { return seconds_run_; }

private:
    static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
    static void on_count(lua_State* lua, lua_Debug* event);

    std::size_t memory_limit_, bytes_ = 0;
    Clock::time_point deadline_ = Clock::time_point::max();
    double seconds_run_ = 0;
    int depth_ = 0;
    std::vector<int> released_;
    lua_State* lua_;
};

/// Raises a Lua error that names the innermost line of a mod.
[[noreturn]] void raise(lua_State* lua, std::string_view message);

/// Opens what a mod may have of the standard library.
void open_safe_library(lua_State* lua);
/// Puts `find`, `match`, `gmatch` and `gsub` that keep to the time limit in the table on the top.
void set_pattern_functions(lua_State* lua);

}  // namespace talus::script

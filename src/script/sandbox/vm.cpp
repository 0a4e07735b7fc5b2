#include "script/sandbox/vm.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <utility>

namespace talus::script {
namespace {

/// A hook that is always set slows pure Lua by half. But another thread cannot arm one safely,
/// since `lua_sethook` walks the list of calls while the collector may be freeing it.
constexpr int instructions_between_checks = 2'000;
constexpr int deepest_run = 24;
constexpr const char* out_of_time = "it ran for too long, and was stopped";

/// "file:line: " of the innermost function that is a mod's.
std::string where_in_mod(lua_State* lua) {
    lua_Debug frame{};
    for (int level = 0; level < 200 && lua_getstack(lua, level, &frame) != 0; ++level) {
        lua_getinfo(lua, "Sl", &frame);
        if (frame.source[0] == '@' && frame.currentline > 0)
            return fmt::format("{}:{}: ", frame.source + 1, frame.currentline);
    }
    return "";
}

/// The message handler. It gives a place to an error that has none, and calls no metamethod.
int locate_error(lua_State* lua) {
    std::size_t size = 0;
    const char* text = lua_tolstring(lua, 1, &size);
    std::string message = text != nullptr
                              ? std::string(text, std::min<std::size_t>(size, 2'000))
                              : fmt::format("a {} was raised as an error", luaL_typename(lua, 1));
    if (message.find(".lua:") == std::string::npos) message = where_in_mod(lua) + message;
    lua_pushlstring(lua, message.data(), message.size());
    return 1;
}

int run_work(lua_State* lua) {
    const auto work = *static_cast<absl::FunctionRef<void(lua_State*)>*>(lua_touserdata(lua, 1));
    lua_pop(lua, 1);
    try {
        work(lua);
    } catch (const std::exception& error) {
        raise(lua, error.what());
    }
    return 0;
}

}  // namespace

void raise(lua_State* lua, std::string_view message) {
    const std::string located = where_in_mod(lua) + std::string(message);
    lua_pushlstring(lua, located.data(), located.size());
    lua_error(lua);
    std::abort();
}

Vm::Vm(std::size_t memory_limit)
    : memory_limit_(std::max<std::size_t>(memory_limit, 1 << 20)),
      lua_(lua_newstate(allocate, this)) {
    if (lua_ == nullptr) throw std::bad_alloc();
    *static_cast<Vm**>(lua_getextraspace(lua_)) = this;
}

Vm::~Vm() {
    lua_close(lua_);
}

void* Vm::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
    Vm& vm = *static_cast<Vm*>(self);
    if (block == nullptr) old_size = 0;
    // A few instructions can make a great many large strings, so those look at the clock too.
    constexpr std::size_t large = 64 << 10;
    if (size > old_size &&
        (size - old_size > vm.memory_limit_ - vm.bytes_ || (size > large && vm.is_out_of_time())))
        return nullptr;
    void* moved = nullptr;
    if (size == 0) {
        std::free(block);
    } else if (moved = std::realloc(block, size); moved == nullptr) {
        return nullptr;
    }
    vm.bytes_ = vm.bytes_ - old_size + size;
    return moved;
}

void Vm::check_time(lua_State* lua) const {
    if (!is_out_of_time()) return;
    // From now on every instruction fails, which gets out of a loop around `pcall`.
    lua_sethook(lua, on_count, LUA_MASKCOUNT, 1);
    raise(lua, out_of_time);
}

void Vm::on_count(lua_State* lua, lua_Debug* /*event*/) {
    of(lua).check_time(lua);
    if (lua_gethookcount(lua) == 1)
        lua_sethook(lua, on_count, LUA_MASKCOUNT, instructions_between_checks);
}

Status Vm::run(double seconds, absl::FunctionRef<void(lua_State*)> work) {
    if (depth_ == deepest_run || lua_checkstack(lua_, 4) == 0)
        return tl::unexpected(
            Error{"callbacks have set each other off too many times", ErrorCode::too_large});
    const Clock::time_point start = Clock::now();
    const Clock::time_point outer = std::exchange(
        deadline_, std::min(deadline_, start + std::chrono::duration_cast<Clock::duration>(
                                                   std::chrono::duration<double>(seconds))));
    if (depth_++ == 0) {
        lua_sethook(lua_, on_count, LUA_MASKCOUNT, instructions_between_checks);
        for (const int reference : std::exchange(released_, {}))
            luaL_unref(lua_, LUA_REGISTRYINDEX, reference);
    }
    const int top = lua_gettop(lua_);
    lua_pushcfunction(lua_, locate_error);
    lua_pushcfunction(lua_, run_work);
    lua_pushlightuserdata(lua_, &work);
    const int outcome = lua_pcall(lua_, 1, 0, top + 1);

    const Clock::time_point end = Clock::now();
    Status status;
    if (outcome != LUA_OK) {
        Error error{lua_type(lua_, -1) == LUA_TSTRING ? lua_tostring(lua_, -1) : "it failed"};
        if (end > deadline_) error.code = ErrorCode::cancelled;
        if (outcome == LUA_ERRMEM)
            error.message = end > deadline_ ? out_of_time
                                            : fmt::format("it needs more memory than its {} MiB",
                                                          memory_limit_ >> 20);
        status = tl::unexpected(std::move(error));
    }
    lua_settop(lua_, top);
    deadline_ = outer;
    if (--depth_ == 0) seconds_run_ += std::chrono::duration<double>(end - start).count();
    return status;
}

}  // namespace talus::script

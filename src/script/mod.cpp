#include <fmt/format.h>

#include <charconv>

#include "script/bindings/binding.hpp"

namespace talus::script {
namespace {

/// `require`. Its upvalues are the mod, and a table of what has been loaded.
int require_file(lua_State* lua) {
    std::string file = luaL_checkstring(lua, 1);
    lua_settop(lua, 1);
    lua_pushvalue(lua, 1);
    if (lua_rawget(lua, lua_upvalueindex(2)) != LUA_TNIL) return 1;
    std::ranges::replace(file, '.', '/');
    static_cast<const Mod*>(lua_touserdata(lua, lua_upvalueindex(1)))
        ->push_file(lua, file + ".lua");
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1)) lua_pushboolean(lua, 1);
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, lua_upvalueindex(2));
    return 1;
}

}  // namespace

struct Callback::Held {
    Held(std::weak_ptr<Mod> its_mod, int its_reference)
        : mod(std::move(its_mod)), reference(its_reference) {}
    Held(const Held&) = delete;
    Held& operator=(const Held&) = delete;
    ~Held() {
        if (const auto owner = mod.lock()) owner->vm.release(reference);
    }

    std::weak_ptr<Mod> mod;
    int reference;
    bool is_stopped = false;
};

Callback::Callback(lua_State* lua, int index, Mod& mod) {
    luaL_checktype(lua, index, LUA_TFUNCTION);
    lua_pushvalue(lua, index);
    held_ = std::make_shared<Held>(mod.weak_from_this(), luaL_ref(lua, LUA_REGISTRYINDEX));
}

Result<Json> Callback::call(Arguments arguments, Player* player) const {
    const std::shared_ptr<Mod> mod = held_ ? held_->mod.lock() : nullptr;
    Json result;
    if (!mod) return result;
    const auto work = [&, reference = held_->reference](lua_State* lua) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
        lua_call(lua, arguments(lua), 1);
        result = json_at(lua, -1);
    };
    return mod->transact(mod->runtime.desc.callback_seconds, work, player).map([&] {
        return std::move(result);
    });
}

Json Callback::notify(Arguments arguments, Player* player) const {
    const Callback self = *this;  // The function may drop the last other copy.
    if (!held_ || held_->is_stopped) return {};
    Result<Json> result = self.call(arguments, player);
    if (result) return std::move(*result);
    self.held_->is_stopped = result.error().code == ErrorCode::cancelled;
    if (self.held_->is_stopped) result.error().message += ". It is not called again until a reload";
    if (const auto mod = self.held_->mod.lock()) mod->runtime.report(result.error());
    return {};
}

Mod::Mod(Runtime& its_runtime, std::string its_name, PackContents its_files,
         ModManifest its_manifest)
    : runtime(its_runtime),
      name(std::move(its_name)),
      files(std::move(its_files)),
      manifest(std::move(its_manifest)),
      vm(runtime.desc.memory_bytes) {}

void Mod::push_file(lua_State* lua, std::string_view file) const {
    Result<std::string> text = files.read_text(file);
    if (!text) raise(lua, text.error().message);
    const std::string chunk = fmt::format("@{}/{}", name, file);
    if (luaL_loadbufferx(lua, text->data(), text->size(), chunk.c_str(), "t") != LUA_OK)
        lua_error(lua);
}

Status Mod::transact(double seconds, absl::FunctionRef<void(lua_State*)> work, Player* player) {
    // What an outer callback has done to its tables must outlast this one's failure.
    if (!lately_taken_.empty())
        std::ignore = vm.run(seconds, [&](lua_State* lua) { write_storage(lua, false); });
    bool has_begun = false;
    const auto run = [&] {
        has_begun = true;
        return vm.run(seconds, [&](lua_State* lua) {
            work(lua);
            write_storage(lua, false);
        });
    };
    Status done =
        (player != nullptr ? player->editor : Editor(runtime.world))
            .transact(std::ref(run),
                      player != nullptr || !is_loading ? Undoable::if_written : Undoable::no);
    // A world that is open only for reading has no transactions.
    if (!has_begun) done = run();
    if (done) return done;
    std::ignore = vm.run(seconds, [&](lua_State* lua) { restore_storage(lua); });
    if (done.error().message.find(".lua:") == std::string::npos)
        done.error().message.insert(0, "the mod " + name + ": ");
    return done;
}

void Mod::lay_blocks() {
    const std::span fresh =
        std::span(registered.blocks)
            .subspan(std::exchange(registered.blocks_laid, registered.blocks.size()));
    if (fresh.empty()) return;
    std::string toml = "[block]\n";
    for (const auto& block : fresh)
        toml += fmt::format("{} = {}\n", json_text(block.name), block.toml);
    runtime.known_blocks.clear();
    const auto warnings = WorldPacks(runtime.world).define(files, toml);
    const std::vector<std::string> mistakes =
        warnings ? *warnings : std::vector{warnings.error().message};
    for (const std::string& mistake : mistakes) {
        // Each block is one line, so the line says whose mistake it is.
        constexpr std::string_view marker = "pack.toml, line ";
        const std::size_t at = mistake.find(marker);
        std::size_t line = 0;
        const char* rest = at == std::string::npos
                               ? nullptr
                               : std::from_chars(&mistake[at + marker.size()],
                                                 mistake.data() + mistake.size(), line)
                                     .ptr;
        if (line >= 2 && line - 2 < fresh.size())
            throw std::runtime_error(fresh[line - 2].place + rest);
        if (!warnings) throw std::runtime_error(mistake);
    }
}

Status Mod::load() {
    is_loading = true;
    Status loaded = transact(5 * runtime.desc.callback_seconds, [&](lua_State* lua) {
        open_safe_library(lua);
        push_bindings(lua, *this);
        lua_getfield(lua, -1, "log");
        lua_setglobal(lua, "print");
        push_storage(lua);
        lua_setfield(lua, -2, "storage");
        lua_setglobal(lua, "talus");
        lua_pushlightuserdata(lua, this);
        lua_newtable(lua);
        lua_pushcclosure(lua, require_file, 2);
        lua_setglobal(lua, "require");
        push_file(lua, "init.lua");
        lua_call(lua, 0, 0);
        lay_blocks();
    });
    is_loading = false;
    return loaded;
}

}  // namespace talus::script

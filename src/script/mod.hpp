#pragma once

#include <set>
#include <talus/behaviour.hpp>
#include <talus/entity.hpp>
#include <talus/script.hpp>

#include "script/values.hpp"

namespace talus::script {

class Mod;
struct Runtime;

/// A Lua function that the engine keeps. It does nothing once its mod has been reloaded.
class Callback {
public:
    Callback() = default;
    Callback(lua_State* lua, int index, Mod& mod);
    explicit operator bool() const { return held_ != nullptr; }

    using Arguments = absl::FunctionRef<int(lua_State*)>;
    /// Calls it as one transaction of that player's, or else of nobody's. `arguments` pushes them
    /// and returns how many. The result is the function's first.
    [[nodiscard]] Result<Json> call(Arguments arguments, Player* player = nullptr) const;
    /// The same for an event: a failure is reported, and gives null. One that has run out of time
    /// is not called again.
    Json notify(Arguments arguments, Player* player = nullptr) const;

private:
    struct Held;
    std::shared_ptr<Held> held_;
};

/// All that a mod has registered. It takes effect once every mod has loaded.
struct Registrations {
    struct BlockEntry {
        std::string name, toml, place;
        Callback on_use, on_placed, on_broken, on_neighbour_changed, on_tick, on_random_tick;
        double random_tick_seconds = 60;
    };
    struct Verb {
        Callback run;
        Role least;
    };
    struct Key {
        std::string control;
        Callback pressed;
    };
    struct Timer {
        Callback run;
        int period;  ///< In the world's ticks. 0: it runs once.
    };

    std::vector<BlockEntry> blocks;
    std::size_t blocks_laid = 0;
    std::vector<ItemKind> items;
    std::vector<ItemRecipe> recipes;
    std::map<std::string, EntityDesc, std::less<>> kinds;
    std::map<std::string, Verb> verbs;
    std::map<std::string, Key> keys;
    std::map<std::string, Callback, std::less<>> exports;
    std::multimap<std::string, Callback, std::less<>> listeners;
    std::multimap<std::int64_t, Timer> timers;           ///< By when they are due.
    std::set<std::pair<PlayerId, std::string>> screens;  ///< Those that have a handler.
};

class Mod : public std::enable_shared_from_this<Mod> {
public:
    Mod(Runtime& its_runtime, std::string its_name, PackContents its_files,
        ModManifest its_manifest);

    /// Makes its globals, and runs its init.lua.
    [[nodiscard]] Status load();
    /// Runs `work` in a transaction, with `talus.storage` as part of it. A failure names the mod.
    [[nodiscard]] Status transact(double seconds, absl::FunctionRef<void(lua_State*)> work,
                                  Player* player = nullptr);
    /// Pushes the function that one of its files is.
    void push_file(lua_State* lua, std::string_view file) const;
    /// Gives the world the blocks that it has declared since the last call. Throws on a mistake.
    void lay_blocks();

    // storage.cpp
    void push_storage(lua_State* lua);
    /// Writes back the tables that have been taken from storage: lately, or ever.
    void write_storage(lua_State* lua, bool all);
    /// Makes those tables what the world holds again, after a transaction has failed.
    void restore_storage(lua_State* lua);
    [[nodiscard]] bool holds_stored_tables() const { return !stored_tables_.empty(); }

    Runtime& runtime;
    const std::string name;
    const PackContents files;
    const ModManifest manifest;
    Vm vm;
    Registrations registered;
    bool is_loading = false, is_testing = false;
    double seconds_noted = 0, load_share = 0;  ///< For `mods` and the debug UI.

private:
    static int read_stored(lua_State* lua);
    static int write_stored(lua_State* lua);
    static int list_stored(lua_State* lua);
    [[nodiscard]] std::string storage_key(lua_State* lua, int index) const;
    void keep_table(lua_State* lua, const std::string& key, int index);

    std::map<std::string, int> stored_tables_;  ///< References in the registry, by data key.
    std::set<std::string> lately_taken_;
};

}  // namespace talus::script

#pragma once

#include <absl/container/flat_hash_map.h>

#include <talus/game/player_layouts.hpp>

#include "script/mod.hpp"

namespace talus::script {

/// What is behind Scripts.
struct Runtime : std::enable_shared_from_this<Runtime> {
    using Mods = std::vector<std::shared_ptr<Mod>>;

    Runtime(World& its_world, ScriptsDesc its_desc) : world(its_world), desc(std::move(its_desc)) {}

    // loading.cpp
    /// Runs the mods in order, and adds their errors to `errors`. Those that fail are left out.
    [[nodiscard]] Mods load_mods(std::vector<std::string>& errors);
    /// Puts their registrations in place of the last mods'.
    [[nodiscard]] Status install(Mods loaded);
    [[nodiscard]] Status reload();
    void watch_files();

    // runtime.cpp
    /// Hooks it into the Host.
    void attach();
    void tick();
    /// Calls each listener until one returns true, and returns whether one did.
    bool announce(std::string_view event, Callback::Arguments arguments, Player* player = nullptr);
    void send_keys(const Player& player) const;
    void log(std::string_view line) const;
    /// Logs it, and tells the operators who are playing.
    void report(const Error& error);
    [[nodiscard]] Mod* mod_named(std::string_view name) const;
    /// Throws where there is none, as in `Scripts::define_blocks`.
    [[nodiscard]] Host& need_host() const;

    World& world;
    ScriptsDesc desc;
    Host* host = nullptr;
    std::optional<Items> items;
    std::optional<PlayerLayouts> layouts;
    Mods mods;
    Mods* loading = nullptr;  ///< Those that have loaded so far, during `load_mods`.

    std::int64_t ticks = 0;
    /// Finding a block by name is most of the cost of a write. It is emptied in each tick.
    absl::flat_hash_map<std::string, Block> known_blocks;
    std::vector<std::string> early_errors;  ///< For the first operator to join.
    std::string last_error;
    std::int64_t last_error_tick = 0;
    std::uint64_t files_stamp = 0;
    Vm::Clock::time_point next_watch = {};
};

}  // namespace talus::script

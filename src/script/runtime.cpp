// Runtime: events, timers and the operators' verbs; and Scripts, which is a view of it.
#include <absl/strings/numbers.h>
#include <fmt/ranges.h>

#include <cmath>
#include <ranges>
#include <talus/console.hpp>

#include "script/bindings/binding.hpp"

namespace talus {
namespace script {
namespace {

constexpr int ticks_a_second = 20;

std::vector<std::string> describe_mods(const Runtime& runtime) {
    std::vector<std::string> lines;
    lines.reserve(runtime.mods.size());
    for (const auto& mod : runtime.mods)
        lines.push_back(fmt::format("{} {}: {:.2f} ms a tick, {} KiB", mod->name,
                                    mod->manifest.version, mod->load_share * 1000 / ticks_a_second,
                                    mod->vm.bytes() >> 10));
    return lines;
}

/// `lua [MOD] CODE`. It runs among the globals of that mod, or else of the last.
Result<std::string> run_prompt(const Runtime& runtime, Player* player, std::string_view line) {
    if (runtime.mods.empty()) return tl::unexpected(Error{"this world has no mod to run Lua in"});
    const std::string_view first = line.substr(0, line.find(' '));
    Mod* mod = first.size() < line.size() ? runtime.mod_named(first) : nullptr;
    if (mod != nullptr) line.remove_prefix(first.size());
    std::string answer = "ok";
    const auto work = [&](lua_State* lua) {
        const std::string expression = "return " + std::string(line);
        if (luaL_loadbufferx(lua, expression.data(), expression.size(), "=lua", "t") != LUA_OK) {
            lua_settop(lua, 0);
            if (luaL_loadbufferx(lua, line.data(), line.size(), "=lua", "t") != LUA_OK)
                lua_error(lua);
        }
        lua_call(lua, 0, LUA_MULTRET);
        if (lua_gettop(lua) > 0) answer = shown_values(lua);
    };
    return (mod != nullptr ? *mod : *runtime.mods.back())
        .transact(runtime.desc.callback_seconds, work, player)
        .map([&] { return answer; });
}

/// The console's `tick` gives the mods their ticks too.
Result<std::string> run_ticks(Runtime& runtime, std::string_view rest) {
    int count = 0;
    constexpr int most_ticks = 20 * 60 * 60 * 24;
    const std::string number(rest.substr(0, rest.find(" #")));
    if (runtime.mods.empty() || !absl::SimpleAtoi(number, &count) || count < 1 ||
        count > most_ticks)
        return run_command(runtime.world, "tick " + std::string(rest));
    for (; count > 0; --count) {
        if (auto ticked = run_command(runtime.world, "tick 1"); !ticked) return ticked;
        runtime.tick();
    }
    return "ok";
}

}  // namespace

void Runtime::attach() {
    const auto self = shared_from_this();
    const auto tell = [self](const char* event, const Player& player) {
        self->announce(event, [&](lua_State* lua) { return push_all(lua, player.name); });
    };
    host->add_hooks(
        {.on_join =
             [self, tell](const Player& player) {
                 self->send_keys(player);
                 for (const std::string& error : player.role == Role::operator_
                                                     ? std::exchange(self->early_errors, {})
                                                     : std::vector<std::string>())
                     self->host->emit(Notice{error, true}, player.id);
                 tell("join", player);
             },
         .on_leave = [tell](const Player& player) { tell("leave", player); },
         .after_tick =
             [self] {
                 self->watch_files();
                 return Status();
             },
         .on_chat =
             [self](Player& player, std::string_view text) {
                 return !self->announce(
                     "chat",
                     [&](lua_State* lua) { return push_all(lua, player.name, std::string(text)); },
                     &player);
             }});
    host->on<ModKeyPress>(
        [self](Player& player, const ModKeyPress& press) {
            for (const auto& mod : self->mods) {
                if (const auto key = mod->registered.keys.find(press.action);
                    key != mod->registered.keys.end())
                    key->second.pressed.notify(
                        [&](lua_State* lua) { return push_all(lua, player.name); }, &player);
            }
            return Status();
        },
        Writes::by_itself);
    host->on_line("reload", Role::operator_, [self](Player* /*from*/, std::string_view /*rest*/) {
        return self->reload().map([] { return std::string("ok"); });
    });
    host->on_line("mods", Role::operator_,
                  [self](Player* /*from*/, std::string_view /*rest*/) -> Result<std::string> {
                      return self->mods.empty()
                                 ? "none"
                                 : fmt::format("{}", fmt::join(describe_mods(*self), "; "));
                  });
    host->on_line("lua", Role::operator_, [self](Player* from, std::string_view rest) {
        return run_prompt(*self, from, rest);
    });
    host->on_line("tick", Role::operator_, [self](Player* /*from*/, std::string_view rest) {
        return run_ticks(*self, rest);
    });
}

void Runtime::tick() {
    ++ticks;
    known_blocks.clear();
    const auto no_arguments = [](lua_State* /*lua*/) { return 0; };
    for (const auto& mod : mods) {
        auto& timers = mod->registered.timers;
        // Timers that are left over wait for the next tick.
        const Vm::Clock::time_point enough = Vm::Clock::now() + std::chrono::milliseconds(250);
        while (!timers.empty() && timers.begin()->first <= ticks && Vm::Clock::now() < enough) {
            auto timer = timers.extract(timers.begin());
            if (timer.mapped().run.notify(no_arguments) == false || timer.mapped().period == 0)
                continue;
            timer.key() = ticks + timer.mapped().period;
            timers.insert(std::move(timer));
        }
    }
    announce("tick", no_arguments);
    if (mods.empty() || ticks % ticks_a_second != 0) return;
    for (const auto& mod : mods)
        mod->load_share =
            mod->vm.seconds_run() - std::exchange(mod->seconds_noted, mod->vm.seconds_run());
    for (const Player* player : host->players()) {
        if (player->role == Role::operator_)
            host->emit(DebugNotes{describe_mods(*this)}, player->id);
    }
}

bool Runtime::announce(std::string_view event, Callback::Arguments arguments, Player* player) {
    const bool can_be_claimed = event != "tick" && event != "join" && event != "leave";
    // A later mod may depend on an earlier one, and so comes first.
    for (const auto& mod : std::views::reverse(mods)) {
        for (auto [listener, end] = mod->registered.listeners.equal_range(event); listener != end;
             ++listener) {
            if (listener->second.notify(arguments, player) == true && can_be_claimed) return true;
        }
    }
    return false;
}

void Runtime::send_keys(const Player& player) const {
    ModKeys all;
    for (const auto& mod : mods) {
        for (const auto& [action, key] : mod->registered.keys)
            all.keys.push_back({action, key.control});
    }
    if (!mods.empty()) host->emit(all, player.id);
}

void Runtime::log(std::string_view line) const {
    if (desc.log) desc.log(plain_line(std::string(line)));
}

void Runtime::report(const Error& error) {
    // The same fault in ten thousand machines is told once.
    if (error.message == last_error && ticks - last_error_tick < std::int64_t{10} * ticks_a_second)
        return;
    last_error = error.message;
    last_error_tick = ticks;
    log(error.message);
    for (const Player* player : host != nullptr ? host->players() : std::vector<Player*>()) {
        if (player->role == Role::operator_)
            host->emit(Notice{plain_line(error.message), true}, player->id);
    }
}

Mod* Runtime::mod_named(std::string_view name) const {
    const Mods& all = loading != nullptr ? *loading : mods;
    const auto found = std::ranges::find(all, name, &Mod::name);
    return found == all.end() ? nullptr : found->get();
}

Host& Runtime::need_host() const {
    if (host == nullptr) throw std::runtime_error("that needs a game that is running");
    return *host;
}

}  // namespace script

using script::push_all;

Result<Scripts> Scripts::start(Host& host, const Items& items, ScriptsDesc desc) {
    if (std::isnan(desc.callback_seconds) || desc.callback_seconds <= 0 ||
        desc.callback_seconds > 3'600)
        return tl::unexpected(Error{"callback_seconds must be over 0, and at most 3,600"});
    auto runtime = std::make_shared<script::Runtime>(host.world(), std::move(desc));
    runtime->host = &host;
    runtime->items = items;
    runtime->layouts.emplace(host);
    std::vector<std::string>& errors = runtime->early_errors;
    if (const Status installed = runtime->install(runtime->load_mods(errors)); !installed)
        errors.push_back(installed.error().message);
    if (runtime->desc.needs_every_mod && !errors.empty())
        return tl::unexpected(Error{errors.front()});
    for (const std::string& error : errors) runtime->log(error);
    runtime->attach();
    return Scripts(std::move(runtime));
}

std::vector<std::string> Scripts::define_blocks(World& world) {
    script::Runtime runtime(world, {});
    std::vector<std::string> errors;
    bool has_begun = false;
    const auto load_and_undo = [&]() -> Status {
        has_begun = true;
        std::ignore = runtime.load_mods(errors);
        return tl::unexpected(Error{});
    };
    std::ignore = Editor(world).transact(load_and_undo, Undoable::no);
    if (!has_begun) std::ignore = load_and_undo();
    return errors;
}

bool Scripts::has_mods(World& world) {
    return std::ranges::any_of(WorldPacks(world).list(), [](const PackInfo& pack) {
        return !pack.folder.empty() && !pack.is_private &&
               PackContents::open(pack.folder)
                   .map([](const PackContents& files) { return files.has("init.lua"); })
                   .value_or(false);
    });
}

void Scripts::tick() {
    runtime_->tick();
}

void Scripts::store() const {
    for (const auto& mod : runtime_->mods) {
        if (!mod->holds_stored_tables()) continue;
        const Status stored = mod->transact(runtime_->desc.callback_seconds,
                                            [&](lua_State* lua) { mod->write_storage(lua, true); });
        if (!stored) runtime_->report(stored.error());
    }
}

Status Scripts::reload() {
    return runtime_->reload();
}

Status Scripts::test(std::string_view mod_name) {
    script::Mod* found = runtime_->mod_named(mod_name);
    if (found == nullptr)
        return tl::unexpected(
            Error{fmt::format("there is no mod '{}'", mod_name), ErrorCode::not_found});
    const std::shared_ptr<script::Mod> mod = found->shared_from_this();
    mod->is_testing = true;
    runtime_->last_error.clear();
    Status passed = mod->vm.run(600, [&](lua_State* lua) {
        mod->push_file(lua, "test.lua");
        lua_call(lua, 0, 0);
    });
    mod->is_testing = false;
    // A callback's failure is often why an assertion has failed.
    return runtime_->last_error.empty() ? passed : tl::unexpected(Error{runtime_->last_error});
}

std::string Scripts::game() const {
    for (const auto& mod : runtime_->mods) {
        if (!mod->manifest.game.empty()) return mod->manifest.game;
    }
    return "";
}

bool Scripts::is_listening(std::string_view event) const {
    return std::ranges::any_of(
        runtime_->mods, [&](const auto& mod) { return mod->registered.listeners.contains(event); });
}

bool Scripts::dig(Player& player, BlockPos position) {
    return runtime_->announce(
        "dig", [&](lua_State* lua) { return push_all(lua, player.name, position); }, &player);
}

bool Scripts::use(Player& player, BlockPos position) {
    return runtime_->announce(
        "use", [&](lua_State* lua) { return push_all(lua, player.name, position); }, &player);
}

bool Scripts::place(Player& player, const Placement& placement) {
    return runtime_->announce(
        "place",
        [&](lua_State* lua) {
            return push_all(lua, player.name, placement.position,
                            runtime_->world.name(placement.block));
        },
        &player);
}

bool Scripts::touch(Player& player, Entity entity, bool is_a_blow) {
    return runtime_->announce(
        is_a_blow ? "hit" : "touch",
        [&](lua_State* lua) { return push_all(lua, player.name, entity); }, &player);
}

}  // namespace talus

// Mods: packs that have an init.lua. docs/modding/modding.md is the guide.
//
//     // In Rules::start:
//     scripts = must(talus::Scripts::start(host(), items));
//     // In Rules::after_world_tick, and in Rules::save:
//     scripts->tick();
//     scripts->store();
//
// It gives the Host the mods' commands, and for operators `reload`, `mods` and `lua`. A mod's
// failure is logged and told to operators, and costs only that callback's transaction. Use it on
// the world's thread, while the Host is open. It needs no OpenGL.
#pragma once

#include <talus/game/items.hpp>
#include <talus/packs.hpp>

namespace talus {

struct ScriptsDesc {
    /// It is given the mods' errors and what they print, with no control characters.
    std::function<void(std::string_view)> log = {};
    /// Models that a mod may name, besides its own files.
    std::map<std::string, PropModel, std::less<>> models = {};
    /// The game's own items, to which the mods' are added. It is called again for each reload.
    std::function<ItemBook()> items = {};
    std::function<void()> after_reload = {};
    bool watches_files = true;  ///< Reloads when a mod's file is saved.
    /// Otherwise a mod that fails to load is left out, with those that depend on it.
    bool needs_every_mod = false;
    double callback_seconds = 1;          ///< A callback that takes longer is stopped.
    std::size_t memory_bytes = 64 << 20;  ///< For each mod.
};

namespace script {
struct Runtime;
}

/// Copies are views of the same mods. Make one for a Host.
class Scripts {
public:
    /// Runs the mods among the world's packs, each after those that it depends on.
    [[nodiscard]] static Result<Scripts> start(Host& host, const Items& items,
                                               ScriptsDesc desc = {});
    /// For tools that only look at a world: adds the mods' blocks, and undoes all else that they
    /// do. Returns their errors.
    static std::vector<std::string> define_blocks(World& world);
    [[nodiscard]] static bool has_mods(World& world);

    /// After each of the world's ticks.
    void tick();
    /// Puts tables that mods keep from `talus.storage` into the world's data.
    void store() const;
    /// Reads packs and mods again, outside any transaction. After a failure the old code goes on.
    [[nodiscard]] Status reload();
    /// Runs a mod's test.lua, which may use `talus.console`.
    [[nodiscard]] Status test(std::string_view mod);

    /// The title that a mod gives, if the mods are to replace the program's own rules.
    [[nodiscard]] std::string game() const;

    [[nodiscard]] bool is_listening(std::string_view event) const;

    // Each tells the mods of a player's click, and returns whether one has dealt with it.

    [[nodiscard]] bool dig(Player& player, BlockPos position);
    [[nodiscard]] bool use(Player& player, BlockPos position);
    [[nodiscard]] bool place(Player& player, const Placement& placement);
    [[nodiscard]] bool touch(Player& player, Entity entity, bool is_a_blow);

    /// Both are made from the table of bindings: Markdown, and annotations for lua-language-server.
    [[nodiscard]] static std::string reference();
    [[nodiscard]] static std::string annotations();

private:
    explicit Scripts(std::shared_ptr<script::Runtime> runtime) : runtime_(std::move(runtime)) {}
    std::shared_ptr<script::Runtime> runtime_;
};

// What mods ask of a player's view.

/// An event, on joining and after a reload: the controls that mods listen to.
struct ModKeys {
    static constexpr std::string_view topic = "talus:mod_keys";
    struct Key {
        std::string action = {}, control = {};
        void fields(auto& f) { f(action, control); }
    };
    std::vector<Key> keys = {};
    void fields(auto& f) { f(keys); }
};

/// The command that answers it.
struct ModKeyPress {
    static constexpr std::string_view topic = "talus:mod_key";
    std::string action = {};
    void fields(auto& f) { f(action); }
};

struct ModBurst {
    static constexpr std::string_view topic = "talus:mod_burst";
    Vec3d position = {};
    std::string look = {};  ///< `smoke`, `sparks`, `splash`, or a block for its debris.
    int count = 16;
    void fields(auto& f) { f(position, look, count); }
};

/// Takes the camera from the player's eye, or with no position gives it back.
struct ModCamera {
    static constexpr std::string_view topic = "talus:mod_camera";
    std::optional<Vec3d> position = {};
    Vec3d target = {};
    void fields(auto& f) { f(position, target); }
};

}  // namespace talus

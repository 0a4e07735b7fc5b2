// Settings by name, and the file that keeps them. docs/playing/settings.md lists them.
//
//     talus::Settings settings;
//     settings.keys["dig"] = "mouse_left, pad_right_trigger";  // an action of the game's own
//     for (const std::string& problem : settings.read("settings.toml")) puts(problem.c_str());
//     must(settings.set("quality", "low"));
//     must(settings.store("settings.toml", "quality"));
//     must(window.apply(settings));
//
// A plain value.
#pragma once

#include <map>
#include <string_view>
#include <talus/renderer.hpp>
#include <talus/volumes.hpp>

namespace talus {

struct Settings {
    RenderSettings render = {};
    double fov = Camera{}.fov;
    double distance = Camera{}.distance;
    double detail = Camera{}.detail;
    std::size_t memory_budget = WorldDesc{}.memory_budget;
    bool vsync = true, fullscreen = false;
    bool overlay = false;  ///< Start with the debug UI shown.
    double ui_scale = 1;
    double look_speed = 1;
    bool invert_look = false;
    /// The controls of each action, with commas between them. As a setting, one is `keys.ACTION`,
    /// so name actions in lower case, with underscores.
    std::map<std::string, std::string, std::less<>> keys = standard_keys();
    Volumes volumes = {};  ///< As settings: `volume`, `ambient_volume` and `music_volume`.
    /// Whether `set` or `read` has given `quality`, `memory_budget` or `mesh_budget` a value.
    bool has_quality = false, has_memory_budget = false, has_mesh_budget = false;

    /// Moving, looking and the debug UI.
    [[nodiscard]] static std::map<std::string, std::string, std::less<>> standard_keys();

    /// Case and surrounding blanks do not matter. On failure nothing changes, and the error says
    /// what is allowed.
    [[nodiscard]] Status set(std::string_view key, std::string_view value);
    /// Raises the budgets that still have their defaults until `detail` fits in them.
    void fit_budgets_to_detail();
    /// As `set` takes it.
    [[nodiscard]] Result<std::string> get(std::string_view key) const;

    /// Takes what a TOML file of up to 1 MiB sets; a missing one sets nothing. Returns up
    /// to 20 problems, each with its line. A bad value is passed over, and the rest still count. A
    /// file that is not TOML sets nothing, and its one problem has the remedy.
    std::vector<std::string> read(const std::filesystem::path& file);
    /// Writes one setting to the file, and leaves every other line of it as it is. Fails, and
    /// changes nothing, if the file is not TOML.
    [[nodiscard]] Status store(const std::filesystem::path& file, std::string_view key) const;
};

}  // namespace talus

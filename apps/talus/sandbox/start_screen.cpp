#include "sandbox/start_screen.hpp"

#include "sandbox/rules/land.hpp"

#include <fmt/format.h>

#include <random>
#include <talus/files.hpp>
#include <talus/game/saves.hpp>
#include <utility>

#include "sandbox/joining.hpp"
#include "sandbox/vista.hpp"
#include "values.hpp"

namespace sandbox {
namespace {

using talus::Tone;

std::string how_long_ago(std::filesystem::file_time_type then) {
    const auto minutes = std::chrono::duration_cast<std::chrono::minutes>(
                             std::filesystem::file_time_type::clock::now() - then)
                             .count();
    for (const auto& [unit, length] : {std::pair{"day", 24 * 60}, {"hour", 60}, {"minute", 1}}) {
        if (minutes >= length)
            return fmt::format("{} {}{} ago", minutes / length, unit,
                               minutes / length == 1 ? "" : "s");
    }
    return "just now";
}

/// A number as it is, any other text by its letters, and nothing at random.
std::uint64_t seed_from(const std::string& typed) {
    if (typed.find_first_not_of(' ') == std::string::npos) return std::random_device()();
    std::uint64_t letters = 0;
    for (const char c : typed) letters = letters * 131 + static_cast<std::uint8_t>(c);
    return cli::parse_seed(typed).value_or(letters);
}

/// The user's own, and those that come with the program, each with whether it is chosen.
std::map<std::filesystem::path, bool> installed_mods(const std::string& program) {
    namespace fs = std::filesystem;
    std::map<fs::path, bool> mods;
    std::error_code unknown;
    for (const fs::path& folder :
         {talus::user_folder(talus::Folder::data, program + "/mods").value_or(""),
          talus::program_folder() / "share/talus/mods",
          talus::program_folder() / "../share/talus/mods"}) {
        for (fs::directory_iterator mod(folder, unknown), end; mod != end; mod.increment(unknown)) {
            if (fs::exists(mod->path() / "init.lua", unknown) || mod->path().extension() == ".zip")
                mods[mod->path()];
        }
    }
    return mods;
}

class StartScreen {
public:
    StartScreen(talus::Shell& shell, const cli::LuaGame& game) : shell_(shell), game_(game) {
        go_to_list();
    }

    Choice run() {
        Vista vista;
        const auto draw_vista = [&] {
            vista.draw(shell_.window(), talus::Renderer::suitable_quality());
        };
        const auto show = [&](talus::Ui& ui) {
            draw_vista();
            take_dropped_map();
            if (page_ != &StartScreen::list && shell_.input().pressed("menu")) go_to_list();
            (this->*page_)(ui);
            return !choice_.world && !quits_ && !joins_;
        };
        while (shell_.run_menu(show) && std::exchange(joins_, false)) {
            choice_.connection = talus::ask_to_join(shell_, joining(), draw_vista);
            if (choice_.connection || shell_.is_quitting()) break;
        }
        return std::move(choice_);
    }

private:
    using Page = void (StartScreen::*)(talus::Ui&);
    static constexpr auto lands =
        std::to_array<std::string_view>({"Frontier", "Wilds", "Hills", "Flat", "Void", "Map"});
    static constexpr int map_land = 5;

    void go_to(Page page, std::string name) {
        page_ = page;
        name_ = std::move(name);
        problem_.clear();
    }
    void go_to_list() {
        go_to(&StartScreen::list, "");
        const auto saves = folder_.list();
        shell_.check(saves);
        saves_ = saves.value_or(std::vector<talus::SavedWorld>());
        thumbnails_.clear();
    }
    /// Keeps a failure to show in the panel.
    template <class T>
    bool check(const talus::Result<T>& result) {
        problem_ = result ? "" : talus::for_people(result.error().message) + ".";
        return result.has_value();
    }
    void show_problem(talus::Ui& ui) const {
        if (!problem_.empty()) ui.label(problem_, Tone::danger);
    }

    void take_dropped_map() {
        if (shell_.window().dropped_files().empty()) return;
        const std::filesystem::path& file = shell_.window().dropped_files().front();
        if (file.extension() == ".talus")
            return open({.file = file, .mode = talus::FileMode::open});
        if (page_ != &StartScreen::creation)
            go_to(&StartScreen::creation, folder_.free_name(talus::display_name(file.stem())));
        land_ = map_land;
        map_ = talus::display_name(file);
    }

    void open(talus::WorldDesc desc) {
        desc.memory_budget = shell_.settings().memory_budget;
        auto world = talus::World::open(desc);
        if (check(world)) choice_ = {std::move(*world), desc.file};
    }

    void create() {
        const auto file = folder_.file_for_new_world(name_);
        if (!check(file)) return;
        talus::WorldDesc desc{
            .file = *file, .mode = talus::FileMode::create, .seed = seed_from(seed_)};
        if (land_ == map_land) {
            const auto map =
                map_.empty() ? tl::unexpected(talus::Error{"a map world needs a heightmap file"})
                             : talus::Heightmap::read(talus::typed_path(map_));
            if (!check(map)) return;
            desc.heightmap = {*map};
        } else {
            desc.preset = lands[land_];
            if (!check(take_land_of(game_.packs, desc))) return;
            for (const auto& [folder, is_chosen] : mods_) {
                if (is_chosen && !check(take_land_of({folder}, desc))) return;
            }
        }
        open(desc);
        for (const auto& [folder, is_chosen] : mods_) {
            if (is_chosen && choice_.world) choice_.mods.push_back(folder);
        }
    }

    void list(talus::Ui& ui) {
        ui.panel({.title = game_.title, .width = 600}, [&] {
            const bool plays =
                ui.button(saves_.empty() ? "Play" : "Continue " + saves_[0].name, Tone::accent) ||
                (is_untouched_ && shell_.input().pressed("accept"));
            const auto control = shell_.input().pressed_control();
            is_untouched_ =
                is_untouched_ && control != "tab" && control != "up" && control != "down";
            if (plays && saves_.empty()) {
                name_ = "My world";
                land_ = 0;
                seed_.clear();
                create();
            } else if (plays) {
                open({.file = saves_[0].file, .mode = talus::FileMode::open});
            }
            if (!saves_.empty()) {
                const double height =
                    std::min(80.0 * static_cast<double>(saves_.size()) - 8, ui.size().y - 260);
                ui.scroll(height, [&] {
                    std::ranges::for_each(
                        saves_, [&](const talus::SavedWorld& save) { list_save(ui, save); });
                });
            }
            show_problem(ui);
            ui.row({2, 1, 1});
            if (ui.button("New world\u2026"))
                go_to(&StartScreen::creation, folder_.free_name("My world"));
            joins_ = ui.button("Join\u2026");
            quits_ = ui.button("Quit");
        });
    }

    void list_save(talus::Ui& ui, const talus::SavedWorld& save) {
        const auto [thumbnail, is_new] = thumbnails_.try_emplace(save.name);
        if (is_new)
            thumbnail->second = ui.upload(
                talus::read_png(folder_.thumbnail_of(save.file))
                    .value_or(talus::Image{{16, 9}, std::vector(144, talus::Colour{50, 61, 76})}));
        ui.row({4.3, 1, 0.9});
        const std::string size = save.bytes < 1'000'000
                                     ? fmt::format("{} KB", save.bytes / 1000)
                                     : fmt::format("{} MB", save.bytes / 1'000'000);
        if (ui.card(thumbnail->second, save.name,
                    fmt::format("Played {}, {}", how_long_ago(save.played), size)))
            open({.file = save.file, .mode = talus::FileMode::open});
        for (const auto& [label, page] :
             {std::pair{"Rename", &StartScreen::renaming}, {"Delete", &StartScreen::deletion}}) {
            if (!ui.button(label, Tone::muted)) continue;
            subject_ = save;
            go_to(page, save.name);
        }
    }

    /// True if the user goes ahead. Cancelling goes back to the list.
    bool confirm(talus::Ui& ui, const char* verb, Tone tone) {
        show_problem(ui);
        ui.row({1, 1});
        const bool goes_ahead = ui.button(verb, tone);
        if (ui.button("Cancel")) go_to_list();
        return goes_ahead;
    }

    void creation(talus::Ui& ui) {
        ui.panel({.title = "New world", .width = 720}, [&] {
            constexpr auto enter = talus::FieldEvent::enter;
            bool entered = ui.field("Name", name_, {.takes_keyboard = true}) == enter;
            entered = ui.field("Seed", seed_, {.hint = "Any number or word, or none"}) == enter ||
                      entered;
            if (!has_own_land_) ui.choice("Land", land_, lands);
            if (land_ == map_land)
                entered =
                    ui.field("Heightmap", map_, {.hint = "A path, or drop a file here"}) == enter ||
                    entered;
            constexpr std::array about{
                "Ridges, rivers, forests, caverns and villages, without end.",
                "Smooth mountains, lakes and caves, without end.",
                "Rolling grass, with snow on the tops.",
                "A level lawn to build on.",
                "Nothing at all.",
                "Real land, from a heightmap file."};
            static_assert(about.size() == lands.size());
            if (!has_own_land_) ui.label(about[land_], Tone::muted);
            if (!mods_.empty()) {
                ui.scroll(std::min(40.0 * static_cast<double>(mods_.size()), 120.0), [&] {
                    for (auto& [folder, is_chosen] : mods_)
                        std::ignore =
                            ui.toggle("Mod: " + talus::display_name(folder.filename()), is_chosen);
                });
            }
            if (confirm(ui, "Create", Tone::accent) || entered) create();
        });
    }

    void renaming(talus::Ui& ui) {
        ui.panel({.title = "Rename"}, [&] {
            const bool entered =
                ui.field("", name_, {.takes_keyboard = true}) == talus::FieldEvent::enter;
            if ((confirm(ui, "Rename", Tone::accent) || entered) &&
                check(folder_.rename(subject_, name_)))
                go_to_list();
        });
    }

    void deletion(talus::Ui& ui) {
        ui.panel({.title = "Delete this world?"}, [&] {
            ui.label(subject_.name + " and everything built in it will be gone for good.");
            if (confirm(ui, "Delete", Tone::danger) && check(folder_.remove(subject_)))
                go_to_list();
        });
    }

    talus::Shell& shell_;
    const cli::LuaGame& game_;
    talus::Saves folder_{game_.name};
    Page page_ = &StartScreen::list;
    std::vector<talus::SavedWorld> saves_;
    std::map<std::string, talus::Picture> thumbnails_;
    talus::SavedWorld subject_{};
    std::map<std::filesystem::path, bool> mods_ = installed_mods(game_.name);
    std::string name_, seed_, map_, problem_;
    int land_ = 0;
    bool has_own_land_ = std::ranges::any_of(game_.packs, [](const std::filesystem::path& pack) {
        return talus::LandRecipe::read(pack).has_value();
    });
    bool is_untouched_ = true;  ///< Enter plays, until the keyboard has moved to some other button.
    bool quits_ = false, joins_ = false;
    Choice choice_;
};

}  // namespace

Choice choose_world(talus::Shell& shell, const cli::LuaGame& game) {
    return StartScreen(shell, game).run();
}

}  // namespace sandbox

// Game: leaving, backups, and what to do when a save fails.
#include <fmt/format.h>

#include <talus/view_effects.hpp>

#include "game/view/game_state.hpp"

namespace talus {

void GameState::show_title() {
    const std::string& program = shell_state.desc.title;
    window.set_title(desc.title.empty() ? program : desc.title + " - " + program);
}

double GameState::draw_save_failure(Ui& ui, double top) {
    const Status file = world.file_status();
    if (file || is_abandoned) return 0;
    const std::string text =
        for_people(file.error().message) +
        (file.error().code == ErrorCode::damaged
             ? "."
             : fmt::format(". Your changes are kept while {} runs, and saving is tried again. To "
                           "keep them elsewhere, choose Save as in the menu.",
                           shell_state.desc.title));
    const TextStyle style{.align = 0.5, .wrap = ui.size().x - 80, .backdrop = alarm_backdrop};
    return ui.text({ui.size().x / 2, top}, text, style).height + 14;
}

void GameState::leave(Ending wanted) {
    ending = wanted;
    last_save = exchange(0);
    if (is_saved() && !is_abandoned) {
        last_save = host->save();
        keep_thumbnail();
    }
    has_ended = is_abandoned || InterruptCatcher::is_interrupted() ||
                (is_saved() ? last_save.has_value() : !desc.can_be_saved || !host->is_edited());
    if (has_ended) return;
    offer_new_name();
    if (screens.empty() || screens.back()->screen.name != "leaving")
        open({.name = "leaving", .show = [this](Ui& ui) { ask_before_leaving(ui); }});
}

void GameState::rescue() {
    std::ignore = exchange(0);
    if (is_abandoned || !desc.can_be_saved) return;
    if (is_saved() ? host->save().has_value() : !host->is_edited()) return;
    const std::string name = shell_state.saves.free_name("Rescued world");
    const auto file = shell_state.saves.file_for_new_world(name);
    const Status kept =
        file.and_then([&](const std::filesystem::path& path) { return host->save_as(path); });
    if (!kept) return shell.warn(kept.error().message);
    shell.warn(desc.has_world_list ? fmt::format("what you built is in your list, as '{}'", name)
                                   : "the world is now saved as " + display_name(*file));
    desc.file = *file;
    last_save = {};
}

void GameState::keep_thumbnail() {
    const std::filesystem::path file =
        desc.has_world_list ? shell_state.saves.thumbnail_of(desc.file) : "";
    if (file.empty()) return;
    std::ignore = ViewEffects(renderer).update(0);  // That takes away the hand and name tags.
    const auto antialiasing = std::exchange(renderer.settings().antialiasing, Antialiasing::taa);
    // The list does without a thumbnail that could not be made.
    std::ignore = renderer.capture(camera, {320, 180}).and_then([&](const Image& picture) {
        return write_png(file, picture);
    });
    renderer.settings().antialiasing = antialiasing;
}

void GameState::start_backup() {
    if (backup.valid() || !shell.check(host->save())) return;
    shell.tell("Backing up\u2026");
    backup = std::async(std::launch::async, &Saves::back_up, shell_state.saves, desc.file);
}

void GameState::report_backup() {
    if (!backup.valid() || backup.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        return;
    if (const auto copy = backup.get(); shell.check(copy))
        shell.tell("Backed up into " + display_name(*copy));
}

void GameState::offer_new_name() {
    new_name =
        shell_state.saves.free_name(is_saved() ? display_name(desc.file.stem()) : "My world");
}

/// Returns whether Enter was pressed.
bool GameState::ask_for_name(Ui& ui) {
    const FieldEvent event = ui.field("Name", new_name, {.takes_keyboard = true});
    ui.label(
        fmt::format("A name puts it in {}. A path puts it anywhere else.",
                    desc.has_world_list ? "your list of worlds"
                                        : display_name(shell_state.saves.folder().value_or(""))),
        Tone::muted);
    return event == FieldEvent::enter;
}

/// Returns whether the world now lives under the name that was typed.
bool GameState::save_under_new_name() {
    const auto file = shell_state.saves.file_to_save_as(new_name);
    if (!shell.check(file)) return false;
    const Status kept = host->save_as(*file);
    // A file that could be made is the world's from now on, even if the save into it failed.
    std::error_code unknown;
    if (!shell.check(kept) && (kept.error().code == ErrorCode::already_exists ||
                               !std::filesystem::exists(*file, unknown)))
        return false;
    desc.file = *file;
    desc.title = display_name(file->stem());
    show_title();
    if (kept) shell.tell("Saved as " + display_name(*file));
    for (const std::string& notice : world.file_notices()) shell.warn(notice);
    return true;
}

void GameState::ask_where_to_save(Ui& ui) {
    ui.panel({.title = "Save as", .width = 600}, [&] {
        ui.label("The whole world goes into a new file, and is saved there from now on.");
        const bool entered = ask_for_name(ui);
        ui.row({1, 1});
        const bool is_done = (ui.button("Save", Tone::accent) || entered) && save_under_new_name();
        if (ui.button("Cancel") || is_done) close();
    });
}

void GameState::ask_before_leaving(Ui& ui) {
    const bool has_failed = is_saved() && !last_save;
    ui.panel({.title = has_failed ? "The world is not saved" : "Keep this world?", .width = 600},
             [&] {
                 ui.label(has_failed ? for_people(last_save.error().message) +
                                           ". You can save it as a new world."
                                     : "What you built here is not saved anywhere yet.");
                 const bool entered = ask_for_name(ui);
                 has_failed ? ui.row({1, 1, 1, 1}) : ui.row({1, 1, 1});
                 if ((ui.button(has_failed ? "Save as" : "Keep it", Tone::accent) || entered) &&
                     save_under_new_name())
                     leave(ending);
                 if (has_failed && ui.button("Try again")) leave(ending);
                 if (ui.button(has_failed ? "Leave anyway" : "Discard it", Tone::danger)) {
                     has_ended = true;
                     if (ending != Ending::quit) last_save = {};
                 }
                 if (ui.button("Go back")) close();
             });
}

}  // namespace talus

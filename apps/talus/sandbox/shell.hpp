#pragma once

#include <talus/window.hpp>

#include "options.hpp"
#include "sandbox/notices.hpp"

namespace sandbox {

/// The settings as the user's file and the command line leave them.
struct Preferences {
    /// `quality` is for when neither sets one.
    Preferences(const cli::Options& options, talus::Quality quality);

    talus::Settings settings;
    std::filesystem::path file;  ///< Empty if the user has no folder for it.
    std::vector<std::string> problems;
    bool time_stands_still = false;
};

/// What every screen shares.
struct Shell {
    talus::Window window;
    Preferences preferences;
    Notices notices = {};

    [[nodiscard]] talus::Settings& settings() { return preferences.settings; }
    [[nodiscard]] const talus::Input& input() const { return window.input(); }
    /// Applies it to the window, and keeps it in the file once `save_changes` is called.
    void change(const std::string& key, const std::string& value);
    void save_changes();
    /// What works on every screen. False when the user or the system wants the program to end.
    bool next_frame();

    std::vector<std::string> unsaved_keys = {};
};

}  // namespace sandbox

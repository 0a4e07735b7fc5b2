#pragma once

#include <talus/window.hpp>

#include "app/interface.hpp"

namespace talus {

/// What is behind a Window.
struct WindowState {
    explicit WindowState(GLFWwindow* window);
    WindowState(const WindowState&) = delete;
    WindowState& operator=(const WindowState&) = delete;
    ~WindowState();

    static WindowState& of(const Window& window) { return *window.state_; }

    void read_input();
    void set_fullscreen(bool on);
    /// Made on first use, and begun for this frame.
    Interface& open_interface();

    GLFWwindow* handle;
    InputState events;
    Input input{events};
    std::unique_ptr<Interface> interface;
    // Asked once a frame, since each question is a trip to the display server.
    Size size, pixels;
    bool is_minimised = false;

    bool has_drawn = false;
    bool mouse_captured = false;
    bool lost_focus = false;
    std::vector<std::filesystem::path> dropped_files;
    double ui_scale = 1;
    double flying_speed = 24;  ///< Blocks a second.
    std::pair<double, double> last_pointer;
    /// Capturing moves the pointer into the window, and that must not turn the camera.
    bool was_just_captured = false;

private:
    void listen() const;
    void measure();

    // Callbacks come at any time, also while another window polls.
    bool is_losing_focus_ = false;
    std::vector<std::filesystem::path> arriving_files_;
    double frame_start_ = glfwGetTime();
    std::array<int, 4> windowed_place_{};
};

}  // namespace talus

#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <bitset>
#include <talus/window.hpp>

namespace talus {

/// What is behind a Window: its handle, and this frame's input.
struct WindowState {
    explicit WindowState(GLFWwindow* window);
    WindowState(const WindowState&) = delete;
    WindowState& operator=(const WindowState&) = delete;
    ~WindowState();

    static WindowState& of(const Window& window) { return *window.state_; }

    void read_input();
    void capture_mouse(bool captured);
    /// Keys are physical places. A tap within one slow frame still counts.
    [[nodiscard]] bool is_down(int key) const {
        return pressed[key] || glfwGetKey(handle, key) == GLFW_PRESS;
    }

    GLFWwindow* handle;
    bool has_drawn = false;
    double frame_start = glfwGetTime();
    double frame_seconds = 0;

    std::bitset<GLFW_KEY_LAST + 1> pressed;
    bool clicked = false;
    double wheel = 0;
    double mouse_dx = 0, mouse_dy = 0;
    bool mouse_captured = false;
    bool interface_has_mouse = false;

    double flying_speed = 24;  ///< Blocks a second.

private:
    double mouse_x_ = 0, mouse_y_ = 0;
};

}  // namespace talus

#include <atomic>

#include "app/window_state.hpp"
#include "core/error.hpp"

namespace talus {
namespace {

/// GLFW is one for the whole process, and is shut down with the last window.
std::atomic<int> open_windows{0};

std::string last_glfw_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason given";
}

WindowState& state_of(GLFWwindow* handle) {
    return *static_cast<WindowState*>(glfwGetWindowUserPointer(handle));
}

}  // namespace

WindowState::WindowState(GLFWwindow* window) : handle(window) {
    ++open_windows;
    glfwSetWindowUserPointer(handle, this);
    glfwSetKeyCallback(handle,
                       [](GLFWwindow* from, int key, int /*scancode*/, int action, int mods) {
                           if (action != GLFW_PRESS || key == GLFW_KEY_UNKNOWN) return;
                           state_of(from).pressed.set(static_cast<std::size_t>(key));
                           if (key == GLFW_KEY_Q && (mods & GLFW_MOD_CONTROL) != 0)
                               glfwSetWindowShouldClose(from, GLFW_TRUE);
                       });
    glfwSetMouseButtonCallback(handle,
                               [](GLFWwindow* from, int /*button*/, int action, int /*mods*/) {
                                   if (action == GLFW_PRESS) state_of(from).clicked = true;
                               });
    glfwSetScrollCallback(
        handle, [](GLFWwindow* from, double /*x*/, double y) { state_of(from).wheel += y; });
}

WindowState::~WindowState() {
    glfwDestroyWindow(handle);
    if (--open_windows == 0) glfwTerminate();
}

void WindowState::read_input() {
    pressed.reset();
    clicked = false;
    wheel = 0;
    if (glfwGetWindowAttrib(handle, GLFW_ICONIFIED) == GLFW_TRUE) {
        glfwWaitEventsTimeout(0.25);
    } else {
        glfwPollEvents();
    }
    const double old_x = mouse_x_;
    const double old_y = mouse_y_;
    glfwGetCursorPos(handle, &mouse_x_, &mouse_y_);
    mouse_dx = mouse_x_ - old_x;
    mouse_dy = mouse_y_ - old_y;
    const double now = glfwGetTime();
    frame_seconds = now - frame_start;
    frame_start = now;
}

void WindowState::capture_mouse(bool captured) {
    if (captured == mouse_captured) return;
    mouse_captured = captured;
    glfwSetInputMode(handle, GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    glfwGetCursorPos(handle, &mouse_x_, &mouse_y_);
    mouse_dx = mouse_dy = 0;
}

Result<Window> Window::open(const WindowDesc& desc) {
    constexpr int max_side = 16'384;
    const auto [width, height] = desc.size;
    if (std::min(width, height) < 1 || std::max(width, height) > max_side) {
        return fail("a window cannot be {}x{}: each side must be from 1 to {}", width, height,
                    max_side);
    }
    if (glfwInit() != GLFW_TRUE) {
        return fail(
            "there is no display to open a window on ({}). Run this in a desktop session, or "
            "under xvfb-run",
            last_glfw_error());
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    GLFWwindow* handle = glfwCreateWindow(width, height, desc.title.c_str(), nullptr, nullptr);
    if (handle == nullptr) {
        const std::string cause = last_glfw_error();
        if (open_windows == 0) glfwTerminate();
        return fail(
            "cannot open a window with OpenGL 4.5 ({}). Update your graphics driver, or use "
            "Mesa's software renderer (on Debian: apt install libgl1-mesa-dri, then set "
            "LIBGL_ALWAYS_SOFTWARE=1)",
            cause);
    }
    glfwMakeContextCurrent(handle);
    glfwSwapInterval(desc.vsync ? 1 : 0);
    return Window(std::make_unique<WindowState>(handle));
}

Window::Window(std::unique_ptr<WindowState> state) : state_(std::move(state)) {}
Window::Window(Window&&) noexcept = default;
Window& Window::operator=(Window&&) noexcept = default;
Window::~Window() = default;

bool Window::next_frame() {
    if (state_->has_drawn) glfwSwapBuffers(state_->handle);
    state_->has_drawn = true;
    state_->read_input();
    return glfwWindowShouldClose(state_->handle) == GLFW_FALSE;
}

RenderTarget Window::target() const {
    RenderTarget target;
    glfwGetFramebufferSize(state_->handle, &target.size.width, &target.size.height);
    return target;
}

}  // namespace talus

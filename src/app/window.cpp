#include <span>

#include "app/gl_window.hpp"
#include "app/window_state.hpp"
#include "core/error.hpp"

namespace talus {
namespace {

WindowState& state_of(GLFWwindow* handle) {
    return *static_cast<WindowState*>(glfwGetWindowUserPointer(handle));
}

template <class Work>
void in_context_of(GLFWwindow* handle, Work work) {
    GLFWwindow* current = glfwGetCurrentContext();
    if (current != handle) glfwMakeContextCurrent(handle);
    work();
    if (current != handle) glfwMakeContextCurrent(current);
}

KeyboardLayout current_layout() {
    return KeyboardLayout([](int key) {
        // A keyboard need not have every key.
        const char* label = glfwGetKeyScancode(key) >= 0 ? glfwGetKeyName(key, 0) : nullptr;
        return label != nullptr ? label : "";
    });
}

GLFWmonitor* monitor_at(int x, int y) {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(monitors, count)) {
        int left = 0;
        int top = 0;
        glfwGetMonitorPos(monitor, &left, &top);
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        if (mode != nullptr && x >= left && x < left + mode->width && y >= top &&
            y < top + mode->height)
            return monitor;
    }
    return glfwGetPrimaryMonitor();
}

}  // namespace

WindowState::WindowState(GLFWwindow* window) : handle(window) {
    glfwSetWindowUserPointer(handle, this);
    listen();
    measure();
    [[maybe_unused]] const Status standard_keys_are_valid = events.apply({});
    if (glfwRawMouseMotionSupported() == GLFW_TRUE)
        glfwSetInputMode(handle, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
    glfwGetCursorPos(handle, &events.pointer_x, &events.pointer_y);
}

void WindowState::listen() const {
    using Event = InputState::Event;
    glfwSetKeyCallback(handle, [](GLFWwindow* from, int key, int /*scancode*/, int action,
                                  int /*mods*/) {
        // GLFW does not say when the user switches layouts.
        if (action == GLFW_PRESS) state_of(from).events.layout = current_layout();
        if (action != GLFW_REPEAT)
            state_of(from).events.post({action == GLFW_PRESS ? Event::press : Event::release, key});
    });
    glfwSetCharCallback(handle, [](GLFWwindow* from, unsigned point) {
        state_of(from).events.post({Event::character, static_cast<int>(point)});
    });
    glfwSetMouseButtonCallback(handle, [](GLFWwindow* from, int button, int action, int /*mods*/) {
        state_of(from).events.post(
            {action == GLFW_PRESS ? Event::press : Event::release, control::first_mouse + button});
    });
    glfwSetCursorPosCallback(handle, [](GLFWwindow* from, double x, double y) {
        WindowState& state = state_of(from);
        const auto last = std::exchange(state.last_pointer, std::pair(x, y));
        if (!state.mouse_captured) {
            state.events.post({Event::pointer, 0, x, y});
        } else if (!state.was_just_captured) {
            state.events.post({Event::motion, 0, x - last.first, y - last.second});
        }
    });
    glfwSetScrollCallback(handle, [](GLFWwindow* from, double /*x*/, double y) {
        state_of(from).events.post({Event::wheel, 0, 0, y});
    });
    glfwSetWindowFocusCallback(handle, [](GLFWwindow* from, int focused) {
        state_of(from).is_losing_focus_ = focused == GLFW_FALSE;
    });
    glfwSetDropCallback(handle, [](GLFWwindow* from, int count, const char** files) {
        for (const char* file : std::span(files, count))
            state_of(from).arriving_files_.emplace_back(reinterpret_cast<const char8_t*>(file));
    });
}

WindowState::~WindowState() {
    // The interface's OpenGL names mean other things in another window's context.
    in_context_of(handle, [&] { interface.reset(); });
    destroy_gl_window(handle);
}

void WindowState::measure() {
    is_minimised = glfwGetWindowAttrib(handle, GLFW_ICONIFIED) == GLFW_TRUE;
    glfwGetWindowSize(handle, &size.width, &size.height);
    glfwGetFramebufferSize(handle, &pixels.width, &pixels.height);
}

void WindowState::read_input() {
    if (is_minimised) {
        glfwWaitEventsTimeout(0.25);
    } else {
        glfwPollEvents();
    }
    measure();
    lost_focus = std::exchange(is_losing_focus_, false);
    dropped_files = std::exchange(arriving_files_, {});
    GLFWgamepadstate pad{.axes = {0, 0, 0, 0, -1, -1}};
    const bool has_focus = glfwGetWindowAttrib(handle, GLFW_FOCUSED) == GLFW_TRUE;
    for (int joystick = 0; has_focus && joystick <= GLFW_JOYSTICK_LAST; ++joystick) {
        // A failure leaves zeros, which would be triggers half pressed.
        if (GLFWgamepadstate read{}; glfwGetGamepadState(joystick, &read) == GLFW_TRUE) {
            pad = read;
            break;
        }
    }
    events.post_gamepad(pad);
    was_just_captured = false;
    const double now = glfwGetTime();
    events.begin_frame(now - std::exchange(frame_start_, now),
                       interface ? interface->audience() : InputState::Audience{});
}

void WindowState::set_fullscreen(bool on) {
    if (on == (glfwGetWindowMonitor(handle) != nullptr)) return;
    auto& [x, y, width, height] = windowed_place_;
    if (!on) return glfwSetWindowMonitor(handle, nullptr, x, y, width, height, GLFW_DONT_CARE);
    glfwGetWindowPos(handle, &x, &y);
    glfwGetWindowSize(handle, &width, &height);
    GLFWmonitor* monitor = monitor_at(x + width / 2, y + height / 2);
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    if (mode != nullptr)
        glfwSetWindowMonitor(handle, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

Interface& WindowState::open_interface() {
    if (!interface) interface = std::make_unique<Interface>(handle);
    Interface::Display display{.user_scale = ui_scale, .has_pointer = !mouse_captured};
    display.window = size;
    display.pixels = pixels;
    glfwGetWindowContentScale(handle, &display.content_scale, nullptr);
    interface->begin(display, events);
    return *interface;
}

Result<Window> Window::open(const WindowDesc& desc) {
    constexpr int max_side = 16'384;
    const auto [width, height] = desc.size;
    if (std::min(width, height) < 1 || std::max(width, height) > max_side) {
        return fail("a window cannot be {}x{}: each side must be from 1 to {}", width, height,
                    max_side);
    }
    const Result<GLFWwindow*> handle = create_gl_window(desc.size, desc.title, true);
    if (!handle) return fail(handle.error());
    glfwSwapInterval(desc.vsync ? 1 : 0);
    return Window(std::make_unique<WindowState>(*handle));
}

Window::Window(std::unique_ptr<WindowState> state) : state_(std::move(state)) {}
Window::Window(Window&&) noexcept = default;
Window& Window::operator=(Window&&) noexcept = default;
Window::~Window() = default;

bool Window::next_frame() {
    // With several windows, each draws and swaps only while its own context is current.
    if (glfwGetCurrentContext() != state_->handle) glfwMakeContextCurrent(state_->handle);
    if (state_->interface) state_->interface->end();
    if (std::exchange(state_->has_drawn, true) && target().size.width > 0)
        glfwSwapBuffers(state_->handle);
    state_->read_input();
    const bool is_closing =
        glfwWindowShouldClose(state_->handle) == GLFW_TRUE || state_->events.asks_to_quit();
    glfwSetWindowShouldClose(state_->handle, GLFW_FALSE);
    return !is_closing;
}

RenderTarget Window::target() const {
    return {.size = state_->is_minimised ? Size{} : state_->pixels};
}

double Window::frame_seconds() const {
    return state_->events.seconds;
}

const Input& Window::input() const {
    return state_->input;
}

Ui Window::ui() {
    Interface& interface = state_->open_interface();
    interface.begin_again = [state = state_.get()] { state->open_interface(); };
    return interface.ui();
}

Status Window::apply(const Settings& settings) {
    return state_->events.apply(settings).map([&] {
        state_->ui_scale = settings.ui_scale > 0.5 ? std::min(settings.ui_scale, 3.0) : 0.5;
        state_->set_fullscreen(settings.fullscreen);
        in_context_of(state_->handle, [&] { glfwSwapInterval(settings.vsync ? 1 : 0); });
    });
}

void Window::capture_mouse(bool captured) {
    if (captured == std::exchange(state_->mouse_captured, captured)) return;
    glfwSetInputMode(state_->handle, GLFW_CURSOR,
                     captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    auto& [x, y] = state_->last_pointer;
    state_->was_just_captured = captured;
    glfwGetCursorPos(state_->handle, &x, &y);
    if (captured) return;
    state_->events.pointer_x = x;
    state_->events.pointer_y = y;
    state_->events.hold();
}

void Window::set_title(const std::string& title) {
    glfwSetWindowTitle(state_->handle, title.c_str());
}

void Window::set_clipboard(const std::string& text) {
    glfwSetClipboardString(state_->handle, text.c_str());
}

bool Window::lost_focus() const {
    return state_->lost_focus;
}

const std::vector<std::filesystem::path>& Window::dropped_files() const {
    return state_->dropped_files;
}

}  // namespace talus

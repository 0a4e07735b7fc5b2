// A window with an OpenGL 4.5 context, for programs that have none of their own.
//
//     auto window = must(talus::Window::open({.title = "My game"}));
//     auto renderer = must(talus::Renderer::create(world));
//     while (window.next_frame()) {
//         window.fly(camera);
//         world.update(camera);
//         renderer.draw(camera, window.target());
//     }
//
// Use it only on the main thread. It owns the context, so it must outlive every Renderer, Picture
// and DebugUi made under it.
#pragma once

#include <memory>
#include <string>
#include <talus/input.hpp>
#include <talus/settings.hpp>
#include <talus/ui.hpp>

namespace talus {

struct WindowDesc {
    std::string title = "Talus";
    Size size = {1280, 720};
    bool vsync = true;
};

struct WindowState;

class Window {
public:
    /// Makes its context current. With no display or no OpenGL 4.5, the error says what to do.
    [[nodiscard]] static Result<Window> open(const WindowDesc& desc = {});

    Window(Window&&) noexcept;
    Window& operator=(Window&&) noexcept;
    ~Window();

    /// Shows what was drawn, with the interface over it, and reads input. False when the user
    /// closes the window or presses Ctrl-Q; a program that has a question to ask first may simply
    /// carry on. While minimised it waits a quarter of a second.
    [[nodiscard]] bool next_frame();
    /// Empty while minimised, so that nothing is drawn.
    [[nodiscard]] RenderTarget target() const;
    /// How long the last frame took.
    [[nodiscard]] double frame_seconds() const;

    [[nodiscard]] const Input& input() const;
    [[nodiscard]] Ui ui();
    /// Takes the keys, look speed, interface scale, vsync and full screen. Fails on a key that has
    /// no such name.
    [[nodiscard]] Status apply(const Settings& settings);
    /// Hides the pointer and gives all its movement to `Input::look`.
    void capture_mouse(bool captured);
    void set_title(const std::string& title);
    void set_clipboard(const std::string& text);
    /// Whether the user went to another window in this frame.
    [[nodiscard]] bool lost_focus() const;
    /// Those dropped on the window in this frame.
    [[nodiscard]] const std::vector<std::filesystem::path>& dropped_files() const;

    /// Moves a camera by this frame's input. W, A, S and D fly, Space and Shift climb and sink,
    /// Ctrl hurries and the wheel sets the speed. A click captures the mouse for looking, and Esc
    /// frees it; the arrow keys look too.
    void fly(Camera& camera);

private:
    friend WindowState;
    explicit Window(std::unique_ptr<WindowState> state);
    std::unique_ptr<WindowState> state_;
};

}  // namespace talus

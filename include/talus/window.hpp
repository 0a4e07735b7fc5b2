// A window with an OpenGL 4.5 context, for programs that have none of their own.
//
//     auto window = talus::Window::open({.title = "My game"}).value();
//     auto renderer = talus::Renderer::create(world).value();
//     while (window.next_frame()) {
//         window.fly(camera);
//         world.update(camera);
//         renderer.draw(camera, window.target());
//     }
//
// Use it only on the main thread. It must outlive every Renderer and DebugUi made under it.
#pragma once

#include <memory>
#include <string>
#include <talus/renderer.hpp>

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

    /// Shows what was drawn, and reads input. False once the user has closed the window or pressed
    /// Ctrl-Q.
    [[nodiscard]] bool next_frame();
    [[nodiscard]] RenderTarget target() const;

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

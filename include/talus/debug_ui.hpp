// An overlay of figures and debug views, drawn with Dear ImGui. The `debug` action, F3, shows and
// hides it.
//
//     talus::DebugUi overlay(window);
//     while (window.next_frame()) {
//         renderer.draw(camera, window.target());
//         overlay.draw(world, renderer, camera);
//     }
//
// Use it on the main thread, and destroy it before the window.
#pragma once

#include <memory>
#include <talus/window.hpp>

namespace talus {

class DebugUi {
public:
    explicit DebugUi(Window& window, bool visible = false);

    DebugUi(DebugUi&&) noexcept;
    DebugUi& operator=(DebugUi&&) noexcept;
    ~DebugUi();

    /// Call it after the renderer has drawn. Its controls change the renderer's settings, and the
    /// camera's distance and detail.
    void draw(const World& world, Renderer& renderer, Camera& camera);

    /// Lines of a program's own, which it shows under its figures.
    void set_notes(std::vector<std::string> lines);
    [[nodiscard]] bool visible() const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

}  // namespace talus

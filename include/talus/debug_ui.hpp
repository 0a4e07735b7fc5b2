// An overlay of figures and debug views, drawn with Dear ImGui. F3 shows and hides it.
//
//     auto overlay = talus::DebugUi::create(window).value();
//     while (window.next_frame()) {
//         renderer.draw(camera, window.target());
//         overlay.draw(renderer, camera);
//     }
//
// Use it on the main thread, at most one to a window, and destroy it before the window.
#pragma once

#include <memory>
#include <talus/window.hpp>

namespace talus {

class DebugUi {
public:
    [[nodiscard]] static Result<DebugUi> create(Window& window, bool visible = true);

    DebugUi(DebugUi&&) noexcept;
    DebugUi& operator=(DebugUi&&) noexcept;
    ~DebugUi();

    /// Call it after the renderer has drawn. Its controls change the renderer's settings, and the
    /// camera's distance and detail.
    void draw(Renderer& renderer, Camera& camera);

private:
    struct State;
    explicit DebugUi(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace talus

#include <talus/headless.hpp>

#include "app/egl_context.hpp"
#include "app/gl_window.hpp"
#include "core/error.hpp"

namespace talus {

struct HeadlessContext::State {
    std::shared_ptr<void> context;  ///< EGL's, or a hidden window.
};

Result<HeadlessContext> HeadlessContext::create() {
    Result<std::shared_ptr<void>> context = create_egl_context();
    if (!context) return fail(context.error());
    if (*context) return HeadlessContext(std::make_unique<State>(State{std::move(*context)}));

    const Result<GLFWwindow*> window = create_gl_window({1, 1}, "Talus", false);
    if (window)
        return HeadlessContext(std::make_unique<State>(State{{*window, destroy_gl_window}}));
#ifdef _WIN32
    return fail(window.error());
#else
    return fail(
        "no EGL driver here offers OpenGL 4.5. Update your graphics driver, or install Mesa's "
        "software renderer (on Debian: apt install libegl1 libegl-mesa0 libgl1-mesa-dri)");
#endif
}

HeadlessContext::HeadlessContext(std::unique_ptr<State> state) : state_(std::move(state)) {}
HeadlessContext::HeadlessContext(HeadlessContext&&) noexcept = default;
HeadlessContext& HeadlessContext::operator=(HeadlessContext&&) noexcept = default;
HeadlessContext::~HeadlessContext() = default;

}  // namespace talus

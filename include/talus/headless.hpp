// An OpenGL 4.5 context with no window, for servers, tests and pictures.
//
//     auto context = must(talus::HeadlessContext::create());
//     auto renderer = must(talus::Renderer::create(world));
//     talus::Image picture = must(renderer.capture(camera, {1280, 720}));
//
// It is current on the thread that created it, and must outlive every Renderer made under it. Where
// there is no EGL, as on Windows, it is a hidden window's, and so must be made on the main thread.
#pragma once

#include <memory>
#include <talus/types.hpp>

namespace talus {

class HeadlessContext {
public:
    /// Takes the first GPU that works, or else a software renderer. The error says what to install.
    [[nodiscard]] static Result<HeadlessContext> create();

    HeadlessContext(HeadlessContext&&) noexcept;
    HeadlessContext& operator=(HeadlessContext&&) noexcept;
    ~HeadlessContext();

private:
    struct State;
    explicit HeadlessContext(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace talus

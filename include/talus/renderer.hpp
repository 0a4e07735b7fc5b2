// Draws a World with OpenGL 4.5.
//
//     auto renderer = must(talus::Renderer::create(world, {.quality = talus::Quality::high}));
//     world.update(camera);
//     renderer.draw(camera, {.size = {1280, 720}});
//
// Create, use and destroy it on the world's thread, with one OpenGL context current throughout.
// Drawing only reads the world. A renderer keeps the world's data alive, so the two may be
// destroyed in either order.
//
// Drawing sets the state it needs and leaves OpenGL's defaults behind, with two exceptions: the
// target is bound with its viewport, and texture units 0 to 9 and uniform buffer 0 hold its own.
// Moving lights, tinted sunlight and the sky light under overhangs also take units 13 to 15.
// After `capture`, framebuffer 0 is bound, with the picture's viewport.
//
// To draw things of your own among the blocks, ask for depth, and then draw with an ordinary depth
// test, as examples/sdl_host does:
//
//     const talus::RenderTarget target{.size = {1280, 720}, .depth = talus::DepthRange{}};
//     renderer.draw(camera, target);
//     const auto matrix = must(talus::view_projection(camera, target.size, *target.depth));
#pragma once

#include <memory>
#include <string>
#include <talus/render_settings.hpp>
#include <talus/transform.hpp>
#include <talus/world.hpp>
#include <vector>

namespace talus {

struct RendererState;

class Renderer {
public:
    /// Fails if the current context is older than OpenGL 4.5, or has no room for the mesh pool.
    [[nodiscard]] static Result<Renderer> create(World& world, const RenderSettings& settings = {});

    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    /// Draws whatever the world has loaded, over the whole target. If the driver rejects a shader
    /// or runs short of memory, it draws with fewer effects or less detail, and leaves a notice.
    /// Fails on a bad camera, setting or size, or if not even low quality can be drawn. A later
    /// frame may still work.
    Status draw(const Camera& camera, const RenderTarget& target);
    /// Draws into an image instead, with every shadow up to date, and waits for the GPU. It fails
    /// rather than leave anything out.
    [[nodiscard]] Result<Image> capture(const Camera& camera, Size size);
    /// What `draw` has had to give up since the last call, and why, fit to show to a user.
    [[nodiscard]] std::vector<std::string> take_notices();

    /// Marks the edges of a box in the next frame only. With `through_blocks`, hidden edges show
    /// faintly too.
    void outline(const Bounds& box, Colour colour, bool through_blocks = false);
    /// The same for a box in a frame of its own, as aboard a block body. The scale is ignored.
    void outline(const Transform& frame, const Bounds& box, Colour colour,
                 bool through_blocks = false);

    /// Changes take effect in the next frame.
    [[nodiscard]] RenderSettings& settings();
    [[nodiscard]] FrameStats stats() const;
    /// The driver's name for the GPU.
    [[nodiscard]] std::string device() const;
    /// For the current context: high on a GPU, and low on a software renderer.
    [[nodiscard]] static Quality suitable_quality();

private:
    friend RendererState;
    explicit Renderer(std::unique_ptr<RendererState> state);
    std::unique_ptr<RendererState> state_;
};

}  // namespace talus

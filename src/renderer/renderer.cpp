#include "core/error.hpp"
#include "renderer/renderer_state.hpp"
#include "world/weather_record.hpp"
#include "world/world_state.hpp"

namespace talus {

Result<Renderer> Renderer::create(World& world, const RenderSettings& settings) {
    if (gl::text(GL_VERSION).empty()) {
        return fail(ErrorCode::graphics,
                    "there is no current OpenGL context: open a Window or a HeadlessContext first");
    }
    if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 45) {
        return fail(
            ErrorCode::unsupported,
            "Talus needs OpenGL 4.5, and this context has {} on {}: update your graphics driver",
            gl::text(GL_VERSION), gl::text(GL_RENDERER));
    }
    if (const Status valid = check_settings(settings); !valid) return fail(valid.error());
    constexpr std::size_t mebibyte = 1 << 20;
    if (settings.mesh_budget < mebibyte) {
        return fail("a mesh budget of {} bytes is too small: the least is 1 MiB",
                    settings.mesh_budget);
    }
    // Shaders read the pool as texels, and number its vertices in 31 bits.
    const std::size_t pool_bytes =
        std::min({settings.mesh_budget,
                  static_cast<std::size_t>(gl::integer(GL_MAX_TEXTURE_BUFFER_SIZE)) * sizeof(Shade),
                  gl::video_memory().value_or(SIZE_MAX) / 2, 2047 * mebibyte}) /
        sizeof(Quad) * sizeof(Quad);
    std::unique_ptr<RendererState> state;
    if (!gl::try_allocate([&] {
            state = std::make_unique<RendererState>(WorldState::of(world), settings, pool_bytes);
        }) ||
        state->backend.pool.ranges().capacity() == 0) {
        return fail(
            ErrorCode::graphics,
            "the GPU has no room for the mesh pool: close other programs, or lower the mesh "
            "budget");
    }

    state->world_weather = weather_of(world);
    state->weather_watcher = std::make_shared<const RecordTable::Watcher>(
        [&weather = state->world_weather, own_key = "data/" + std::string(weather_data_key)](
            const std::string& key, const std::optional<std::string>& value) {
            if (key == own_key) weather = weather_in(value);
        });
    WorldState::of(world)->records.watch(state->weather_watcher);
    WorldState::of(world)->streamer.view().mesh_budgets().add(state->mesh_budget);
    WorldState::of(world)->entities.start_drawing();
    return Renderer(std::move(state));
}

Renderer::Renderer(std::unique_ptr<RendererState> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Status Renderer::draw(const Camera& camera, const RenderTarget& target) {
    const bool is_empty = target.size.width == 0 || target.size.height == 0;
    Status drawn = is_empty ? Status() : state_->draw_or_fall_back(camera, target);
    if (const Status whole = state_->backend.take_shortage(); !whole)
        state_->notices.push_back(whole.error().message);
    state_->backend.outlines.forget();
    return drawn;
}

Result<Image> Renderer::capture(const Camera& camera, Size size) {
    RenderBuffers& buffers = state_->capture_buffers;
    const Status drawn = buffers.resize(size, {})
                             .and_then([&] {
                                 return state_->draw_frame(camera, {size, buffers.framebuffer()},
                                                           Effects(state_->settings), true);
                             })
                             .and_then([&] { return state_->backend.take_shortage(); });
    if (!drawn) return fail(drawn.error());

    Image image{size, std::vector<Colour>(static_cast<std::size_t>(size.width) * size.height)};
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    for (int y = 0; y < size.height / 2; ++y) {
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + size.width,
                         &image.at(0, size.height - 1 - y));
    }
    return image;
}

std::vector<std::string> Renderer::take_notices() {
    return std::exchange(state_->notices, {});
}

RenderSettings& Renderer::settings() {
    return state_->settings;
}

FrameStats Renderer::stats() const {
    FrameStats stats = state_->backend.stats;
    stats.gpu_bytes += state_->capture_buffers.bytes();
    return stats;
}

std::string Renderer::device() const {
    return state_->device;
}

Quality Renderer::suitable_quality() {
    return gl::is_software() ? Quality::low : Quality::high;
}

void Renderer::outline(const Transform& frame, const Bounds& box, Colour colour,
                       bool through_blocks) {
    const auto [x, y, z, w] = frame.rotation;
    state_->backend.outlines.add(box, colour, through_blocks,
                                 Affine::from(frame.position, {x, y, z, w}, {1, 1, 1}));
}

void Renderer::outline(const Bounds& box, Colour colour, bool through_blocks) {
    state_->backend.outlines.add(box, colour, through_blocks);
}

}  // namespace talus

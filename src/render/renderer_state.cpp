#include "render/renderer_state.hpp"

#include "core/error.hpp"
#include "render/frame_uniforms.hpp"
#include "render/programs.hpp"

namespace talus {
namespace {

enum TextureUnit : std::uint8_t { texture_unit, quad_unit, shade_unit, face_unit };

struct PassInfo {
    const char* name;
    const char* variant;
    bool two_sided, has_holes;
};
constexpr std::array<PassInfo, terrain_pass_count> terrain_passes{{
    {"near", "NEAR", false, false},
    {"cutout", "CUTOUT", false, true},
    {"plants", "PLANTS", true, true},
    {"far", "FAR", false, false},
    {"translucent", "TRANSLUCENT", true, false},
}};

/// Sets what a frame relies on, whatever the host left, and ends with OpenGL's defaults.
class FrameState {
public:
    FrameState() {
        set_defaults();
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_GREATER);
    }
    FrameState(const FrameState&) = delete;
    FrameState& operator=(const FrameState&) = delete;
    ~FrameState() { set_defaults(); }

private:
    static void set_defaults() {
        for (const GLenum test : {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_SCISSOR_TEST,
                                  GL_STENCIL_TEST, GL_FRAMEBUFFER_SRGB, GL_POLYGON_OFFSET_FILL}) {
            glDisable(test);
        }
        glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        glDepthFunc(GL_LESS);
        glDepthMask(GL_TRUE);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glBlendFunc(GL_ONE, GL_ZERO);
        glBlendEquation(GL_FUNC_ADD);
        glCullFace(GL_BACK);
        glFrontFace(GL_CCW);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
        glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, 0);
        glBindSampler(texture_unit, 0);
        glBindVertexArray(0);
        glUseProgram(0);
    }
};

}  // namespace

RendererState::RendererState(std::shared_ptr<WorldState> drawn, const RenderSettings& initial,
                             std::size_t pool_bytes)
    : world(std::move(drawn)),
      settings(initial),
      pool(pool_bytes),
      uniforms_(gl::make_buffer()),
      no_attributes_(gl::make_vertex_array()) {}

Status RendererState::build_programs() {
    for (std::size_t pass = 0; pass < terrain_pass_count; ++pass) {
        auto program = build_program("terrain", terrain_passes[pass].variant);
        if (!program) return fail(program.error());
        terrain_programs_[pass] = std::move(*program);
    }
    return build_program("sky").map(
        [&](gl::Program program) { sky_program_ = std::move(program); });
}

void RendererState::clear() const {
    const Colour colour =
        settings.view == View::lit ? settings.background.value_or(Colour{}) : Colour{};
    const glm::vec4 rgba = glm::vec4(colour.r, colour.g, colour.b, 255) / 255.0F;
    const float furthest = 0;
    glClearBufferfv(GL_COLOR, 0, &rgba.x);
    glClearBufferfv(GL_DEPTH, 0, &furthest);
}

void RendererState::draw_terrain(TerrainPass pass) {
    const PassInfo& info = terrain_passes[static_cast<std::size_t>(pass)];
    if (batches.has(pass)) {
        if (settings.view == View::lit) {
            glUseProgram(terrain_programs_[static_cast<std::size_t>(pass)]);
        } else {
            glUseProgram(debug_program_);
            glUniform1i(0, info.has_holes ? 1 : 0);
        }
        (info.two_sided ? glDisable : glEnable)(GL_CULL_FACE);
        batches.draw(pass);
        ++stats.terrain_draw_calls;
    }
    clock.lap(info.name);
}

Status RendererState::draw_passes(const DrawList& list, BlockPos eye_block) {
    const bool lit = settings.view == View::lit;
    if (!lit && debug_program_ == 0) {
        auto program = build_program("terrain", "DEBUG");
        if (!program) return fail(program.error());
        debug_program_ = std::move(*program);
    }
    clear();
    clock.lap("clear");
    for (const auto pass :
         {TerrainPass::near, TerrainPass::cutout, TerrainPass::plants, TerrainPass::far}) {
        draw_terrain(pass);
    }
    // After the land, so that only the pixels left over pay for it.
    if (lit && !settings.background) {
        glDepthFunc(GL_GEQUAL);
        glUseProgram(sky_program_);
        glBindVertexArray(no_attributes_);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glDepthFunc(GL_GREATER);
    }
    clock.lap("sky");
    if (lit) {
        glEnable(GL_BLEND);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        glDepthMask(GL_FALSE);
    }
    draw_terrain(TerrainPass::translucent);
    return show_node_bounds ? bounds_.draw(list, eye_block) : Status();
}

Status RendererState::draw_frame(const Camera& camera, Size size) {
    if (Status valid = camera.check(); !valid) return valid;
    if (std::isnan(settings.time_of_day) || settings.time_of_day < 0 || settings.time_of_day > 24) {
        return fail("the time of day is {}, and must be from 0 to 24 hours", settings.time_of_day);
    }
    const bool smooth = settings.view != View::mask && settings.view != View::normals &&
                        settings.msaa.value_or(settings.quality != Quality::low);
    if (Status sized = canvas.resize(size, smooth ? 4 : 1, Canvas::Depth::floating); !sized)
        return sized;

    clock.start();
    const Quadtree& tree = world->streamer.tree();
    const DrawList& list = culler.cull(tree, world->blocks, frozen_culling_camera.value_or(camera),
                                       {.aspect = static_cast<double>(size.width) / size.height,
                                        .frustum_and_facing = settings.culling,
                                        .occlusion = settings.culling && settings.occlusion});
    clock.lap("cull");

    const FrameState state;
    const std::array frame{make_frame_uniforms(camera, size, settings)};
    const BlockPos eye_block = block_at(camera.position);
    materials.update(world->blocks);
    pool.begin_frame(tree.version());
    batches.build(list, eye_block, {frame[0].texture_reach, frame[0].plant_reach}, pool);
    gl::stream(uniforms_, frame);
    limit_world_to_pool();
    clock.lap("upload");

    stats = {.chunks_drawn = static_cast<int>(list.nodes.size()),
             .quads_drawn = batches.quads(),
             .visibility_tests = list.node_tests + list.section_tests,
             .gpu_bytes = pool.ranges().capacity() + materials.bytes() + canvas.bytes() +
                          capture_canvas.bytes()};
    glBindFramebuffer(GL_FRAMEBUFFER, canvas.framebuffer());
    glViewport(0, 0, size.width, size.height);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, uniforms_);
    materials.bind(texture_unit, face_unit, settings.quality != Quality::low);
    pool.bind(quad_unit, shade_unit);
    return draw_passes(list, eye_block);
}

}  // namespace talus

#include "render/renderer_state.hpp"

#include "core/error.hpp"
#include "render/frame_state.hpp"
#include "render/host_depth.hpp"
#include "render/noise_texture.hpp"
#include "world/prop_light.hpp"

namespace talus {
namespace {

struct PassInfo {
    const char* name;
    const char* variant;
    bool two_sided, has_holes;
    int pieces = 1;
};
constexpr std::array<PassInfo, terrain_pass_count> terrain_passes{{
    {"near", "NEAR", false, false, 3},
    {"cutout", "CUTOUT", false, true},
    {"plants", "PLANTS", true, true},
    {"far", "FAR", false, false, 2},
    {"translucent", "TRANSLUCENT", true, false},
    {"ground", "LIT", false, false},
}};

/// Null unless the eye is under the surface of a liquid.
const BlockType* liquid_at(const WorldState& world, Vec3d eye) {
    const BlockPos cell = block_at(eye);
    const BlockType& type = world.blocks.type(world.reader.peek(cell).value_or(air_id));
    if (eye.y - cell.y >= type.liquid_height()) return nullptr;
    return type.liquid ? &type : &world.blocks.type(type.holds);
}

}  // namespace

RendererState::RendererState(std::shared_ptr<WorldState> drawn, const RenderSettings& initial,
                             std::size_t pool_bytes)
    : world(std::move(drawn)), settings(initial), pool(pool_bytes) {}

/// Those of effects that are off are given back.
Status RendererState::size_buffers(const RenderTarget& target, Shot shot) {
    const Size size = target.size;
    // Only where no later pass reads the scene by its place in the picture. A still is drawn as a
    // window would show it.
    const bool like_a_window = is_software && (target.framebuffer == 0 || shot == Shot::still) &&
                               !target.depth && !effects_.hdr() && !effects_.msaa;
    if (!effects_.shadows) shadows.release();
    if (!effects_.ssao) occlusion = {};
    if (!effects_.bloom) bloom = {};
    if (!effects_.hdr()) scene_copy = {};
    if (!effects_.deferred()) quad_names = {};
    const GLenum colour = effects_.hdr() ? GL_RGBA16F : GL_RGBA8;
    Status sized = scene.resize(size, {colour, true, effects_.msaa ? 4 : 1, like_a_window});
    if (sized && effects_.hdr()) sized = scene_copy.resize(size, {colour, true});
    if (sized && effects_.deferred())
        sized = quad_names.resize(size, {GL_R32UI, false, 1, like_a_window}).map([&] {
            quad_names.share_depth_of(scene);
        });
    if (sized && effects_.ssao) sized = occlusion.resize(size);
    if (sized && effects_.bloom) sized = bloom.resize(size);
    if (sized && noise_ == 0 && (effects_.clouds || effects_.fine_water))
        sized = make_noise_texture().map([&](gl::Texture noise) { noise_ = std::move(noise); });
    return sized;
}

FrameUniforms RendererState::describe_frame(const Camera& camera, Size size, const Daylight& day,
                                            Shot shot) {
    if (shot == Shot::moving) {
        const auto now = std::chrono::steady_clock::now();
        if (!first_frame_) first_frame_ = now;
        seconds_ = std::chrono::duration<double>(now - *first_frame_).count();
    }
    FrameUniforms frame(camera, size, settings, day, settings.animation_time.value_or(seconds_));
    if (effects_.shadows)
        frame.set_shadows(shadows.cascades(), camera.position, settings.shadow_softness);
    const BlockPos eye = block_at(camera.position);
    if (const BlockType* liquid = liquid_at(*world, camera.position)) {
        Colour colour = materials.plain_colour(*liquid);
        if (const auto& fog = liquid->desc->flow.fog) colour = {fog->r, fog->g, fog->b, colour.a};
        frame.submerge(
            {colour, static_cast<float>(std::ranges::max(liquid->glow)) / full_light},
            static_cast<float>(LiquidDesc().visibility / liquid->desc->flow.visibility),
            static_cast<float>(world->light.get(eye).value_or(Light{}).sky) / full_light);
        effects_.clouds = false;
    }
    return frame;
}

void RendererState::clear() const {
    const Colour colour = effects_.lit ? settings.background.value_or(Colour{}) : Colour{};
    const glm::vec4 rgba = effects_.hdr()
                               ? glm::vec4(light_displayed_as(colour, settings.exposure), -1)
                               : glm::vec4(colour.r, colour.g, colour.b, 255) / 255.0F;
    const float furthest = 0;
    // The sky is drawn wherever nothing else is.
    if (!effects_.lit || settings.background) glClearBufferfv(GL_COLOR, 0, &rgba.x);
    glClearBufferfv(GL_DEPTH, 0, &furthest);
}

bool RendererState::use_lit(std::string_view shader, const char* variant, bool lamps, bool holes) {
    return programs.use(shader, {{variant},
                                 {"RELAYED", is_software && shader == "terrain"},
                                 {"HOLES", holes},
                                 {"LAMPS", lamps},
                                 {"PARTS", batches.has_parts() && shader != "prop"},
                                 {"HDR", effects_.hdr()},
                                 {"SHADOWS", effects_.shadows},
                                 {"SOFT_SHADOWS", effects_.soft_shadows},
                                 {"CLOUDS", effects_.clouds},
                                 {"FINE_WATER", effects_.fine_water},
                                 {"SWAY", effects_.sway},
                                 {"MULTISAMPLED", effects_.msaa}});
}

void RendererState::draw_terrain(TerrainPass pass, bool as_names) {
    const PassInfo& info = terrain_passes[static_cast<std::size_t>(pass)];
    const bool is_ground = pass == TerrainPass::ground;
    const char* shader = is_ground ? "ground" : "terrain";
    const Define parts{"PARTS", batches.has_parts()};
    const auto use_program = [&] {
        if (!effects_.lit) return programs.use(shader, {{"DEBUG"}, parts});
        if (as_names) return programs.use("terrain", {{"NAMES"}, {"HOLES", info.has_holes}, parts});
        return use_lit(shader, info.variant, batches.has_lamps(pass), info.has_holes);
    };
    if (batches.has(pass) && use_program()) {
        if (!effects_.lit && !is_ground) glUniform1i(0, info.has_holes ? 1 : 0);
        const bool two_sided =
            info.two_sided || (pass == TerrainPass::cutout && effects_.leaf_backs);
        (two_sided ? glDisable : glEnable)(GL_CULL_FACE);
        // A software renderer fills pixels only once it is flushed, and can meanwhile take in more.
        stats.terrain_draw_calls += batches.draw(pass, is_software && as_names ? info.pieces : 1);
    }
    clock.lap(info.name);
}

void RendererState::draw_solids() {
    const bool deferred = effects_.deferred() && batches.can_name_quads();
    if (deferred) quad_names.bind();
    bool lamps = false;
    for (const auto pass : {TerrainPass::near, TerrainPass::cutout, TerrainPass::far}) {
        draw_terrain(pass, deferred);
        lamps = lamps || batches.has_lamps(pass);
    }
    scene.bind();
    if (deferred && batches.quads() > 0 && use_lit("named_quads", "PLAIN", lamps, false)) {
        glBindTextureUnit(unit::names, quad_names.colour());
        glBindTextureUnit(unit::sections, batches.sections());
        glDepthFunc(GL_LESS);
        glDepthMask(GL_FALSE);
        programs.cover_screen();
        glDepthMask(GL_TRUE);
        glDepthFunc(GL_GREATER);
    }
    clock.lap("shading");
    draw_terrain(TerrainPass::ground);
    draw_terrain(TerrainPass::plants);
    draw_props(PropBatches::Pass::solid);
    clock.lap("props");
}

void RendererState::draw_props(PropBatches::Pass pass) {
    const bool blends = pass == PropBatches::Pass::blended;
    if (!props.has(pass) ||
        !(effects_.lit ? use_lit("prop", blends ? "BLENDED" : "SOLID", true, false)
                       : programs.use("prop", {{"DEBUG"}})))
        return;
    stats.prop_draw_calls += props.draw(pass, true);
}

void RendererState::draw_sky(bool is_night, Range rows) {
    if (effects_.lit && !settings.background && !rows.empty() &&
        programs.use("sky",
                     {{"HDR", effects_.hdr()}, {"CLOUDS", effects_.clouds}, {"NIGHT", is_night}})) {
        glEnable(GL_SCISSOR_TEST);
        scene.keep_to_rows(rows);
        glDepthFunc(GL_GEQUAL);
        programs.cover_screen();
        glDepthFunc(GL_GREATER);
        glDisable(GL_SCISSOR_TEST);
    }
}

void RendererState::draw_translucent() {
    if (effects_.ssao || effects_.fine_water) {
        scene.copy_to(scene_copy.framebuffer(), GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glBindTextureUnit(unit::scene_colour, scene_copy.colour());
        glBindTextureUnit(unit::scene_depth, scene_copy.depth());
    }
    if (effects_.ssao) {
        glDisable(GL_DEPTH_TEST);
        occlusion.apply(scene, settings.ssao_strength, programs);
        glEnable(GL_DEPTH_TEST);
        glBindTextureUnit(unit::noise, noise_);
    }
    clock.lap("ssao");

    if (effects_.lit) {
        glEnable(GL_BLEND);
        const GLenum kept = effects_.fine_water ? GL_SRC1_COLOR : GL_ONE_MINUS_SRC_ALPHA;
        glBlendFuncSeparate(GL_ONE, kept, GL_ZERO, GL_ONE);
        glDepthMask(GL_FALSE);
    }
    draw_terrain(TerrainPass::translucent);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_props(PropBatches::Pass::blended);
    glDisable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ZERO);
}

void RendererState::present(const RenderTarget& target) {
    glDisable(GL_DEPTH_TEST);
    GLuint light = scene.colour();
    if (effects_.hdr() && effects_.msaa) {
        scene.copy_to(scene_copy.framebuffer());
        light = scene_copy.colour();
    }
    if (effects_.bloom) bloom.blur(light, programs);
    clock.lap("bloom");

    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glViewport(0, 0, target.size.width, target.size.height);
    if (!effects_.hdr()) {
        scene.copy_to(target.framebuffer);
    } else if (programs.use("tone_map", {{"BLOOM", effects_.bloom}})) {
        glBindTextureUnit(unit::scene_colour, light);
        if (effects_.bloom) {
            glBindTextureUnit(unit::source, bloom.result().colour());
            glUniform1f(0, static_cast<float>(0.45 * settings.bloom_strength));
        }
        programs.cover_screen();
    }
    if (target.depth) write_host_depth(scene, *target.depth, programs);
    clock.lap("resolve");
}

void RendererState::build_batches(const DrawList& list, const Camera& camera,
                                  const FrameUniforms& frame, bool sifts) {
    const TerrainBatches::Reach reach{frame.texture_reach, frame.plant_reach, effects_.leaf_backs};
    std::optional<Sight> sight;
    if (sifts)
        sight = {camera, scene.size(), world->streamer.tree().version(), reach, list.sections};
    if (sight && sight == sifted_for_ && batches.repeat(list.sections, pool)) return;
    if (sifts) sieve_.begin_frame(frame, scene.size());
    batches.build(list.sections, camera.position, reach, pool, sifts ? &sieve_ : nullptr);
    sifted_for_ = std::move(sight);
}

Status RendererState::draw_frame(const Camera& camera, const RenderTarget& target,
                                 const Effects& effects, Shot shot) {
    if (Status valid = camera.check().and_then([&] { return check_settings(settings); }); !valid)
        return valid;
    if (Status valid = check_host_depth(target); !valid) return valid;
    const FrameState state;
    effects_ = effects;
    if (Status sized = size_buffers(target, shot); !sized) return sized;

    clock.start();
    if (Status ready = materials.update(world->blocks); !ready) return ready;
    const Quadtree& tree = world->streamer.tree();
    const PropIndex* prop_index = &world->props.index();
    const DrawList& list =
        culler.cull(tree, world->blocks, frozen_culling_camera.value_or(camera),
                    {.aspect = static_cast<double>(target.size.width) / target.size.height,
                     .frustum_and_facing = settings.culling,
                     .occlusion = settings.culling && settings.occlusion,
                     .props = prop_index});
    const Daylight day(settings.time_of_day, settings.latitude);
    if (effects_.shadows) {
        const ShadowParameters parameters{camera.position, day.to_light,
                                          std::min(settings.shadow_distance, camera.distance),
                                          effects_.shadow_size, prop_index};
        if (Status planned = shadows.plan(tree, parameters, shot == Shot::still); !planned)
            return planned;
    }
    const std::array frame{describe_frame(camera, target.size, day, shot)};
    light_props(*world, list.props, shot == Shot::still);
    clock.lap("cull");

    materials.animate(settings.animation_time.value_or(seconds_));
    pool.begin_frame(tree.version());
    const bool sifts = is_software && settings.culling && settings.occlusion && !effects_.msaa &&
                       !effects_.sway && !frozen_culling_camera;
    gl::stream(uniforms_, frame);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, uniforms_);
    glBindTextureUnit(unit::noise, noise_);
    glEnable(GL_DEPTH_TEST);
    scene.bind();
    clear();
    // The rows that were all sky in the last frame keep a software renderer busy during the
    // sifting.
    const int skyline = sifts ? std::min(sieve_.skyline(), target.size.height) : target.size.height;
    draw_sky(day.stars > 0, {skyline, target.size.height});
    if (sifts) glFlush();
    clock.lap("clear");

    build_batches(list, camera, frame[0], sifts);
    materials.bind(effects_.blend_mipmaps);
    clock.lap("upload");

    props.sweep();
    shadows.draw(camera.position, pool, props, programs);
    props.build(list.props, camera.position);
    if (effects_.shadows) shadows.bind();
    limit_world_to_pool();
    clock.lap("shadows");

    stats = {.chunks_drawn = static_cast<int>(list.nodes.size()),
             .quads_drawn = batches.quads(),
             .visibility_tests = list.node_tests + list.section_tests,
             .props_drawn = static_cast<int>(list.props.size()),
             .shadow_maps_drawn = shadows.redrawn(),
             .gpu_bytes = pool.ranges().capacity() + materials.bytes() + props.bytes() +
                          shadows.bytes() + scene.bytes() + quad_names.bytes() +
                          scene_copy.bytes() + occlusion.estimates().bytes() + bloom.bytes() +
                          capture_buffers.bytes()};
    pool.bind();
    scene.bind();
    draw_solids();
    // After the land, so that only the pixels left over pay for it.
    draw_sky(day.stars > 0, {0, skyline});
    clock.lap("sky");
    draw_translucent();
    if (show_node_bounds) outlines.add_nodes(list);
    outlines.draw(camera.position, effects_.hdr(), programs);
    present(target);
    Status linked = programs.take_failure();
    // The shadow maps may lack the casters whose shader failed.
    if (!linked) shadows.release();
    return linked;
}

Status RendererState::draw_or_fall_back(const Camera& camera, const RenderTarget& target) {
    const Effects wanted(settings);
    if (std::exchange(effects_wanted_, wanted) != wanted) quality_limit_ = Quality::high;
    const auto draw_at = [&](Quality limit) {
        return draw_frame(camera, target, wanted.limited_to(limit), Shot::moving);
    };
    Status first = draw_at(quality_limit_);
    if (first || first.error().code != ErrorCode::graphics) return first;
    // The same limit comes first, since a shortage of memory may pass.
    for (const Quality limit : {Quality::high, Quality::medium, Quality::low}) {
        if (limit > quality_limit_ || !draw_at(limit)) continue;
        if (std::exchange(quality_limit_, limit) != limit)
            notices.push_back(fmt::format("drawing goes on at {} quality, because {}",
                                          limit == Quality::low ? "low" : "medium",
                                          first.error().message));
        return {};
    }
    return first;
}

Status RendererState::take_shortage() {
    const Status meshes = pool.take_failure();
    return meshes ? props.take_failure() : meshes;
}

}  // namespace talus

// FrameRenderer's passes for the sky, the clouds, shafts of sunlight, and rain and snow.
#include "render/frame_renderer.hpp"
#include "render/texture_units.hpp"

namespace talus {

bool FrameRenderer::use_sky(bool has_extras) {
    return programs.use(
        "sky", {{"HDR", effects_.hdr()}, {"EXTRAS", has_extras || !is_tuned_for_software_}});
}

bool FrameRenderer::use_air_pass(std::string_view shader, const char* variant) {
    return programs.use(shader,
                        {{variant}, {"HDR", effects_.hdr()}, {"MULTISAMPLED", effects_.msaa}});
}

void FrameRenderer::draw_sky(bool has_extras, Range rows) {
    if (!effects_.lit || settings_.background || rows.empty() || !use_sky(has_extras)) return;
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, rows.begin, scene.size().width, rows.size());
    glDepthFunc(GL_GEQUAL);
    programs.draw_full_screen();
    glDepthFunc(GL_GREATER);
    glDisable(GL_SCISSOR_TEST);
}

void FrameRenderer::draw_clouds(bool is_over_land) {
    glDisable(GL_DEPTH_TEST);
    glBindTextureUnit(unit::noise, noise_);
    glBindTextureUnit(unit::scene_colour, 0);
    clouds_.bind();
    if (use_air_pass("clouds", "MARCH")) programs.draw_full_screen();

    scene.bind();
    glBindTextureUnit(unit::scene_colour, clouds_.colour());
    glBindTextureUnit(unit::scene_depth, scene.depth());
    glTextureBarrier();
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(is_over_land ? GL_ALWAYS : GL_GEQUAL);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    if (use_air_pass("clouds", "COMPOSITE")) programs.draw_full_screen();
    glBlendFunc(GL_ONE, GL_ZERO);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_GREATER);
    glBindTextureUnit(unit::scene_depth, 0);
    timer.lap("clouds");
}

void FrameRenderer::draw_sun_shafts() {
    glBindTextureUnit(unit::shafts, 0);
    shafts_.bind();
    glBindTextureUnit(unit::scene_depth, scene.depth());
    if (use_air_pass("sun_shafts", "PLAIN")) programs.draw_full_screen();
    glBindTextureUnit(unit::shafts, shafts_.colour());
}

/// It is drawn over the finished picture, since temporal anti-aliasing would average it away.
void FrameRenderer::draw_precipitation(const Frame& frame, const WeatherLook& weather) {
    if (!frame.roofs || frame.submersion) return;
    roofs_.bind(*frame.roofs, unit::roofs);
    glBindTextureUnit(unit::scene_depth, scene.depth());
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    constexpr float most_drops = 14'000;
    for (const auto& [variant, amount] :
         {std::pair{"RAIN", weather.rain}, {"SNOW", weather.snow}}) {
        if (amount > 0 && use_air_pass("precipitation", variant))
            programs.draw_triangles(static_cast<int>(amount * most_drops));
    }
    glBlendFunc(GL_ONE, GL_ZERO);
    glDisable(GL_BLEND);
    timer.lap("weather");
}

}  // namespace talus

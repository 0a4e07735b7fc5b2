// Which variant of each shader FrameRenderer uses.
#include "render/frame_renderer.hpp"

namespace talus {

bool FrameRenderer::use_lit(std::string_view shader, const char* variant, Features features,
                            Define option) {
    const bool is_land = shader == "terrain" || shader == "visibility_shading";
    return programs.use(shader, {{variant},
                                 option,
                                 {"LAMPS", features != Features::none && shader != "ground"},
                                 {"PARTS", features != Features::none && is_land},
                                 {"EXTRAS", features == Features::all},
                                 {"HDR", effects_.hdr()},
                                 {"SHADOWS", effects_.shadows},
                                 {"SOFT_SHADOWS", effects_.soft_shadows},
                                 {"CLOUDS", effects_.clouds},
                                 {"FINE_WATER", effects_.fine_water},
                                 {"SWAY", effects_.sway},
                                 {"FILTERED", effects_.filtered},
                                 {"TEMPORAL", effects_.taa},
                                 {"MULTISAMPLED", effects_.msaa}});
}

bool FrameRenderer::use_terrain(TerrainPass pass, Features features, bool as_ids) {
    const TerrainPassInfo& info = info_of(pass);
    const char* shader = pass == TerrainPass::ground ? "ground" : "terrain";
    const Define parts{"PARTS", features != Features::none}, holes{"HOLES", info.has_holes};
    if (!effects_.lit) return programs.use(shader, {{"DEBUG"}, parts});
    if (as_ids)
        return programs.use(
            shader, {{"QUAD_IDS"}, holes, parts, {"SWAY", info.has_holes && effects_.sway}});
    return use_lit(shader, info.variant, features, holes);
}

bool FrameRenderer::use_body(TerrainPass pass) {
    const TerrainPassInfo& info = info_of(pass);
    return effects_.lit ? use_lit("body", info.variant, Features::all, {"HOLES", info.has_holes})
                        : programs.use("body", {{"DEBUG"}});
}

bool FrameRenderer::use_prop(PropBatches::Pass pass, bool is_skinned, Features features) {
    const char* variant = pass == PropBatches::Pass::blended ? "BLENDED" : "SOLID";
    return effects_.lit ? use_lit("prop", variant, std::max(features, Features::lamps_and_parts),
                                  {"SKINNED", is_skinned})
                        : programs.use("prop", {{"DEBUG"}, {"SKINNED", is_skinned}});
}

void FrameRenderer::link_scene(Features features) {
    using enum TerrainPass;
    for (const TerrainPass pass : {near, cutout, far})
        use_terrain(pass, features, effects_.uses_visibility_buffer());
    for (const TerrainPass pass : {plants, translucent, ground}) use_terrain(pass, features, false);
    if (effects_.uses_visibility_buffer()) use_lit("visibility_shading", "PLAIN", features);
    for (const bool is_skinned : {false, true}) {
        use_prop(PropBatches::Pass::solid, is_skinned, features);
        use_prop(PropBatches::Pass::blended, is_skinned, features);
    }
}

/// The passes that every frame has link their own programs in the first.
void FrameRenderer::link_everything() {
    link_scene(Features::all);
    if (is_tuned_for_software_) {
        link_scene(Features::lamps_and_parts);
        link_scene(Features::none);
    }
    using enum TerrainPass;
    for (const TerrainPass pass : {near, cutout, plants, translucent}) use_body(pass);
    for (const bool option : {false, true}) {
        use_sky(option);
        use_lit("particle", option ? "BLENDED" : "SOLID", Features::all);
        use_air_pass("precipitation", option ? "RAIN" : "SNOW");
        if (effects_.clouds) use_air_pass("clouds", option ? "MARCH" : "COMPOSITE");
    }
    use_lit("decal", "BLENDED", Features::all);
    if (effects_.shadows) ShadowMaps::link(programs);
    programs.use("outline", {{"HDR", effects_.hdr()}});
    programs.use("stretch");
}

}  // namespace talus

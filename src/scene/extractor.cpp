#include "scene/extractor.hpp"

#include <algorithm>
#include <climits>

namespace talus {
namespace {

bool has_glass(const SectionMesh& mesh, const BlockRegistry& blocks) {
    return std::ranges::any_of(mesh.groups(quad_group::translucent, quad_group::plants),
                               [&](Quad quad) { return !blocks.type(quad.block()).liquid; });
}

}  // namespace

std::optional<Submersion> FrameExtractor::submersion_at(const SceneSource& source, Vec3d eye) {
    const BlockPos cell = block_at(eye);
    const BlockType& type = source.blocks.type(source.block(cell).value_or(air_id));
    if (eye.y - cell.y >= type.liquid_height()) return std::nullopt;
    const BlockType& liquid = type.liquid ? type : source.blocks.type(type.holds);
    const LiquidDesc& flow = liquid.desc->flow;
    return Submersion{liquid.base, flow.fog,
                      static_cast<float>(LiquidDesc().visibility / flow.visibility),
                      std::ranges::max(liquid.glow), probes_.at(source, cell).sky};
}

PropDraw FrameExtractor::draw_of(const PlacedProp& prop, Light light, double seconds,
                                 Frame& frame) {
    constexpr std::size_t max_pose_texels = 1 << 22;
    PropDraw draw{prop.model, prop.transform, prop.tint, light, prop.opacity};
    if (!prop.animator) return draw;
    const auto [pose, is_new] = poses_.try_emplace(&prop, -1);
    if (is_new && frame.poses.size() < max_pose_texels) {
        pose->second = static_cast<std::int32_t>(frame.poses.size());
        poser_.pose(*prop.model->rig, *prop.animator, seconds);
        poser_.append_palette(frame.poses);
    }
    draw.pose = pose->second;
    return draw;
}

void FrameExtractor::add_shadows(const SceneSource& source, ShadowParameters parameters, bool exact,
                                 Frame& frame) {
    parameters.props = &source.props;
    parameters.bodies = source.bodies;
    for (const Cascades::Redraw& redraw : cascades_.plan(source.tree, parameters, exact)) {
        ShadowPass& pass = frame.shadow_passes.emplace_back(
            ShadowPass{redraw.cascade, redraw.clears, redraw.casters});
        frame.meshes.insert(frame.meshes.end(), redraw.meshes.begin(), redraw.meshes.end());
        pass.has_glass = redraw.index < tinted_cascades &&
                         std::ranges::any_of(
                             pass.sections,
                             [&](const SectionDraw& section) {
                                 return has_glass(**section.mesh, source.blocks);
                             });
        for (const PlacedBody* body : redraw.bodies)
            pass.bodies.push_back(body_as_caster(*body, parameters.to_light, frame));
        pass.props.reserve(redraw.props.size());
        for (const PlacedProp* prop : redraw.props)
            pass.props.push_back(draw_of(*prop, {}, source.props.time(), frame));
    }
    for (int index = 0; index < cascades_.count(); ++index)
        frame.cascades.push_back(cascades_[index]);
}

void FrameExtractor::add_cover(const SceneSource& source, const FrameRequest& request,
                               Frame& frame) {
    const Vec3d eye = request.camera.position;
    if (request.has_roofs) {
        roofs_.update(source, eye, request.exact);
        frame.roofs = roofs_.with_bodies(source);
    }
    overhangs_.update(source, eye, request.exact);
    const std::pair place{block_at(eye), source.tree.version()};
    if (overhangs_.has_light() && std::exchange(sky_sought_at_, place) != place)
        is_under_sky_ = sees_sky(source, eye);

    const double elapsed = request.seconds - std::exchange(last_seconds_, request.seconds);
    const auto share_in = [&](double seconds) {
        return request.exact ? 1.0F : static_cast<float>(std::clamp(elapsed / seconds, 0.0, 1.0));
    };
    side_light_share_ = std::lerp(side_light_share_, is_under_sky_ ? 1.0F : 0.0F, share_in(0.3));
    valley_floor_ = std::lerp(valley_floor_, overhangs_.valley_floor(), share_in(5));
    frame.side_light_share = side_light_share_;
    frame.valley_floor = valley_floor_;
    if (overhangs_.has_light() && side_light_share_ > 0.01F) frame.side_light = overhangs_.grid();
}

Frame FrameExtractor::extract(const SceneSource& source, const FrameRequest& request) {
    CullOptions culling = request.culling;
    culling.props = &source.props;
    const DrawList& list = culler_.cull(source.tree, source.blocks,
                                        request.culling_camera.value_or(request.camera), culling);
    Frame frame{.camera = request.camera,
                .terrain_version = source.tree.version(),
                .sections = list.sections,
                .nodes = static_cast<int>(list.nodes.size()),
                .frustum_tests = list.node_tests + list.section_tests};
    frame.meshes.reserve(list.nodes.size());
    for (const Node* node : list.nodes) {
        frame.meshes.push_back(node->mesh);
        if (request.outlines_nodes) frame.outlined_nodes.push_back({node->bounds, node->key.lod});
    }

    if (request.fades_lods && !request.exact) {
        fades_.apply(list, request.seconds, frame);
    } else {
        fades_.forget();
    }
    if (request.has_side_light) add_cover(source, request, frame);

    constexpr int floods_a_frame = 2;
    probes_.begin_frame(source, request.exact ? INT_MAX : floods_a_frame);
    frame.submersion = submersion_at(source, request.camera.position);
    frame.props.reserve(list.props.size());
    frame.poses.reserve(last_pose_texels_);
    poses_.clear();
    poses_.reserve(list.props.size());
    for (const PlacedProp* prop : list.props)
        frame.props.push_back(
            draw_of(*prop, probes_.of_prop(source, *prop), source.props.time(), frame));

    bodies_.add_bodies(source, request.culling_camera.value_or(request.camera),
                       culling.frustum_and_facing ? std::optional(culling.aspect) : std::nullopt,
                       probes_, frame);
    bodies_.light_props(source, frame.props);

    if (request.shadows) {
        add_shadows(source, *request.shadows, request.exact, frame);
    } else {
        forget_shadows();
    }
    last_pose_texels_ = frame.poses.size();
    return frame;
}

}  // namespace talus

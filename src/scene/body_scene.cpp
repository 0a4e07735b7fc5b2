#include "scene/body_scene.hpp"

#include "scene/frustum.hpp"

namespace talus {
namespace {

double distance_to_bounds(const Bounds& box, Vec3d point) {
    Vec3d gap;
    for (int axis = 0; axis < 3; ++axis)
        gap[axis] = std::max({box.min[axis] - point[axis], point[axis] - box.max[axis], 0.0});
    return length(gap);
}

/// `choose(SectionDraw&, Bounds)` fills in the facings, or leaves none to cull the section.
template <class Choose>
BodyDraw draw_of_body(const PlacedBody& body, Frame& frame, Choose choose) {
    BodyDraw draw{body.pose, {}, {}};
    for (const auto& [key, part] : body.mesh->columns) {
        frame.meshes.push_back(part.mesh);
        for (const ColumnMesh::Entry& entry : part.mesh->sections) {
            SectionDraw section{&entry.mesh, BlockGrid::corner_of({key, entry.y}), 0, 0, 0, 0};
            choose(section, bounds_of_cells(moved(entry.mesh->bounds, section.corner)));
            if (section.facings != 0) draw.sections.push_back(section);
        }
    }
    return draw;
}

/// The land's light at a body's middle and top corners: the best of the sky, and the lamps' mean.
Light land_light_around(const SceneSource& source, const PlacedBody& body, LightProbes& probes) {
    const Bounds cells = bounds_of_cells(body.mesh->grid->box());
    const Vec3d low = cells.min + Vec3d{0.5, 0.5, 0.5};
    const Vec3d high = cells.max - Vec3d{0.5, 0.5, 0.5};
    const std::array points{(low + high) * 0.5, high, Vec3d{low.x, high.y, low.z},
                            Vec3d{low.x, high.y, high.z}, Vec3d{high.x, high.y, low.z}};
    std::uint8_t sky = 0;
    BlockPos lamps;
    for (const Vec3d point : points) {
        const Light light = probes.at(source, block_at(body.pose * point));
        sky = std::max(sky, light.sky);
        lamps = lamps + BlockPos{light.red, light.green, light.blue};
    }
    const auto mean = [&](int sum) { return static_cast<std::uint8_t>(sum / std::ssize(points)); };
    return {sky, mean(lamps.x), mean(lamps.y), mean(lamps.z)};
}

}  // namespace

BodyDraw body_as_caster(const PlacedBody& body, Vec3d to_light, Frame& frame) {
    unsigned facings = 0;
    for (int facing = 0; facing < cube_facings; ++facing)
        facings |= unsigned{dot(body.pose.turn(to_vec3d(normal_of(facing))), to_light) > 0}
                   << facing;
    return draw_of_body(body, frame, [&](SectionDraw& section, const Bounds& /*cells*/) {
        section.facings = static_cast<std::uint8_t>(facings);
    });
}

void BodyScene::add_bodies(const SceneSource& source, const Camera& camera,
                           std::optional<double> aspect, LightProbes& probes, Frame& frame) {
    absl::erase_if(sections_, [](const auto& entry) { return !entry.second.is_used; });
    for (auto& [key, section] : sections_) section.is_used = false;

    const Frustum frustum(camera, aspect.value_or(1));
    const auto is_in_view = [&](const Bounds& box) {
        return !aspect || frustum.test({box.min - camera.position, box.max - camera.position},
                                       Frustum::all_sides);
    };
    visible_.clear();
    for (const PlacedBody& body : source.bodies) {
        const Vec3d abreast{camera.position.x, body.bounds.min.y, camera.position.z};
        if (distance_to_bounds(body.bounds, abreast) < camera.distance && is_in_view(body.bounds))
            visible_.push_back(&body);
    }
    std::ranges::sort(visible_, {}, [&](const PlacedBody* body) {
        return distance_to_bounds(body->bounds, camera.position);
    });

    for (const PlacedBody* body : visible_) {
        const Vec3d eye = local_point(body->pose, camera.position);
        BodyDraw draw = draw_of_body(*body, frame, [&](SectionDraw& section, Bounds cells) {
            cells = {cells.min - Vec3d{1, 1, 1}, cells.max + Vec3d{1, 1, 1}};
            if (!is_in_view(body->pose * cells)) return;
            section.distance = static_cast<float>(
                distance_to_bounds(bounds_of_cells(moved(section_box, section.corner)), eye));
            unsigned facings = 0;
            for (int axis = 0; axis < 3; ++axis) {
                facings |= unsigned{!aspect || eye[axis] < cells.max[axis]} << (2 * axis);
                facings |= unsigned{!aspect || eye[axis] > cells.min[axis]} << (2 * axis + 1);
            }
            section.facings = static_cast<std::uint8_t>(facings);
        });
        std::ranges::sort(draw.sections, {}, &SectionDraw::distance);
        draw.land_light = land_light_around(source, *body, probes);
        frame.bodies.push_back(std::move(draw));
    }
}

Light BodyScene::light_aboard(const SceneSource& source, Vec3d point, Light land) {
    for (const PlacedBody* body : visible_) {
        constexpr int above_deck = 3;
        if (distance_to_bounds(body->bounds, point) > above_deck) continue;
        const BodyMesh& mesh = *body->mesh;
        const BlockPos cell = block_at(local_point(body->pose, point));
        if ((source.blocks.optics()[mesh.grid->get(cell)].flags & Optics::blocks) != 0) continue;
        const SectionKey key = BlockGrid::key_of(cell);
        const auto [section, is_new] = sections_.try_emplace(std::pair(mesh.version, key));
        if (is_new) section->second.light = {mesh.around(key.node, source.blocks), key.y, scratch_};
        section->second.is_used = true;
        const Light own = section->second.light.at((cell + BlockGrid::bias) & section_mask);
        land = {std::min(land.sky, own.sky), std::max(land.red, own.red),
                std::max(land.green, own.green), std::max(land.blue, own.blue)};
    }
    return land;
}

void BodyScene::light_props(const SceneSource& source, std::span<PropDraw> props) {
    if (visible_.empty()) return;
    for (PropDraw& prop : props) {
        const Bounds& bounds = prop.model->bounds;
        prop.light =
            light_aboard(source, prop.transform * ((bounds.min + bounds.max) * 0.5), prop.light);
    }
}

}  // namespace talus

#include "scene/effects/decals.hpp"

#include <limits>

#include "core/affine.hpp"
#include "scene/effects/descriptions.hpp"

namespace talus {
namespace {

constexpr double no_expiry = std::numeric_limits<double>::infinity();

/// Joins the last draw if it can. The corners are measured from `offset`, and that from the eye.
void add_decal_quad(EffectFrame& frame, const DecalDraw& look,
                    const std::array<DecalVertex, 4>& corners, Vec3d offset, Colour tint) {
    if (frame.decals.empty() || frame.decals.back().texture != look.texture ||
        frame.decals.back().shading != look.shading || frame.decals.back().pass != look.pass)
        frame.decals.emplace_back(look).first_vertex =
            static_cast<int>(frame.decal_vertices.size());
    for (const std::size_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) {
        DecalVertex& vertex = frame.decal_vertices.emplace_back(corners[corner]);
        vertex.position = vec3_cast<float>(offset + vec3_cast<double>(vertex.position));
        vertex.tint = tint;
        ++frame.decals.back().vertices;
    }
}

void add_covered_face(EffectFrame& frame, DecalDraw& look, const CoveredFace& face, Vec3d eye,
                      Colour tint) {
    const Vec3d offset = to_vec3d(face.cell) - eye;
    const DecalVertex& first = face.corners[0];
    if (dot(offset + vec3_cast<double>(first.position), vec3_cast<double>(first.normal)) >= 0)
        return;
    look.pass =
        face.is_translucent ? EffectPass::after_translucent : EffectPass::before_translucent;
    add_decal_quad(frame, look, face.corners, offset, tint);
}

Colour faded_to(Colour tint, double share) {
    tint.a = static_cast<std::uint8_t>(std::lround(tint.a * std::clamp(share, 0.0, 1.0)));
    return tint;
}

/// From the cube between -0.5 and 0.5 to the box that a decal covers, with y down its picture.
Affine box_of_decal(const Decal& decal) {
    const Vec3d normal = direction_of(decal.normal);
    const Vec3d upright = std::abs(normal.y) > 0.999 ? Vec3d{0, 0, -normal.y} : Vec3d{0, 1, 0};
    const Vec3d right = normalised(cross(upright, normal)), top = cross(normal, right);
    const double angle = std::fmod(decal.turn, 360) * radians_per_degree;
    const double sine = std::sin(angle), cosine = std::cos(angle);
    return {{(right * cosine + top * sine) * decal.width,
             (right * sine - top * cosine) * height_of(decal), normal * (2 * decal.depth)},
            decal.position};
}

/// Sets the corners' places. False if the face is turned away or misses the box.
bool project_onto(CoveredFace& face, const Affine& box) {
    constexpr double least_facing = 0.3;
    if (dot(vec3_cast<double>(face.corners[0].normal), normalised(box.axes[2])) < least_facing)
        return false;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3d way = box.axes[axis] * (1 / dot(box.axes[axis], box.axes[axis]));
        float low = 1, high = 0;
        for (DecalVertex& corner : face.corners) {
            const Vec3d point =
                to_vec3d(face.cell) - box.origin + vec3_cast<double>(corner.position);
            corner.place[axis] = static_cast<float>(dot(point, way) + 0.5);
            low = std::min(low, corner.place[axis]);
            high = std::max(high, corner.place[axis]);
        }
        if (low > 0.9999F || high < 0.0001F) return false;
    }
    return true;
}

/// Nothing while some of the land under it is not resident.
std::optional<std::vector<CoveredFace>> project_decal(const Decal& decal, BlockCursor& blocks) {
    if (!blocks.source().block(block_at(decal.position))) return std::nullopt;
    const Affine box = box_of_decal(decal);
    const Bounds bounds = box * Bounds{{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}};
    const Box cells =
        intersection(Box::spanning(block_at(bounds.min), block_at(bounds.max)), world_box);
    for (const int x : {cells.min.x, cells.max.x - 1}) {
        for (const int z : {cells.min.z, cells.max.z - 1})
            if (!blocks.source().block({x, cells.min.y, z})) return std::nullopt;
    }
    std::vector<CoveredFace> faces;
    for_each_cell(cells, [&](BlockPos cell) {
        for (CoveredFace& face : faces_to_cover(blocks, cell)) {
            if (project_onto(face, box)) faces.push_back(face);
        }
    });
    return faces;
}

/// A change of state that keeps the shape, such as being waterlogged, keeps the decal.
bool has_lost_block(const CoveredFace& face, const SceneSource& source) {
    const BlockId present = source.block(face.cell).value_or(face.block);
    if (present == face.block) return false;
    const BlockType &before = source.blocks.type(face.block), &after = source.blocks.type(present);
    return before.base != after.base || before.selection != after.selection;
}

}  // namespace

bool DecalSet::add(std::uint64_t id, const Decal& decal, const SceneSource& source, double now) {
    if (size() >= max_decals) {
        const auto soonest = std::ranges::min_element(
            decals_, {}, [](const auto& entry) { return entry.second.expiry; });
        if (soonest->second.expiry == no_expiry) return false;
        decals_.erase(soonest);
    }
    BlockCursor blocks(source);
    const auto faces = project_decal(decal, blocks);
    decals_.emplace(id, Placed{decal, now + decal.life.value_or(no_expiry), faces.has_value(),
                               faces.value_or(std::vector<CoveredFace>())});
    return true;
}

void DecalSet::update(const SceneSource& source, std::uint64_t epoch, double now) {
    if (std::exchange(epoch_, epoch) != epoch) {
        BlockCursor blocks(source);
        for (auto& [id, placed] : decals_) {
            std::erase_if(placed.faces,
                          [&](const CoveredFace& face) { return has_lost_block(face, source); });
            if (placed.is_projected) continue;
            if (auto faces = project_decal(placed.decal, blocks)) {
                placed.faces = std::move(*faces);
                placed.is_projected = true;
            }
        }
    }
    std::erase_if(decals_, [&](const auto& entry) {
        const Placed& placed = entry.second;
        return now >= placed.expiry || (placed.is_projected && placed.faces.empty());
    });
}

void DecalSet::extract(EffectView& view, double now, EffectFrame& frame) {
    for (auto& [id, placed] : decals_) {
        const Decal& decal = placed.decal;
        const double radius = length({decal.width / 2, height_of(decal) / 2, decal.depth});
        // Further off, it is about a pixel wide or its blocks are not drawn.
        const double reach = std::min(view.camera.detail, 1000 * radius);
        if (view.distance_to(decal.position) > reach || !view.sees(decal.position, radius))
            continue;
        if (placed.lit_in != epoch_ && !decal.glows) {
            for (CoveredFace& face : placed.faces)
                light_covered_face(face, view.blocks, view.probes);
            if (!view.probes.is_at_limit()) placed.lit_in = epoch_;
        }
        DecalDraw look{EffectTexture::of(decal.image),
                       decal.glows ? DecalDraw::Shading::glowing : DecalDraw::Shading::lit,
                       EffectPass::before_translucent};
        for (const CoveredFace& face : placed.faces)
            add_covered_face(frame, look, face, view.camera.position,
                             faded_to(decal.tint, placed.expiry - now));
    }
}

void CrackPainter::extract(const Crack& crack, EffectView& view, EffectFrame& frame) {
    if (crack.progress == 0 || !view.sees(to_vec3d(crack.position), 2)) return;
    const int stage =
        static_cast<int>(std::min<double>(crack.progress * crack_stages, crack_stages - 1));
    auto& texture = stages_[stage];
    if (!texture) texture = EffectTexture::of(*EffectImage::from(paint_crack(stage)));
    DecalDraw look{texture, DecalDraw::Shading::lit, EffectPass::before_translucent};
    // The cracks start from the middle of the block's own shape.
    const std::vector<Bounds>& shape = view.blocks.type(crack.position).selection;
    const Vec3d shift =
        shape.size() == 1 ? Vec3d{0.5, 0.5, 0.5} - (shape[0].min + shape[0].max) * 0.5 : Vec3d{};
    for (CoveredFace& face : faces_to_cover(view.blocks, crack.position)) {
        for (DecalVertex& corner : face.corners) {
            const auto [u, v] = cube_uv(face.facing, vec3_cast<double>(corner.position) + shift);
            corner.place = vec3_cast<float>(Vec3d{u, v, 0.5});
        }
        light_covered_face(face, view.blocks, view.probes);
        add_covered_face(frame, look, face, view.camera.position, no_tint);
    }
}

void extract_labels(std::vector<Label> labels, EffectView& view, EffectFrame& frame) {
    const Camera& camera = view.camera;
    const Vec3d forward = camera.forward(), right = camera.right(), top = camera.up();
    std::ranges::sort(labels, std::greater(),
                      [&](const Label& label) { return view.distance_to(label.position); });
    for (const Label& label : labels) {
        const Vec3d offset = label.position - camera.position;
        const double screen =
            2 * dot(offset, forward) * std::tan(camera.fov * radians_per_degree / 2);
        const double height = std::max(label.height, label.min_screen_height * screen);
        const double width = height * aspect_of(label.image);
        if (length(offset) >= label.reach || !view.sees(label.position, width / 2 + height))
            continue;

        Light light;
        if (label.lit)
            light = view.blocks.light(view.probes, block_at(label.position)).value_or(light);
        std::array<DecalVertex, 4> corners{};
        for (std::size_t corner = 0; corner < 4; ++corner) {
            const double u = corner == 1 || corner == 2 ? 1 : 0, v = corner >= 2 ? 0 : 1;
            corners[corner] = {.position = vec3_cast<float>(right * ((u - 0.5) * width) +
                                                            top * ((1 - v) * height)),
                               .normal = {0, 1, 0},
                               .place = vec3_cast<float>(Vec3d{u, v, 0.5}),
                               .shades = shades_in(light)};
        }
        add_decal_quad(frame,
                       {EffectTexture::of(label.image),
                        label.lit ? DecalDraw::Shading::lit : DecalDraw::Shading::unlit,
                        view.pass_at(label.position)},
                       corners, offset,
                       faded_to(label.tint, 8 * (1 - length(offset) / label.reach)));
    }
}

}  // namespace talus

#include "render/software_occlusion/quad_culler.hpp"

#include "frame/frame.hpp"

namespace talus {

using glm::vec3;

void QuadCuller::begin_frame(const FrameUniforms& frame, Size size) {
    coverage_.clear(size);
    occluders_.clear();
    const glm::vec2 half = glm::vec2(size.width, size.height) / 2.0F;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec4 clip = frame.clip_from_eye[axis];
        rows_[axis] = {glm::vec2(clip) * half + (half - 0.5F) * clip.w, clip.w};
    }
    eye_fraction_ = frame.eye_fraction;
    pixel_angle_ = frame.pixel_angle;
}

void QuadCuller::begin_section(BlockPos corner, int lod) {
    for (const ScreenQuad& quad : occluders_) coverage_.add(quad);
    occluders_.clear();
    origin_ = vec3(corner.x, corner.y, corner.z);
    scale_ = static_cast<float>(1 << lod);
}

[[gnu::always_inline]] inline bool QuadCuller::project(const Corners& corners,
                                                       ScreenQuad& on_screen) const {
    const auto sum = [&](int part) {
        return corners[0] * rows_[0][part] + corners[1] * rows_[1][part] +
               corners[2] * rows_[2][part];
    };
    const Float4 depth = sum(2);
    const Float4 inverse = 1.0F / depth;
    on_screen = {sum(0) * inverse, sum(1) * inverse};
    // Far outside the screen, a float is too coarse to tell where an edge crosses it.
    const Float4 extent = on_screen.x * on_screen.x + on_screen.y * on_screen.y;
    return least(depth) > near_plane_reach && most(extent) < 8192.0F * 8192;
}

bool QuadCuller::may_be_visible(const Box& cells) const {
    const auto place = [&](BlockPos cell, float pad) {
        return origin_ + (vec3(cell.x, cell.y, cell.z) + pad) * scale_ - eye_fraction_;
    };
    const vec3 sway{0.4F, 0, 0.4F};
    const vec3 low = place(cells.min, -0.05F) - sway, high = place(cells.max, 0.05F) + sway;
    const Float4 x{low.x, high.x, high.x, low.x}, z{low.z, low.z, high.z, high.z};
    ScreenQuad floor, roof;
    // A plant on smooth ground may be lifted by up to two blocks.
    if (!project({x, all(low.y), z}, floor) || !project({x, all(high.y + 2), z}, roof)) return true;
    const float left = least(lesser(floor.x, roof.x)), right = most(greater(floor.x, roof.x));
    const float bottom = least(lesser(floor.y, roof.y)), top = most(greater(floor.y, roof.y));
    return !coverage_.hides({Float4{left, right, right, left}, Float4{bottom, bottom, top, top}});
}

bool QuadCuller::plant_may_be_visible(Quad quad) const {
    const BlockPos cell = quad.cell();
    const vec3 foot = origin_ + vec3(cell.x, cell.y, cell.z) - eye_fraction_;
    // It narrows and sinks with distance, and may be lifted onto smooth ground.
    const float top = 1 + static_cast<float>(quad.width() - 1) / 16;
    const Float4 spread{-0.4F, 0.4F, 0.4F, -0.4F};
    ScreenQuad on_screen;
    return !project({foot.x + 0.5F + spread, foot.y + Float4{0, 0, top, top},
                     foot.z + 0.5F + (quad.facing() == diagonal ? -spread : spread)},
                    on_screen) ||
           !coverage_.hides(on_screen);
}

template <int Axis>
[[gnu::always_inline]] inline bool QuadCuller::may_be_visible(Quad quad, Faces faces) {
    constexpr int across = width_axis(2 * Axis), along = height_axis(2 * Axis);
    const BlockPos cell = quad.cell();
    const bool positive = is_positive(quad.facing());
    const float plane = (origin_[Axis] + static_cast<float>(cell[Axis] + int{positive}) * scale_) -
                        eye_fraction_[Axis];
    if (faces != Faces::two_sided && (plane > 0) == positive && plane != 0) return false;

    const auto ends = [&](int axis, int size, Float4 is_far) {
        return (origin_[axis] +
                (static_cast<float>(cell[axis]) + is_far * static_cast<float>(size)) * scale_) -
               eye_fraction_[axis];
    };
    const Float4 u = ends(across, quad.width(), Float4{0, 1, 1, 0});
    const Float4 v = ends(along, quad.height(), Float4{0, 0, 1, 1});
    const Float4 range = square_roots(u * u + v * v + plane * plane);
    const Float4 glancing = lesser(range * (1 / (std::abs(plane) + 1e-6F)), all(12));
    const Float4 growth = lesser(range * glancing * (pixel_angle_ / 96), all(0.04F * scale_));
    const auto project_grown = [&](Float4 by_u, Float4 by_v, ScreenQuad& on_screen) {
        Corners corners;
        corners[Axis] = all(plane);
        corners[across] = u + by_u * growth;
        corners[along] = v + by_v * growth;
        return project(corners, on_screen);
    };
    ScreenQuad on_screen;
    if (!project_grown(Float4{-1, 1, 1, -1}, Float4{-1, -1, 1, 1}, on_screen)) return true;
    if (coverage_.hides(on_screen)) return false;
    if (faces != Faces::opaque) return true;

    // At the section's edge the next one's quads overlap it, and may be the nearer there.
    const auto outwards = [](bool is_at_edge) { return is_at_edge ? -2.0F : 1.0F; };
    const float u0 = outwards(cell[across] == 0),
                u1 = outwards(cell[across] + quad.width() == section_size);
    // What may be a skirt is not grown upwards.
    const bool may_be_skirt = Axis != 1 && cell[Axis] == (positive ? section_mask : 0);
    const float v0 = outwards(cell[along] == 0),
                v1 = outwards(may_be_skirt || cell[along] + quad.height() == section_size);
    if (u0 + u1 + v0 + v1 == 4 ||
        project_grown(Float4{-u0, u1, u1, -u0}, Float4{-v0, -v0, v1, v1}, on_screen))
        occluders_.push_back(on_screen);
    return true;
}

void QuadCuller::cull(std::span<const Quad> quads, std::uint32_t first, Faces faces,
                      std::vector<std::uint32_t>& indices) {
    std::size_t end = indices.size();
    indices.resize(end + 6 * quads.size());
    const auto keep = [&](auto shows) {
        std::uint32_t vertex = 4 * first;
        for (const Quad quad : quads) {
            if (faces == Faces::all || quad.is_part() || shows(quad)) {
                for (const std::uint32_t corner : {0, 1, 2, 2, 1, 3})
                    indices[end++] = vertex + corner;
            }
            vertex += 4;
        }
    };
    switch (quads.empty() ? 0 : axis_of(quads.front().facing())) {
        case 0: keep([&](Quad quad) { return may_be_visible<0>(quad, faces); }); break;
        case 1: keep([&](Quad quad) { return may_be_visible<1>(quad, faces); }); break;
        case 2: keep([&](Quad quad) { return may_be_visible<2>(quad, faces); }); break;
        default: keep([&](Quad quad) { return plant_may_be_visible(quad); });
    }
    indices.resize(end);
}

}  // namespace talus

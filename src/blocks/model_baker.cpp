#include "blocks/model_baker.hpp"

#include <algorithm>

namespace talus {
namespace {

using FaceUv = std::array<double, 2>;

constexpr double sixteenth = 1.0 / 16;
/// A model of more elements than this gets one box around them all, in place of one for each.
constexpr std::size_t max_default_boxes = 12;
/// Faces are compared in pairs only in models with up to this many.
constexpr std::size_t max_faces_to_trim = 256;
/// A face that lies on another, as an overlay does, is lifted this far off it.
constexpr float overlay_lift = 1.0F / 1024;

/// The inverse of `cube_uv`, in sixteenths.
Vec3d point_on_side(int facing, FaceUv uv, double plane) {
    Vec3d point;
    point[axis_of(facing)] = plane;
    point[width_axis(facing)] = facing == east || facing == north ? 16 - uv[0] : uv[0];
    point[height_axis(facing)] = facing == up ? uv[1] : 16 - uv[1];
    return point;
}

/// Top left, bottom left, bottom right, top right.
FaceUv rectangle_corner(const std::array<double, 4>& rectangle, int corner) {
    return {rectangle[corner < 2 ? 0 : 2], rectangle[corner == 0 || corner == 3 ? 1 : 3]};
}

Bounds bounds_of_face(const BakedFace& face) {
    const Vec3d first = vec3_cast<double>(face.corners[0]);
    Bounds box{first, first};
    extend_bounds(box, vec3_cast<double>(face.corners[2]));
    if (face.is_aligned) return box;
    extend_bounds(box, vec3_cast<double>(face.corners[1]));
    extend_bounds(box, vec3_cast<double>(face.corners[3]));
    return box;
}

/// Takes an element's points, in sixteenths, to their places in the cell, in blocks.
class ElementPlacer {
public:
    ElementPlacer(const ElementRotation& rotation, const ModelTurn& whole) : turn_(whole) {
        if (rotation.degrees != Vec3d{}) {
            ModelTurn own = ModelTurn::about(0, rotation.degrees.x)
                                .then(ModelTurn::about(1, rotation.degrees.y))
                                .then(ModelTurn::about(2, rotation.degrees.z));
            for (Vec3d& axis : own.axes) {
                if (rotation.rescale)
                    axis = axis * (1 / std::abs(axis[axis_of(nearest_facing(axis))]));
            }
            turn_ = own.then(whole);
        }
        offset_ = whole.point(rotation.origin) - turn_.direction(rotation.origin);
        is_aligned_ = std::ranges::all_of(turn_.axes, [](Vec3d axis) {
            return int{axis.x != 0} + int{axis.y != 0} + int{axis.z != 0} == 1;
        });
    }

    [[nodiscard]] Vec3d operator()(Vec3d point) const {
        return (turn_.direction(point) + offset_) * sixteenth;
    }
    [[nodiscard]] Bounds around(const Bounds& box) const {
        const Vec3d first = (*this)(box.max);
        Bounds placed{first, first};
        for (int corner = 0; corner < (is_aligned_ ? 1 : 7); ++corner) {
            extend_bounds(placed, (*this)({((corner & 1) != 0 ? box.max : box.min).x,
                                           ((corner & 2) != 0 ? box.max : box.min).y,
                                           ((corner & 4) != 0 ? box.max : box.min).z}));
        }
        return placed;
    }
    [[nodiscard]] bool is_aligned() const { return is_aligned_; }

private:
    ModelTurn turn_;
    Vec3d offset_;
    bool is_aligned_ = true;
};

/// The squares of a side that a box covers wholly, or else those that it touches.
SideMask squares_under(const Bounds& box, int facing, bool wholly) {
    const auto squares = [&](int axis) {
        const double low = std::clamp(8 * box.min[axis], 0.0, 8.0);
        const double high = std::clamp(8 * box.max[axis], 0.0, 8.0);
        return Range{static_cast<int>(wholly ? std::ceil(low) : std::floor(low)),
                     static_cast<int>(wholly ? std::floor(high) : std::ceil(high))};
    };
    const Range across = squares(width_axis(facing)), along = squares(height_axis(facing));
    const SideMask row = ((SideMask{1} << across.size()) - 1) << across.begin;
    SideMask mask = 0;
    for (int v = along.begin; v < along.end; ++v) mask |= row << (8 * v);
    return mask;
}

bool lies_in_side(const BakedFace& face) {
    return face.is_aligned &&
           face.corners[0][axis_of(face.facing)] == (is_positive(face.facing) ? 1.0F : 0.0F);
}

bool leaves_cell(const Bounds& box) {
    return std::min({box.min.x, box.min.y, box.min.z}) < -0.01 ||
           std::max({box.max.x, box.max.y, box.max.z}) > 1.01;
}

/// Moves the corners of an aligned face that lie at `from` along an axis to `to`.
void move_edge(BakedFace& face, int axis, double from, double to) {
    for (int corner = 0; corner < 4; ++corner) {
        if (face.corners[corner][axis] != static_cast<float>(from)) continue;
        const int next = (corner + 1) % 4;
        const bool is_across = face.corners[next][axis] != static_cast<float>(from) &&
                               face.corners[next][axis] != static_cast<float>(to);
        const int other = is_across ? next : (corner + 3) % 4;
        const auto share = static_cast<float>((to - from) / (face.corners[other][axis] - from));
        for (const int i : {0, 1})
            face.uvs[corner][i] = std::lerp(face.uvs[corner][i], face.uvs[other][i], share);
        face.corners[corner][axis] = static_cast<float>(to);
    }
}

/// Cuts off what a solid box hides of an aligned face, if a rectangle is left. False if nothing is.
bool trim_face(BakedFace& face, const Bounds& solid) {
    const int axis = axis_of(face.facing);
    const double front = face.corners[0][axis] + (is_positive(face.facing) ? 1e-5 : -1e-5);
    if (front < solid.min[axis] || front > solid.max[axis]) return true;
    const Bounds box = bounds_of_face(face);
    const auto spans = [&](int along) {
        return solid.min[along] <= box.min[along] && solid.max[along] >= box.max[along];
    };
    const int across = width_axis(face.facing), along = height_axis(face.facing);
    if (spans(across) == spans(along)) return !spans(across);
    const int cut = spans(across) ? along : across;
    if (solid.max[cut] <= box.min[cut] + 1e-5 || solid.min[cut] >= box.max[cut] - 1e-5) return true;
    if (solid.min[cut] <= box.min[cut]) {
        move_edge(face, cut, box.min[cut], solid.max[cut]);
    } else if (solid.max[cut] >= box.max[cut]) {
        move_edge(face, cut, box.max[cut], solid.min[cut]);
    }
    return true;
}

class ModelBaker {
public:
    ModelBaker(const BakeInput& input, const TextureSet& textures)
        : input_(input), textures_(textures) {}

    BakeOutput run() {
        out_.model.style = input_.style;
        for (const std::span<const BlockModel> part : input_.parts) {
            add_bodies(part[0], part.size() == 1);
        }
        for (const std::span<const BlockModel> part : input_.parts) add_part(part);
        if (out_.model.faces.size() <= max_faces_to_trim) lift_overlays();
        out_.fill = std::min(out_.fill, 1.0);
        return std::move(out_);
    }

private:
    [[nodiscard]] ModelTurn turn_of(const BlockModel& model) const {
        return ModelTurn::of_model(model.x, model.y).then(input_.turn);
    }

    void add_bodies(const BlockModel& model, bool is_always_drawn) {
        const ModelTurn turn = turn_of(model);
        std::vector<Bounds> around;
        for (const ModelElement& element : model.elements) {
            const ElementPlacer place(element.rotation, turn);
            around.push_back(place.around(element.box));
            const Vec3d size = (element.box.max - element.box.min) * sixteenth;
            out_.fill += std::abs(size.x * size.y * size.z);
            const auto has_value = [](const auto& face) { return face.has_value(); };
            if (is_always_drawn && place.is_aligned() && input_.style != BlockStyle::cutout &&
                input_.style != BlockStyle::plant && std::ranges::all_of(element.faces, has_value))
                solids_.push_back(around.back());
        }
        if (around.size() > max_default_boxes) {
            for (const Bounds& box : around) {
                extend_bounds(around[0], box.min);
                extend_bounds(around[0], box.max);
            }
            around.resize(1);
        }
        add_boxes(out_.collision, model.collision, around, turn, 0);
        add_boxes(out_.selection, model.selection, around, turn, sixteenth);
    }

    /// Adds the boxes that are given, or else those around the elements: within the cell, and no
    /// thinner than `least`.
    static void add_boxes(std::vector<Bounds>& boxes,
                          const std::optional<std::vector<Bounds>>& given,
                          std::span<const Bounds> around, const ModelTurn& turn, double least) {
        if (given) {
            for (const Bounds& box : turned_boxes(*given, turn)) boxes.push_back(box);
            return;
        }
        for (Bounds box : around) {
            bool has_inside = true;
            for (int axis = 0; axis < 3; ++axis) {
                const double extra = std::max(least - (box.max[axis] - box.min[axis]), 0.0) / 2;
                box.min[axis] = std::max(box.min[axis] - extra, 0.0);
                box.max[axis] = std::min(box.max[axis] + extra, 1.0);
                has_inside = has_inside && box.min[axis] < box.max[axis];
            }
            if (has_inside) boxes.push_back(box);
        }
    }

    void add_part(std::span<const BlockModel> part) {
        BakedModel& baked = out_.model;
        int total = 0;
        for (const BlockModel& model : part) total += model.weight;
        std::array<SideMask, cube_facings> always{};
        always.fill(whole_side);
        Range hashes;
        for (const BlockModel& model : part) {
            const auto first = static_cast<int>(baked.faces.size());
            covers_ = {};
            for (const ModelElement& element : model.elements) add_element(model, element);
            for (int side = 0; side < cube_facings; ++side) always[side] &= covers_[side];
            hashes = {hashes.end, hashes.end + model.weight};
            baked.choices.push_back({{first, static_cast<int>(baked.faces.size())}, hashes, total});
            baked.ambient_occlusion = baked.ambient_occlusion && model.ambient_occlusion;
        }
        for (int side = 0; side < cube_facings; ++side) baked.covers[side] |= always[side];
    }

    void add_element(const BlockModel& model, const ModelElement& element) {
        const ModelTurn turn = turn_of(model);
        const ElementPlacer place(element.rotation, turn);
        for (int side = 0; side < cube_facings; ++side) {
            const std::optional<ModelFace>& given = element.faces[side];
            if (!given) continue;
            BakedFace face = lay_out(element.box, side, *given, place, model.uv_lock, turn);
            const Vec3d area = area_vector(face.corners);
            if (dot(area, area) < 1e-14) continue;
            face.facing = nearest_facing(area);
            face.is_aligned = place.is_aligned();
            face.is_shaded = element.shade;
            face.tint = given->tint;
            face.texture = given->texture.empty()
                               ? input_.textures[model.uv_lock ? turn.side(side) : side]
                               : textures_.find(given->texture).value_or(no_texture);
            if (face.is_aligned && solids_.size() * cube_facings <= max_faces_to_trim &&
                !std::ranges::all_of(solids_,
                                     [&](const Bounds& solid) { return trim_face(face, solid); }))
                continue;
            add_face(face, given->cull ? std::optional(turn.side(static_cast<int>(*given->cull)))
                                       : std::nullopt);
        }
    }

    static BakedFace lay_out(const Bounds& box, int side, const ModelFace& given,
                             const ElementPlacer& place, bool uv_lock, const ModelTurn& turn) {
        const FaceUv low = cube_uv(side, box.min, 16), high = cube_uv(side, box.max, 16);
        const bool flips_u = side == east || side == north, flips_v = side != up;
        const std::array covered{(flips_u ? high : low)[0], (flips_v ? high : low)[1],
                                 (flips_u ? low : high)[0], (flips_v ? low : high)[1]};
        const double plane = (is_positive(side) ? box.max : box.min)[axis_of(side)];
        BakedFace face{};
        for (int corner = 0; corner < 4; ++corner) {
            face.corners[corner] = vec3_cast<float>(
                place(point_on_side(side, rectangle_corner(covered, corner), plane)));
            FaceUv uv =
                rectangle_corner(given.uv.value_or(covered), (corner + given.uv_rotation / 90) & 3);
            if (uv_lock) uv = cube_uv(turn.side(side), turn.point(point_on_side(side, uv, 8)), 16);
            face.uvs[corner] = {static_cast<float>(uv[0] * sixteenth),
                                static_cast<float>(uv[1] * sixteenth)};
        }
        return face;
    }

    void add_face(BakedFace face, std::optional<Facing> cull) {
        const Bounds box = bounds_of_face(face);
        const bool overhangs = leaves_cell(box);
        const bool is_flush = lies_in_side(face);
        if (is_flush) covers_[face.facing] |= squares_under(box, face.facing, true);
        if (is_flush && !overhangs && cull.value_or(face.facing) == face.facing) {
            face.cull = face.facing;
            face.touches = squares_under(box, face.facing, false);
        } else if (cull) {
            face.cull = *cull;
            face.touches = whole_side;
        }
        out_.model.overhangs = out_.model.overhangs || overhangs;
        out_.model.faces.push_back(face);
    }

    void lift_overlays() {
        std::vector<BakedFace>& faces = out_.model.faces;
        // The other choices of its own part are never drawn with it.
        int part_begins = 0;
        for (const BakedModel::Choice& choice : out_.model.choices) {
            if (choice.hashes.begin == 0) part_begins = choice.faces.begin;
            for (int i = choice.faces.begin; i < choice.faces.end; ++i) {
                for (int under = 0; under < i; ++under) {
                    if (under < part_begins || under >= choice.faces.begin)
                        lift_off(faces[i], faces[under]);
                }
            }
        }
    }

    static void lift_off(BakedFace& face, const BakedFace& under) {
        const int axis = axis_of(face.facing);
        if (face.facing != under.facing || !face.is_aligned || !under.is_aligned ||
            face.corners[0][axis] != under.corners[0][axis])
            return;
        Bounds a = bounds_of_face(face), b = bounds_of_face(under);
        a.max[axis] = b.max[axis] = a.min[axis] + 1;
        if (!overlap(a, b)) return;
        for (Vec3<float>& corner : face.corners)
            corner[axis] += is_positive(face.facing) ? overlay_lift : -overlay_lift;
    }

    const BakeInput& input_;
    const TextureSet& textures_;
    BakeOutput out_;
    std::vector<Bounds> solids_;                   ///< Elements that hide what is inside them.
    std::array<SideMask, cube_facings> covers_{};  ///< Of the choice that is being baked.
};

}  // namespace

void extend_bounds(Bounds& box, Vec3d point) {
    box = {
        {std::min(box.min.x, point.x), std::min(box.min.y, point.y), std::min(box.min.z, point.z)},
        {std::max(box.max.x, point.x), std::max(box.max.y, point.y), std::max(box.max.z, point.z)}};
}

BakedFace cube_face(int facing, const Bounds& box, unsigned orientation) {
    BakedFace face{.facing = static_cast<Facing>(facing)};
    for (int corner = 0; corner < 4; ++corner) {
        Vec3d point = point_on_side(facing, rectangle_corner({0, 0, 16, 16}, corner),
                                    is_positive(facing) ? 16 : 0);
        for (int axis = 0; axis < 3; ++axis)
            point[axis] = (point[axis] > 0 ? box.max : box.min)[axis];
        const FaceUv uv = oriented_uv(cube_uv(facing, point), orientation);
        face.corners[corner] = vec3_cast<float>(point);
        face.uvs[corner] = {static_cast<float>(uv[0]), static_cast<float>(uv[1])};
    }
    return face;
}

BakeOutput bake_model(const BakeInput& input, const TextureSet& textures) {
    return ModelBaker(input, textures).run();
}

std::vector<Bounds> turned_boxes(std::span<const Bounds> boxes, const ModelTurn& turn) {
    std::vector<Bounds> turned;
    turned.reserve(boxes.size());
    for (const Bounds& box : boxes) turned.push_back(ElementPlacer({}, turn).around(box));
    return turned;
}

SideMask side_filled_by(std::span<const Bounds> boxes, int facing) {
    const int axis = axis_of(facing);
    SideMask filled = 0;
    for (const Bounds& box : boxes) {
        if (is_positive(facing) ? box.max[axis] >= 1 : box.min[axis] <= 0)
            filled |= squares_under(box, facing, true);
    }
    return filled;
}

std::optional<std::uint8_t> cube_orientation(const BakedFace& face) {
    const Bounds box = bounds_of_face(face);
    if (!lies_in_side(face) || leaves_cell(box) ||
        squares_under(box, face.facing, true) != whole_side)
        return std::nullopt;
    for (std::uint8_t orientation = 0; orientation < 8; ++orientation) {
        const auto matches = [&](int corner) {
            const FaceUv uv = oriented_uv(
                cube_uv(face.facing, vec3_cast<double>(face.corners[corner])), orientation);
            return uv[0] == face.uvs[corner][0] && uv[1] == face.uvs[corner][1];
        };
        if (matches(0) && matches(1) && matches(2)) return orientation;
    }
    return std::nullopt;
}

}  // namespace talus

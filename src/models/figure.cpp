#include <map>
#include <numbers>
#include <talus/figure.hpp>

#include "animation/quaternions.hpp"
#include "core/error.hpp"
#include "core/facing.hpp"
#include "models/figure_atlas.hpp"
#include "models/model_parts.hpp"

namespace talus {
namespace {

enum FigureSurface : std::uint8_t {
    figure_plain,
    figure_holed,
    figure_glowing,
    figure_glass,
    figure_surfaces
};

Rotation figure_rotation(Vec3d degrees) {
    return Rotation::about({0, 1, 0}, degrees.y) * Rotation::about({1, 0, 0}, degrees.x) *
           Rotation::about({0, 0, 1}, degrees.z);
}

FigureClip::Curve sine_curve(Vec3d amplitude, double lag, int cycles) {
    return [=](double phase) {
        return amplitude * std::sin(2 * std::numbers::pi * (cycles * phase - lag));
    };
}

/// Null if the keys are none or out of order.
FigureClip::Curve eased_curve(std::vector<FigureClip::Key> keys) {
    if (keys.empty() || !std::ranges::is_sorted(keys, {}, &FigureClip::Key::phase)) return {};
    return [keys = std::move(keys)](double phase) {
        const auto next = std::ranges::upper_bound(keys, phase, {}, &FigureClip::Key::phase);
        if (next == keys.begin()) return next->value;
        const FigureClip::Key& last = *(next - 1);
        if (next == keys.end()) return last.value;
        const double t = (phase - last.phase) / (next->phase - last.phase);
        return last.value + (next->value - last.value) * (t * t * (3 - 2 * t));
    };
}

FigureSurface surface_of_face(const FigureFace& face, const Image& atlas) {
    if (face.box->colour.a < 255) return figure_glass;
    if (face.box->glows) return figure_glowing;
    for (int y = 0; y < face.size.height; ++y) {
        for (int x = 0; x < face.size.width; ++x) {
            if (atlas.at(face.left + x, face.top + y).a < 128) return figure_holed;
        }
    }
    return figure_plain;
}

}  // namespace

FigureJoint& FigureJoint::box(FigureBox box) {
    boxes_.push_back(std::move(box));
    return *this;
}

FigureClip& FigureClip::turn_by(std::string joint, Curve degrees) {
    motions_.push_back({std::move(joint), Rig::rotation, std::move(degrees)});
    return *this;
}

FigureClip& FigureClip::move_by(std::string joint, Curve distance) {
    motions_.push_back({std::move(joint), Rig::translation, std::move(distance)});
    return *this;
}

FigureClip& FigureClip::scale(std::string joint, std::vector<Key> factors) {
    motions_.push_back({std::move(joint), Rig::scale, eased_curve(std::move(factors))});
    return *this;
}

FigureClip& FigureClip::swing(std::string joint, Vec3d degrees, double phase, int cycles) {
    return turn_by(std::move(joint), sine_curve(degrees, phase, cycles));
}

FigureClip& FigureClip::bob(std::string joint, Vec3d distance, double phase, int cycles) {
    return move_by(std::move(joint), sine_curve(distance, phase, cycles));
}

FigureClip& FigureClip::turn(std::string joint, std::vector<Key> degrees) {
    return turn_by(std::move(joint), eased_curve(std::move(degrees)));
}

FigureClip& FigureClip::move(std::string joint, std::vector<Key> distances) {
    return move_by(std::move(joint), eased_curve(std::move(distances)));
}

FigureJoint& Figure::joint(std::string name, Vec3d pivot, std::string parent) {
    FigureJoint& joint = joints_.emplace_back();
    joint.name_ = std::move(name);
    joint.parent_ = std::move(parent);
    joint.pivot_ = pivot;
    return joint;
}

FigureClip& Figure::clip(std::string name, double seconds) {
    FigureClip& clip = clips_.emplace_back();
    clip.name_ = std::move(name);
    clip.seconds_ = seconds;
    return clip;
}

struct Figure::Builder {
    const Figure& figure;
    TriangleModel model = {};
    Rig rig = {};
    std::map<std::string, int> joints = {};
    std::vector<FigureFace> faces = {};
    std::size_t boxes = 0;

    Status add_faces(const FigureBox& box, int joint) {
        const Vec3d size = (box.bounds.max - box.bounds.min) * figure.texels_;
        if (++boxes > max_boxes)
            return fail(ErrorCode::too_large, "a figure may have up to {} boxes", max_boxes);
        if (!is_between(size.x, 0, 4000) || !is_between(size.y, 0, 4000) ||
            !is_between(size.z, 0, 4000) || !is_between(box.grain, 0, 1) ||
            !is_finite(box.degrees)) {
            return fail(
                "a box of joint '{}' needs its lowest corner first, sides of up to 4000 texels, a "
                "grain from 0 to 1, and a tilt that is numbers",
                rig.joints[joint].name);
        }
        const auto texels = [](double length) {
            return std::max(static_cast<int>(std::lround(length)), 1);
        };
        for (int facing = 0; facing < cube_facings; ++facing) {
            const double width = size[width_axis(facing)], height = size[height_axis(facing)];
            if (width > 0 && height > 0)
                faces.push_back({&box, joint, facing, {texels(width), texels(height)}});
        }
        return {};
    }

    Status add_joint(const FigureJoint& joint) {
        const auto index = static_cast<int>(rig.joints.size());
        const auto parent = joints.find(joint.parent_);
        const bool is_root = joint.parent_.empty();
        if (!is_root && parent == joints.end())
            return fail(ErrorCode::not_found, "joint '{}' must come after its parent, '{}'",
                        joint.name_, joint.parent_);
        if (joint.name_.empty() || !joints.emplace(joint.name_, index).second)
            return fail("each joint of a figure needs a name of its own, and '{}' is not one",
                        joint.name_);
        if (!is_finite(joint.pivot_))
            return fail("the pivot of joint '{}' must be numbers", joint.name_);
        const Vec3d offset =
            joint.pivot_ - (is_root ? Vec3d{} : figure.joints_[parent->second].pivot_);
        rig.joints.push_back({is_root ? Rig::no_joint : parent->second, joint.name_});
        rig.rest.insert(rig.rest.end(),
                        {as_rig_value(offset * figure.unit_), {0, 0, 0, 1}, {1, 1, 1, 0}});
        rig.bones.push_back({index, as_rig_matrix({.origin = joint.pivot_ * -figure.unit_})});
        for (const FigureBox& box : joint.boxes_) {
            if (Status added = add_faces(box, index); !added) return added;
        }
        return {};
    }

    void add_geometry(Image atlas) {
        constexpr TriangleModel::Sampler sampler{TriangleModel::Wrap::clamp,
                                                 TriangleModel::Wrap::clamp, true};
        model.surfaces.resize(figure_surfaces,
                              {{.image = 0, .sampler = sampler, .glow_sampler = sampler}, {}});
        model.surfaces[figure_holed].material.flags = TriangleModel::masked;
        model.surfaces[figure_glass].material.flags = TriangleModel::blended;
        model.surfaces[figure_glowing].material.flags =
            TriangleModel::masked | TriangleModel::glows_as_coloured;
        model.surfaces[figure_glowing].material.glow = full_model_glow;
        for (const FigureFace& face : faces) {
            const Vec3d pivot = figure.joints_[face.joint].pivot_;
            const Rotation tilt = figure_rotation(face.box->degrees);
            auto corners = corners_of_side(face.box->bounds, face.facing);
            for (Vec3d& corner : corners) corner = (pivot + tilt * (corner - pivot)) * figure.unit_;
            add_model_quad(model, surface_of_face(face, atlas), corners,
                           uvs_of_rectangle(atlas.size, face.left, face.top, face.size.width,
                                            face.size.height));
            while (rig.vertices.size() < model.vertices.size()) {
                const TriangleModel::Vertex& vertex = model.vertices[rig.vertices.size()];
                rig.vertices.push_back({vertex.position,
                                        vertex.normal,
                                        {static_cast<std::uint16_t>(face.joint)},
                                        {1},
                                        0,
                                        0});
            }
        }
        model.images.push_back(std::make_shared<const Image>(std::move(atlas)));
    }

    [[nodiscard]] Rig::Value sample(std::size_t channel,
                                    std::span<const FigureClip::Curve* const> curves,
                                    double phase) const {
        const bool multiplies = channel % Rig::channels_a_joint == Rig::scale;
        Vec3d sum = multiplies ? Vec3d{1, 1, 1} : Vec3d{};
        for (const FigureClip::Curve* curve : curves) {
            const Vec3d value = (*curve)(phase);
            sum =
                multiplies ? Vec3d{sum.x * value.x, sum.y * value.y, sum.z * value.z} : sum + value;
        }
        if (!rig.is_rotation(channel))
            return as_rig_value(multiplies ? sum
                                           : as_vec3d(rig.rest[channel]) + sum * figure.unit_);
        const auto [x, y, z, w] = figure_rotation(sum);
        return as_rig_value({x, y, z}, w);
    }

    Status add_clip(const FigureClip& clip) {
        if (!is_between(clip.seconds_, 0.001, 600))
            return fail("clip '{}' lasts {} seconds, and must last from 0.001 to 600", clip.name_,
                        clip.seconds_);
        if (std::ranges::find(rig.clips, clip.name_, &Rig::Clip::name) != rig.clips.end())
            return fail(ErrorCode::already_exists, "a figure has two clips named '{}'", clip.name_);
        std::map<std::size_t, std::vector<const FigureClip::Curve*>> channels;
        for (const auto& [name, channel, curve] : clip.motions_) {
            const auto joint = joints.find(name);
            if (joint == joints.end())
                return fail(ErrorCode::not_found, "clip '{}' moves '{}', which is not a joint",
                            clip.name_, name);
            if (!curve)
                return fail("clip '{}' needs keys in order, or a curve, for '{}'", clip.name_,
                            name);
            channels[joint->second * Rig::channels_a_joint + channel].push_back(&curve);
        }
        constexpr double keys_a_second = 30, fewest_steps = 32;
        const auto steps =
            static_cast<std::uint32_t>(std::max(clip.seconds_ * keys_a_second, fewest_steps));
        if (rig.values.size() + channels.size() * (steps + 1) > rig_limits::keys)
            return fail(ErrorCode::too_large, "an animated model may have up to {} keys",
                        rig_limits::keys);
        const auto first_time = static_cast<std::uint32_t>(rig.times.size());
        for (std::uint32_t step = 0; step <= steps; ++step)
            rig.times.push_back(static_cast<float>(clip.seconds_ * step / steps));
        rig.clips.push_back({clip.name_, rig.times.back(), {}});
        for (const auto& [channel, curves] : channels) {
            rig.clips.back().tracks.push_back({static_cast<std::uint32_t>(channel), Rig::linear,
                                               first_time, steps + 1,
                                               static_cast<std::uint32_t>(rig.values.size())});
            for (std::uint32_t step = 0; step <= steps; ++step)
                rig.values.push_back(sample(channel, curves, static_cast<double>(step) / steps));
        }
        return {};
    }
};

Result<PropModel> Figure::build() const {
    if (!is_between(unit_, 1e-4, 1e4) || texels_ < 1 || texels_ > 16)
        return fail("a figure's unit must be from 0.0001 to 10000, and have from 1 to 16 texels");
    Builder builder{*this};
    for (const FigureJoint& joint : joints_) {
        if (const Status added = builder.add_joint(joint); !added) return fail(added.error());
    }
    if (builder.faces.empty()) return fail("a figure needs at least one box");
    for (const FigureClip& clip : clips_) {
        if (const Status added = builder.add_clip(clip); !added) return fail(added.error());
    }
    auto atlas = paint_figure_atlas(builder.faces);
    if (!atlas) return fail(atlas.error());
    builder.add_geometry(std::move(*atlas));
    if (const Status sound = builder.rig.finish(); !sound) return fail(sound.error());
    builder.model.rig = std::make_shared<const Rig>(std::move(builder.rig));
    return finished_model(std::move(builder.model));
}

}  // namespace talus

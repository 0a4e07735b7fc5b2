#include "show_model.hpp"

#include <charconv>
#include <cstdio>
#include <talus/prop.hpp>

#include "framing.hpp"

namespace cli {
namespace {

struct ShownModel {
    talus::PropModel model;
    talus::Bounds bounds;  ///< What the camera takes in.
};

/// A name comes before a number, so a clip that is named "1" can be had.
talus::Result<int> clip_named(const talus::PropModel& model, const std::string& name) {
    talus::Result<int> named = model.find_clip(name);
    int number = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
    const bool is_number = error == std::errc() && end == name.data() + name.size();
    if (!named && is_number && number >= 0 && number < std::ssize(model.clips())) return number;
    return named;
}

/// The bounds hold the whole clip, so that every picture of it has the same camera.
talus::Result<ShownModel> pose_in_clip(const talus::PropModel& model, const std::string& name,
                                       double seconds) {
    const auto clip = clip_named(model, name);
    if (!clip) return tl::unexpected(clip.error());
    const double duration = model.clips()[*clip].duration;
    const auto pose_at = [&](double time) {
        talus::Animator animator;
        // A duration that was read from `info` is rounded, and still means the last pose.
        const bool loops = time > duration + 1e-4;
        animator.play(*clip, 0,
                      {.fade = 0, .end = loops ? talus::ClipEnd::loop : talus::ClipEnd::hold});
        return model.posed(animator, time);
    };
    talus::Bounds bounds = model.bounds();
    constexpr int steps = 24;
    for (int step = 0; step <= steps; ++step) {
        const auto still = pose_at(duration * step / steps);
        for (int axis = 0; still && axis < 3; ++axis) {
            bounds.min[axis] = std::min(bounds.min[axis], still->bounds().min[axis]);
            bounds.max[axis] = std::max(bounds.max[axis], still->bounds().max[axis]);
        }
    }
    return pose_at(seconds).map(
        [&](const talus::PropModel& still) { return ShownModel{still, bounds}; });
}

}  // namespace

Framed show_voxels(talus::World& world, const Options& options, double fov) {
    return talus::Model::read(options.source).and_then([&](const talus::Model& model) {
        const talus::Box box = model.bounds();
        return world.paste(model, box.min).map([&] {
            return std::pair(frame_box(world, box, fov, options.size), middle_of(box));
        });
    });
}

void print_model_notices(const std::vector<std::string>& notices) {
    for (const std::string& notice : notices) std::fprintf(stderr, "talus: %s\n", notice.c_str());
}

Framed show_gltf(talus::World& world, const Options& options, double fov,
                 std::vector<std::string>& warnings) {
    const auto model = talus::PropModel::read(options.source);
    if (!model) return tl::unexpected(model.error());
    if (options.command == Command::play) {
        warnings.insert(warnings.end(), model->notices().begin(), model->notices().end());
    } else {
        print_model_notices(model->notices());
    }
    const auto shown = options.animation ? pose_in_clip(*model, *options.animation, options.seconds)
                                         : ShownModel{*model, model->bounds()};
    if (!shown) return tl::unexpected(shown.error());

    // The model keeps its own coordinates, unless nobody has named any and it is too small or too
    // far off to be seen well.
    const auto [min, max] = shown->bounds;
    const double size = std::max(length(max - min), 1e-3);
    const bool is_awkward = size < 1 || std::max(length(min), length(max)) > 4000;
    talus::Transform transform;
    if (is_awkward && !options.eye && !options.target)
        transform = {.position = (min + max) * (-5 / size),
                     .scale = std::clamp(10 / size, 1e-4, 1e4)};
    const talus::Bounds placed{transform.position + min * transform.scale,
                               transform.position + max * transform.scale};
    return talus::Props(world)
        .add({.model = shown->model, .transform = transform})
        .map([&](talus::Prop /*prop*/) {
            return std::pair(frame_bounds(placed, -35, fov, options.size),
                             (placed.min + placed.max) * 0.5);
        });
}

}  // namespace cli

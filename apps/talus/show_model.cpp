#include "show_model.hpp"

#include <cstdio>
#include <talus/prop.hpp>

#include "framing.hpp"

namespace cli {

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
    return talus::PropModel::read(options.source).and_then([&](const talus::PropModel& model) {
        if (options.command == Command::play) {
            warnings.insert(warnings.end(), model.notices().begin(), model.notices().end());
        } else {
            print_model_notices(model.notices());
        }
        // The model keeps its own coordinates, unless nobody has named any and it is too small or
        // too far off to be seen well.
        const auto [min, max] = model.bounds();
        const double size = std::max(length(max - min), 1e-3);
        const bool is_awkward = size < 1 || std::max(length(min), length(max)) > 4000;
        talus::Transform transform;
        if (is_awkward && !options.eye && !options.target)
            transform = {.position = (min + max) * (-5 / size),
                         .scale = std::clamp(10 / size, 1e-4, 1e4)};
        talus::Props props(world);
        return props.add({.model = model, .transform = transform})
            .and_then([&](talus::Prop prop) { return props.bounds(prop); })
            .map([&](const talus::Bounds& bounds) {
                return std::pair(frame_bounds(bounds, -35, fov, options.size),
                                 (bounds.min + bounds.max) * 0.5);
            });
    });
}

}  // namespace cli

#include "scene.hpp"

#include <fstream>
#include <numbers>

namespace cli {
namespace {

using talus::Camera;
using talus::Vec3d;

Vec3d corner_of(const talus::Box& box, int index) {
    return {static_cast<double>((index & 1) != 0 ? box.max.x : box.min.x),
            static_cast<double>((index & 2) != 0 ? box.max.y : box.min.y),
            static_cast<double>((index & 4) != 0 ? box.max.z : box.min.z)};
}

Vec3d middle_of(const talus::Box& box) {
    return (corner_of(box, 0) + corner_of(box, 7)) * 0.5;
}

/// From the front, a little to the right and above, and just far enough back to see it all.
Camera framing(const talus::Box& box, double fov, talus::Size size) {
    Camera camera{.yaw = -35, .pitch = -27};
    const double tan_y = 0.94 * std::tan(fov * std::numbers::pi / 360);
    const double tan_x = tan_y * size.width / size.height;
    double back = 1;
    for (int index = 0; index < 8; ++index) {
        const Vec3d corner = corner_of(box, index) - middle_of(box);
        const double needed = std::max(std::abs(dot(corner, camera.right())) / tan_x,
                                       std::abs(dot(corner, camera.up())) / tan_y);
        back = std::max(back, needed - dot(corner, camera.forward()));
    }
    camera.position = middle_of(box) - camera.forward() * std::min(back, Camera::max_distance / 2);
    return camera;
}

talus::Result<talus::World> open_world(const Options& options, const talus::Settings& settings,
                                       const std::optional<talus::Model>& model) {
    talus::WorldDesc desc = options.world;
    desc.memory_budget = settings.memory_budget;
    if (model) {
        if (options.bare || options.vertical_scale || options.horizontal_scale) {
            return tl::unexpected(
                talus::Error{options.source.string() +
                             " is a model, and --bare and the scales are for heightmaps"});
        }
        desc.preset = "void";
    } else if (!options.source.empty()) {
        auto map = talus::Heightmap::read(options.source);
        if (!map) return tl::unexpected(map.error());
        desc.heightmap = {std::move(*map), options.vertical_scale, options.horizontal_scale,
                          options.bare};
    }
    auto world = talus::World::open(desc);
    if (world && model) {
        if (const auto pasted = world->paste(*model, model->bounds().min); !pasted)
            return tl::unexpected(pasted.error());
    }
    return world;
}

}  // namespace

bool is_model(const std::filesystem::path& file) {
    std::string start(4, '\0');
    std::error_code ignored;
    if (std::filesystem::is_regular_file(file, ignored))
        std::ifstream(file, std::ios::binary).read(start.data(), 4);
    if (start == "\x89PNG") return false;
    return start == "VOX " || file.extension() == ".vox" || file.extension() == ".VOX";
}

talus::Result<Scene> open_scene(const Options& options) {
    std::optional<talus::Model> model;
    talus::Settings settings;
    if (!options.source.empty() && is_model(options.source)) {
        auto read = talus::Model::read(options.source);
        if (!read) return tl::unexpected(read.error());
        model = std::move(*read);
        settings.fov = options.command == Command::play || options.eye ? 60 : 40;
        settings.detail = Camera::max_detail;
        settings.distance = Camera::max_distance;
        settings.render.fog = false;
    }
    if (const auto applied = options.apply_to(settings); !applied)
        return tl::unexpected(applied.error());
    auto world = open_world(options, settings, model);
    if (!world) return tl::unexpected(world.error());

    Camera camera;
    if (model) {
        camera = framing(model->bounds(), settings.fov, options.size);
    } else if (!options.eye || !options.target) {
        camera = world->viewpoint();
    }
    camera.position = options.eye.value_or(camera.position);
    if (options.target) {
        camera.look_at(*options.target);
    } else if (model && options.eye) {
        camera.look_at(middle_of(model->bounds()));
    }
    camera.fov = settings.fov;
    camera.distance = settings.distance;
    camera.detail = settings.detail;
    return Scene{std::move(*world), camera, settings};
}

}  // namespace cli

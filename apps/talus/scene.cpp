#include "scene.hpp"

#include <fstream>

#include "framing.hpp"

namespace cli {
namespace {

using talus::Camera;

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
    } else if (!options.source.empty() && options.command == Command::render && !options.eye) {
        // A whole map is seen from far off, where the usual detail would be coarse.
        settings.fov = 50;
        settings.detail = 512;
    }
    if (const auto applied = options.apply_to(settings); !applied)
        return tl::unexpected(applied.error());
    auto world = open_world(options, settings, model);
    if (!world) return tl::unexpected(world.error());

    Camera camera;
    if (model) {
        camera = frame_box(*world, model->bounds(), settings.fov, options.size);
    } else if (!options.eye || !options.target) {
        camera = world->viewpoint();
    }
    if (model && !options.eye && camera.forward().x > 0) {
        // In the afternoon the sun is on the side that the camera is.
        settings.render.time_of_day = 24 - settings.render.time_of_day;
        if (const auto applied = options.apply_to(settings); !applied)
            return tl::unexpected(applied.error());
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

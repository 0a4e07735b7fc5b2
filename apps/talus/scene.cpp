#include "scene.hpp"

#include <fstream>

#include "framing.hpp"

namespace cli {

using talus::Camera;

talus::Result<talus::World> open_world(const Options& options, SourceKind kind,
                                       const talus::Settings& settings) {
    talus::WorldDesc desc = options.world;
    if (kind == SourceKind::world || kind == SourceKind::model) {
        if (options.bare || options.vertical_scale || options.horizontal_scale ||
            options.has_seed || options.has_map_format()) {
            return tl::unexpected(
                talus::Error{options.source.string() +
                             " has its own blocks: --seed, --bare, --encoding, --raw-size and the "
                             "scales are for presets and heightmaps"});
        }
        desc.preset = "void";
        if (kind == SourceKind::world) desc.file = options.source;
        desc.mode =
            options.command == Command::play ? talus::FileMode::open : talus::FileMode::read;
    } else {
        auto land = describe_land(options);
        if (!land) return tl::unexpected(land.error());
        desc = std::move(*land);
    }
    desc.memory_budget = settings.memory_budget;
    return talus::World::open(desc);
}

SourceKind kind_of(const std::filesystem::path& file) {
    if (file.empty()) return SourceKind::preset;
    std::string start(4, '\0');
    std::error_code ignored;
    if (std::filesystem::is_regular_file(file, ignored))
        std::ifstream(file, std::ios::binary).read(start.data(), 4);
    if (start == "\x89PNG") return SourceKind::heightmap;
    if (start == "SQLi") return SourceKind::world;
    std::string ending = file.extension().string();
    for (char& c : ending) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    if (start == "VOX " || ending == ".vox") return SourceKind::model;
    return ending == ".talus" ? SourceKind::world : SourceKind::heightmap;
}

talus::Result<talus::WorldDesc> describe_land(const Options& options) {
    talus::WorldDesc desc = options.world;
    if (options.source.empty()) return desc;
    return talus::Heightmap::read(options.source, options.map_format)
        .map([&](talus::Heightmap map) {
            desc.heightmap = {std::move(map), options.vertical_scale, options.horizontal_scale,
                              options.bare};
            return desc;
        });
}

talus::Result<Scene> open_scene(const Options& options, talus::Settings settings) {
    std::optional<talus::Model> model;
    const SourceKind kind = kind_of(options.source);
    if (kind == SourceKind::model) {
        auto read = talus::Model::read(options.source);
        if (!read) return tl::unexpected(read.error());
        model = std::move(*read);
        settings.fov = options.command == Command::play || options.eye ? 60 : 40;
        settings.detail = Camera::max_detail;
        settings.distance = Camera::max_distance;
        settings.render.fog = false;
    } else if (kind == SourceKind::heightmap && options.command == Command::render &&
               !options.eye) {
        // A whole map is seen from far off, where the usual detail would be coarse.
        settings.fov = 50;
        settings.detail = 512;
    }
    if (const auto applied = options.apply_to(settings); !applied)
        return tl::unexpected(applied.error());
    auto world = open_world(options, kind, settings);
    if (!world) return tl::unexpected(world.error());

    Camera camera;
    if (model) {
        const auto pasted = world->paste(*model, model->bounds().min);
        if (!pasted) return tl::unexpected(pasted.error());
        camera = frame_box(*world, model->bounds(), settings.fov, options.size);
        // Shadow maps are spent on the model, and not on the empty space out to the horizon.
        const talus::Vec3d middle = middle_of(model->bounds());
        settings.render.shadow_distance =
            std::clamp(2.5 * length(options.eye.value_or(camera.position) - middle), 256.0,
                       Camera::max_distance);
    } else if (const auto player = world->player()) {
        camera = *player;
    } else if (!options.eye || !options.target) {
        camera = world->viewpoint();
        // Real mountains put the camera kilometres up, from where one sees further.
        if (kind == SourceKind::heightmap && options.command == Command::render)
            settings.distance =
                std::clamp(14 * camera.position.y, settings.distance, Camera::max_distance);
    }
    // In the afternoon the sun is on the side that the camera is.
    if (model && !options.eye && camera.forward().x > 0)
        settings.render.time_of_day = 24 - settings.render.time_of_day;
    if (const auto applied = options.apply_to(settings); !applied)
        return tl::unexpected(applied.error());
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

#include "scene.hpp"

#include <cstdio>
#include <fstream>
#include <talus/files.hpp>
#include <talus/script.hpp>

#include "app/diagnostics.hpp"
#include "framing.hpp"
#include "interrupts.hpp"
#include "minecraft.hpp"
#include "sandbox/joining.hpp"
#include "sandbox/rules/land.hpp"
#include "show_model.hpp"

namespace cli {

using talus::Camera;

namespace {

Framed show_model(talus::World& world, const Options& options, SourceKind kind, double fov,
                  std::vector<std::string>& warnings) {
    if (kind == SourceKind::model) return show_voxels(world, options, fov);
    return (kind == SourceKind::gltf ? show_gltf : show_schematic)(world, options, fov, warnings);
}

/// A picture of a Minecraft folder shows all of it. Otherwise a player's place comes first.
std::optional<talus::Bounds> overview_to_show(talus::World& world, const Options& options,
                                              SourceKind kind) {
    const bool is_map = kind == SourceKind::minecraft && options.command == Command::render;
    if (options.eye || (!is_map && world.player())) return std::nullopt;
    return talus::overview_of_conversion(world);
}

/// It changes the settings to suit so distant a view.
Camera frame_overview(const talus::Bounds& land, const Options& options,
                      talus::Settings& settings) {
    if (options.command == Command::render) {
        settings.fov = 30;
        settings.detail = Camera::max_detail;
        settings.render.fog = false;
        std::ignore = options.apply_to(settings);
    }
    const Camera camera = frame_bounds(land, -35, settings.fov, options.size);
    const double reach = 2 * length(camera.position - (land.min + land.max) * 0.5);
    settings.distance = std::clamp(reach, settings.distance, Camera::max_distance);
    if (options.command == Command::render)
        settings.render.shadow_distance = std::clamp(reach, 256.0, Camera::max_distance);
    return camera;
}

}  // namespace

talus::Result<talus::World> open_world(const Options& options, SourceKind kind,
                                       const talus::Settings& settings) {
    if (options.smooth && kind != SourceKind::heightmap)
        return tl::unexpected(talus::Error{talus::display_name(options.source) +
                                           " is made of blocks: --smooth is for heightmaps"});
    if (!options.dimension.empty() && kind != SourceKind::minecraft)
        return tl::unexpected(talus::Error{"--dimension needs a Minecraft world as SOURCE"});
    talus::WorldDesc desc = options.world;
    if (kind == SourceKind::world || kind == SourceKind::minecraft || is_model(kind)) {
        if (options.bare || options.arid || options.vertical_scale || options.horizontal_scale ||
            options.has_seed || options.has_map_format()) {
            return tl::unexpected(
                talus::Error{talus::display_name(options.source) +
                             " has its own blocks: --seed, --bare, --arid, --encoding, --raw-size, "
                             "--raw-type, --byte-order and the "
                             "scales are for presets and heightmaps"});
        }
        desc.preset = "void";
        if (kind == SourceKind::world) desc.file = options.source;
        desc.mode =
            options.command == Command::play ? talus::FileMode::open : talus::FileMode::read;
        if (kind == SourceKind::minecraft) {
            const auto converted = convert_for_now(options);
            if (!converted) return tl::unexpected(converted.error());
            desc.file = *converted;
            desc.mode = talus::FileMode::open;
        }
    } else {
        auto land = describe_land(options);
        if (!land) return tl::unexpected(land.error());
        desc = std::move(*land);
    }
    if (desc.heightmap) desc.heightmap->smooth = options.smooth;
    desc.memory_budget = settings.memory_budget;
    return talus::World::open(desc);
}

SourceKind kind_of(const std::filesystem::path& file) {
    if (file.empty()) return SourceKind::preset;
    if (talus::is_database_address(file)) return SourceKind::world;
    std::string start(4, '\0');
    std::error_code ignored;
    if (std::filesystem::is_regular_file(file, ignored))
        std::ifstream(file, std::ios::binary).read(start.data(), 4);
    if (start == "\x89PNG") return SourceKind::heightmap;
    if (start == "SQLi") return SourceKind::world;
    std::string ending = file.extension().string();
    for (char& c : ending) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    if (start == "glTF" || (start != "VOX " && (ending == ".gltf" || ending == ".glb")))
        return SourceKind::gltf;
    if (start == "VOX " || ending == ".vox") return SourceKind::model;
    if (ending == ".talus") return SourceKind::world;
    if (std::filesystem::is_directory(file, ignored) || ending == ".mca" || ending == ".mcworld" ||
        file.filename() == "level.dat")
        return SourceKind::minecraft;
    return talus::Schematic::recognises(file) ? SourceKind::schematic : SourceKind::heightmap;
}

talus::Result<talus::Heightmap> read_map(const Options& options) {
    return talus::Heightmap::read(options.source, options.map_format)
        .map([&](const talus::Heightmap& map) {
            for (const std::string& notice : map.notices())
                std::fprintf(stderr, "talus: %s: %s\n", options.source.string().c_str(),
                             notice.c_str());
            return map;
        })
        .map_error([&](talus::Error error) {
            // A source is taken for a heightmap when it is nothing else.
            if (options.command != Command::create &&
                error.code == talus::ErrorCode::unknown_format)
                error.message += ", a schematic, a .vox or glTF model, or a world";
            return error;
        });
}

talus::Result<talus::WorldDesc> describe_land(const Options& options) {
    talus::WorldDesc desc = options.world;
    if (!options.recipe.empty()) {
        return talus::LandRecipe::read(options.recipe).map([&](const talus::LandRecipe& recipe) {
            desc.recipe = recipe;
            return desc;
        });
    }
    if (options.source.empty())
        return (options.has_preset ? talus::Status() : sandbox::take_land_of(options.packs, desc))
            .map([&] { return desc; });
    return read_map(options).map([&](const talus::Heightmap& map) {
        desc.heightmap = {map, options.vertical_scale, options.horizontal_scale, options.bare};
        desc.heightmap->arid = options.arid;
        return desc;
    });
}

talus::Result<std::vector<std::string>> load_packs(talus::World& world, const Options& options) {
    std::vector<std::string> all = world.file_notices();
    if (!world.generator_name().empty())
        all.push_back("the land of the generator '" + world.generator_name() +
                      "' is left out, since only its own program has it");
    talus::WorldPacks packs(world);
    for (const std::string& name : options.dropped_packs) {
        if (const talus::Status dropped = packs.drop(name); !dropped)
            return tl::unexpected(dropped.error());
    }
    const auto notices = packs.load(options.packs);
    if (!notices) return tl::unexpected(notices.error());
    all.insert(all.end(), notices->begin(), notices->end());
    // The other commands run the mods themselves, unless the world is a server's.
    constexpr std::array only_look{Command::render, Command::info, Command::bench,
                                   Command::import_model, Command::export_box};
    if (std::ranges::count(only_look, options.command) > 0)
        std::ranges::move(talus::Scripts::define_blocks(world), std::back_inserter(all));
    if (options.command != Command::play && options.command != Command::browse) {
        for (const std::string& warning : all) std::fprintf(stderr, "talus: %s\n", warning.c_str());
    }
    return all;
}

talus::Result<talus::Connection> connect(const Options& options, talus::Purpose purpose,
                                         const talus::Settings& settings) {
    talus::ConnectionDesc desc = sandbox::joining(purpose);
    desc.invitation = options.invitation;
    desc.name = options.name;
    desc.world = {.workers = options.world.workers, .memory_budget = settings.memory_budget};
    desc.progress = [](double /*share*/) { return !is_interrupted(); };
    auto connection = talus::Connection::open(desc);
    if (!connection || options.packs.empty() || purpose == talus::Purpose::console)
        return connection;
    return load_packs(connection->world(), options).map([&](const auto& /*warnings*/) {
        return std::move(*connection);
    });
}

talus::Result<Source> open_source(const Options& options, SourceKind kind,
                                  const talus::Settings& settings) {
    if (!options.invitation.empty()) {
        return connect(options, talus::Purpose::look, settings)
            .map([](talus::Connection connection) {
                talus::World world = std::move(connection.world());
                return Source{std::move(connection), std::move(world)};
            });
    }
    auto world = open_world(options, kind, settings);
    if (!world) return tl::unexpected(world.error());
    return load_packs(*world, options).map([&](std::vector<std::string> warnings) {
        return Source{{}, std::move(*world), std::move(warnings)};
    });
}

talus::Result<Scene> open_scene(const Options& options, talus::Settings settings) {
    const SourceKind kind = kind_of(options.source);
    if (is_model(kind)) {
        settings.fov = options.command == Command::play || options.eye ? 60 : 40;
        settings.detail = Camera::max_detail;
        settings.distance = Camera::max_distance;
        settings.render.fog = false;
    } else if (kind == SourceKind::heightmap && options.command == Command::render &&
               !options.eye) {
        // A whole map is seen from far off, where the usual detail would be coarse.
        settings.fov = 50;
        settings.detail = 512;
        // Relief shows best when it is lit from the side.
        settings.render.time_of_day = 16;
    }
    if (const auto applied = options.apply_to(settings); !applied)
        return tl::unexpected(applied.error());
    // A model is small unless it is very intricate, and then only a still can afford all of it.
    if (!is_model(kind) || options.command == Command::render) settings.fit_budgets_to_detail();
    auto source = open_source(options, kind, settings);
    if (!source) return tl::unexpected(source.error());
    talus::World* const world = &source->world;

    Camera camera;
    talus::Vec3d middle;
    if (is_model(kind)) {
        const auto framed = show_model(*world, options, kind, settings.fov, source->warnings);
        if (!framed) return tl::unexpected(framed.error());
        std::tie(camera, middle) = *framed;
        // Shadow maps are spent on the model, and not on the empty space out to the horizon.
        settings.render.shadow_distance =
            std::clamp(2.5 * length(options.eye.value_or(camera.position) - middle),
                       kind == SourceKind::gltf ? 32.0 : 256.0, Camera::max_distance);
    } else if (source->connection) {
        camera = source->connection->client().self().eye();
    } else if (const auto overview = overview_to_show(*world, options, kind)) {
        camera = frame_overview(*overview, options, settings);
    } else if (const auto player = world->player()) {
        camera = *player;
    } else if (const auto contents = options.eye ? std::nullopt : talus::contents_of_void(*world)) {
        camera = frame_bounds(*contents, -35, settings.fov, options.size);
    } else if (!options.eye || !options.target) {
        camera = world->viewpoint();
        // Real mountains put the camera kilometres up, from where one sees further.
        if (kind == SourceKind::heightmap && options.command == Command::render)
            settings.distance =
                std::clamp(14 * camera.position.y, settings.distance, Camera::max_distance);
    }
    // In the afternoon the sun is on the side that the camera is.
    if (is_model(kind) && !options.eye && camera.forward().x > 0)
        settings.render.time_of_day = 24 - settings.render.time_of_day;
    if (const auto applied = options.apply_to(settings); !applied)
        return tl::unexpected(applied.error());
    camera.position = options.eye.value_or(camera.position);
    if (options.target) {
        camera.look_at(*options.target);
    } else if (is_model(kind) && options.eye) {
        camera.look_at(middle);
    }
    camera.fov = settings.fov;
    camera.distance = settings.distance;
    camera.detail = settings.detail;
    return Scene{std::move(source->connection), std::move(*world), camera, settings,
                 std::move(source->warnings)};
}

}  // namespace cli

#include <cmath>
#include <cstdio>
#include <talus/packs.hpp>

#include "app/diagnostics.hpp"
#include "commands.hpp"
#include "minecraft.hpp"
#include "report.hpp"
#include "scene.hpp"
#include "show_model.hpp"

namespace cli {
namespace {

talus::Result<Report> describe_model(const talus::Model& model) {
    return talus::measure(model).map([&](const talus::ModelFigures& figures) {
        Report report;
        report.add("kind", "model");
        report.count("voxels", figures.voxels);
        report.add("size", model.bounds().max - model.bounds().min);
        report.add("corner", model.bounds().min);
        report.count("colours", figures.colours);
        report.count("exposed_faces", figures.exposed_faces);
        report.count("quads", figures.quads);
        return report;
    });
}

Report describe_heightmap(const talus::Heightmap& map) {
    Report report;
    report.add("kind", "heightmap");
    report.count("width", map.size().width);
    report.count("height", map.size().height);
    report.add("min", Report::Exact{map.min()});
    report.add("max", Report::Exact{map.max()});
    report.count("nodata_count", map.voids());
    if (const auto metres = map.metres_per_unit())
        report.add("metres_per_unit", Report::Exact{*metres});
    if (const auto spacing = map.spacing()) {
        const auto [across, down] = *spacing;
        report.add("metres_per_sample", std::sqrt(across * down));
        report.add("metres_per_column", across);
        report.add("metres_per_row", down);
    }
    if (const auto latitude = map.latitude()) report.add("latitude", *latitude);
    return report;
}

Report describe_gltf(const talus::GltfFigures& figures) {
    print_model_notices(figures.notices);
    Report report;
    report.add("kind", "gltf");
    report.count("triangles", figures.triangles);
    report.add("bounds_min", figures.bounds.min);
    report.add("bounds_max", figures.bounds.max);
    report.add("surface_area", Report::Exact{figures.surface_area});
    report.count("nodes", figures.nodes);
    report.count("meshes", figures.meshes);
    report.count("materials", figures.materials);
    report.count("images", figures.images);
    report.count("joints", figures.joints);
    report.add("animations", figures.clips);
    return report;
}

Report describe_world(talus::World& world) {
    const talus::WorldFigures figures = talus::describe(world);
    Report report;
    report.add("kind", "world");
    report.count("format", figures.format);
    report.add("preset", figures.preset);
    report.add("seed", figures.seed);
    report.count("generator_version", figures.generator_version);
    if (!world.generator_name().empty()) report.add("generator", world.generator_name());
    report.count("edited_sections", figures.edited_sections);
    report.count("props", figures.props);
    report.add("unknown_blocks", figures.unknown_blocks);
    std::vector<std::string> packs;
    std::vector<std::string> missing;
    for (const talus::PackInfo& pack : talus::WorldPacks(world).list()) {
        packs.push_back(pack.name);
        if (pack.folder.empty()) missing.push_back(pack.name);
    }
    report.add("packs", packs);
    report.add("missing_packs", missing);
    if (const talus::Status sound = world.file_status(); !sound)
        std::fprintf(stderr, "talus: %s\n", sound.error().message.c_str());
    return report;
}

talus::Result<Report> describe_file(const Options& options) {
    const std::filesystem::path& file = options.source;
    const SourceKind kind = kind_of(file);
    if (kind == SourceKind::gltf) return talus::measure_gltf(file).map(describe_gltf);
    if (kind == SourceKind::model) return talus::Model::read(file).and_then(describe_model);
    if (kind == SourceKind::schematic || kind == SourceKind::minecraft) {
        auto world = talus::World::open({.preset = "void", .workers = 0});
        if (!world) return tl::unexpected(world.error());
        if (const auto loaded = load_packs(*world, options); !loaded)
            return tl::unexpected(loaded.error());
        return (kind == SourceKind::schematic ? describe_schematic : describe_minecraft_world)(
            *world, options);
    }
    if (kind == SourceKind::heightmap) return read_map(options).map(describe_heightmap);
    return talus::World::open({.file = file, .mode = talus::FileMode::read, .workers = 0})
        .and_then([&](talus::World world) {
            return load_packs(world, options).map([&](const auto& /*warnings*/) {
                return describe_world(world);
            });
        });
}

}  // namespace

talus::Status info(const Options& options) {
    return describe_file(options).map([&](const Report& figures) { figures.print(options.json); });
}

}  // namespace cli

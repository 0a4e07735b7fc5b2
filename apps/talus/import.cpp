#include <talus/prop.hpp>

#include "commands.hpp"
#include "interrupts.hpp"
#include "minecraft.hpp"

namespace cli {
namespace {

tl::unexpected<talus::Error> cannot_import(const Options& options, const std::string& cause) {
    return tl::unexpected(talus::Error{"cannot import " + options.model.string() + ": " + cause});
}

talus::Status import_prop(talus::World& world, const Options& options) {
    const auto model = talus::PropModel::read(options.model);
    if (!model) return tl::unexpected(model.error());
    print_model_notices(model->notices());
    if (model->bounds().min == model->bounds().max)
        return cannot_import(options, "it has no triangles");
    talus::Props props(world);
    talus::Transform transform{.rotation = talus::Rotation::about({0, 1, 0}, -options.turn),
                               .scale = options.prop_scale.value_or(1)};
    const talus::Status placed =
        props.add({.model = *model, .transform = transform}).and_then([&](talus::Prop prop) {
            transform.position = to_vec3d(options.at) - props.bounds(prop)->min;
            talus::Status moved = props.move(prop, transform);
            if (!moved) std::ignore = props.remove(prop);
            return moved;
        });
    return placed ? placed : cannot_import(options, placed.error().message);
}

/// Shows the progress of `paste(quarter_turns)`.
talus::Status paste_blocks(talus::World& world, const Options& options,
                           const std::function<talus::Status(int)>& paste) {
    Progress progress;
    world.on_progress([&](double share) { return progress.show("importing", share); });
    const talus::Status pasted = paste(static_cast<int>(options.turn / 90));
    world.on_progress({});
    progress.finish();
    return pasted ? pasted : cannot_import(options, pasted.error().message);
}

talus::Status import_voxels(talus::World& world, const Options& options) {
    if (options.prop_scale || std::fmod(options.turn, 90) != 0)
        return cannot_import(options,
                             "blocks cannot be scaled, and turn only by quarters: add --prop");
    const auto model = talus::Model::read(options.model);
    if (!model) return tl::unexpected(model.error());
    if (model->bounds().empty()) return cannot_import(options, "it has no visible voxels");
    return paste_blocks(world, options, [&](int turns) {
        return world.paste(turns == 0 ? *model : model->turned(turns), options.at);
    });
}

talus::Status import_schematic(talus::World& world, const Options& options) {
    if (options.as_prop || options.prop_scale || std::fmod(options.turn, 90) != 0)
        return cannot_import(options,
                             "a schematic is blocks, which turn only by quarters, and cannot be "
                             "scaled or be a prop");
    std::vector<std::string> notices;
    const auto schematic = read_schematic(world, options.model, notices);
    if (!schematic) return tl::unexpected(schematic.error());
    print_model_notices(notices);
    return paste_blocks(world, options, [&](int turns) {
        return schematic->paste(world, options.at, {turns, options.mirror, !options.no_air});
    });
}

talus::Status import_file(talus::World& world, const Options& options) {
    const SourceKind kind = kind_of(options.model);
    if (kind == SourceKind::schematic) return import_schematic(world, options);
    if (kind == SourceKind::minecraft)
        return cannot_import(
            options,
            "a Minecraft world becomes a world of its own: talus new WORLD --minecraft FOLDER");
    if (options.mirror || options.no_air)
        return cannot_import(options, "--mirror and --no-air are for schematics");
    return (options.as_prop || kind == SourceKind::gltf ? import_prop : import_voxels)(world,
                                                                                       options);
}

}  // namespace

talus::Status import_model(const Options& options) {
    catch_interrupts();
    auto world = talus::World::open({.file = options.source,
                                     .mode = talus::FileMode::open,
                                     .workers = options.world.workers.value_or(0)});
    if (!world) return tl::unexpected(world.error());
    if (const auto packs = load_packs(*world, options); !packs)
        return tl::unexpected(packs.error());
    return import_file(*world, options).and_then([&] { return world->save(); });
}

}  // namespace cli

#include <fmt/format.h>

#include <cstdio>
#include <talus/export.hpp>

#include "app/diagnostics.hpp"
#include "commands.hpp"
#include "interrupts.hpp"
#include "minecraft.hpp"

namespace cli {

namespace {

void mention_what_is_left_out(const talus::WorldFigures& world, bool keeps_names) {
    if (world.props > 0)
        fmt::print(stderr, "talus: only blocks are exported, and not the world's {} props\n",
                   world.props);
    if (!keeps_names && !world.unknown_blocks.empty())
        fmt::print(stderr,
                   "talus: blocks such as {} are unknown here, and go out as placeholders: give "
                   "their --pack\n",
                   world.unknown_blocks[0]);
}

}  // namespace

talus::Status export_box(const Options& options) {
    std::error_code ignored;
    if (std::filesystem::equivalent(options.source, options.output, ignored)) {
        return tl::unexpected(talus::Error{"the export would replace its own source, " +
                                           talus::display_name(options.source) +
                                           ": give -o another name"});
    }
    const SourceKind kind = kind_of(options.source);
    if (kind == SourceKind::gltf)
        return tl::unexpected(talus::Error{talus::display_name(options.source) +
                                           " is triangles, and only blocks can be exported"});
    std::optional<talus::Box> box = options.box;
    Progress progress;
    if (!box && !options.invitation.empty())
        return tl::unexpected(
            talus::Error{"say which part of a server's world to export (--box X0,Y0,Z0,X1,Y1,Z1)"});
    auto source = open_source(options, kind, {});
    if (!source) return tl::unexpected(source.error());
    talus::World* const world = &source->world;
    if (kind == SourceKind::world)
        mention_what_is_left_out(talus::describe(*world), options.output.extension() == ".schem");
    if (kind == SourceKind::schematic) {
        const auto schematic = talus::Schematic::read(options.source);
        if (!schematic) return tl::unexpected(schematic.error());
        print_model_notices(schematic->notices());
        if (talus::Status pasted = schematic->paste(*world, {}); !pasted) return pasted;
        box = box.value_or(talus::Box{{}, schematic->size()});
    }
    if (kind == SourceKind::model) {
        const auto model = talus::Model::read(options.source);
        if (!model) return tl::unexpected(model.error());
        if (talus::Status pasted = world->paste(*model, model->bounds().min); !pasted)
            return pasted;
        box = box.value_or(model->bounds());
    }

    catch_interrupts();
    world->on_progress([&](double share) { return progress.show("exporting", share); });
    const auto exported = talus::export_blocks(*world, options.output, box);
    progress.finish();
    if (!exported) {
        talus::Error error = exported.error();
        if (error.code == talus::ErrorCode::too_large ||
            (!box && error.code == talus::ErrorCode::empty))
            error.message += " (--box X0,Y0,Z0,X1,Y1,Z1)";
        return tl::unexpected(std::move(error));
    }
    if (exported->colours > exported->colours_kept) {
        fmt::print(stderr,
                   "talus: a .vox file holds 255 colours, so {} were reduced to {}; a .glb keeps "
                   "them all\n",
                   exported->colours, exported->colours_kept);
    }
    return {};
}

}  // namespace cli

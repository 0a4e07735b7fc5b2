#include "commands.hpp"
#include "interrupts.hpp"

namespace cli {

talus::Status import_model(const Options& options) {
    const auto model = talus::Model::read(options.model);
    if (!model) return tl::unexpected(model.error());
    const auto failure = [&](const std::string& cause) {
        return tl::unexpected(
            talus::Error{"cannot import " + options.model.string() + ": " + cause});
    };
    if (model->bounds().empty()) return failure("it has no visible voxels");

    catch_interrupts();
    Progress progress;
    auto world =
        talus::World::open({.file = options.source, .mode = talus::FileMode::open, .workers = 0});
    if (!world) return tl::unexpected(world.error());
    world->on_progress([&](double share) { return progress.show("importing", share); });
    const talus::Status pasted = world->paste(*model, options.at);
    progress.finish();
    if (!pasted) return failure(pasted.error().message);
    return world->save();
}

}  // namespace cli

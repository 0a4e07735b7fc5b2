#include <talus/files.hpp>

#include "commands.hpp"
#include "minecraft.hpp"
#include "scene.hpp"

namespace cli {

talus::Status create(const Options& options) {
    if (options.from_minecraft) return create_from_minecraft(options);
    return describe_land(options).and_then([&](talus::WorldDesc desc) {
        desc.file = options.output;
        desc.mode = talus::FileMode::create;
        desc.workers = 0;
        auto world = talus::World::open(desc);
        if (!world) return talus::Status(tl::unexpected(world.error()));
        talus::Status loaded = load_packs(*world, options).and_then([&](const auto& /*warnings*/) {
            return world->save();
        });
        if (loaded) return loaded;
        world = tl::unexpected(loaded.error());
        std::ignore = talus::remove_world(desc.file);
        return loaded;
    });
}

}  // namespace cli

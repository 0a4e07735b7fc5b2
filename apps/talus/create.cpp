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
        return talus::World::open(desc).map([](const talus::World& /*created*/) {});
    });
}

}  // namespace cli

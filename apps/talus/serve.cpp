#include "commands.hpp"
#include "interrupts.hpp"
#include "server/config.hpp"

namespace cli {

talus::Status serve(const Options& options) {
    server::Config config;
    if (talus::Status read = options.config.empty() ? talus::Status() : config.read(options.config);
        !read)
        return read;
    if (!options.source.empty()) config.world = options.source;
    if (config.world.empty()) return tl::unexpected(talus::Error{"say which world to serve"});
    config.packs.insert(config.packs.end(), options.packs.begin(), options.packs.end());
    config.dropped_packs = options.dropped_packs;
    if (options.world.workers) config.workers = options.world.workers;
    if (!options.listen.empty()) config.server.listen = options.listen;
    if (!options.public_host.empty()) config.server.public_host = options.public_host;
    config.standby = config.standby || options.standby;
    config.json = options.json;
    catch_interrupts();
    return server::serve(config, is_interrupted);
}

}  // namespace cli

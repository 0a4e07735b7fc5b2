#include <fmt/format.h>

#include <talus/files.hpp>

#include "commands.hpp"

namespace cli {

talus::Status backup(const Options& options) {
    const auto notices = talus::backup_world(options.source, options.output);
    if (!notices) return tl::unexpected(notices.error());
    for (const std::string& notice : *notices) fmt::print(stderr, "talus: {}\n", notice);
    fmt::print("backed up into {}\n", talus::display_name(options.output));
    return {};
}

}  // namespace cli

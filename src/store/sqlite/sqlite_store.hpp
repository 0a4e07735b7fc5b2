// A world in one SQLite file. docs/engine/world-format.md specifies it.
#pragma once

#include <filesystem>
#include <memory>

#include "store/store.hpp"

namespace talus {

/// One that is not writable sees the world as it was at this moment, whatever a writer does later.
Result<std::unique_ptr<Store>> open_world_file(const std::filesystem::path& file, bool writable);

/// The file appears with all that `fill` writes or not at all, and never replaces another.
Status create_world_file(const std::filesystem::path& file, const StoreFiller& fill);

}  // namespace talus

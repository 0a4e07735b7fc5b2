// Chooses the kind of store by where a world is: a file, or an address in a database.
#pragma once

#include <filesystem>
#include <memory>

#include "store/store.hpp"

namespace talus {

Result<std::unique_ptr<Store>> open_store_at(const std::filesystem::path& place, bool writable);
Status create_store_at(const std::filesystem::path& place, const StoreFiller& fill);
/// True when in doubt.
bool has_store_at(const std::filesystem::path& place);

}  // namespace talus

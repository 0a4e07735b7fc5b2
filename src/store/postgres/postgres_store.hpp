// Worlds in a PostgreSQL database, at `postgresql://…/DATABASE#NAME`. docs/engine/world-format.md
// has the tables.
#pragma once

#include <memory>

#include "store/store.hpp"

namespace talus {

/// One that is not writable sees the world as it was at this moment.
Result<std::unique_ptr<Store>> open_postgres_world(const std::string& address, bool writable);
/// The world appears with all that `fill` writes or not at all, and never replaces another.
Status create_postgres_world(const std::string& address, const StoreFiller& fill);

}  // namespace talus

#include "store/locations.hpp"

#include <talus/files.hpp>

#include "core/error.hpp"
#include "store/postgres/postgres_store.hpp"
#include "store/sqlite/sqlite_store.hpp"

namespace talus {

Result<std::unique_ptr<Store>> open_store_at(const std::filesystem::path& place, bool writable) {
    return is_database_address(place) ? open_postgres_world(place.string(), writable)
                                      : open_world_file(place, writable);
}

Status create_store_at(const std::filesystem::path& place, const StoreFiller& fill) {
    return is_database_address(place) ? create_postgres_world(place.string(), fill)
                                      : create_world_file(place, fill);
}

bool has_store_at(const std::filesystem::path& place) {
    if (std::error_code unknown; !is_database_address(place))
        return std::filesystem::exists(place, unknown) || unknown;
    const auto store = open_store_at(place, false);
    return store || store.error().code != ErrorCode::not_found;
}

Result<std::vector<std::string>> backup_world(const std::filesystem::path& file,
                                              const std::filesystem::path& copy) {
    const auto opened = open_store_at(file, false);
    if (!opened) return fail(opened.error());
    Store& world = **opened;
    const Status copied = create_store_at(copy, [&](Store& draft) {
        if (Status upgraded = world.upgrade(); !upgraded) return upgraded;
        return copy_store(world, draft, [](const Error& error) -> Status { return fail(error); });
    });
    if (!copied) return fail(copied.error());
    return world.notices();
}

}  // namespace talus

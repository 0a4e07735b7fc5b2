#pragma once

#include <string>
#include <vector>

#include "blocks/registry.hpp"
#include "packs/pack_files.hpp"

namespace talus {

enum class PackRole : std::uint8_t {
    ordinary,
    /// Its blocks and textures give way wholly to any others of their names, earlier or later.
    defaults,
};

/// Lays a pack over the registry, and returns its warnings. If it fails, it has changed nothing.
/// No job may be running.
Result<std::vector<std::string>> lay_pack(const PackFiles& files, BlockRegistry& blocks,
                                          PackRole role = PackRole::ordinary);

}  // namespace talus

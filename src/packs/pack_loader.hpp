#pragma once

#include <string>
#include <vector>

#include "blocks/registry.hpp"
#include "packs/pack_files.hpp"

namespace talus {

/// Lays a pack over the registry, and returns its warnings. If it fails, it has changed nothing.
/// No job may be running.
Result<std::vector<std::string>> lay_pack(const PackFiles& files, BlockRegistry& blocks);

}  // namespace talus

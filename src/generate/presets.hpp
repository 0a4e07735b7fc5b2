#pragma once

#include <memory>
#include <string_view>
#include <talus/heightmap.hpp>

#include "blocks/registry.hpp"
#include "generate/generator.hpp"

namespace talus {

/// The registry must hold the built-in blocks.
Result<std::unique_ptr<Generator>> make_preset(std::string_view name, std::uint64_t seed,
                                               const BlockRegistry& blocks);

/// `samples` are those of `desc.map`.
Result<std::unique_ptr<Generator>> make_map_land(std::shared_ptr<const HeightSamples> samples,
                                                 const HeightmapDesc& desc, std::uint64_t seed,
                                                 const BlockRegistry& blocks);

}  // namespace talus

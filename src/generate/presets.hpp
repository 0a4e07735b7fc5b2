#pragma once

#include <memory>
#include <string_view>

#include "blocks/registry.hpp"
#include "generate/generator.hpp"

namespace talus {

/// The registry must hold the built-in blocks.
Result<std::unique_ptr<Generator>> make_preset(std::string_view name, std::uint64_t seed,
                                               const BlockRegistry& blocks);

}  // namespace talus

#pragma once

#include <string_view>
#include <talus/block.hpp>

namespace talus {

/// The folder of a block's sounds: its key `sound`, or else what suits its style.
std::string_view sound_material(const BlockDesc& block);

}  // namespace talus

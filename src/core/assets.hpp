#pragma once

#include <string_view>

namespace talus {

/// A file that the build embedded, by its name without a folder. Empty if there is none.
std::string_view asset(std::string_view name);

}  // namespace talus

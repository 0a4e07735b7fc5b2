// What joining and inviting share.
#pragma once

#include <talus/game/shell.hpp>

namespace talus {

/// Calls into talus::net are made under `if constexpr` on this, so that a build without it still
/// links.
#ifdef TALUS_HAS_NET
inline constexpr bool has_net = true;
#else
inline constexpr bool has_net = false;
#endif

/// The last that was used with this program, or none.
[[nodiscard]] std::string remembered_name(const ShellDesc& program);
void remember_name(const ShellDesc& program, const std::string& name);

}  // namespace talus

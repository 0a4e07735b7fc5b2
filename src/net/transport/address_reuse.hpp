#pragma once

namespace talus::net {

/// `SO_REUSEADDR` lets a server restart at once. Windows allows that anyway, and there the option
/// would let two programs listen on one port.
#ifdef _WIN32
constexpr bool reuses_address = false;
#else
constexpr bool reuses_address = true;
#endif

}  // namespace talus::net

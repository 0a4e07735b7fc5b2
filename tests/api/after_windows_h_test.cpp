// Every public header compiles after windows.h, whose macros include `near`, `far`, `interface`,
// `min` and `max`. The build writes the list.
#ifdef _WIN32
#undef NOMINMAX
#undef WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "every_public_header.hpp"
#endif

#pragma once

#include <memory>
#include <talus/types.hpp>

namespace talus {

/// Makes an OpenGL 4.5 context current without any window system, for as long as the result lives.
/// Null if no EGL driver offers one, as on Windows. Fails on a wrong `TALUS_GPU`.
[[nodiscard]] Result<std::shared_ptr<void>> create_egl_context();

}  // namespace talus

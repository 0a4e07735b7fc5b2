// GLFW's windows, seen or hidden. GLFW is started with the first and shut down with the last.
#pragma once

#include <string>
#include <talus/types.hpp>

struct GLFWwindow;

namespace talus {

/// Its context has OpenGL 4.5, and is made current.
[[nodiscard]] Result<GLFWwindow*> create_gl_window(Size size, const std::string& title,
                                                   bool is_visible);
void destroy_gl_window(GLFWwindow* handle);

}  // namespace talus

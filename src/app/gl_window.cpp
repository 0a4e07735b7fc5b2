#include "app/gl_window.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <atomic>

#include "app/gpu_choice.hpp"
#include "core/error.hpp"

namespace talus {
namespace {

std::atomic<int> open_windows{0};

#ifdef _WIN32
constexpr std::string_view other_remedy;
#else
constexpr std::string_view other_remedy =
    ", or use Mesa's software renderer (on Debian: apt install libgl1-mesa-dri, then set "
    "LIBGL_ALWAYS_SOFTWARE=1)";
#endif

std::string last_glfw_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason given";
}

}  // namespace

Result<GLFWwindow*> create_gl_window(Size size, const std::string& title, bool is_visible) {
    ask_for_fast_gpu();
    if (glfwInit() != GLFW_TRUE) {
        return fail(
            "there is no display to open a window on ({}). Run this in a desktop session, or "
            "under xvfb-run",
            last_glfw_error());
    }
#ifdef _WIN32
    // GLFW would unload it in the end, while Wine still has a thread running in it.
    HMODULE gamepads = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN, L"xinput1_4.dll", &gamepads);
#endif
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 24);  // for a host that draws things of its own
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, is_visible ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, title.c_str());
#endif
    GLFWwindow* handle = glfwCreateWindow(size.width, size.height, title.c_str(), nullptr, nullptr);
    if (handle == nullptr) {
        const std::string cause = last_glfw_error();
        if (open_windows == 0) glfwTerminate();
        return fail("cannot open a window with OpenGL 4.5 ({}). Update your graphics driver{}",
                    cause, other_remedy);
    }
    ++open_windows;
    glfwMakeContextCurrent(handle);
    return handle;
}

void destroy_gl_window(GLFWwindow* handle) {
    glfwDestroyWindow(handle);
    if (--open_windows == 0) glfwTerminate();
}

}  // namespace talus

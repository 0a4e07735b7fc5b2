#include "app/egl_context.hpp"

#ifdef _WIN32

talus::Result<std::shared_ptr<void>> talus::create_egl_context() {
    return nullptr;
}

#else

#include <epoxy/egl.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "core/error.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

bool is_hardware(EGLDeviceEXT device) {
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(
        eglGetProcAddress("eglQueryDeviceStringEXT"));
    const char* extensions = query(device, EGL_EXTENSIONS);
    return extensions == nullptr || std::strstr(extensions, "EGL_MESA_device_software") == nullptr;
}

std::string_view variable(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): it is only read
    return value != nullptr ? value : "";
}

/// Each device first, since a GPU server has nothing else, then Mesa's surfaceless platform.
std::vector<EGLDisplay> candidate_displays() {
    const std::string_view software = variable("LIBGL_ALWAYS_SOFTWARE");
    const bool wants_software = !software.empty() && software != "0" && software != "false";
    std::vector<EGLDisplay> displays;
    const auto has = [](const char* name) { return epoxy_has_egl_extension(EGL_NO_DISPLAY, name); };
    // Looked up by hand, because epoxy only finds extensions once there is a current display.
    const auto get_display = reinterpret_cast<PFNEGLGETPLATFORMDISPLAYEXTPROC>(
        eglGetProcAddress("eglGetPlatformDisplayEXT"));
    const auto query_devices =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    if (!has("EGL_EXT_platform_base")) return displays;

    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (has("EGL_EXT_platform_device") &&
        query_devices(devices.size(), devices.data(), &count) == EGL_TRUE) {
        // EGL lists them in no particular order.
        for (const bool hardware : {true, false}) {
            for (EGLint i = 0; i < count; ++i) {
                if (is_hardware(devices[i]) == hardware && !(hardware && wants_software))
                    displays.push_back(get_display(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
            }
        }
    }
    if (has("EGL_MESA_platform_surfaceless")) {
        displays.push_back(get_display(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    }
    return displays;
}

EGLContext make_current_context(EGLDisplay display) {
    constexpr std::array<EGLint, 5> wanted_config{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
                                                  EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    constexpr std::array<EGLint, 7> wanted_context{EGL_CONTEXT_MAJOR_VERSION,
                                                   4,
                                                   EGL_CONTEXT_MINOR_VERSION,
                                                   5,
                                                   EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                                   EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                                   EGL_NONE};
    EGLConfig config = nullptr;
    EGLint configs = 0;
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) != EGL_TRUE ||
        eglBindAPI(EGL_OPENGL_API) != EGL_TRUE ||
        eglChooseConfig(display, wanted_config.data(), &config, 1, &configs) != EGL_TRUE ||
        configs == 0) {
        return EGL_NO_CONTEXT;
    }
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, wanted_context.data());
    if (context != EGL_NO_CONTEXT &&
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) != EGL_TRUE) {
        eglDestroyContext(display, context);
        return EGL_NO_CONTEXT;
    }
    return context;
}

}  // namespace

Result<std::shared_ptr<void>> create_egl_context() {
    if (!epoxy_has_egl()) return nullptr;
    std::vector<EGLDisplay> displays = candidate_displays();
    if (const std::string_view chosen = variable("TALUS_GPU"); !chosen.empty()) {
        const auto number = parse_integer(chosen).value_or(-1);
        if (number < 0 || number >= std::ssize(displays))
            return fail("TALUS_GPU is '{:.20}', and must be a device's number, under {}", chosen,
                        displays.size());
        displays = {displays[number]};
    }
    for (EGLDisplay display : displays) {
        EGLContext made = make_current_context(display);
        if (made == EGL_NO_CONTEXT) continue;
        // The display is shared by the whole process, so it is never terminated.
        return std::shared_ptr<void>(made, [display](EGLContext context) {
            if (eglGetCurrentContext() == context)
                eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
            eglDestroyContext(display, context);
        });
    }
    return nullptr;
}

}  // namespace talus

#endif

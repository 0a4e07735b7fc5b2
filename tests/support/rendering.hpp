#pragma once

#include <epoxy/gl.h>

#include <talus/headless.hpp>
#include <talus/renderer.hpp>

#include "support/testing.hpp"

namespace talus {

inline constexpr Colour magenta{255, 0, 255};

/// Has a context in which any OpenGL error fails the test.
class RenderTest : public testing::Test {
protected:
    RenderTest() {
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(
            [](GLenum, GLenum type, GLuint, GLenum, GLsizei, const GLchar* message, const void*) {
                if (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR)
                    ADD_FAILURE() << message;
            },
            nullptr);
    }

    /// The suite runs twice: as the driver has it, and as AsOnAGpu, under another name for the
    /// driver.
    static bool expects_software_tuning() {
        // NOLINTNEXTLINE(concurrency-mt-unsafe)
        return std::getenv("force_gl_renderer") == nullptr &&
               Renderer::suitable_quality() == Quality::low;
    }

    /// No sky, no fog and no smoothing, so that any hole is pure magenta.
    static RenderSettings over_magenta() {
        return {.quality = Quality::low, .time_of_day = 12, .fog = false, .background = magenta};
    }

    static Image settled_picture(World& world, Renderer& renderer, const Camera& camera,
                                 Size size) {
        must(world.settle(camera));
        Image picture = must(renderer.capture(camera, size));
        EXPECT_EQ(renderer.stats().software_tuning,
                  renderer.settings().software_tuning.value_or(expects_software_tuning()));
        return picture;
    }

    static std::ptrdiff_t count(const Image& image, Colour colour) {
        return std::ranges::count(image.pixels, colour);
    }
    static Colour centre(const Image& image) {
        return image.at(image.size.width / 2, image.size.height / 2);
    }
    static double brightness(Colour c) { return (c.r + c.g + c.b) / 3.0; }
    static double brightness(const Image& image) {
        double sum = 0;
        for (const Colour pixel : image.pixels) sum += brightness(pixel);
        return sum / static_cast<double>(image.pixels.size());
    }
    static int gap(Colour a, Colour b) {
        return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
    }
    static Camera looking(Vec3d from, Vec3d at, double fov = 70, double distance = 300) {
        Camera camera{.position = from, .fov = fov, .distance = distance};
        camera.look_at(at);
        return camera;
    }
    static int differing_pixels(const Image& a, const Image& b) {
        int differing = 0;
        for (std::size_t i = 0; i < a.pixels.size(); ++i)
            differing += a.pixels[i] != b.pixels.at(i);
        return differing;
    }

private:
    HeadlessContext context_ = must(HeadlessContext::create());
};

}  // namespace talus

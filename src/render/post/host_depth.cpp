#include "render/post/host_depth.hpp"

#include "core/coords.hpp"
#include "core/error.hpp"
#include "render/texture_units.hpp"

namespace talus {
namespace {

Status check_planes(DepthRange range) {
    if (range.near_plane > 0 && range.near_plane < range.far_plane) return {};
    return fail("the depth range is from {} to {}, and must have 0 < near plane < far plane",
                range.near_plane, range.far_plane);
}

/// Depth is this times (1 - near plane / distance). So written, it suits an endless range too.
double depth_scale(DepthRange range) {
    return 1 / (1 - range.near_plane / range.far_plane);
}

}  // namespace

Result<std::array<float, 16>> view_projection(const Camera& camera, Size size, DepthRange range) {
    if (const Status valid = camera.check().and_then([&] { return check_planes(range); }); !valid)
        return fail(valid.error());
    if (size.width < 1 || size.height < 1)
        return fail("a picture of {}x{} has no projection", size.width, size.height);

    const double tan_y = std::tan(camera.fov * radians_per_degree / 2);
    const double tan_x = tan_y * size.width / size.height;
    const double scale = depth_scale(range);
    const std::array rows{camera.right() * (1 / tan_x), camera.up() * (1 / tan_y),
                          camera.forward() * (2 * scale - 1), camera.forward()};
    std::array<float, 16> matrix{};
    for (int column = 0; column < 3; ++column) {
        for (int row = 0; row < 4; ++row)
            matrix[4 * column + row] = static_cast<float>(rows[row][column]);
    }
    matrix[14] = static_cast<float>(-2 * scale * range.near_plane);
    return matrix;
}

Status check_host_depth(const RenderTarget& target) {
    if (!target.depth) return {};
    GLint attached = GL_NONE;
    glGetNamedFramebufferAttachmentParameteriv(
        target.framebuffer, target.framebuffer == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT,
        GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &attached);
    if (attached == GL_NONE) return fail("the target asks for depth, but has no depth buffer");
    return check_planes(*target.depth);
}

void write_host_depth(const RenderBuffers& scene, DepthRange range, Programs& programs) {
    if (!programs.use("host_depth", {{"MULTISAMPLED", scene.is_multisampled()}})) return;
    glUniform1f(0, static_cast<float>(range.near_plane));
    glUniform1f(1, static_cast<float>(depth_scale(range)));
    glBindTextureUnit(unit::scene_depth, scene.depth());
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    glDepthMask(GL_TRUE);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    programs.draw_full_screen();
    // The next frame draws into that depth texture.
    glBindTextureUnit(unit::scene_depth, 0);
}

}  // namespace talus

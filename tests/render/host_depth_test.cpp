#include "render/gl.hpp"
#include "support/rendering.hpp"

namespace talus {
namespace {

constexpr Colour cyan{0, 255, 255};
constexpr Size host_size{96, 64};

/// Another program's frame buffer, and its drawing, with OpenGL's default depth test.
class Host {
public:
    Host() {
        glTextureStorage2D(colour_, 1, GL_RGBA8, host_size.width, host_size.height);
        glTextureStorage2D(depth_, 1, GL_DEPTH24_STENCIL8, host_size.width, host_size.height);
        glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, colour_, 0);
        glNamedFramebufferTexture(framebuffer, GL_DEPTH_STENCIL_ATTACHMENT, depth_, 0);
    }

    /// A cyan square that faces south, 20 blocks a side.
    void draw_square(const std::array<float, 16>& matrix, Vec3d from_camera) const {
        glEnable(GL_DEPTH_TEST);
        glUseProgram(program_);
        glUniformMatrix4fv(0, 1, GL_FALSE, matrix.data());
        glUniform3f(1, static_cast<float>(from_camera.x), static_cast<float>(from_camera.y),
                    static_cast<float>(from_camera.z));
        glBindVertexArray(no_attributes_);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }

    /// With the bottom row first.
    [[nodiscard]] Image picture() const {
        return {host_size, read<Colour>(colour_, GL_RGBA, GL_UNSIGNED_BYTE)};
    }
    [[nodiscard]] std::vector<float> depths() const {
        return read<float>(depth_, GL_DEPTH_COMPONENT, GL_FLOAT);
    }

    gl::Framebuffer framebuffer = gl::make_framebuffer();

private:
    template <class Texel>
    static std::vector<Texel> read(GLuint texture, GLenum format, GLenum type) {
        std::vector<Texel> texels(std::size_t{host_size.width} * host_size.height);
        glGetTextureImage(texture, 0, format, type,
                          static_cast<GLsizei>(texels.size() * sizeof(Texel)), texels.data());
        return texels;
    }

    gl::Texture colour_ = gl::make_texture(GL_TEXTURE_2D), depth_ = gl::make_texture(GL_TEXTURE_2D);
    gl::VertexArray no_attributes_ = gl::make_vertex_array();
    gl::Program program_ = must(gl::link_program(
        R"(#version 450 core
           layout(location = 0) uniform mat4 matrix;
           layout(location = 1) uniform vec3 centre;
           void main() {
               vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 20.0 - 10.0;
               gl_Position = matrix * vec4(centre + vec3(corner, 0.0), 1.0);
           })",
        R"(#version 450 core
           out vec4 colour;
           void main() { colour = vec4(0.0, 1.0, 1.0, 1.0); })"));
};

/// A wall of 20 by 20 blocks, far from the origin, seen at a slant.
class HostDepth : public RenderTest {
protected:
    HostDepth() {
        must(world.fill({middle - BlockPos{10, 10, 1}, middle + BlockPos{10, 10, 0}},
                        must(world.block("stone"))));
        must(world.settle(camera));
    }

    static constexpr BlockPos middle{900'000'000, 40, -900'000'000};
    Camera camera = looking(to_vec3d(middle) + Vec3d{14.3, 9.1, 30}, to_vec3d(middle), 60);
    World world = must(World::open({.preset = "void"}));
    Host host;
    RenderTarget target{host_size, host.framebuffer, DepthRange{0.5, 200}};
    Renderer renderer = must(Renderer::create(world, over_magenta()));
};

class HostDepthAtEachQuality : public HostDepth,
                               public testing::WithParamInterface<std::tuple<Quality, bool>> {};

TEST_P(HostDepthAtEachQuality, TheNearerOfTheHostsSquareAndTheWallIsSeen) {
    std::tie(renderer.settings().quality, renderer.settings().msaa) = GetParam();
    const auto with_square_at = [&](Vec3d offset) {
        must(renderer.draw(camera, target));
        host.draw_square(must(view_projection(camera, host_size, *target.depth)),
                         to_vec3d(middle) - camera.position + offset);
        return host.picture();
    };
    const Image alone = with_square_at({0, 0, 1000});
    const std::ptrdiff_t wall = std::ssize(alone.pixels) - count(alone, magenta);
    ASSERT_GT(wall, 800);

    // Only along the outline may a pixel go either way.
    const Image in_front = with_square_at({0, 0, 0.3});
    EXPECT_GT(count(in_front, cyan), wall * 9 / 10);
    EXPECT_LT(std::ssize(in_front.pixels) - count(in_front, cyan) - count(in_front, magenta),
              wall / 10);
    EXPECT_LT(count(with_square_at({0, 0, -0.5}), cyan), wall / 10);

    const std::ptrdiff_t whole = count(with_square_at({10, 0, 0.3}), cyan);
    const std::ptrdiff_t half_out = count(with_square_at({10, 0, -0.5}), cyan);
    EXPECT_GT(half_out, whole * 4 / 10);
    EXPECT_LT(half_out, whole * 7 / 10);
}

INSTANTIATE_TEST_SUITE_P(AndMultisampling, HostDepthAtEachQuality,
                         testing::Combine(testing::Values(Quality::low, Quality::medium,
                                                          Quality::high),
                                          testing::Bool()));

TEST_F(HostDepth, IsThatOfAnOrdinaryProjectionAndChangesNoColour) {
    camera = looking(to_vec3d(middle) + Vec3d{0, 0, 30}, to_vec3d(middle));
    must(world.settle(camera));
    must(renderer.draw(camera, target));
    const Image picture = host.picture();
    const std::size_t centre_texel = host_size.width * (host_size.height + std::size_t{1}) / 2;
    EXPECT_NEAR(host.depths()[centre_texel], (1 / 0.5 - 1 / 30.0) / (1 / 0.5 - 1 / 200.0), 1e-5);
    EXPECT_EQ(host.depths()[0], 1);

    glClearNamedFramebufferfi(host.framebuffer, GL_DEPTH_STENCIL, 0, 0, 0);
    must(renderer.draw(camera, {host_size, host.framebuffer}));
    EXPECT_EQ(std::ranges::max(host.depths()), 0) << "depth was not asked for";
    EXPECT_EQ(differing_pixels(picture, host.picture()), 0);
}

TEST_F(HostDepth, MisuseIsAnError) {
    for (const DepthRange range :
         {DepthRange{0, 1}, {5, 5}, {std::nan(""), 1}, {1, std::nan("")}}) {
        EXPECT_TRUE(
            fails_with(renderer.draw(camera, {host_size, host.framebuffer, range}), "near plane"));
        EXPECT_TRUE(fails_with(view_projection(camera, host_size, range), "near plane"));
    }
    EXPECT_TRUE(fails_with(view_projection(camera, {0, 64}, {}), "0x64"));
    EXPECT_TRUE(fails_with(view_projection({.fov = 0}, host_size, {}), "fov"));
    glNamedFramebufferTexture(host.framebuffer, GL_DEPTH_STENCIL_ATTACHMENT, 0, 0);
    EXPECT_TRUE(fails_with(renderer.draw(camera, target), "no depth buffer"));
}

}  // namespace
}  // namespace talus

// What a real driver, or a host with drawing of its own, may do that a software renderer does not.
#include <gmock/gmock.h>

#include <talus/prop.hpp>

#include "render/mesh_pool.hpp"
#include "render/render_buffers.hpp"
#include "support/gltf_writer.hpp"
#include "support/packs.hpp"
#include "support/rendering.hpp"

namespace talus {
namespace {

/// While it lasts, every allocation raises GL_OUT_OF_MEMORY.
class FullGpu {
public:
    FullGpu() = default;
    FullGpu(const FullGpu&) = delete;
    FullGpu& operator=(const FullGpu&) = delete;

private:
    /// Stands in for one of epoxy's pointers. It still allocates, which OpenGL allows.
    template <auto& Call>
    struct Hook {
        static inline std::remove_reference_t<decltype(Call)> real;

        Hook() {
            real = Call;
            Call = []<class... Values>(Values... values) {
                const auto hook = Call;
                real(values...);
                Call = hook;  // the first call of each replaces its pointer
                has_run_out = true;
            };
        }
        Hook(const Hook&) = delete;
        Hook& operator=(const Hook&) = delete;
        ~Hook() { Call = real; }
    };
    struct ErrorHook {
        PFNGLGETERRORPROC real = std::exchange(epoxy_glGetError, []() -> GLenum {
            return std::exchange(has_run_out, false) ? GL_OUT_OF_MEMORY : GL_NO_ERROR;
        });
        ~ErrorHook() { epoxy_glGetError = real; }
    };

    static inline bool has_run_out = false;
    Hook<epoxy_glNamedBufferStorage> buffers_;
    Hook<epoxy_glTextureStorage2D> pictures_;
    Hook<epoxy_glTextureStorage3D> arrays_;
    ErrorHook errors_;
};

/// While it lasts, the driver rejects every shader whose source has these words.
class RejectedShaders {
public:
    explicit RejectedShaders(std::string words) {
        rejected = std::move(words);
        real = std::exchange(epoxy_glShaderSource, hook);
    }
    RejectedShaders(const RejectedShaders&) = delete;
    RejectedShaders& operator=(const RejectedShaders&) = delete;
    ~RejectedShaders() { epoxy_glShaderSource = real; }

    static inline int rejections = 0;

private:
    static void hook(GLuint shader, GLsizei count, const GLchar* const* texts,
                     const GLint* lengths) {
        // It compiles, and then fails to link for want of a main().
        const GLchar* empty = "#version 450 core\nvoid other() {}\n";
        const bool rejects = std::string_view(texts[0]).find(rejected) != std::string_view::npos;
        rejections += int{rejects};
        real(shader, rejects ? 1 : count, rejects ? &empty : texts, rejects ? nullptr : lengths);
    }

    static inline std::string rejected;
    static inline PFNGLSHADERSOURCEPROC real = nullptr;
};

class Drivers : public RenderTest {
protected:
    Result<Image> picture() { return renderer.capture(camera, {32, 32}); }

    World world = must(World::open({.preset = "flat", .workers = 0}));
    Renderer renderer = must(Renderer::create(world, over_magenta()));
    Camera camera = looking({0, 2, 3}, {0, 1, 0}, 70, 32);
    Image usual = settled_picture(world, renderer, camera, {32, 32});
};

TEST_F(Drivers, EachFailedAllocationIsReportedAndDrawingGoesOn) {
    const auto expect_reported = [&](std::string_view words) {
        {
            const FullGpu full;
            EXPECT_TRUE(fails_with(picture(), words));
        }
        renderer.settings() = over_magenta();
        EXPECT_EQ(differing_pixels(must(picture()), usual), 0) << words;
    };
    renderer.settings().bloom = true;
    expect_reported("no room for a picture");
    renderer.settings().shadows = true;
    expect_reported("no room for shadow maps");
    renderer.settings().clouds = true;
    expect_reported("no room for clouds");
    must(world.block("#123456"));
    expect_reported("kinds of block");
    must(world.add_texture("new", strip_of(16, {magenta})));
    expect_reported("textures of 16x16");
    must(Props(world).add({.model = must(PropModel::read(GltfSquare().write(TempFolder())))}));
    expect_reported("no room for a model");

    const FullGpu full;
    EXPECT_TRUE(fails_with(Renderer::create(world), "no room"));
}

TEST_F(Drivers, AFailedShaderFailsOnlyThePicturesThatNeedItWhileItFails) {
    renderer.settings().bloom = true;
    {
        const RejectedShaders rejected("// bloom\n");
        const auto failed = picture();
        ASSERT_TRUE(fails_with(failed, "shader"));
        EXPECT_EQ(failed.error().code, ErrorCode::graphics);
        EXPECT_FALSE(picture());
        renderer.settings().bloom = false;
        EXPECT_EQ(differing_pixels(must(picture()), usual), 0);
    }
    renderer.settings().bloom = true;
    EXPECT_TRUE(picture());
}

TEST_F(Drivers, DrawingFallsBackToFewerEffectsAndSaysSoOnce) {
    RenderBuffers window;
    must(window.resize({32, 32}, {}));
    const auto draw = [&] { return renderer.draw(camera, {{32, 32}, window.framebuffer()}); };
    renderer.settings().bloom = true;
    {
        const RejectedShaders rejected("// bloom\n");
        must(draw());
        EXPECT_THAT(renderer.take_notices(), testing::ElementsAre(testing::HasSubstr("shader")));
        const int rejections = RejectedShaders::rejections;
        must(draw());
        EXPECT_THAT(renderer.take_notices(), testing::IsEmpty());
        EXPECT_EQ(RejectedShaders::rejections, rejections)
            << "it is not built again in every frame";
    }
    renderer.settings().bloom = false;
    renderer.settings().shadows = true;
    must(Props(world).add({.model = must(PropModel::read(GltfSquare().write(TempFolder())))}));
    {
        const FullGpu full;
        must(draw());
        EXPECT_THAT(renderer.take_notices(), testing::ElementsAre(testing::HasSubstr("low quality"),
                                                                  testing::HasSubstr("a model")));
    }
    renderer.settings().view = View::mask;
    {
        const RejectedShaders rejected("#version");
        EXPECT_TRUE(fails_with(draw(), "shader"));
    }
    EXPECT_TRUE(draw());
}

TEST_F(Drivers, AMeshPoolThatCannotGrowSaysSoOnceAndKeepsWhatItHas) {
    MeshPool pool(std::size_t{128} << 20);
    const std::size_t capacity = pool.ranges().capacity();
    const auto mesh = std::make_shared<const SectionMesh>(
        SectionMesh{.shades = std::vector<Shade>(capacity / sizeof(Shade) + 1)});
    pool.begin_frame(1);
    const FullGpu full;
    EXPECT_FALSE(pool.place(mesh));
    EXPECT_TRUE(fails_with(pool.take_failure(), "detail is lowered"));
    EXPECT_TRUE(pool.take_failure());
    EXPECT_EQ(pool.budget(), capacity);
}

TEST_F(Drivers, WhateverAHostHasLeftSetChangesNoPixel) {
    must(Props(world).add({.model = must(PropModel::read(GltfSquare().write(TempFolder())))}));
    renderer.settings().msaa = true;
    usual = must(picture());
    for (const GLenum name : {GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS})
        glPixelStorei(name, 9);
    for (const GLenum test : {GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_CLIP_DISTANCE0})
        glEnable(test);
    glSampleCoverage(0.25F, GL_FALSE);
    glSampleMaski(0, 1);
    const gl::Buffer pixels = gl::make_buffer(1, nullptr);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, pixels);
    renderer = must(Renderer::create(world, renderer.settings()));
    EXPECT_EQ(differing_pixels(must(picture()), usual), 0);
}

}  // namespace
}  // namespace talus

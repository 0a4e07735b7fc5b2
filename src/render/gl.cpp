#include "render/gl.hpp"

#include <array>

#include <algorithm>
#include <bit>
#include "core/error.hpp"

namespace talus::gl {
namespace {

using Log = std::array<char, 4096>;

Status attach(GLuint program, GLenum stage, const std::string& source) {
    const GLuint shader = glCreateShader(stage);
    const char* characters = source.c_str();
    glShaderSource(shader, 1, &characters, nullptr);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    Log log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled != GL_TRUE)
        return fail(ErrorCode::graphics, "the graphics driver rejected a shader: {}", log.data());
    return {};
}

bool ran_out_of_memory() {
    bool ran_out = false;
    // A lost context reports errors for ever, so the loop is bounded.
    for (int flag = 0; flag < 8; ++flag) ran_out = glGetError() == GL_OUT_OF_MEMORY || ran_out;
    return ran_out;
}

}  // namespace

void destroy(Kind kind, GLuint name) {
    switch (kind) {
        case Kind::buffer: glDeleteBuffers(1, &name); break;
        case Kind::texture: glDeleteTextures(1, &name); break;
        case Kind::framebuffer: glDeleteFramebuffers(1, &name); break;
        case Kind::sampler: glDeleteSamplers(1, &name); break;
        case Kind::vertex_array: glDeleteVertexArrays(1, &name); break;
        case Kind::program: glDeleteProgram(name); break;
        case Kind::query: glDeleteQueries(1, &name); break;
    }
}

Buffer make_buffer() {
    GLuint name = 0;
    glCreateBuffers(1, &name);
    return Buffer(name);
}

Buffer make_buffer(std::size_t bytes, const void* contents, GLbitfield flags) {
    Buffer buffer = make_buffer();
    glNamedBufferStorage(buffer, static_cast<GLsizeiptr>(bytes), contents, flags);
    return buffer;
}

Texture make_texture(GLenum target) {
    GLuint name = 0;
    glCreateTextures(target, 1, &name);
    return Texture(name);
}

Texture make_mipmapped_texture(const Image& image) {
    const auto [width, height] = image.size;
    Texture texture = make_texture(GL_TEXTURE_2D);
    glTextureStorage2D(
        texture,
        static_cast<GLsizei>(std::bit_width(static_cast<unsigned>(std::max(width, height)))),
        GL_RGBA8, width, height);
    reset_pixel_transfers();
    glTextureSubImage2D(texture, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                        image.pixels.data());
    glGenerateTextureMipmap(texture);
    return texture;
}

Texture make_buffer_texture(GLuint buffer, GLenum format) {
    Texture texture = make_texture(GL_TEXTURE_BUFFER);
    glTextureBuffer(texture, format, buffer);
    return texture;
}

Framebuffer make_framebuffer() {
    GLuint name = 0;
    glCreateFramebuffers(1, &name);
    return Framebuffer(name);
}

Sampler make_sampler() {
    GLuint name = 0;
    glCreateSamplers(1, &name);
    return Sampler(name);
}

void set_sampling(GLuint texture, GLint filter, GLint wrap) {
    for (const GLenum name : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTextureParameteri(texture, name, filter);
    for (const GLenum name : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTextureParameteri(texture, name, wrap);
}

VertexArray make_vertex_array() {
    GLuint name = 0;
    glCreateVertexArrays(1, &name);
    return VertexArray(name);
}

Query make_query(GLenum target) {
    GLuint name = 0;
    glCreateQueries(target, 1, &name);
    return Query(name);
}

Result<Program> link_program(const std::string& vertex, const std::string& fragment) {
    Program program(glCreateProgram());
    const Status attached = attach(program, GL_VERTEX_SHADER, vertex).and_then([&] {
        return attach(program, GL_FRAGMENT_SHADER, fragment);
    });
    if (!attached) return fail(attached.error());
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked != GL_TRUE) {
        Log log{};
        glGetProgramInfoLog(program, log.size(), nullptr, log.data());
        return fail(ErrorCode::graphics, "the graphics driver could not link a shader: {}",
                    log.data());
    }
    return program;
}

GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

std::string_view text(GLenum name) {
    const auto* characters = reinterpret_cast<const char*>(glGetString(name));
    return characters != nullptr ? characters : "";
}

std::optional<std::size_t> video_memory() {
    if (!epoxy_has_gl_extension("GL_NVX_gpu_memory_info")) return std::nullopt;
    const GLint kibibytes = integer(GL_GPU_MEMORY_INFO_TOTAL_AVAILABLE_MEMORY_NVX);
    return kibibytes > 0 ? std::optional(static_cast<std::size_t>(kibibytes) << 10) : std::nullopt;
}

bool is_software() {
    return std::ranges::any_of(
        std::array{"llvmpipe", "softpipe", "SwiftShader"},
        [](const char* name) { return text(GL_RENDERER).find(name) != std::string_view::npos; });
}

bool try_allocate(absl::FunctionRef<void()> allocate) {
    // An older error might be taken for this one, or keep it from being recorded.
    ran_out_of_memory();
    allocate();
    return !ran_out_of_memory();
}

void reset_pixel_transfers() {
    for (const GLenum name : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS,
                              GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES,
                              GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS})
        glPixelStorei(name, 0);
    for (const GLenum name : {GL_UNPACK_ALIGNMENT, GL_PACK_ALIGNMENT}) glPixelStorei(name, 4);
    for (const GLenum target : {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_PACK_BUFFER})
        glBindBuffer(target, 0);
}

}  // namespace talus::gl

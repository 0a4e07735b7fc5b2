// Owners for OpenGL's object names.
#pragma once

#include <absl/functional/function_ref.h>
#include <epoxy/gl.h>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <talus/image.hpp>
#include <utility>

namespace talus::gl {

enum class Kind : std::uint8_t {
    buffer,
    texture,
    framebuffer,
    sampler,
    vertex_array,
    program,
    query
};

void destroy(Kind kind, GLuint name);

template <Kind K>
class Object {
public:
    Object() = default;
    explicit Object(GLuint name) : name_(name) {}
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() {
        if (name_ != 0) destroy(K, name_);
    }

    operator GLuint() const { return name_; }

private:
    GLuint name_ = 0;
};

using Buffer = Object<Kind::buffer>;
using Texture = Object<Kind::texture>;
using Framebuffer = Object<Kind::framebuffer>;
using Sampler = Object<Kind::sampler>;
using VertexArray = Object<Kind::vertex_array>;
using Program = Object<Kind::program>;
using Query = Object<Kind::query>;

/// These make objects that have no storage yet.
Buffer make_buffer();
Buffer make_buffer(std::size_t bytes, const void* contents, GLbitfield flags = 0);
Texture make_texture(GLenum target);
Texture make_mipmapped_texture(const Image& image);
/// A view of a buffer that shaders read with texelFetch.
Texture make_buffer_texture(GLuint buffer, GLenum format);
Framebuffer make_framebuffer();
Sampler make_sampler();
void set_sampling(GLuint texture, GLint filter, GLint wrap);
VertexArray make_vertex_array();
Query make_query(GLenum target);

/// Each source is a whole shader.
Result<Program> link_program(const std::string& vertex, const std::string& fragment);

/// Replaces a buffer's contents without waiting for draws that still read the old ones.
template <class Items>
void stream(GLuint buffer, const Items& items) {
    glNamedBufferData(buffer, static_cast<GLsizeiptr>(items.size() * sizeof(items[0])),
                      items.data(), GL_STREAM_DRAW);
}

GLint integer(GLenum name);
std::string_view text(GLenum name);
/// Whether the current context draws on the CPU.
bool is_software();
/// The card's own memory in bytes, where the driver tells.
std::optional<std::size_t> video_memory();
/// Returns false if the driver runs out of memory in `allocate`. It clears every error flag, and
/// waits for a driver's own thread, so it is not for every frame.
[[nodiscard]] bool try_allocate(absl::FunctionRef<void()> allocate);
/// Pixels go to and from plain memory in tight rows, whatever the host had set.
void reset_pixel_transfers();

}  // namespace talus::gl

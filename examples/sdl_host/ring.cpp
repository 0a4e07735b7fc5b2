#include "ring.hpp"

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

namespace {

constexpr int vertex_count = 64 * 24 * 6;

// A tilted torus of 64 by 24 quads, made from the numbers of its vertices.
constexpr const char* vertex_shader = R"(#version 450 core
layout(location = 0) uniform mat4 view_projection;
layout(location = 1) uniform vec3 from_camera;
out vec3 normal;
void main() {
    const ivec2 corners[6] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    const mat3 tilt = mat3(0.96, 0.28, 0.0, -0.28, 0.96, 0.0, 0.0, 0.0, 1.0);
    int quad = gl_VertexID / 6;
    vec2 turn = radians(360.0) * vec2(ivec2(quad % 64, quad / 64) + corners[gl_VertexID % 6]) / vec2(64, 24);
    vec3 spoke = vec3(cos(turn.x), 0.0, sin(turn.x));
    normal = tilt * (spoke * cos(turn.y) + vec3(0.0, sin(turn.y), 0.0));
    gl_Position = view_projection * vec4(from_camera + tilt * spoke * 15.0 + normal * 2.0, 1.0);
})";

constexpr const char* fragment_shader = R"(#version 450 core
in vec3 normal;
out vec4 colour;
void main() {
    colour = vec4(vec3(1.0, 0.75, 0.15) * (0.65 + 0.35 * normalize(normal).y), 1.0);
})";

void attach(GLuint program, GLenum stage, const char* source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

}  // namespace

Ring::Ring() : program_(glCreateProgram()) {
    attach(program_, GL_VERTEX_SHADER, vertex_shader);
    attach(program_, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program_);
    GLint linked = GL_FALSE;
    glGetProgramiv(program_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) throw std::runtime_error("the driver rejected the ring's shaders");
    glGenVertexArrays(1, &no_attributes_);
}

Ring::~Ring() {
    glDeleteVertexArrays(1, &no_attributes_);
    glDeleteProgram(program_);
}

void Ring::draw(const std::array<float, 16>& view_projection, talus::Vec3d from_camera) const {
    // Talus leaves OpenGL's defaults behind, so the depth test is off.
    glEnable(GL_DEPTH_TEST);
    glUseProgram(program_);
    glUniformMatrix4fv(0, 1, GL_FALSE, view_projection.data());
    glUniform3f(1, static_cast<float>(from_camera.x), static_cast<float>(from_camera.y),
                static_cast<float>(from_camera.z));
    glBindVertexArray(no_attributes_);
    glDrawArrays(GL_TRIANGLES, 0, vertex_count);
}

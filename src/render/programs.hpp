#pragma once

#include <absl/container/flat_hash_map.h>

#include <initializer_list>
#include <string>

#include "render/gl.hpp"

namespace talus {

/// A name that the shaders test with #ifdef, and whether to define it.
struct Define {
    const char* name;
    bool is_set = true;
};

/// Builds programs from the embedded shaders when they are first used.
/// `./dev lint` puts them together in the same way.
class Programs {
public:
    bool relays_uniforms = false;  ///< See RELAYED in `frame.glsl`.
    int links = 0;                 ///< Counts the programs that are built.

    /// Makes `name.frag` current, with `name.vert`, or with `screen.vert` if there is none. False
    /// if the driver rejects it, and then `take_failure` says why.
    bool use(std::string_view name, std::initializer_list<Define> defines = {});
    /// Draws the current program over the whole viewport.
    void draw_full_screen() const { draw_triangles(1); }
    /// For a vertex shader that has no attributes.
    void draw_triangles(int count) const;

    /// Reports a rejection since the last call. The programs that failed are built again when they
    /// are next used.
    [[nodiscard]] Status take_failure();

private:
    absl::flat_hash_map<std::string, gl::Program> programs_;
    gl::VertexArray no_attributes_ = gl::make_vertex_array();
    Status failure_;
};

}  // namespace talus

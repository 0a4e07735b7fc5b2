#pragma once

#include <absl/container/flat_hash_map.h>

#include "frame/effect_frame.hpp"
#include "render/gl.hpp"

namespace talus {

/// The GPU's side of particles, decals and moving lights.
class EffectRenderer {
public:
    /// Makes a lit program current, by its shader and variant. False if there is none.
    using UseProgram = absl::FunctionRef<bool(std::string_view, const char*)>;

    EffectRenderer();

    /// Uploads what the frame needs, frees the images that nobody holds, and binds the lights.
    [[nodiscard]] Status prepare(const EffectFrame& frame);
    /// Leaves blending off and depth writes on.
    void draw(const EffectFrame& frame, EffectPass pass, Vec3d eye, UseProgram use) const;

    [[nodiscard]] std::size_t bytes() const;

private:
    struct Uploaded {
        std::weak_ptr<const EffectTexture>
            source;  // which also keeps its address from being reused
        gl::Texture texture;
        std::size_t bytes = 0;
    };

    [[nodiscard]] Status upload_texture(const std::shared_ptr<const EffectTexture>& source);
    [[nodiscard]] Status upload_particles(const EffectFrame& frame);
    [[nodiscard]] Status upload_lights(const EffectFrame& frame);
    void bind_texture(const EffectTexture* source) const;
    void draw_particles(const EffectFrame& frame, EffectPass pass, Vec3d eye) const;
    void draw_decals(const EffectFrame& frame, EffectPass pass) const;

    absl::flat_hash_map<const EffectTexture*, Uploaded> textures_;
    gl::Texture white_;

    gl::Buffer particles_, particle_indices_;
    gl::Texture particle_view_;
    gl::VertexArray particle_layout_ = gl::make_vertex_array();
    std::size_t particle_capacity_ = 0;

    gl::Buffer decal_vertices_ = gl::make_buffer();
    gl::VertexArray decal_layout_ = gl::make_vertex_array();

    gl::Texture light_volumes_;
    std::vector<std::weak_ptr<const LightVolume>> lights_uploaded_;  ///< One for each slot.
};

}  // namespace talus

#pragma once

#include <absl/container/node_hash_map.h>

#include <glm/mat4x4.hpp>

#include <span>
#include "frame/frame.hpp"
#include "render/gl.hpp"

namespace talus {

/// Draws props instanced: one call for each material of each model, however many there are.
class PropBatches {
public:
    enum class Pass : std::uint8_t { solid, blended };

    PropBatches();

    /// Models are uploaded when they are first drawn.
    void build(std::span<const PropDraw> props, Vec3d eye);
    [[nodiscard]] bool has(Pass pass) const { return has_[static_cast<std::size_t>(pass)]; }
    /// Draws one pass with the current `prop` program. Returns the number of draw calls.
    // NOLINTNEXTLINE(modernize-use-nodiscard)
    int draw(Pass pass, bool culls_backs) const;
    /// Frees the models that nobody holds any more.
    void sweep();
    /// Reports, once for each, a model that the GPU had no room for. Its props are left out.
    [[nodiscard]] Status take_failure() { return std::exchange(failure_, {}); }

    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    /// The attributes of `prop.vert`.
    struct Instance {
        std::array<glm::vec4, 3> rows;
        Light light;
        Colour tint;
    };
    struct Uploaded {
        std::weak_ptr<const TriangleModel> model;  // which also keeps its address from being reused
        gl::Buffer vertices, indices, glow_uvs;
        std::vector<gl::Texture> textures;
        std::size_t bytes = 0;
        std::uint64_t last_build = 0;
        GLuint first_instance = 0, instances = 0;
    };

    Uploaded& upload(const std::shared_ptr<const TriangleModel>& model);
    void bind(const Uploaded& uploaded, const TriangleModel::Material& material) const;

    absl::node_hash_map<const TriangleModel*, Uploaded> models_;
    std::vector<std::pair<const TriangleModel*, Uploaded*>> batches_;
    std::vector<Instance> instances_;
    std::array<bool, 2> has_{};
    std::uint64_t builds_ = 0;
    std::size_t bytes_ = 0;
    Status failure_;
    gl::Buffer instance_buffer_ = gl::make_buffer();
    gl::VertexArray layout_ = gl::make_vertex_array();
    gl::Texture white_;
    std::array<gl::Sampler, 18> samplers_;  // three wrap modes for each axis, and two filters
};

}  // namespace talus

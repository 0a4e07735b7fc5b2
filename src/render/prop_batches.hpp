#pragma once

#include <absl/container/node_hash_map.h>

#include <glm/mat4x4.hpp>

#include <span>
#include "frame/frame.hpp"
#include "render/gl.hpp"

namespace talus {

/// Draws props instanced: one call for each material of each model, however many there are. Those
/// that are posed are a batch of their own. What blends is sorted far to near, and shares a call
/// only with its neighbours in that order.
class PropBatches {
public:
    enum class Pass : std::uint8_t { solid, blended };

    PropBatches();

    /// Models are uploaded when they are first drawn.
    /// Unless it `blends_faded`, faded props stay in the solid pass, where casters are dithered.
    void build(std::span<const PropDraw> props, Vec3d eye, bool blends_faded = false);
    /// Once a frame, before anything posed is drawn.
    void upload_poses(std::span<const std::array<float, 4>> poses);
    /// Draws one pass. `use` makes a `prop` program current, SKINNED or not, or returns false.
    /// Returns the number of draw calls.
    // NOLINTNEXTLINE(modernize-use-nodiscard)
    int draw(Pass pass, bool culls_backs, absl::FunctionRef<bool(bool is_skinned)> use) const;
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
        Colour tint;  ///< Its alpha is the opacity.
        std::int32_t pose;
    };
    struct Uploaded {
        std::weak_ptr<const TriangleModel> model;  // which also keeps its address from being reused
        gl::Buffer vertices, indices, glow_uvs, rig_vertices, deltas;
        gl::Texture delta_texture;
        std::vector<gl::Texture> textures;
        std::size_t bytes = 0;
        std::uint64_t last_build = 0;
        std::array<int, 2> surfaces{};  // by Pass
        std::array<int, 2> batches{};   // in the last build's solid pass: at rest, and posed
    };
    struct Batch {
        const TriangleModel* model;
        const Uploaded* uploaded;
        bool is_posed, is_faded = false;
        GLuint first_instance = 0, instances = 0;
    };
    struct Blended {
        double distance;
        const PropDraw* prop;
        const Uploaded* uploaded;
    };

    Uploaded& upload(const std::shared_ptr<const TriangleModel>& model);
    void bind(const Uploaded& uploaded, const TriangleModel::Material& material) const;
    void add_blended(Vec3d eye, bool blends_faded);
    void bind_geometry(const Batch& batch) const;
    [[nodiscard]] int draw_surfaces(const Batch& batch, Pass pass, bool culls_backs) const;
    static Instance instance_of(const PropDraw& prop, Vec3d eye);

    absl::node_hash_map<const TriangleModel*, Uploaded> models_;
    std::array<std::vector<Batch>, 2> batches_;           // by Pass
    std::vector<std::pair<const PropDraw*, int>> solid_;  // with its batch
    std::vector<Blended> blended_;
    std::vector<Instance> instances_;
    std::uint64_t builds_ = 0;
    std::size_t bytes_ = 0;
    Status failure_;
    gl::Buffer instance_buffer_ = gl::make_buffer();
    gl::Buffer pose_buffer_ = gl::make_buffer();
    gl::Texture pose_texture_;
    std::array<gl::VertexArray, 2> layouts_;  // at rest, and posed
    gl::Texture white_;
    std::array<gl::Sampler, 18> samplers_;  // three wrap modes for each axis, and two filters
};

}  // namespace talus

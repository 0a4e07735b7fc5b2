#pragma once

#include <glm/mat3x3.hpp>

#include "render/terrain_batches.hpp"

namespace talus {

/// Draws block bodies from the terrain's pool, with its shaders: each is drawn in its own frame,
/// from where the eye is there, and turned at the last step.
class BodyBatches {
public:
    /// Says which uniforms the program has.
    enum class Shading : std::uint8_t { none, debug, lit };

    /// Only `cutout_backs` and `translucent` of the reach count, and whether it has any for plants.
    void build(std::span<const BodyDraw> bodies, Vec3d eye, TerrainBatches::Reach reach,
               MeshPool& pool);
    [[nodiscard]] bool has(TerrainPass pass) const { return !runs_of(pass).empty(); }
    /// Draws a pass with the current `body` program. Returns the number of draw calls.
    // NOLINTNEXTLINE(modernize-use-nodiscard)
    int draw(TerrainPass pass, Shading shading) const;

    [[nodiscard]] std::size_t quads() const { return quads_; }

private:
    /// The uniforms and the attributes of one section.
    struct Instance {
        glm::mat3 world_from_body;
        std::array<float, 3> eye_fraction;
        std::array<float, 4> land_light, corner_and_scale;
        std::array<GLint, 4> data;
    };
    /// Quads that lie together in the pool.
    struct Run {
        std::size_t instance;
        GLuint first, count;
    };

    [[nodiscard]] const std::vector<Run>& runs_of(TerrainPass pass) const {
        return runs_[static_cast<std::size_t>(pass)];
    }
    /// Draws the groups from `first_group` on whose bits are set, for the latest instance.
    void add(TerrainPass pass, const SectionMesh& mesh, int first_group, unsigned groups);

    std::vector<Instance> instances_;
    std::array<std::vector<Run>, terrain_pass_count> runs_;
    std::size_t quads_ = 0;
    gl::Buffer indices_;
    gl::VertexArray layout_;
};

}  // namespace talus

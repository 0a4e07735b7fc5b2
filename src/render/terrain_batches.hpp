#pragma once

#include <array>
#include <vector>

#include "frame/frame.hpp"
#include "render/mesh_pool.hpp"
#include "render/software_occlusion/quad_culler.hpp"

namespace talus {

/// Each pass is one multi-draw, however many sections it holds.
enum class TerrainPass : std::uint8_t { near, cutout, plants, far, translucent, ground };
inline constexpr std::size_t terrain_pass_count = 6;

struct TerrainPassInfo {
    const char* name;
    const char* variant;
    bool two_sided, has_holes;
    int pieces = 1;  ///< Into which a software renderer has it cut.
};
inline const TerrainPassInfo& info_of(TerrainPass pass) {
    static constexpr std::array<TerrainPassInfo, terrain_pass_count> passes{{
        {"near", "NEAR", false, false, 3},
        {"cutout", "CUTOUT", false, true},
        {"plants", "PLANTS", true, true},
        {"far", "FAR", false, false, 2},
        {"translucent", "TRANSLUCENT", true, false},
        {"ground", "LIT", false, false},
    }};
    return passes[static_cast<std::size_t>(pass)];
}

/// As many as 16-bit indices can reach, short of the one that may restart a primitive.
inline constexpr GLuint max_quads_per_command = 16'383;
inline constexpr GLuint indices_per_quad = 6;
/// The index buffer for that many quads, and for a patch of smooth ground.
gl::Buffer make_quad_indices();

/// Turns a draw list into OpenGL's indirect commands.
class TerrainBatches {
public:
    /// How far from the eye textures and plants are drawn.
    struct Reach {
        float textures, plants;
        bool cutout_backs = false;
        bool translucent = true;
        bool sways = false;
        bool unsorted = false;  ///< Translucent faces stay in the order that the view needs.

        friend bool operator==(const Reach&, const Reach&) = default;
    };

    TerrainBatches();

    /// With a culler, only the quads that it finds visible are drawn, and all translucent ones.
    void build(std::span<const SectionDraw> sections, Vec3d eye, Reach reach, MeshPool& pool,
               QuadCuller* quad_culler = nullptr);
    /// Reuses the last commands, for the same sections. Returns false if they left some out.
    [[nodiscard]] bool repeat(std::span<const SectionDraw> sections, MeshPool& pool) const;
    [[nodiscard]] bool has(TerrainPass pass) const { return !commands_of(pass).empty(); }
    /// Whether it has lamplight, or faces of models or flows, which need the shaders' options LAMPS
    /// and PARTS.
    [[nodiscard]] bool has_lamps_or_parts() const { return has_lamps_or_parts_; }
    [[nodiscard]] int commands() const;
    /// Draws a pass, whose program and textures must be bound. Returns the number of draw calls,
    /// which is 1 unless it is cut into `pieces`.
    // NOLINTNEXTLINE(modernize-use-nodiscard)
    int draw(TerrainPass pass, int pieces = 1) const;

    /// Whether every quad has a 32-bit id of its own. Only an extreme scene has too many.
    [[nodiscard]] bool fits_visibility_buffer() const { return fits_visibility_buffer_; }
    /// The sections, as a texture for `visibility_shading.frag`.
    [[nodiscard]] GLuint sections() const { return instance_view_; }

    [[nodiscard]] std::size_t quads() const { return quads_; }
    /// Sections left out because the pool was full.
    [[nodiscard]] int dropped() const { return dropped_; }

private:
    struct Command {
        GLuint index_count, instance_count, first_index;
        GLint base_vertex;
        GLuint base_instance;
    };
    /// What the shaders know about a section.
    struct Instance {
        std::array<float, 4> corner_and_scale;  ///< From the eye's block; the size of its cells.
        std::uint32_t first_quad, first_shade;
        std::uint32_t lamp_stride;  ///< Its top byte is `SectionDraw::fade`.
        std::uint32_t id_offset;    ///< Added to a quad's index in the pool, this gives its id.
    };

    [[nodiscard]] const std::vector<Command>& commands_of(TerrainPass pass) const {
        return commands_[static_cast<std::size_t>(pass)];
    }
    void add_section(const SectionDraw& section, MeshPool::Allocation place, Reach reach);
    /// Draws the groups from `first_group` on whose bits are set, for the latest instance.
    void add(TerrainPass pass, const SectionMesh& mesh, MeshPool::Allocation place, int first_group,
             unsigned groups);
    void add_visible(TerrainPass pass, const SectionMesh& mesh, MeshPool::Allocation place,
                     int first_group, unsigned groups);
    [[nodiscard]] bool culls_quads_in(TerrainPass pass) const {
        return quad_culler_ != nullptr && pass < TerrainPass::translucent;
    }

    /// Draws the latest instance as smooth ground, with a skirt for each bit of `skirts`.
    void add_patch(unsigned skirts);

    std::array<std::vector<Command>, terrain_pass_count> commands_;
    std::array<gl::Buffer, terrain_pass_count> command_buffers_;
    std::vector<Instance> instances_;
    std::vector<std::size_t> instance_sections_;  ///< Their places in the draw list.
    gl::Buffer instance_buffer_, index_buffer_;
    QuadCuller* quad_culler_ = nullptr;
    bool cutout_backs_ = false;
    std::vector<std::uint32_t> visible_indices_;
    gl::Buffer visible_index_buffer_;
    gl::Texture instance_view_;
    gl::VertexArray layout_;
    std::size_t quads_ = 0;
    int dropped_ = 0;
    bool has_lamps_or_parts_ = false;
    bool is_unsteady_ =
        false;  ///< The latest instance sways or fades, so its quads may be anywhere.
    bool fits_visibility_buffer_ = true;
};

}  // namespace talus

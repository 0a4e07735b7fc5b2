#include "render/terrain_batches.hpp"

#include <algorithm>
#include <bit>

#include "generate/ground_patch.hpp"

namespace talus {
namespace {

constexpr int quad_id_bits = 18;
constexpr unsigned every_facing = (1U << cube_facings) - 1;

// A patch's indices follow the quads': its surface, then a skirt for each of `skirt_facings`.
constexpr GLuint first_patch_index = max_quads_per_command * indices_per_quad;
constexpr GLuint patch_indices = section_area * indices_per_quad;
constexpr GLuint skirt_indices = 2 * section_size * indices_per_quad;

void add_patch_indices(std::vector<std::uint16_t>& indices) {
    constexpr int side = GroundPatch::side;
    const auto add = [&](int a, int b, int c, int d) {
        for (const int vertex : {a, b, c, c, b, d})
            indices.push_back(static_cast<std::uint16_t>(vertex));
    };
    for (int cell = 0; cell < section_area; ++cell) {
        const int first = cell / section_size * side + cell % section_size;
        add(first, first + side, first + 1, first + side + 1);
    }
    // A vertex's number plus this is the foot of the skirt under it.
    constexpr int foot = side * side;
    for (const auto& [start, step] :
         {std::pair{0, side}, {side - 1, side}, {0, 1}, {foot - side, 1}}) {
        for (int top = start; top < start + section_size * step; top += step) {
            add(top, top + foot, top + step, top + step + foot);
            add(top, top + step, top + foot, top + step + foot);
        }
    }
}

}  // namespace

gl::Buffer make_quad_indices() {
    std::vector<std::uint16_t> indices;
    indices.reserve(std::size_t{max_quads_per_command} * indices_per_quad);
    for (GLuint quad = 0; quad < max_quads_per_command; ++quad) {
        for (const GLuint corner : {0, 1, 2, 2, 1, 3})
            indices.push_back(static_cast<std::uint16_t>(4 * quad + corner));
    }
    add_patch_indices(indices);
    return gl::make_buffer(indices.size() * sizeof(indices[0]), indices.data());
}

TerrainBatches::TerrainBatches()
    : instance_buffer_(gl::make_buffer()),
      index_buffer_(make_quad_indices()),
      visible_index_buffer_(gl::make_buffer()),
      layout_(gl::make_vertex_array()) {
    for (gl::Buffer& buffer : command_buffers_) buffer = gl::make_buffer();
    glVertexArrayVertexBuffer(layout_, 0, instance_buffer_, 0, sizeof(Instance));
    glVertexArrayBindingDivisor(layout_, 0, 1);
    glVertexArrayAttribFormat(layout_, 0, 4, GL_FLOAT, GL_FALSE,
                              offsetof(Instance, corner_and_scale));
    glVertexArrayAttribIFormat(layout_, 1, 4, GL_INT, offsetof(Instance, first_quad));
    for (const GLuint attribute : {0, 1}) {
        glVertexArrayAttribBinding(layout_, attribute, 0);
        glEnableVertexArrayAttrib(layout_, attribute);
    }
}

void TerrainBatches::add(TerrainPass pass, const SectionMesh& mesh, MeshPool::Allocation place,
                         int first_group, unsigned groups) {
    if (culls_quads_in(pass)) return add_visible(pass, mesh, place, first_group, groups);
    std::vector<Command>& commands = commands_[static_cast<std::size_t>(pass)];
    const auto instance = static_cast<GLuint>(instances_.size() - 1);
    for (; groups != 0; groups &= groups - 1) {
        const int group = first_group + std::countr_zero(groups);
        for (GLuint quad = mesh.starts[group]; quad < mesh.starts[group + 1];) {
            const GLuint count = std::min(mesh.starts[group + 1] - quad, max_quads_per_command);
            const auto vertex = static_cast<GLint>(4 * (place.first_quad + quad));
            quad += count;
            quads_ += count;
            if (!commands.empty() && commands.back().base_instance == instance) {
                Command& last = commands.back();
                const GLuint last_count = last.index_count / indices_per_quad;
                if (last.base_vertex + static_cast<GLint>(4 * last_count) == vertex &&
                    last_count + count <= max_quads_per_command) {
                    last.index_count += count * indices_per_quad;
                    continue;
                }
            }
            commands.push_back({count * indices_per_quad, 1, 0, vertex, instance});
        }
    }
}

void TerrainBatches::add_visible(TerrainPass pass, const SectionMesh& mesh,
                                 MeshPool::Allocation place, int first_group, unsigned groups) {
    using Faces = QuadCuller::Faces;
    const Faces cutout = cutout_backs_ ? Faces::two_sided : Faces::cutout;
    Faces faces = pass == TerrainPass::cutout ? cutout : Faces::opaque;
    if (is_unsteady_ && (pass == TerrainPass::cutout || pass == TerrainPass::plants))
        faces = Faces::all;
    const auto first = static_cast<GLuint>(visible_indices_.size());
    for (; groups != 0; groups &= groups - 1) {
        const int group = first_group + std::countr_zero(groups);
        quad_culler_->cull(mesh.groups(group, group + 1), mesh.starts[group], faces,
                           visible_indices_);
    }
    const GLuint count = static_cast<GLuint>(visible_indices_.size()) - first;
    if (count == 0) return;
    quads_ += count / indices_per_quad;
    commands_[static_cast<std::size_t>(pass)].push_back(
        {count, 1, first, static_cast<GLint>(4 * place.first_quad),
         static_cast<GLuint>(instances_.size() - 1)});
}

void TerrainBatches::add_patch(unsigned skirts) {
    std::vector<Command>& commands = commands_[static_cast<std::size_t>(TerrainPass::ground)];
    const auto instance = static_cast<GLuint>(instances_.size() - 1);
    commands.push_back({patch_indices, 1, first_patch_index, 0, instance});
    quads_ += section_area;
    for (; skirts != 0; skirts &= skirts - 1) {
        const auto side = static_cast<GLuint>(std::countr_zero(skirts));
        commands.push_back({skirt_indices, 1,
                            first_patch_index + patch_indices + side * skirt_indices, 0, instance});
    }
}

void TerrainBatches::add_section(const SectionDraw& section, MeshPool::Allocation place,
                                 Reach reach) {
    const SectionMesh& mesh = **section.mesh;
    if (!mesh.patch.empty()) return add_patch(section.skirts);
    const bool textured = section.distance < reach.textures || section.fade != 0;
    TerrainPass solid = textured ? TerrainPass::near : TerrainPass::far;
    if (section.fade != 0) solid = TerrainPass::cutout;  // the pass that can discard
    const unsigned facings = mesh.has_turned_faces ? every_facing : section.facings;
    constexpr float sway_reach = 72;  // as in `quad.glsl`
    is_unsteady_ = section.fade != 0 || (reach.sways && section.distance < sway_reach);
    has_lamps_or_parts_ = has_lamps_or_parts_ || mesh.has_parts || mesh.is_near_lamp;
    add(solid, mesh, place, quad_group::opaque, facings);
    add(textured ? TerrainPass::cutout : TerrainPass::far, mesh, place, quad_group::cutout,
        textured && reach.cutout_backs ? every_facing : facings);
    add(solid, mesh, place, quad_group::skirts, section.skirts);
    if (section.fade < 0) return;
    if (section.distance < reach.plants)
        add(TerrainPass::plants, mesh, place, quad_group::plants, 1);
    // Both sides of water and glass are seen.
    if (reach.translucent)
        add(TerrainPass::translucent, mesh, place, quad_group::translucent, every_facing);
}

void TerrainBatches::build(std::span<const SectionDraw> sections, Vec3d eye, Reach reach,
                           MeshPool& pool, QuadCuller* quad_culler) {
    const BlockPos eye_block = block_at(eye);
    quad_culler_ = quad_culler;
    cutout_backs_ = reach.cutout_backs;
    visible_indices_.clear();
    has_lamps_or_parts_ = false;
    fits_visibility_buffer_ = true;
    for (auto& commands : commands_) commands.clear();
    instances_.clear();
    instance_sections_.clear();
    quads_ = 0;
    dropped_ = 0;
    for (const SectionDraw& section : sections) {
        const SectionMesh& mesh = **section.mesh;
        const BlockPos corner = section.corner - eye_block;
        if (quad_culler != nullptr && mesh.patch.empty()) {
            quad_culler->begin_section(corner, section.lod);
            if (!quad_culler->may_be_visible(section.skirts != 0 ? section_box : mesh.bounds))
                continue;
        }
        const auto place = pool.place(*section.mesh);
        if (!place) {
            ++dropped_;
            continue;
        }
        instance_sections_.push_back(static_cast<std::size_t>(&section - sections.data()));
        instances_.push_back(
            {{static_cast<float>(corner.x), static_cast<float>(corner.y),
              static_cast<float>(corner.z), static_cast<float>(1 << section.lod)},
             place->first_quad,
             place->first_shade,
             mesh.lamp_stride | static_cast<std::uint32_t>(static_cast<std::uint8_t>(section.fade))
                                    << 24,
             static_cast<std::uint32_t>(instances_.size() << quad_id_bits) - place->first_quad});
        fits_visibility_buffer_ = fits_visibility_buffer_ &&
                                  mesh.quads.size() <= 1U << quad_id_bits &&
                                  instances_.size() <= 1U << (32 - quad_id_bits);
        if (reach.translucent && mesh.needs_sorting && !reach.unsorted)
            pool.sort_translucent(mesh, (corner * -1) >> section.lod);
        add_section(section, *place, reach);
    }
    std::ranges::reverse(commands_[static_cast<std::size_t>(TerrainPass::translucent)]);

    if (quad_culler != nullptr) gl::stream(visible_index_buffer_, visible_indices_);
    gl::stream(instance_buffer_, instances_);
    // A view keeps the size that its buffer had when it was attached.
    if (instance_view_ == 0) instance_view_ = gl::make_texture(GL_TEXTURE_BUFFER);
    if (!instances_.empty()) glTextureBuffer(instance_view_, GL_RGBA32I, instance_buffer_);
    for (std::size_t pass = 0; pass < terrain_pass_count; ++pass)
        gl::stream(command_buffers_[pass], commands_[pass]);
}

bool TerrainBatches::repeat(std::span<const SectionDraw> sections, MeshPool& pool) const {
    return dropped_ == 0 && std::ranges::all_of(instance_sections_, [&](std::size_t index) {
               return pool.place(*sections[index].mesh).has_value();
           });
}

int TerrainBatches::commands() const {
    std::size_t total = 0;
    for (const auto& commands : commands_) total += commands.size();
    return static_cast<int>(total);
}

int TerrainBatches::draw(TerrainPass pass, int pieces) const {
    glVertexArrayElementBuffer(layout_,
                               culls_quads_in(pass) ? visible_index_buffer_ : index_buffer_);
    glBindVertexArray(layout_);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, command_buffers_[static_cast<std::size_t>(pass)]);
    const std::size_t count = commands_of(pass).size();
    constexpr std::size_t fewest_worth_cutting = 128;
    if (count < fewest_worth_cutting) pieces = 1;
    for (int piece = 0; piece < pieces; ++piece) {
        // Those near the eye cover the most pixels, so the first pieces are the smallest.
        const auto start_of = [&](int index) {
            return count * index * (index + 1) / pieces / (pieces + 1);
        };
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
        const auto* offset = reinterpret_cast<const void*>(start_of(piece) * sizeof(Command));
        glMultiDrawElementsIndirect(
            GL_TRIANGLES, culls_quads_in(pass) ? GL_UNSIGNED_INT : GL_UNSIGNED_SHORT, offset,
            static_cast<GLsizei>(start_of(piece + 1) - start_of(piece)), 0);
        if (pieces > 1) glFlush();
    }
    return pieces;
}

}  // namespace talus

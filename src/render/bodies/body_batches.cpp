#include "render/bodies/body_batches.hpp"

#include <bit>

namespace talus {

void BodyBatches::add(TerrainPass pass, const SectionMesh& mesh, int first_group, unsigned groups) {
    std::vector<Run>& runs = runs_[static_cast<std::size_t>(pass)];
    const std::size_t instance = instances_.size() - 1;
    for (; groups != 0; groups &= groups - 1) {
        const int group = first_group + std::countr_zero(groups);
        const GLuint first = static_cast<GLuint>(instances_.back().data[0]) + mesh.starts[group];
        const GLuint count = mesh.starts[group + 1] - mesh.starts[group];
        quads_ += count;
        if (!runs.empty() && runs.back().instance == instance &&
            runs.back().first + runs.back().count == first) {
            runs.back().count += count;
        } else if (count > 0) {
            runs.push_back({instance, first, count});
        }
    }
}

void BodyBatches::build(std::span<const BodyDraw> bodies, Vec3d eye, TerrainBatches::Reach reach,
                        MeshPool& pool) {
    constexpr unsigned all_facings = (1U << cube_facings) - 1;
    instances_.clear();
    for (auto& runs : runs_) runs.clear();
    quads_ = 0;
    if (!bodies.empty() && layout_ == 0) {
        indices_ = make_quad_indices();
        layout_ = gl::make_vertex_array();
        glVertexArrayElementBuffer(layout_, indices_);
    }
    for (const auto& [pose, sections, light] : bodies) {
        Instance instance{};
        Vec3d eye_aboard;
        for (int axis = 0; axis < 3; ++axis) {
            const auto [x, y, z] = pose.axes[axis];
            instance.world_from_body[axis] = glm::vec3(x, y, z);
            eye_aboard[axis] = dot(eye - pose.origin, pose.axes[axis]);
            instance.eye_fraction[axis] =
                static_cast<float>(eye_aboard[axis] - std::floor(eye_aboard[axis]));
        }
        const auto share = [](std::uint8_t level) {
            return static_cast<float>(level) / full_light;
        };
        instance.land_light = {share(light.red), share(light.green), share(light.blue),
                               share(light.sky)};
        for (const SectionDraw& section : sections) {
            const SectionMesh& mesh = **section.mesh;
            const auto place = pool.place(*section.mesh);
            if (!place) continue;
            const BlockPos corner = section.corner - block_at(eye_aboard);
            instance.corner_and_scale = {static_cast<float>(corner.x), static_cast<float>(corner.y),
                                         static_cast<float>(corner.z), 1};
            instance.data = {static_cast<GLint>(place->first_quad),
                             static_cast<GLint>(place->first_shade),
                             static_cast<GLint>(mesh.lamp_stride), 0};
            instances_.push_back(instance);
            const unsigned facings = mesh.has_turned_faces ? all_facings : section.facings;
            add(TerrainPass::near, mesh, quad_group::opaque, facings);
            add(TerrainPass::cutout, mesh, quad_group::cutout,
                reach.cutout_backs ? all_facings : facings);
            if (section.distance < reach.plants)
                add(TerrainPass::plants, mesh, quad_group::plants, 1);
            if (!reach.translucent) continue;
            if (mesh.needs_sorting) pool.sort_translucent(mesh, corner * -1);
            add(TerrainPass::translucent, mesh, quad_group::translucent, all_facings);
        }
    }
    std::ranges::reverse(runs_[static_cast<std::size_t>(TerrainPass::translucent)]);
}

int BodyBatches::draw(TerrainPass pass, Shading shading) const {
    glBindVertexArray(layout_);
    int calls = 0;
    for (const auto& [index, first, count] : runs_of(pass)) {
        const Instance& instance = instances_[index];
        glUniformMatrix3fv(4, 1, GL_FALSE, &instance.world_from_body[0].x);
        glUniform3fv(8, 1, instance.eye_fraction.data());
        glUniform4fv(9, 1, instance.corner_and_scale.data());
        if (shading != Shading::none) glUniform4iv(10, 1, instance.data.data());
        if (shading == Shading::lit) glUniform4fv(11, 1, instance.land_light.data());
        for (GLuint done = 0; done < count; done += max_quads_per_command, ++calls) {
            const GLuint quads = std::min(count - done, max_quads_per_command);
            glDrawElementsBaseVertex(GL_TRIANGLES, static_cast<GLsizei>(quads * indices_per_quad),
                                     GL_UNSIGNED_SHORT, nullptr,
                                     static_cast<GLint>(4 * (first + done)));
        }
    }
    return calls;
}

}  // namespace talus

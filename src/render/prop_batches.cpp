#include "render/prop_batches.hpp"

#include "core/error.hpp"
#include "render/texture_units.hpp"

namespace talus {
namespace {

enum PropBinding : std::uint8_t { vertex_binding, instance_binding, glow_uv_binding, rig_binding };

PropBatches::Pass pass_of(const TriangleModel::Surface& surface) {
    return (surface.material.flags & TriangleModel::blended) != 0 ? PropBatches::Pass::blended
                                                                  : PropBatches::Pass::solid;
}

constexpr std::size_t slot_of(PropBatches::Pass pass) {
    return static_cast<std::size_t>(pass);
}

std::size_t sampler_slot(const TriangleModel::Sampler& sampler) {
    return static_cast<std::size_t>(sampler.wrap_u) + 3 * static_cast<std::size_t>(sampler.wrap_v) +
           (sampler.nearest ? 9 : 0);
}

}  // namespace

PropBatches::PropBatches() : white_(gl::make_mipmapped_texture({{1, 1}, {{255, 255, 255}}})) {
    using Vertex = TriangleModel::Vertex;
    for (const bool is_posed : {false, true}) {
        const gl::VertexArray& layout = layouts_[std::size_t{is_posed}] = gl::make_vertex_array();
        GLuint attribute = 0;
        const auto declare = [&](GLuint binding, GLint size, GLenum type, std::size_t offset) {
            // Colours and light levels are bytes, which the shader reads as floats.
            if (type == GL_FLOAT || type == GL_UNSIGNED_BYTE) {
                glVertexArrayAttribFormat(layout, attribute, size, type, GL_FALSE,
                                          static_cast<GLuint>(offset));
            } else {
                glVertexArrayAttribIFormat(layout, attribute, size, type,
                                           static_cast<GLuint>(offset));
            }
            glVertexArrayAttribBinding(layout, attribute, binding);
            glEnableVertexArrayAttrib(layout, attribute++);
        };
        static_assert(offsetof(Vertex, normal) == offsetof(Rig::Vertex, normal));
        const GLuint shape = is_posed ? rig_binding : vertex_binding;
        declare(shape, 3, GL_FLOAT, 0);
        declare(shape, 3, GL_FLOAT, offsetof(Vertex, normal));
        declare(vertex_binding, 2, GL_FLOAT, offsetof(Vertex, uv));
        declare(vertex_binding, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, colour));
        for (std::size_t row = 0; row < 3; ++row)
            declare(instance_binding, 4, GL_FLOAT, row * sizeof(glm::vec4));
        declare(instance_binding, 4, GL_UNSIGNED_BYTE, offsetof(Instance, light));
        declare(instance_binding, 4, GL_UNSIGNED_BYTE, offsetof(Instance, tint));
        declare(glow_uv_binding, 2, GL_FLOAT, 0);
        glVertexArrayVertexBuffer(layout, instance_binding, instance_buffer_, 0, sizeof(Instance));
        glVertexArrayBindingDivisor(layout, instance_binding, 1);
        if (!is_posed) continue;
        declare(rig_binding, 4, GL_UNSIGNED_SHORT, offsetof(Rig::Vertex, bones));
        declare(rig_binding, 4, GL_FLOAT, offsetof(Rig::Vertex, weights));
        declare(rig_binding, 2, GL_UNSIGNED_INT, offsetof(Rig::Vertex, first_delta));
        declare(instance_binding, 1, GL_INT, offsetof(Instance, pose));
    }

    constexpr std::array<GLint, 3> wrap_modes{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    for (std::size_t slot = 0; slot < samplers_.size(); ++slot) {
        const gl::Sampler& sampler = samplers_[slot] = gl::make_sampler();
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, slot >= 9 ? GL_NEAREST : GL_LINEAR);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap_modes[slot % 3]);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap_modes[slot / 3 % 3]);
    }
}

PropBatches::Uploaded& PropBatches::upload(const std::shared_ptr<const TriangleModel>& model) {
    Uploaded& uploaded = models_[model.get()];
    if (!uploaded.model.expired()) return uploaded;
    bytes_ -= std::exchange(uploaded, {}).bytes;
    std::vector<std::uint32_t> indices;
    for (const TriangleModel::Surface& surface : model->surfaces) {
        indices.insert(indices.end(), surface.indices.begin(), surface.indices.end());
        ++uploaded.surfaces[slot_of(pass_of(surface))];
    }
    const auto buffer_of = [&](const auto& items) {
        const auto bytes = std::as_bytes(std::span(items));
        uploaded.bytes += bytes.size();
        return bytes.empty() ? gl::Buffer() : gl::make_buffer(bytes.size(), bytes.data());
    };
    uploaded.model = model;
    const bool has_room = gl::try_allocate([&] {
        uploaded.vertices = buffer_of(model->vertices);
        uploaded.indices = buffer_of(indices);
        uploaded.glow_uvs = buffer_of(model->glow_uvs);
        if (model->rig) {
            uploaded.rig_vertices = buffer_of(model->rig->vertices);
            uploaded.deltas = buffer_of(model->rig->deltas);
        }
        if (uploaded.deltas != 0)
            uploaded.delta_texture = gl::make_buffer_texture(uploaded.deltas, GL_RGBA32F);
        for (const auto& image : model->images) {
            uploaded.textures.push_back(gl::make_mipmapped_texture(*image));
            uploaded.bytes += image->pixels.size() * sizeof(Colour) * 4 / 3;
        }
    });
    if (!has_room) {
        failure_ = fail(ErrorCode::graphics,
                        "the GPU has no room for a model of {} KiB, so its props are not drawn",
                        (uploaded.bytes >> 10) + 1);
        uploaded = {.model = model};
    }
    bytes_ += uploaded.bytes;
    return uploaded;
}

void PropBatches::sweep() {
    for (std::vector<Batch>& batches : batches_) batches.clear();
    absl::erase_if(models_, [&](const auto& entry) {
        const bool has_gone = entry.second.model.expired();
        bytes_ -= has_gone ? entry.second.bytes : 0;
        return has_gone;
    });
}

void PropBatches::upload_poses(std::span<const std::array<float, 4>> poses) {
    if (poses.empty()) return;
    gl::stream(pose_buffer_, poses);
    if (pose_texture_ == 0) pose_texture_ = gl::make_texture(GL_TEXTURE_BUFFER);
    glTextureBuffer(pose_texture_, GL_RGBA32F, pose_buffer_);
}

PropBatches::Instance PropBatches::instance_of(const PropDraw& prop, Vec3d eye) {
    Instance instance{{}, prop.light, prop.tint, prop.pose};
    const auto& [axes, origin] = prop.transform;
    for (int row = 0; row < 3; ++row)
        instance.rows[row] =
            glm::vec4(axes[0][row], axes[1][row], axes[2][row], origin[row] - eye[row]);
    instance.tint.a = static_cast<std::uint8_t>(prop.opacity * 255);
    return instance;
}

void PropBatches::add_blended(Vec3d eye, bool blends_faded) {
    std::ranges::sort(blended_, {},
                      [](const Blended& own) { return std::pair(-own.distance, own.prop); });
    std::vector<Batch>& batches = batches_[slot_of(Pass::blended)];
    for (const auto& [distance, prop, uploaded] : blended_) {
        const Batch own{prop->model.get(), uploaded, prop->pose >= 0,
                        blends_faded && prop->opacity < 1, static_cast<GLuint>(instances_.size())};
        const Batch* last = batches.empty() ? nullptr : &batches.back();
        if (last == nullptr || last->model != own.model || last->is_posed != own.is_posed ||
            last->is_faded || own.is_faded || uploaded->surfaces[slot_of(Pass::blended)] > 1)
            batches.push_back(own);
        ++batches.back().instances;
        instances_.push_back(instance_of(*prop, eye));
    }
}

void PropBatches::build(std::span<const PropDraw> props, Vec3d eye, bool blends_faded) {
    for (std::vector<Batch>& batches : batches_) batches.clear();
    solid_.clear();
    blended_.clear();
    ++builds_;
    std::vector<Batch>& batches = batches_[slot_of(Pass::solid)];
    for (const PropDraw& prop : props) {
        if (prop.model->surfaces.empty() || prop.opacity <= 0) continue;
        Uploaded& uploaded = upload(prop.model);
        if (uploaded.vertices == 0) continue;
        const bool is_faded = blends_faded && prop.opacity < 1;
        if (is_faded || uploaded.surfaces[slot_of(Pass::blended)] > 0) {
            const Vec3d middle =
                prop.transform * ((prop.model->bounds.min + prop.model->bounds.max) * 0.5);
            blended_.push_back({length(middle - eye), &prop, &uploaded});
        }
        if (is_faded || uploaded.surfaces[slot_of(Pass::solid)] == 0) continue;
        if (std::exchange(uploaded.last_build, builds_) != builds_) uploaded.batches = {-1, -1};
        int& batch = uploaded.batches[std::size_t{prop.pose >= 0}];
        if (batch < 0) {
            batch = static_cast<int>(batches.size());
            batches.push_back({prop.model.get(), &uploaded, prop.pose >= 0});
        }
        ++batches[batch].instances;
        solid_.emplace_back(&prop, batch);
    }
    GLuint total = 0;
    for (Batch& batch : batches) {
        batch.first_instance = total;
        total += std::exchange(batch.instances, 0);
    }
    instances_.resize(total);
    for (const auto& [prop, batch] : solid_)
        instances_[batches[batch].first_instance + batches[batch].instances++] =
            instance_of(*prop, eye);
    add_blended(eye, blends_faded);
    if (!instances_.empty()) gl::stream(instance_buffer_, instances_);
}

void PropBatches::bind(const Uploaded& uploaded, const TriangleModel::Material& material) const {
    const auto has_flag = [&](TriangleModel::Flags flag) { return (material.flags & flag) != 0; };
    for (const auto& [target, image, sampler] :
         {std::tuple{unit::prop_colour, material.image, material.sampler},
          {unit::prop_glow, material.glow_image, material.glow_sampler}}) {
        glBindTextureUnit(target,
                          image == TriangleModel::no_image ? white_ : uploaded.textures[image]);
        glBindSampler(target, samplers_[sampler_slot(sampler)]);
    }
    const std::array<float, 8> uniform{material.glow[0],
                                       material.glow[1],
                                       material.glow[2],
                                       has_flag(TriangleModel::glows_as_coloured) ? 1.0F : 0.0F,
                                       has_flag(TriangleModel::masked) ? material.cutoff : -1,
                                       has_flag(TriangleModel::unlit) ? 1.0F : 0.0F,
                                       has_flag(TriangleModel::blended) ? 0.0F : 1.0F};
    glUniformMatrix2x4fv(4, 1, GL_FALSE, uniform.data());
}

void PropBatches::bind_geometry(const Batch& batch) const {
    using Vertex = TriangleModel::Vertex;
    const Uploaded& uploaded = *batch.uploaded;
    const gl::VertexArray& layout = layouts_[std::size_t{batch.is_posed}];
    glBindVertexArray(layout);
    glVertexArrayVertexBuffer(layout, vertex_binding, uploaded.vertices, 0, sizeof(Vertex));
    if (uploaded.glow_uvs == 0) {
        glVertexArrayVertexBuffer(layout, glow_uv_binding, uploaded.vertices, offsetof(Vertex, uv),
                                  sizeof(Vertex));
    } else {
        glVertexArrayVertexBuffer(layout, glow_uv_binding, uploaded.glow_uvs, 0,
                                  sizeof(Vertex::uv));
    }
    glVertexArrayElementBuffer(layout, uploaded.indices);
    if (!batch.is_posed) return;
    glVertexArrayVertexBuffer(layout, rig_binding, uploaded.rig_vertices, 0, sizeof(Rig::Vertex));
    glBindTextureUnit(unit::poses, pose_texture_);
    // Binding nothing would also unbind the 2D texture that shares the unit.
    glBindTextureUnit(unit::morph_deltas,
                      uploaded.delta_texture != 0 ? uploaded.delta_texture : pose_texture_);
    glUniform1i(6, static_cast<GLint>(3 * batch.model->rig->bones.size()));
}

int PropBatches::draw_surfaces(const Batch& batch, Pass pass, bool culls_backs) const {
    int calls = 0;
    std::size_t first_index = 0;
    for (const TriangleModel::Surface& surface : batch.model->surfaces) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
        const auto* offset = reinterpret_cast<const void*>(first_index * sizeof(std::uint32_t));
        first_index += surface.indices.size();
        if (pass_of(surface) != pass) continue;
        bind(*batch.uploaded, surface.material);
        (culls_backs && (surface.material.flags & TriangleModel::two_sided) == 0
             ? glEnable
             : glDisable)(GL_CULL_FACE);
        glDrawElementsInstancedBaseInstance(
            GL_TRIANGLES, static_cast<GLsizei>(surface.indices.size()), GL_UNSIGNED_INT, offset,
            static_cast<GLsizei>(batch.instances), batch.first_instance);
        ++calls;
    }
    return calls;
}

int PropBatches::draw(Pass pass, bool culls_backs, absl::FunctionRef<bool(bool)> use) const {
    int calls = 0;
    std::optional<bool> is_skinned;
    for (const Batch& batch : batches_[slot_of(pass)]) {
        if (std::exchange(is_skinned, batch.is_posed) != batch.is_posed && !use(batch.is_posed))
            break;
        bind_geometry(batch);
        if (batch.is_faded) {
            // A depth prepass, so that it shows only its nearest surface, as it does when solid.
            glDepthMask(GL_TRUE);
            glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
            calls += draw_surfaces(batch, Pass::solid, culls_backs);
            glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
            glDepthMask(GL_FALSE);
            glDepthFunc(GL_GEQUAL);
            calls += draw_surfaces(batch, Pass::solid, culls_backs);
            glDepthFunc(GL_GREATER);
        }
        calls += draw_surfaces(batch, pass, culls_backs);
    }
    for (const GLuint target : {unit::prop_colour, unit::prop_glow}) glBindSampler(target, 0);
    return calls;
}

}  // namespace talus

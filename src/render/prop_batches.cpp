#include "render/prop_batches.hpp"

#include "core/error.hpp"
#include "render/texture_units.hpp"

namespace talus {
namespace {

bool is_blended(const TriangleModel::Surface& surface) {
    return (surface.material.flags & TriangleModel::blended) != 0;
}

std::size_t sampler_slot(const TriangleModel::Sampler& sampler) {
    return static_cast<std::size_t>(sampler.wrap_u) + 3 * static_cast<std::size_t>(sampler.wrap_v) +
           (sampler.nearest ? 9 : 0);
}

}  // namespace

PropBatches::PropBatches() : white_(gl::make_mipmapped_texture({{1, 1}, {{255, 255, 255}}})) {
    using Vertex = TriangleModel::Vertex;
    GLuint attribute = 0;
    const auto declare = [&](GLuint binding, GLint size, GLenum type, std::size_t offset) {
        glVertexArrayAttribFormat(layout_, attribute, size, type, GL_FALSE,
                                  static_cast<GLuint>(offset));
        glVertexArrayAttribBinding(layout_, attribute, binding);
        glEnableVertexArrayAttrib(layout_, attribute++);
    };
    declare(0, 3, GL_FLOAT, offsetof(Vertex, position));
    declare(0, 3, GL_FLOAT, offsetof(Vertex, normal));
    declare(0, 2, GL_FLOAT, offsetof(Vertex, uv));
    declare(0, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, colour));
    for (std::size_t row = 0; row < 3; ++row) declare(1, 4, GL_FLOAT, row * sizeof(glm::vec4));
    declare(1, 4, GL_UNSIGNED_BYTE, offsetof(Instance, light));
    declare(1, 4, GL_UNSIGNED_BYTE, offsetof(Instance, tint));
    declare(2, 2, GL_FLOAT, 0);
    glVertexArrayVertexBuffer(layout_, 1, instance_buffer_, 0, sizeof(Instance));
    glVertexArrayBindingDivisor(layout_, 1, 1);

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
    std::vector<std::uint32_t> indices;
    for (const TriangleModel::Surface& surface : model->surfaces)
        indices.insert(indices.end(), surface.indices.begin(), surface.indices.end());
    const std::size_t vertex_bytes = model->vertices.size() * sizeof(TriangleModel::Vertex);
    uploaded.model = model;
    const bool has_room = gl::try_allocate([&] {
        uploaded.vertices = gl::make_buffer(vertex_bytes, model->vertices.data());
        uploaded.indices = gl::make_buffer(indices.size() * sizeof(indices[0]), indices.data());
        uploaded.bytes = vertex_bytes + indices.size() * sizeof(indices[0]);
        if (const auto bytes = std::as_bytes(std::span(model->glow_uvs)); !bytes.empty()) {
            uploaded.glow_uvs = gl::make_buffer(bytes.size(), bytes.data());
            uploaded.bytes += bytes.size();
        }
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
    batches_.clear();
    has_ = {};
    absl::erase_if(models_, [&](const auto& entry) {
        const bool has_gone = entry.second.model.expired();
        bytes_ -= has_gone ? entry.second.bytes : 0;
        return has_gone;
    });
}

void PropBatches::build(std::span<const PropDraw> props, Vec3d eye) {
    batches_.clear();
    has_ = {};
    ++builds_;
    std::vector<std::pair<const PropDraw*, Uploaded*>> drawn;
    drawn.reserve(props.size());
    for (const PropDraw& prop : props) {
        if (prop.model->surfaces.empty()) continue;
        Uploaded& uploaded = upload(prop.model);
        if (uploaded.vertices == 0) continue;
        if (std::exchange(uploaded.last_build, builds_) != builds_) {
            uploaded.instances = 0;
            batches_.emplace_back(prop.model.get(), &uploaded);
        }
        ++uploaded.instances;
        drawn.emplace_back(&prop, &uploaded);
    }
    if (drawn.empty()) return;

    GLuint total = 0;
    for (const auto& [model, uploaded] : batches_) {
        uploaded->first_instance = total;
        total += std::exchange(uploaded->instances, 0);
        for (const TriangleModel::Surface& surface : model->surfaces)
            has_[std::size_t{is_blended(surface)}] = true;
    }
    instances_.resize(total);
    for (const auto& [prop, uploaded] : drawn) {
        Instance& instance = instances_[uploaded->first_instance + uploaded->instances++];
        const auto& [axes, origin] = prop->transform;
        for (int row = 0; row < 3; ++row)
            instance.rows[row] =
                glm::vec4(axes[0][row], axes[1][row], axes[2][row], origin[row] - eye[row]);
        instance.light = prop->light;
        instance.tint = prop->tint;
    }
    gl::stream(instance_buffer_, instances_);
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
                                       has_flag(TriangleModel::unlit) ? 1.0F : 0.0F};
    glUniformMatrix2x4fv(4, 1, GL_FALSE, uniform.data());
}

int PropBatches::draw(Pass pass, bool culls_backs) const {
    int calls = 0;
    glBindVertexArray(layout_);
    for (const auto& [model, uploaded] : batches_) {
        glVertexArrayVertexBuffer(layout_, 0, uploaded->vertices, 0, sizeof(TriangleModel::Vertex));
        if (model->glow_uvs.empty()) {
            glVertexArrayVertexBuffer(layout_, 2, uploaded->vertices,
                                      offsetof(TriangleModel::Vertex, uv),
                                      sizeof(TriangleModel::Vertex));
        } else {
            glVertexArrayVertexBuffer(layout_, 2, uploaded->glow_uvs, 0,
                                      sizeof(model->glow_uvs[0]));
        }
        glVertexArrayElementBuffer(layout_, uploaded->indices);
        std::size_t first_index = 0;
        for (const TriangleModel::Surface& surface : model->surfaces) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
            const auto* offset = reinterpret_cast<const void*>(first_index * sizeof(std::uint32_t));
            first_index += surface.indices.size();
            if (is_blended(surface) != (pass == Pass::blended)) continue;
            bind(*uploaded, surface.material);
            (culls_backs && (surface.material.flags & TriangleModel::two_sided) == 0
                 ? glEnable
                 : glDisable)(GL_CULL_FACE);
            glDrawElementsInstancedBaseInstance(
                GL_TRIANGLES, static_cast<GLsizei>(surface.indices.size()), GL_UNSIGNED_INT, offset,
                static_cast<GLsizei>(uploaded->instances), uploaded->first_instance);
            ++calls;
        }
    }
    for (const GLuint target : {unit::prop_colour, unit::prop_glow}) glBindSampler(target, 0);
    return calls;
}

}  // namespace talus

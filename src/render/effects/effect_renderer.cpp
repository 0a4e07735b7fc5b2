#include "render/effects/effect_renderer.hpp"

#include <bit>
#include <glm/vec4.hpp>

#include "core/error.hpp"
#include "render/frame_uniforms.hpp"
#include "render/texture_units.hpp"

namespace talus {
namespace {

/// An instance of a single quad would leave most of a GPU's wave, or of a CPU's vector, idle.
constexpr int particles_an_instance = 64;

tl::unexpected<Error> no_room_for_effects(const char* what) {
    return fail(ErrorCode::graphics, "the GPU has no room for {}", what);
}

glm::vec4 colour_uniform(Colour colour) {
    return glm::vec4(colour.r, colour.g, colour.b, colour.a) / 255.0F;
}

}  // namespace

EffectRenderer::EffectRenderer() : white_(gl::make_mipmapped_texture({{1, 1}, {{255, 255, 255}}})) {
    std::vector<std::uint16_t> indices;
    for (int quad = 0; quad < particles_an_instance; ++quad) {
        for (const int corner : {0, 1, 2, 2, 1, 3})
            indices.push_back(static_cast<std::uint16_t>(4 * quad + corner));
    }
    particle_indices_ = gl::make_buffer(indices.size() * sizeof(indices[0]), indices.data());
    glVertexArrayElementBuffer(particle_layout_, particle_indices_);

    GLuint attribute = 0;
    const auto declare = [&](GLint size, GLenum type, std::size_t offset) {
        glVertexArrayAttribFormat(decal_layout_, attribute, size, type, type == GL_UNSIGNED_BYTE,
                                  static_cast<GLuint>(offset));
        glVertexArrayAttribBinding(decal_layout_, attribute, 0);
        glEnableVertexArrayAttrib(decal_layout_, attribute++);
    };
    declare(3, GL_FLOAT, offsetof(DecalVertex, position));
    declare(3, GL_FLOAT, offsetof(DecalVertex, normal));
    declare(3, GL_FLOAT, offsetof(DecalVertex, place));
    declare(2, GL_FLOAT, offsetof(DecalVertex, block_uv));
    declare(4, GL_UNSIGNED_BYTE, offsetof(DecalVertex, shades));
    declare(4, GL_UNSIGNED_BYTE, offsetof(DecalVertex, tint));
    declare(2, GL_INT, offsetof(DecalVertex, block));
    declare(1, GL_FLOAT, offsetof(DecalVertex, lift));
    glVertexArrayVertexBuffer(decal_layout_, 0, decal_vertices_, 0, sizeof(DecalVertex));
}

Status EffectRenderer::upload_texture(const std::shared_ptr<const EffectTexture>& source) {
    if (!source || textures_.contains(source.get())) return {};
    gl::Texture texture;
    if (!gl::try_allocate([&] { texture = gl::make_mipmapped_texture(source->image); }))
        return no_room_for_effects("an effect's image");
    gl::set_sampling(texture, source->is_smooth ? GL_LINEAR : GL_NEAREST, GL_CLAMP_TO_EDGE);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    textures_[source.get()] = {source, std::move(texture),
                               source->image.pixels.size() * sizeof(Colour) * 4 / 3};
    return {};
}

Status EffectRenderer::upload_particles(const EffectFrame& frame) {
    std::size_t count = 0;
    for (const ParticleDraw& draw : frame.particles) count += draw.particles->size();
    if (count == 0) return {};
    if (count > particle_capacity_) {
        particle_capacity_ = 0;
        const std::size_t capacity = std::bit_ceil(std::max<std::size_t>(count, 1024));
        if (!gl::try_allocate([&] {
                particles_ =
                    gl::make_buffer(capacity * sizeof(Particle), nullptr, GL_DYNAMIC_STORAGE_BIT);
            }))
            return no_room_for_effects("the particles");
        particle_view_ = gl::make_buffer_texture(particles_, GL_RGBA32UI);
        particle_capacity_ = capacity;
    }
    glInvalidateBufferData(particles_);
    GLintptr offset = 0;
    for (const ParticleDraw& draw : frame.particles) {
        const auto bytes = static_cast<GLsizeiptr>(draw.particles->size() * sizeof(Particle));
        glNamedBufferSubData(particles_, offset, bytes, draw.particles->data());
        offset += bytes;
    }
    return {};
}

Status EffectRenderer::upload_lights(const EffectFrame& frame) {
    constexpr int side = LightVolume::side;
    const std::size_t count = std::min(frame.lights.size(), light_slots);
    if (count == 0) return {};
    if (count > lights_uploaded_.size()) {
        lights_uploaded_.clear();
        light_volumes_ = gl::make_texture(GL_TEXTURE_3D);
        if (!gl::try_allocate([&] {
                glTextureStorage3D(light_volumes_, 1, GL_RGBA8, side, side,
                                   side * static_cast<GLsizei>(std::bit_ceil(count)));
            }))
            return no_room_for_effects("moving lights");
        gl::set_sampling(light_volumes_, GL_LINEAR, GL_CLAMP_TO_EDGE);
        lights_uploaded_.resize(std::bit_ceil(count));
    }
    for (std::size_t slot = 0; slot < count; ++slot) {
        const LightVolume& volume = *frame.lights[slot];
        if (std::exchange(lights_uploaded_[slot], frame.lights[slot]).lock().get() == &volume)
            continue;
        glTextureSubImage3D(light_volumes_, 0, 0, 0, side * static_cast<GLint>(slot), side, side,
                            side, GL_RGBA, GL_UNSIGNED_BYTE, volume.cells.data());
    }
    glBindTextureUnit(unit::light_volumes, light_volumes_);
    glBindSampler(unit::light_volumes, 0);
    return {};
}

Status EffectRenderer::prepare(const EffectFrame& frame) {
    absl::erase_if(textures_, [](const auto& entry) { return entry.second.source.expired(); });
    for (const ParticleDraw& draw : frame.particles)
        if (Status sent = upload_texture(draw.texture); !sent) return sent;
    for (const DecalDraw& draw : frame.decals)
        if (Status sent = upload_texture(draw.texture); !sent) return sent;
    if (!frame.decals.empty()) gl::stream(decal_vertices_, frame.decal_vertices);
    if (Status sent = upload_particles(frame); !sent) return sent;
    return upload_lights(frame);
}

void EffectRenderer::bind_texture(const EffectTexture* source) const {
    glBindTextureUnit(unit::prop_colour, source != nullptr ? textures_.at(source).texture : white_);
}

void EffectRenderer::draw_particles(const EffectFrame& frame, EffectPass pass, Vec3d eye) const {
    glBindVertexArray(particle_layout_);
    glBindTextureUnit(unit::prop_glow, particle_view_);
    int next = 0;
    for (const ParticleDraw& draw : frame.particles) {
        const auto count = static_cast<int>(draw.particles->size());
        const int first = std::exchange(next, next + count);
        if (draw.pass != pass) continue;
        const ParticleStyle& style = draw.style;
        const Vec3d origin = to_vec3d(draw.origin) - eye;
        const std::array<glm::vec4, 5> uniforms{
            glm::vec4(origin.x, origin.y, origin.z, draw.time),
            {style.gravity, style.drag, style.radians_a_second, style.streak},
            {style.size, style.end_size, style.variety, style.fade},
            colour_uniform(style.colour),
            colour_uniform(style.end_colour)};
        for (std::size_t i = 0; i < uniforms.size(); ++i)
            glUniform4fv(static_cast<GLint>(i), 1, &uniforms[i].x);
        glUniform3i(5, first, count, style.block);
        glUniform2i(6, static_cast<int>(style.look), int{style.glows});
        bind_texture(draw.texture.get());
        glDrawElementsInstanced(GL_TRIANGLES, 6 * std::min(count, particles_an_instance),
                                GL_UNSIGNED_SHORT, nullptr,
                                (count + particles_an_instance - 1) / particles_an_instance);
    }
}

void EffectRenderer::draw_decals(const EffectFrame& frame, EffectPass pass) const {
    glBindVertexArray(decal_layout_);
    for (const DecalDraw& draw : frame.decals) {
        if (draw.pass != pass) continue;
        glUniform1i(0, static_cast<int>(draw.shading));
        bind_texture(draw.texture.get());
        glDrawArrays(GL_TRIANGLES, draw.first_vertex, draw.vertices);
    }
}

void EffectRenderer::draw(const EffectFrame& frame, EffectPass pass, Vec3d eye,
                          UseProgram use) const {
    const auto is_in_pass = [&](const auto& draw) { return draw.pass == pass; };
    const bool blends = pass != EffectPass::solid;
    glDisable(GL_CULL_FACE);
    glDepthMask(blends ? GL_FALSE : GL_TRUE);
    if (blends) {
        glEnable(GL_BLEND);
        glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    }
    if (std::ranges::any_of(frame.decals, is_in_pass) && use("decal", "BLENDED"))
        draw_decals(frame, pass);
    if (std::ranges::any_of(frame.particles, is_in_pass) &&
        use("particle", blends ? "BLENDED" : "SOLID"))
        draw_particles(frame, pass, eye);
    glDisable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ZERO);
    glDepthMask(GL_TRUE);
}

std::size_t EffectRenderer::bytes() const {
    std::size_t total = particle_capacity_ * sizeof(Particle) +
                        lights_uploaded_.size() * sizeof(LightVolume::cells);
    for (const auto& [source, uploaded] : textures_) total += uploaded.bytes;
    return total;
}

}  // namespace talus

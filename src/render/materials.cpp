#include "render/materials.hpp"

#include <bit>

#include "core/error.hpp"
#include "render/texture_units.hpp"

namespace talus {
namespace {

/// The high half of a look's first word. `terrain_varyings.glsl` has the same.
namespace face_flag {
constexpr unsigned untextured = 1, liquid = 2, sways = 4, flowing = 8, masked = 16, unshaded = 32,
                   rooted = 64;
constexpr int orientation_shift = 8, glow_shift = 12;
}  // namespace face_flag

Colour blend(Colour a, Colour b, double share_of_b) {
    const auto channel = [&](double from, double to) {
        return static_cast<std::uint8_t>(std::lround(std::lerp(from, to, share_of_b)));
    };
    return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), channel(a.a, b.a)};
}

/// Its first corner and two edges, then the same in its texture, in 4,096ths.
std::array<std::int16_t, 16> packed_geometry(const BakedFace& face) {
    std::array<std::int16_t, 16> packed{};
    std::size_t next = 0;
    const auto add = [&](const auto& points, int axes) {
        const auto fixed = [&](int corner, int axis) {
            return std::lround(std::clamp(points[corner][axis], -7.9F, 7.9F) * 4096);
        };
        for (const int corner : {0, 1, 3}) {
            for (int axis = 0; axis < axes; ++axis) {
                packed[next++] = static_cast<std::int16_t>(
                    std::clamp<long>(fixed(corner, axis) - (corner == 0 ? 0 : fixed(0, axis)),
                                     INT16_MIN, INT16_MAX));
            }
        }
    };
    add(face.corners, 3);
    add(face.uvs, 2);
    return packed;
}

}  // namespace

Materials::Texel Materials::describe(const BlockType& type, const FaceLook& look, unsigned flags,
                                     const TextureSet& textures, std::optional<Colour> cover) {
    const bool is_textured = look.texture != no_texture;
    const int layer = is_textured ? textures_.layer_for(look, textures) : 0;
    Colour from_afar = is_textured ? textures_.average(layer) : look.colour;
    if (cover) from_afar = blend(from_afar, *cover, 0.8);
    if (type.style != BlockStyle::translucent) {
        from_afar.a = look.mask == no_texture
                          ? std::uint8_t{255}
                          : std::max<std::uint8_t>(from_afar.a, TextureLayers::unlit_alpha);
    }
    if (!is_textured) flags |= face_flag::untextured;
    if (type.liquid) flags |= face_flag::liquid;
    if (type.liquid && !type.is_source()) flags |= face_flag::flowing;
    if (type.sways) flags |= face_flag::sways;
    if (type.style == BlockStyle::plant) flags |= face_flag::rooted;
    if (look.mask != no_texture) flags |= face_flag::masked;
    flags |= static_cast<unsigned>(look.glow) << face_flag::glow_shift;
    return {static_cast<std::uint32_t>(layer) | flags << 16,
            std::bit_cast<std::uint32_t>(from_afar)};
}

void Materials::add_model(const BlockType& type, const FaceLooks& looks,
                          const TextureSet& textures) {
    const bool masked = looks.is_masked(type);
    for (const BakedFace& face : type.model->faces) {
        models_.push_back(describe(type, looks.of(type, masked, face.texture, face.tint),
                                   face.is_shaded ? 0 : face_flag::unshaded, textures));
        for (const Texel texel : std::bit_cast<std::array<Texel, 4>>(packed_geometry(face)))
            models_.push_back(texel);
    }
}

void Materials::add_block(const BlockType& type, const FaceLooks& looks,
                          const TextureSet& textures) {
    const bool masked = looks.is_masked(type);
    const auto look_of = [&](int side) {
        return looks.of(type, masked, type.textures[side], type.tints[side]);
    };
    std::optional<Colour> cover;
    if (type.covered && type.textures[up] != no_texture)
        cover = textures_.average(textures_.layer_for(look_of(up), textures));
    for (int side = 0; side < cube_facings; ++side) {
        blocks_.push_back(describe(
            type, look_of(side), unsigned{type.orientations[side]} << face_flag::orientation_shift,
            textures, axis_of(side) == 1 ? std::nullopt : cover));
    }
    if (!type.model) {
        blocks_.emplace_back();
        return;
    }
    const auto [start, is_new] =
        model_starts_.try_emplace({type.model.get(), std::ranges::max(type.glow)},
                                  static_cast<std::uint32_t>(models_.size()));
    if (is_new) add_model(type, looks, textures);
    blocks_.push_back({start->second, static_cast<std::uint32_t>(type.model->faces.size())});
}

Status Materials::upload() {
    if (Status sent = textures_.upload(); !sent) return sent;
    // All is in one texture, since a shader has few of those to spare.
    std::vector<Texel> table;
    table.reserve(blocks_.size() + models_.size());
    table.insert(table.end(), blocks_.begin(), blocks_.end());
    for (std::size_t start = cube_facings; start < blocks_.size(); start += texels_a_block)
        table[start][0] += static_cast<std::uint32_t>(blocks_.size());
    table.insert(table.end(), models_.begin(), models_.end());
    // OpenGL promises only 65,536 texels, which is far less than a world may need.
    if (std::ssize(table) > gl::integer(GL_MAX_TEXTURE_BUFFER_SIZE) || !gl::try_allocate([&] {
            table_buffer_ = gl::make_buffer(table.size() * sizeof(Texel), table.data());
        })) {
        return fail(ErrorCode::graphics, "the GPU has no room for a table of {} kinds of block",
                    blocks_.size() / texels_a_block);
    }
    table_view_ = gl::make_buffer_texture(table_buffer_, GL_RG32UI);
    is_uploaded_ = true;
    return {};
}

Status Materials::update(const BlockRegistry& blocks) {
    const bool has_new_textures = textures_.follow(blocks.textures());
    if (std::exchange(redefinitions_, blocks.redefinitions()) != blocks.redefinitions() ||
        has_new_textures) {
        blocks_.clear();
        models_.clear();
        model_starts_.clear();
    }
    if (const std::size_t known = blocks_.size() / texels_a_block; known < blocks.size()) {
        const FaceLooks looks(blocks.textures());
        for (std::size_t id = known; id < blocks.size(); ++id)
            add_block(blocks.type(static_cast<BlockId>(id)), looks, blocks.textures());
        is_uploaded_ = false;
    }
    return is_uploaded_ ? Status() : upload();
}

void Materials::bind(bool blend_mipmaps) const {
    glTextureParameteri(textures_.array(), GL_TEXTURE_MIN_FILTER,
                        blend_mipmaps ? GL_NEAREST_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST);
    glBindTextureUnit(unit::textures, textures_.array());
    glBindTextureUnit(unit::faces, table_view_);
}

std::size_t Materials::bytes() const {
    return textures_.bytes() + (blocks_.size() + models_.size()) * sizeof(Texel);
}

}  // namespace talus

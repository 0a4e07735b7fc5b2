#include "render/materials.hpp"

#include <bit>

#include "core/error.hpp"
#include "mesh/parts.hpp"
#include "render/texture_units.hpp"

namespace talus {
namespace {

Colour blend(Colour a, Colour b, double share_of_b) {
    const auto channel = [&](double from, double to) {
        return static_cast<std::uint8_t>(std::lround(std::lerp(from, to, share_of_b)));
    };
    return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), channel(a.a, b.a)};
}

std::uint32_t packed(BlockPos texel) {
    return static_cast<std::uint32_t>(texel.x | texel.y << 8 | texel.z << 16);
}

}  // namespace

Materials::Face Materials::describe(const BlockType& type, int facing) const {
    const int texture = type.textures[facing];
    Face face{0, untextured, type.colour};
    if (texture != no_texture)
        face = {static_cast<std::uint16_t>(texture), 0, textures_.average(texture)};
    if (type.covered && axis_of(facing) != 1) {
        face.from_afar = blend(face.from_afar, textures_.average(type.textures[up]), 0.8);
    }
    if (type.kind != BlockKind::translucent && !type.liquid) face.from_afar.a = 255;
    if (type.liquid) face.flags |= liquid;
    if (type.liquid && !type.is_source()) face.flags |= flowing;
    if (type.sways) face.flags |= sways;
    face.flags |= static_cast<std::uint16_t>(std::ranges::max(type.glow) << glow_shift);
    if ((type.orientations[facing] & swaps_uv) != 0) face.flags |= on_its_side;
    return face;
}

Status Materials::update(const BlockRegistry& blocks) {
    const Result<bool> has_new_textures = textures_.update(blocks.textures());
    if (!has_new_textures) return fail(has_new_textures.error());
    if (*has_new_textures) faces_.clear();
    if (std::exchange(redefinitions_, blocks.redefinitions()) != blocks.redefinitions())
        faces_.clear();
    const std::size_t known = faces_.size() / cube_facings;
    if (known == blocks.size()) return {};
    for (std::size_t id = known; id < blocks.size(); ++id) {
        for (int facing = 0; facing < cube_facings; ++facing) {
            faces_.push_back(describe(blocks.type(static_cast<BlockId>(id)), facing));
        }
    }
    // The parts come first, in the same texture, since a shader has few of those to spare.
    std::vector<Face> table;
    table.reserve(max_parts + faces_.size());
    for (const Box& box : part_boxes())
        table.push_back(std::bit_cast<Face>(std::array{packed(box.min), packed(box.max)}));
    table.insert(table.end(), faces_.begin(), faces_.end());
    // OpenGL promises only 65,536 texels, which is a sixth of the most that a world may need.
    if (std::ssize(table) > gl::integer(GL_MAX_TEXTURE_BUFFER_SIZE) || !gl::finds_room([&] {
            face_buffer_ = gl::make_buffer(table.size() * sizeof(Face), table.data());
        })) {
        faces_.clear();
        return fail(ErrorCode::graphics, "the GPU has no room for a table of {} kinds of block",
                    blocks.size());
    }
    face_view_ = gl::make_buffer_texture(face_buffer_, GL_RG32UI);
    return {};
}

void Materials::bind(bool blend_mipmaps) const {
    glTextureParameteri(textures_.array(), GL_TEXTURE_MIN_FILTER,
                        blend_mipmaps ? GL_NEAREST_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST);
    glBindTextureUnit(unit::textures, textures_.array());
    glBindTextureUnit(unit::faces, face_view_);
}

std::size_t Materials::bytes() const {
    return textures_.bytes() + faces_.size() * sizeof(Face);
}

}  // namespace talus

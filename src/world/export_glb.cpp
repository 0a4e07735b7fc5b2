#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <tuple>

#include "blocks/shapes.hpp"
#include "core/error.hpp"
#include "formats/glb_encoder.hpp"
#include "world/bare_faces.hpp"
#include "world/export.hpp"

namespace talus {
namespace {

/// Round a rectangle, as which end of its width and of its height each corner is at.
constexpr std::array<std::array<bool, 2>, 4> corner_ends{
    {{false, false}, {true, false}, {true, true}, {false, true}}};

/// Textures lie as they do on screen: see `place_in_texture` in the shaders.
GlbQuad quad_of_face(const BareFace& face, const BlockType& type) {
    const int facing = face.facing;
    const bool is_mirrored = facing == east || facing == up || facing == north;
    const auto blocks = [](int texels) { return static_cast<float>(texels) / texels_a_side; };
    GlbQuad quad{.corners = {}, .texture_places = {}, .normal = {}, .colour = type.colour};
    quad.normal[axis_of(facing)] = is_positive(facing) ? 1 : -1;
    for (std::size_t i = 0; i < 4; ++i) {
        const auto [far_across, far_along] = corner_ends[is_mirrored ? 3 - i : i];
        const float across = blocks(far_across ? face.spans[0].end : face.spans[0].begin);
        const float along = blocks(far_along ? face.spans[1].end : face.spans[1].begin);
        quad.corners[i][axis_of(facing)] = blocks(face.plane);
        quad.corners[i][width_axis(facing)] = across;
        quad.corners[i][height_axis(facing)] = along;
        auto& [u, v] = quad.texture_places[i];
        // Measured from the face's own first block, so that they stay small and precise.
        u = across - std::floor(blocks(face.spans[0].begin));
        v = along - std::floor(blocks(face.spans[1].begin));
        if (is_mirrored && facing != up) u = -u;
        if (facing != up) v = -v;
        if ((type.turned_faces >> facing & 1) != 0) std::swap(u, v);
    }
    return quad;
}

/// `slant` is 1 or -1, for the two quads that cross.
GlbQuad quad_of_plant(BlockPos cell, const BlockType& type, float slant) {
    constexpr float reach = 0.4F;
    constexpr float diagonal_share = std::numbers::sqrt2_v<float> / 2;
    GlbQuad quad{.corners = {},
                 .texture_places = {},
                 .normal = {-slant * diagonal_share, 0, diagonal_share},
                 .colour = type.colour};
    for (std::size_t i = 0; i < 4; ++i) {
        const auto [is_right, is_top] = corner_ends[i];
        const float spread = is_right ? reach : -reach;
        quad.corners[i] = {static_cast<float>(cell.x) + 0.5F + spread,
                           static_cast<float>(cell.y + (is_top ? 1 : 0)),
                           static_cast<float>(cell.z) + 0.5F + slant * spread};
        quad.texture_places[i] = {is_right ? 1.0F : 0.0F, is_top ? 0.0F : 1.0F};
    }
    return quad;
}

/// Sorts quads by material. Plain colours share one, and are kept in the vertices.
class PartSorter {
public:
    explicit PartSorter(const BlockRegistry& blocks) : blocks_(blocks) {}

    void add(const BlockType& type, int facing, const GlbQuad& quad) {
        const int texture = type.textures[facing];
        const GlbPart::Alpha alpha = alpha_of(type);
        const Colour glow = glow_of(type, texture != no_texture);
        const auto [entry, is_new] = part_indices_.try_emplace(
            {texture, alpha, glow.r << 16 | glow.g << 8 | glow.b}, parts_.size());
        if (is_new) {
            const bool is_shared = texture == no_texture && glow == Colour{0, 0, 0};
            parts_.push_back({is_shared ? "colours" : blocks_.type(type.base).name, embed(texture),
                              alpha, glow});
        }
        parts_[entry->second].quads.push_back(quad);
    }

    [[nodiscard]] Result<Bytes> encode() const { return encode_glb(parts_, textures_); }

private:
    static GlbPart::Alpha alpha_of(const BlockType& type) {
        if (type.kind == BlockKind::translucent || type.liquid) return GlbPart::Alpha::blend;
        const bool has_holes = type.kind == BlockKind::cutout || type.kind == BlockKind::plant;
        return has_holes ? GlbPart::Alpha::mask : GlbPart::Alpha::opaque;
    }

    static Colour glow_of(const BlockType& type, bool is_textured) {
        const Colour full = is_textured ? Colour{255, 255, 255} : type.colour;
        const auto dimmed = [&](int value) {
            return static_cast<std::uint8_t>(value * std::ranges::max(type.glow) / full_light);
        };
        return {dimmed(full.r), dimmed(full.g), dimmed(full.b)};
    }

    std::optional<std::size_t> embed(int texture) {
        if (texture == no_texture) return std::nullopt;
        const auto [entry, is_new] = texture_indices_.try_emplace(texture, textures_.size());
        if (is_new) {
            // Of an animated strip, only the first frame.
            Image& frame = textures_.emplace_back(blocks_.textures()[texture].strip);
            frame.size.height = std::min(frame.size.height, frame.size.width);
            frame.pixels.resize(static_cast<std::size_t>(frame.size.width) * frame.size.height);
        }
        return entry->second;
    }

    const BlockRegistry& blocks_;
    std::vector<GlbPart> parts_;
    std::vector<Image> textures_;
    std::map<std::tuple<int, GlbPart::Alpha, int>, std::size_t> part_indices_;
    std::map<int, std::size_t> texture_indices_;
};

}  // namespace

Result<Bytes> export_glb(BlockReader& reader, const BlockRegistry& blocks, const Box& box,
                         Advance advance) {
    const auto surface = find_bare_faces(reader, blocks, box, export_limits::faces, advance);
    if (!surface) return fail(surface.error());
    if (surface->faces.empty() && surface->plants.empty()) return nothing_to_export();
    PartSorter sorter(blocks);
    for (const BareFace& face : surface->faces) {
        const BlockType& type = blocks.type(face.block);
        sorter.add(type, face.facing, quad_of_face(face, type));
    }
    for (const BarePlant& plant : surface->plants) {
        const BlockType& type = blocks.type(plant.block);
        for (const float slant : {1.0F, -1.0F})
            sorter.add(type, south, quad_of_plant(plant.cell, type, slant));
    }
    return sorter.encode();
}

}  // namespace talus

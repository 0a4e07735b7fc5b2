#include <algorithm>
#include <map>
#include <tuple>

#include "core/error.hpp"
#include "exchange/export.hpp"
#include "exchange/mesh_faces.hpp"
#include "formats/gltf/glb_encoder.hpp"

namespace talus {
namespace {

GlbQuad quad_of(const MeshFace& face, const BlockType& type) {
    const auto wide = [&](int corner) {
        return Vec3d{face.corners[corner].x, face.corners[corner].y, face.corners[corner].z};
    };
    const Vec3d normal = normalised(cross(wide(1) - wide(0), wide(3) - wide(0)));
    GlbQuad quad{.corners = {}, .texture_places = face.uvs, .normal = {}, .colour = type.colour};
    for (int axis = 0; axis < 3; ++axis) {
        quad.normal[axis] = static_cast<float>(normal[axis]);
        for (int corner = 0; corner < 4; ++corner)
            quad.corners[corner][axis] = face.corners[corner][axis];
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
                         ProgressFn advance) {
    const auto surface =
        find_bare_faces(reader, blocks, box, BoxSides::closed, export_limits::faces, advance);
    if (!surface) return fail(surface.error());
    if (surface->faces.empty() && surface->plants.empty()) return nothing_to_export();
    PartSorter sorter(blocks);
    for (const BareFace& face : surface->faces) {
        const BlockType& type = blocks.type(face.block);
        sorter.add(type, face.facing, quad_of(to_mesh_face(face, type), type));
    }
    for (const BarePlant& plant : surface->plants) {
        const BlockType& type = blocks.type(plant.block);
        for (const MeshFace& face : to_mesh_faces(plant))
            sorter.add(type, south, quad_of(face, type));
    }
    return sorter.encode();
}

}  // namespace talus

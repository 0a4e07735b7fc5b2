#include <algorithm>
#include <map>
#include <tuple>

#include "blocks/face_look.hpp"
#include "core/error.hpp"
#include "exchange/box_surface.hpp"
#include "exchange/export.hpp"
#include "formats/gltf/glb_encoder.hpp"

namespace talus {
namespace {

GlbQuad quad_of(const ExactFace& face) {
    GlbQuad quad{.corners = {}, .texture_places = face.uvs, .normal = {}, .colour = face.colour};
    for (int axis = 0; axis < 3; ++axis) {
        quad.normal[axis] = face.normal[axis];
        for (int corner = 0; corner < 4; ++corner)
            quad.corners[corner][axis] = face.corners[corner][axis];
    }
    return quad;
}

/// Sorts quads by material. Plain colours share one, and are kept in the vertices.
class PartSorter {
public:
    explicit PartSorter(const BlockRegistry& blocks) : blocks_(blocks), masked_(blocks.size()) {}

    void add(const ExactFace& face) {
        const auto id = static_cast<BlockId>(face.block);
        const BlockType& type = blocks_.type(id);
        if (!masked_[id]) masked_[id] = looks_.is_masked(type);
        FaceLook look = looks_.of(type, masked_[id].value_or(false), face.texture, no_tint);
        const bool is_shared = look.texture == no_texture && look.glow == 0;
        look.colour = is_shared ? no_tint : face.colour;
        const GlbPart::Alpha alpha = alpha_of(type.style);
        // A model has a face for each side that is seen.
        const bool two_sided = alpha == GlbPart::Alpha::mask && !type.model;
        const auto [entry, is_new] =
            part_indices_.try_emplace({look.key(), alpha, two_sided}, parts_.size());
        if (is_new) {
            parts_.push_back({.name = is_shared ? "colours" : std::string(bare_name(type.name)),
                              .texture = embed({look.texture, look.colour}),
                              .alpha = alpha,
                              .glow = glow_of(look),
                              .glow_texture = embed({look.texture, look.colour, look.mask}),
                              .two_sided = two_sided});
        }
        parts_[entry->second].quads.push_back(quad_of(face));
    }

    [[nodiscard]] Result<Bytes> encode() const { return encode_glb(parts_, textures_); }

private:
    using LookKey = decltype(FaceLook().key());

    static GlbPart::Alpha alpha_of(BlockStyle style) {
        if (style == BlockStyle::translucent) return GlbPart::Alpha::blend;
        return style == BlockStyle::opaque ? GlbPart::Alpha::opaque : GlbPart::Alpha::mask;
    }

    static Colour glow_of(const FaceLook& look) {
        const auto share = static_cast<std::uint8_t>(255 * look.glow / full_light);
        Colour glow =
            tinted(look.texture == no_texture ? look.colour : no_tint, {share, share, share});
        glow.a = 255;
        return glow;
    }

    /// Of an animated strip, only the first frame. With a mask, it is black where it does not glow.
    std::optional<std::size_t> embed(const FaceLook& look) {
        if (look.texture == no_texture) return std::nullopt;
        const auto [entry, is_new] = texture_indices_.try_emplace(look.key(), textures_.size());
        if (!is_new) return entry->second;
        const Texture& texture = blocks_.textures()[look.texture];
        Image& image =
            textures_.emplace_back(tinted_frame(texture, 0, look.colour, texture.side()));
        if (look.mask == no_texture) return entry->second;
        const Image mask = tinted_frame(blocks_.textures()[look.mask], 0, no_tint, texture.side());
        for (std::size_t i = 0; i < image.pixels.size(); ++i) {
            const auto share = static_cast<std::uint8_t>(255 * mask_strength(mask.pixels[i]));
            image.pixels[i] = tinted(image.pixels[i], {share, share, share});
        }
        return entry->second;
    }

    const BlockRegistry& blocks_;
    const FaceLooks looks_{blocks_.textures()};
    std::vector<std::optional<bool>> masked_;  ///< By id.
    std::vector<GlbPart> parts_;
    std::vector<Image> textures_;
    std::map<std::tuple<LookKey, GlbPart::Alpha, bool>, std::size_t> part_indices_;
    std::map<LookKey, std::size_t> texture_indices_;
};

}  // namespace

Result<Bytes> export_glb(BlockReader& reader, const BlockRegistry& blocks, const Box& box,
                         ProgressFn advance) {
    const auto surface =
        find_surface(reader, blocks, box, BoxSides::closed, export_limits::faces, advance);
    if (!surface) return fail(surface.error());
    if (surface->empty()) return nothing_to_export();
    PartSorter sorter(blocks);
    for (const PlacedQuad& quad : *surface) sorter.add(exact_face(quad, blocks));
    return sorter.encode();
}

}  // namespace talus

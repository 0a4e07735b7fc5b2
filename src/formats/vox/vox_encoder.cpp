#include "formats/vox/vox_encoder.hpp"

#include <fmt/format.h>

#include "formats/byte_writer.hpp"
#include "formats/vox/vox_material.hpp"

namespace talus {
namespace {

class VoxEncoder {
public:
    Bytes encode(std::span<const VoxPiece> pieces, std::span<const Paint> paints) {
        out_.text("VOX ");
        out_.integer(150);
        chunk("MAIN", [] {});
        const std::size_t start = out_.bytes.size();
        for (const VoxPiece& piece : pieces) model(piece);
        scene_graph(pieces);
        chunk("RGBA", [&] {
            for (std::size_t i = 0; i < 256; ++i) {
                const Colour colour = i < paints.size() ? paints[i].colour : Colour{};
                out_.plain(Colour{colour.r, colour.g, colour.b});
            }
        });
        for (std::size_t i = 0; i < paints.size(); ++i) material(i + 1, properties_of(paints[i]));
        out_.set_integer(start - 4, out_.bytes.size() - start);
        return std::move(out_.bytes);
    }

private:
    using Dictionary = std::vector<std::pair<std::string_view, std::string>>;

    template <class Content>
    void chunk(std::string_view id, Content content) {
        out_.text(id);
        integers({0, 0});
        const std::size_t start = out_.bytes.size();
        content();
        out_.set_integer(start - 8, out_.bytes.size() - start);
    }
    void integers(std::initializer_list<int> values) {
        for (const int value : values) out_.integer(value);
    }
    void dictionary(const Dictionary& entries) {
        out_.integer(entries.size());
        for (const auto& [key, value] : entries) {
            for (const std::string_view text : {key, std::string_view(value)}) {
                out_.integer(text.size());
                out_.text(text);
            }
        }
    }

    void model(const VoxPiece& piece) {
        const BlockPos size = piece.box.max - piece.box.min;
        chunk("SIZE", [&] { integers({size.x, size.y, size.z}); });
        chunk("XYZI", [&] {
            out_.integer(piece.voxels.size());
            for (const VoxVoxel voxel : piece.voxels) out_.plain(voxel);
        });
    }

    void transform(int id, int child, int layer, const Dictionary& frame) {
        chunk("nTRN", [&] {
            constexpr int no_attributes = 0, reserved = -1, frames = 1;
            integers({id, no_attributes, child, reserved, layer, frames});
            dictionary(frame);
        });
    }

    /// A transform over a group, which holds a transform over a shape for each model.
    void scene_graph(std::span<const VoxPiece> pieces) {
        const auto count = static_cast<int>(pieces.size());
        transform(0, 1, -1, {});
        chunk("nGRP", [&] {
            integers({1, 0, count});
            for (int i = 0; i < count; ++i) out_.integer(2 + 2 * i);
        });
        for (int i = 0; i < count; ++i) {
            const Box& box = pieces[i].box;
            const BlockPos pivot = box.min + ((box.max - box.min) >> 1);
            transform(2 + 2 * i, 3 + 2 * i, 0,
                      {{"_t", fmt::format("{} {} {}", pivot.x, pivot.y, pivot.z)}});
            chunk("nSHP", [&] { integers({3 + 2 * i, 0, 1, i, 0}); });
        }
        chunk("LAYR", [&] { integers({0, 0, -1}); });
    }

    void material(std::size_t index, const VoxProperties& properties) {
        if (!properties.transparency && !properties.emission) return;
        Dictionary entries{{"_type", std::string(properties.type)}};
        const auto add = [&](std::string_view key, std::optional<double> value) {
            if (value) entries.emplace_back(key, fmt::format("{:.5f}", *value));
        };
        add("_trans", properties.transparency);
        add("_alpha", properties.transparency);
        add("_emit", properties.emission);
        chunk("MATL", [&] {
            out_.integer(index);
            dictionary(entries);
        });
    }

    ByteWriter out_;
};

}  // namespace

Bytes encode_vox(std::span<const VoxPiece> pieces, std::span<const Paint> paints) {
    return VoxEncoder().encode(pieces, paints);
}

}  // namespace talus

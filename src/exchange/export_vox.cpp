#include <bit>
#include <cmath>
#include <map>

#include "core/error.hpp"
#include "exchange/export.hpp"
#include "formats/vox/palette.hpp"
#include "formats/vox/vox_encoder.hpp"

namespace talus {
namespace {

/// Of what the eye would see: clear texels do not count, and a covered block is its top.
Paint average_paint(const BlockType& type, const TextureSet& textures) {
    Vec3d squares;
    double opacity = 0;
    for (int facing = 0; facing < cube_facings; ++facing) {
        const int side = type.covered ? up : facing;
        const int texture = type.textures[side];
        const std::span<const Colour> texels = texture == no_texture
                                                   ? std::span(&type.colour, 1)
                                                   : std::span(textures[texture].strip.pixels);
        for (const Colour untinted : texels) {
            const Colour texel = tinted(untinted, type.tints[side]);
            const double share =
                std::max<double>(texel.a, 1e-3) / static_cast<double>(texels.size());
            squares = squares +
                      to_vec3d({texel.r * texel.r, texel.g * texel.g, texel.b * texel.b}) * share;
            opacity += share;
        }
    }
    const auto byte = [](double value) { return static_cast<std::uint8_t>(std::lround(value)); };
    const auto mean = [&](double sum) { return byte(std::sqrt(sum / opacity)); };
    const bool is_translucent = type.style == BlockStyle::translucent;
    return {{mean(squares.x), mean(squares.y), mean(squares.z),
             byte(is_translucent ? opacity / cube_facings : 255)},
            std::ranges::max(type.glow)};
}

/// Calls `visit(corner, cells, id)` for each brick's blocks in the box, other than air.
template <class Visit>
void for_each_filled_part(const ColumnPart& part, const Column& column, Visit visit) {
    for (int y = part.sections().begin; y < part.sections().end; ++y) {
        const Section& section = column.section(y);
        if (section.is_all(air_id)) continue;
        const Box cells = part.in_section(y);
        for_each_cell(coarsened(cells, brick_shift), [&](BlockPos position) {
            const BlockPos corner = position * brick_size;
            const Brick brick = section.brick(corner);
            for (const Brick::Part& block : brick.parts()) {
                if (block.id != air_id)
                    visit(part.corner(y) + corner, block.cells & brick_mask(cells, corner),
                          block.id);
            }
        });
    }
}

struct IndexedPaints {
    std::vector<Paint> paints;
    std::vector<std::uint8_t> colour_index;  ///< By block id.
    std::size_t wanted = 0;
};

IndexedPaints index_paints(std::span<const std::uint64_t> counts, const BlockRegistry& blocks) {
    // States of a block often look alike, and then share an entry.
    std::map<std::string, std::size_t> by_name;
    std::vector<PaintUse> uses;
    std::vector<std::size_t> use_of(counts.size());
    for (std::size_t id = 0; id < counts.size(); ++id) {
        if (counts[id] == 0) continue;
        const Paint paint = average_paint(blocks.type(static_cast<BlockId>(id)), blocks.textures());
        const auto [entry, is_new] = by_name.try_emplace(name_of(paint), uses.size());
        if (is_new) uses.push_back({paint, 0});
        use_of[id] = entry->second;
        uses[entry->second].count += counts[id];
    }
    ReducedPalette reduced = reduce_palette(uses, max_vox_colours);
    IndexedPaints indexed{std::move(reduced.paints), {}, uses.size()};
    for (const std::size_t use : use_of)
        indexed.colour_index.push_back(static_cast<std::uint8_t>(reduced.index_of[use] + 1));
    return indexed;
}

/// Sorts voxels into models. The scene stands on the editor's floor, around its middle.
class PieceSorter {
public:
    explicit PieceSorter(const Box& box)
        : box_(box), size_{box.max.x - box.min.x, box.max.z - box.min.z, box.max.y - box.min.y} {}

    void add(BlockPos block, std::uint8_t colour_index) {
        // Our (x, y, z) is the file's (x, -z, y).
        const BlockPos at{block.x - box_.min.x, box_.max.z - 1 - block.z, block.y - box_.min.y};
        const BlockPos within = at & (max_vox_model_side - 1);
        if (const BlockPos corner = at - within; current_ == nullptr || corner != current_corner_) {
            current_ = &voxels_[{corner.x, corner.y, corner.z}];
            current_corner_ = corner;
        }
        current_->push_back({static_cast<std::uint8_t>(within.x),
                             static_cast<std::uint8_t>(within.y),
                             static_cast<std::uint8_t>(within.z), colour_index});
    }

    std::vector<VoxPiece> take() {
        constexpr Box largest{{}, {max_vox_model_side, max_vox_model_side, max_vox_model_side}};
        std::vector<VoxPiece> pieces;
        pieces.reserve(voxels_.size());
        for (auto& [corner, voxels] : voxels_) {
            const Box box =
                intersection(moved(largest, {corner[0], corner[1], corner[2]}), {{}, size_});
            pieces.push_back({moved(box, {-size_.x / 2, -size_.y / 2, 0}), std::move(voxels)});
        }
        return pieces;
    }

private:
    Box box_;
    BlockPos size_;
    std::map<std::array<int, 3>, std::vector<VoxVoxel>> voxels_;
    std::vector<VoxVoxel>* current_ = nullptr;
    BlockPos current_corner_;
};

}  // namespace

Result<Bytes> export_vox(BlockReader& reader, const BlockRegistry& blocks, Exported& exported,
                         ProgressFn advance) {
    absl::flat_hash_map<NodeKey, SharedColumn> columns;
    std::vector<std::uint64_t> counts(blocks.size());
    std::uint64_t total = 0;
    const auto count = [&](const ColumnPart& part) -> Status {
        const auto column = reader.column(part.key, part.sections());
        if (!column) return fail(column.error());
        columns[part.key] = *column;
        for_each_filled_part(part, **column, [&](BlockPos /*corner*/, BrickMask cells, BlockId id) {
            counts[id] += std::popcount(cells);
            total += std::popcount(cells);
        });
        if (total <= export_limits::voxels) return {};
        return fail(ErrorCode::too_large,
                    "the box holds more than {} blocks, which is the limit: give a smaller box",
                    export_limits::voxels);
    };
    const Status counted =
        for_each_column(exported.box, [&](double share) { return advance(share / 2); }, count);
    if (!counted) return fail(counted.error());
    if (total == 0) return nothing_to_export();

    const IndexedPaints palette = index_paints(counts, blocks);
    exported.colours = palette.wanted;
    exported.colours_kept = palette.paints.size();
    PieceSorter sorter(exported.box);
    const auto sort = [&](const ColumnPart& part) {
        for_each_filled_part(part, *columns.at(part.key),
                             [&](BlockPos corner, BrickMask cells, BlockId id) {
                                 for (; cells != 0; cells &= cells - 1)
                                     sorter.add(corner + brick_cell(std::countr_zero(cells)),
                                                palette.colour_index[id]);
                             });
        return Status();
    };
    return for_each_column(
               exported.box, [&](double share) { return advance(0.5 + share / 2); }, sort)
        .map([&] { return encode_vox(sorter.take(), palette.paints); });
}

}  // namespace talus

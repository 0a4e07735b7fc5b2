#include "exchange/bare_faces.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "blocks/shapes.hpp"
#include "core/error.hpp"

namespace talus {
namespace {

constexpr Box all_texels{{}, {texels_a_side, texels_a_side, texels_a_side}};

/// Joins rectangles that meet along a whole edge, first in rows and then the rows themselves.
void merge_faces(std::vector<BareFace>& faces) {
    for (const std::size_t way : {0, 1}) {
        const auto line_of = [way](const BareFace& face) {
            return std::tuple(face.facing, face.plane, face.block, face.spans[1 - way].begin,
                              face.spans[1 - way].end);
        };
        std::ranges::sort(faces, {}, [&](const BareFace& face) {
            return std::pair(line_of(face), face.spans[way].begin);
        });
        std::size_t kept = 0;
        for (const BareFace& face : faces) {
            BareFace* last = kept > 0 ? &faces[kept - 1] : nullptr;
            if (last != nullptr && line_of(*last) == line_of(face) &&
                last->spans[way].end == face.spans[way].begin) {
                last->spans[way].end = face.spans[way].end;
            } else {
                faces[kept++] = face;
            }
        }
        faces.resize(kept);
    }
}

/// In texels. Empty unless it is a slab, stairs or a torch.
std::vector<Box> boxes_of_shape(Form form) {
    std::vector<Box> boxes;
    if (form.type == Form::torch) {
        const TorchBoxes torch = torch_boxes(form.detail);
        boxes.assign(torch.begin(), torch.end());
    }
    for (int octant = 0; form.type == Form::octants && octant < 8; ++octant) {
        const BlockPos corner =
            BlockPos{octant & 1, octant >> 1 & 1, octant >> 2} * (texels_a_side / 2);
        if ((form.detail >> octant & 1) != 0)
            boxes.push_back({corner, corner + (all_texels.max >> 1)});
    }
    return boxes;
}

class BareFaceFinder {
public:
    BareFaceFinder(BlockReader& reader, const BlockRegistry& blocks, const Box& box, BoxSides sides)
        : reader_(reader),
          kinds_(blocks.kinds()),
          box_(box),
          read_(sides == BoxSides::open ? intersection(grown(box, 2), world_box) : box) {
        for (std::size_t id = 0; id < blocks.size(); ++id)
            shapes_.push_back(boxes_of_shape(kinds_.forms[id]));
    }

    Status add(const ColumnPart& part) {
        for (int i = 0; i < 9; ++i) {
            const NodeKey key = part.key.beside(i % 3 - 1, i / 3 - 1);
            if (intersection(read_, key.box({box_.min.y, box_.max.y})).empty()) continue;
            SharedColumn& column = columns_[key];
            if (!column) {
                auto read =
                    reader_.column(key, coarsened(Range{read_.min.y, read_.max.y}, section_shift));
                if (!read) return fail(read.error());
                column = std::move(*read);
            }
            around_[i] = column.get();
        }
        middle_ = part.key;
        for (int y = part.sections().begin; y < part.sections().end; ++y) {
            if (is_featureless(part.corner(y))) continue;
            add_section(part.corner(y), part.in_section(y));
            merge_faces(fresh_);
            found_.faces.insert(found_.faces.end(), fresh_.begin(), fresh_.end());
            fresh_.clear();
        }
        // Columns come row by row, so this one is not wanted again.
        columns_.erase(part.key.beside(-1, -1));
        return {};
    }

    [[nodiscard]] std::size_t count() const {
        return found_.faces.size() + 2 * found_.plants.size();
    }

    BareFaces take() {
        merge_faces(found_.faces);
        return std::move(found_);
    }

private:
    [[nodiscard]] const Section& section_at(BlockPos cell) const {
        const BlockPos position = cell >> section_shift;
        return around_[own_column + position.x - middle_.x + 3 * (position.z - middle_.z)]->section(
            position.y);
    }
    [[nodiscard]] BlockId at(BlockPos cell) const {
        return read_.contains(cell) ? section_at(cell).get(cell & section_mask) : air_id;
    }

    /// Air, or one kind of cube with more of it all round.
    [[nodiscard]] bool is_featureless(BlockPos corner) const {
        const Section& section = section_at(corner);
        if (section.is_all(air_id)) return true;
        const BlockId id = section.floor();
        if (!section.is_uniform() || kinds_[id] == BlockKind::shaped ||
            kinds_[id] == BlockKind::plant ||
            !contains(read_, grown(moved(section_box, corner), 1)))
            return false;
        for (int facing = 0; facing < cube_facings; ++facing) {
            if (!section_at(corner + normal_of(facing) * section_size).is_all(id)) return false;
        }
        return true;
    }

    /// Whether the block in the next cell hides these of its texels.
    [[nodiscard]] bool hides(BlockId next, const Box& texels) const {
        if (kinds_[next] == BlockKind::opaque) return true;
        if (kinds_.forms[next].type != Form::octants) return false;
        double covered = 0;
        for (const Box& box : shapes_[next]) covered += volume(intersection(box, texels));
        return covered == volume(texels);
    }

    /// The layer of texels just in front of a face.
    static Box front_of(Box box, int facing) {
        const int axis = axis_of(facing);
        box.min[axis] = is_positive(facing) ? box.max[axis] : box.min[axis] - 1;
        box.max[axis] = box.min[axis] + 1;
        return box;
    }

    void add_if_bare(BlockPos cell, BlockId id, const Box& box, int facing) {
        const Box front = front_of(box, facing);
        if (!contains(all_texels, front) &&
            hides(at(cell + normal_of(facing)), moved(front, normal_of(facing) * -texels_a_side)))
            return;
        if (std::ranges::any_of(shapes_[id], [&](const Box& own) { return contains(own, front); }))
            return;
        const auto [low, high] = moved(box, (cell - box_.min) * texels_a_side);
        const int across = width_axis(facing), along = height_axis(facing);
        fresh_.push_back({id,
                          static_cast<Facing>(facing),
                          (is_positive(facing) ? high : low)[axis_of(facing)],
                          {{{low[across], high[across]}, {low[along], high[along]}}}});
    }

    /// In texels. A liquid with more over it fills its cell.
    [[nodiscard]] int depth_at(BlockPos cell) const {
        const Form form = kinds_.forms[at(cell)];
        if (form.type != Form::liquid) return 0;
        if (kinds_.forms[at(cell + normal_of(up))].type == Form::liquid) return texels_a_side;
        return form.detail * texels_a_side / Form::full_depth;
    }

    void add_liquid(BlockPos cell, BlockId id) {
        const int depth = depth_at(cell);
        for (int facing = 0; facing < cube_facings; ++facing) {
            const int beside = depth_at(cell + normal_of(facing));
            if (axis_of(facing) == 1 ? beside == 0 : beside < depth)
                add_if_bare(cell, id, {{0, beside, 0}, {texels_a_side, depth, texels_a_side}},
                            facing);
        }
    }

    void add_cell(BlockPos cell) {
        const BlockId id = at(cell);
        if (kinds_[id] == BlockKind::plant) return found_.plants.push_back({id, cell - box_.min});
        if (kinds_.forms[id].type == Form::liquid) return add_liquid(cell, id);
        for (int facing = 0; facing < cube_facings; ++facing) {
            for (const Box& box : shapes_[id]) add_if_bare(cell, id, box, facing);
            if (shapes_[id].empty() && at(cell + normal_of(facing)) != id)
                add_if_bare(cell, id, all_texels, facing);
        }
    }

    /// Most cells are air or buried, which rows of bits tell without visiting them.
    void add_section(BlockPos corner, const Box& cells) {
        section_at(corner).unpack(dense_);
        constexpr int padded = section_size + 2;
        std::array<std::array<std::uint64_t, padded>, padded> opaque{};
        const auto bit_at = [&](BlockPos cell) {
            return std::uint64_t{kinds_[at(corner + cell)] == BlockKind::opaque} << (cell.x + 1);
        };
        std::array<std::array<std::uint64_t, section_size>, section_size> filled{};
        for_each_cell(cells, [&](BlockPos cell) {
            const BlockId id = dense_[cell_index(cell.x, cell.y, cell.z)];
            opaque[cell.y + 1][cell.z + 1] |= std::uint64_t{kinds_[id] == BlockKind::opaque}
                                              << (cell.x + 1);
            filled[cell.y][cell.z] |= std::uint64_t{id != air_id} << (cell.x + 1);
        });
        for (int facing = 0; facing < cube_facings; ++facing)
            for_each_cell(front_of(cells, facing),
                          [&](BlockPos cell) { opaque[cell.y + 1][cell.z + 1] |= bit_at(cell); });
        for_each_cell({{}, {1, section_size, section_size}}, [&](BlockPos row) {
            const int y = row.y + 1, z = row.z + 1;
            const std::uint64_t buried = opaque[y][z] & opaque[y][z] << 1 & opaque[y][z] >> 1 &
                                         opaque[y - 1][z] & opaque[y + 1][z] & opaque[y][z - 1] &
                                         opaque[y][z + 1];
            for (std::uint64_t left = filled[row.y][row.z] & ~buried; left != 0; left &= left - 1)
                add_cell(corner + row + BlockPos{std::countr_zero(left) - 1, 0, 0});
        });
    }

    BlockReader& reader_;
    const BlockKinds& kinds_;
    Box box_, read_;
    std::vector<std::vector<Box>> shapes_;
    absl::flat_hash_map<NodeKey, SharedColumn> columns_;
    ColumnNeighbourhood around_{};
    NodeKey middle_;
    DenseSection dense_{};
    std::vector<BareFace> fresh_;
    BareFaces found_;
};

}  // namespace

Result<BareFaces> find_bare_faces(BlockReader& reader, const BlockRegistry& blocks, const Box& box,
                                  BoxSides sides, std::size_t limit, ProgressFn advance) {
    BareFaceFinder finder(reader, blocks, box, sides);
    const auto add = [&](const ColumnPart& part) -> Status {
        if (Status added = finder.add(part); !added || finder.count() <= limit) return added;
        return fail("the box has more than {} faces, which is the limit: give a smaller --box",
                    limit);
    };
    return for_each_column(box, advance, add).map([&] { return finder.take(); });
}

}  // namespace talus

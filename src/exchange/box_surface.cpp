#include "exchange/box_surface.hpp"

#include <algorithm>
#include <tuple>

#include "core/error.hpp"
#include "mesh/mesher.hpp"

namespace talus {
namespace {

/// Joins faces of cubes that meet along a whole edge, first in rows and then the rows themselves.
void join_rectangles(std::vector<PlacedQuad>& faces) {
    for (const auto axis_along : {width_axis, height_axis}) {
        const auto line_of = [&](const PlacedQuad& face) {
            const int facing = face.quad.facing();
            const int other = 3 - axis_of(facing) - axis_along(facing);
            return std::tuple(facing, face.cells.min[axis_of(facing)], face.quad.block(),
                              face.cells.min[other], face.cells.max[other]);
        };
        std::ranges::sort(faces, {}, [&](const PlacedQuad& face) {
            return std::pair(line_of(face), face.cells.min[axis_along(face.quad.facing())]);
        });
        std::size_t kept = 0;
        for (const PlacedQuad& face : faces) {
            const int axis = axis_along(face.quad.facing());
            PlacedQuad* last = kept > 0 ? &faces[kept - 1] : nullptr;
            if (last != nullptr && line_of(*last) == line_of(face) &&
                last->cells.max[axis] == face.cells.min[axis]) {
                last->cells.max[axis] = face.cells.max[axis];
            } else {
                faces[kept++] = face;
            }
        }
        faces.resize(kept);
    }
}

/// With air outside some of its cells.
Section cropped_section(Section section, const Box& kept) {
    for (int axis = 0; axis < 3; ++axis) {
        Box before = section_box, after = section_box;
        before.max[axis] = kept.min[axis];
        after.min[axis] = kept.max[axis];
        if (!before.empty()) section.fill(before, air_id);
        if (!after.empty()) section.fill(after, air_id);
    }
    return section;
}

class SurfaceFinder {
public:
    SurfaceFinder(BlockReader& reader, const BlockRegistry& blocks, const Box& box, BoxSides sides)
        : reader_(reader),
          kinds_(blocks.kinds()),
          box_(box),
          read_(sides == BoxSides::open ? intersection(grown(box, 1), world_box) : box),
          crops_(sides == BoxSides::closed) {}

    Status add(const ColumnPart& part) {
        for (int i = 0; i < 9; ++i) {
            if (Status read = load(part.key.beside(i % 3 - 1, i / 3 - 1)); !read) return read;
        }
        for (int y = part.sections().begin; y < part.sections().end; ++y) {
            Neighbourhood around;
            for (int i = 0; i < 27; ++i) {
                const auto& sections = columns_.at(part.key.beside(i % 3 - 1, i / 3 % 3 - 1));
                const int place = y + i / 9 - 1 - layers_.begin;
                around.sections[i] =
                    place >= 0 && place < std::ssize(sections) ? &sections[place] : &air_;
            }
            add_section(around, part.corner(y), part.in_section(y));
        }
        // Columns come row by row, so this one is not wanted again.
        columns_.erase(part.key.beside(-1, -1));
        return {};
    }

    [[nodiscard]] std::size_t count() const { return cubes_.size() + others_.size(); }

    std::vector<PlacedQuad> take() {
        join_rectangles(cubes_);
        cubes_.insert(cubes_.end(), others_.begin(), others_.end());
        return std::move(cubes_);
    }

private:
    Status load(NodeKey key) {
        const auto [entry, is_new] = columns_.try_emplace(key);
        if (!is_new || intersection(read_, key.box({read_.min.y, read_.max.y})).empty()) return {};
        const auto column = reader_.column(key, layers_);
        if (!column) return fail(column.error());
        entry->second.reserve(layers_.size());
        for (int y = layers_.begin; y < layers_.end; ++y) {
            const Box kept =
                intersection(moved(read_, BlockPos{key.x, y, key.z} * -section_size), section_box);
            entry->second.push_back(
                cropped_section((*column)->section(y), crops_ ? kept : section_box));
        }
        return {};
    }

    void add_section(const Neighbourhood& around, BlockPos corner, const Box& wanted) {
        for (const Quad quad : Mesher::for_this_thread().visible_quads(around, kinds_)) {
            const Box cells = intersection(PlacedQuad::cells_of(quad), wanted);
            if (cells.empty()) continue;
            const bool merges = !quad.is_part() && quad.facing() < cube_facings;
            (merges ? cubes_ : others_).push_back({quad, moved(cells, corner - box_.min)});
        }
    }

    BlockReader& reader_;
    const BlockKinds& kinds_;
    Box box_, read_;
    bool crops_;
    Range layers_ = coarsened(Range{read_.min.y, read_.max.y}, section_shift);
    const Section air_{air_id};
    /// The sections of `layers_`, or none where the column is outside what is read.
    absl::flat_hash_map<NodeKey, std::vector<Section>> columns_;
    std::vector<PlacedQuad> cubes_, others_;
};

}  // namespace

Result<std::vector<PlacedQuad>> find_surface(BlockReader& reader, const BlockRegistry& blocks,
                                             const Box& box, BoxSides sides, std::size_t limit,
                                             ProgressFn advance) {
    SurfaceFinder finder(reader, blocks, box, sides);
    const auto add = [&](const ColumnPart& part) -> Status {
        if (Status added = finder.add(part); !added || finder.count() <= limit) return added;
        return fail(ErrorCode::too_large,
                    "the box has more than {} faces, which is the limit: give a smaller box",
                    limit);
    };
    return for_each_column(box, advance, add).map([&] { return finder.take(); });
}

}  // namespace talus

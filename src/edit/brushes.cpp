#include "edit/brushes.hpp"

#include "core/error.hpp"

namespace talus {
namespace {

/// Up to this many cells of a section are quicker set one by one than by rebuilding it.
constexpr double cells_set_singly = 128;

/// `repaint(part, y, old)` gives a section's new edits, or nothing to leave it alone.
template <class Repaint>
Status repaint_column(Draft& draft, const ColumnPart& part, Repaint repaint) {
    for (int y = part.sections().begin; y < part.sections().end; ++y) {
        auto old = draft.section({part.key, y});
        if (!old) return fail(old.error());
        std::optional<Section> section = repaint(part, y, std::move(*old));
        if (!section) continue;
        if (Status put = draft.put({part.key, y}, part.in_section(y), std::move(*section)); !put)
            return put;
    }
    return {};
}

template <class Repaint>
Status repaint_sections(Draft& draft, const Box& box, ProgressFn advance, Repaint repaint) {
    return for_each_column(
        box, advance, [&](const ColumnPart& part) { return repaint_column(draft, part, repaint); });
}

template <class IdAt>
Section with_cells(Section section, const Box& cells, IdAt id_at) {
    if (volume(cells) <= cells_set_singly) {
        for_each_cell(cells, [&](BlockPos cell) { section.set(cell, id_at(cell)); });
        return section;
    }
    DenseSection dense;
    section.unpack(dense);
    for_each_cell(cells, [&](BlockPos cell) { dense[cell_index(cell)] = id_at(cell); });
    return Section::pack(dense);
}

/// Paints `cells_of(corner)` in each brick. Nothing if that is no cell at all.
template <class CellsOf>
std::optional<Section> painted(const Section& old, BlockId id, CellsOf cells_of) {
    bool any = false;
    Section section = Section::build([&](BlockPos corner) {
        Brick brick = old.brick(corner);
        if (const BrickMask cells = cells_of(corner)) {
            brick.paint(cells, id);
            any = true;
        }
        return brick;
    });
    return any ? std::optional(std::move(section)) : std::nullopt;
}

struct Ball {
    enum Overlap : std::uint8_t { none, part, all };
    BlockPos centre;
    double radius;

    [[nodiscard]] bool holds(BlockPos offset) const {
        return dot(to_vec3d(offset), to_vec3d(offset)) <= radius * radius;
    }

    [[nodiscard]] Overlap overlap(BlockPos corner, int side) const {
        BlockPos nearest;
        BlockPos furthest;
        for (int axis = 0; axis < 3; ++axis) {
            const int low = corner[axis] - centre[axis];
            nearest[axis] = std::clamp(0, low, low + side - 1);
            furthest[axis] = std::max(-low, low + side - 1);
        }
        return holds(furthest) ? all : (holds(nearest) ? part : none);
    }

    [[nodiscard]] BrickMask cells(BlockPos corner) const {
        if (const Overlap amount = overlap(corner, brick_size); amount != part)
            return amount == all ? whole_brick : 0;
        BrickMask inside = 0;
        for (int bit = 0; bit < brick_volume; ++bit)
            inside |= BrickMask{holds(corner + brick_cell(bit) - centre)} << bit;
        return inside;
    }
};

/// A region as it lies after turning and moving.
class PlacedRegion {
public:
    PlacedRegion(const Region& region, const RegionPlacement& placement,
                 const BlockRegistry& blocks)
        : region_(region),
          blocks_(blocks),
          is_mirrored_(placement.is_mirrored),
          turns_(placement.quarter_turns & 3),
          size_(region.box.max - region.box.min),
          box_{placement.corner,
               placement.corner + (turns_ % 2 == 0 ? size_ : BlockPos{size_.z, size_.y, size_.x})} {
    }

    [[nodiscard]] const Box& box() const { return box_; }

    /// The one block in a box of the world, if the sections that it comes from say so.
    [[nodiscard]] std::optional<BlockId> only_block(const Box& blocks) const {
        const Box from = Box::spanning(source(blocks.min), source(blocks.max - BlockPos{1, 1, 1}));
        const BlockId first = region_.section(from.min >> section_shift).floor();
        bool alike = true;
        for_each_cell(coarsened(from, section_shift), [&](BlockPos section) {
            alike = alike && region_.section(section).is_all(first);
        });
        return alike ? std::optional(turned(first)) : std::nullopt;
    }

    [[nodiscard]] BlockId get(BlockPos at) {
        const BlockPos from = source(at);
        if (last_section_ == nullptr || (from >> section_shift) != last_position_) {
            last_position_ = from >> section_shift;
            last_section_ = &region_.section(last_position_);
        }
        return turned(last_section_->get(from & section_mask));
    }

    /// Where a block of the region ends up.
    [[nodiscard]] BlockPos target(BlockPos from) const {
        const auto [x, y, z] = mirrored(from - region_.box.min);
        const std::array<BlockPos, 4> by_turns{{{x, y, z},
                                                {size_.z - 1 - z, y, x},
                                                {size_.x - 1 - x, y, size_.z - 1 - z},
                                                {z, y, size_.x - 1 - x}}};
        return box_.min + by_turns[turns_];
    }

private:
    [[nodiscard]] BlockPos source(BlockPos at) const {
        const auto [x, y, z] = at - box_.min;
        const std::array<BlockPos, 4> by_turns{{{x, y, z},
                                                {z, y, size_.z - 1 - x},
                                                {size_.x - 1 - x, y, size_.z - 1 - z},
                                                {size_.x - 1 - z, y, x}}};
        return region_.box.min + mirrored(by_turns[turns_]);
    }
    [[nodiscard]] BlockPos mirrored(BlockPos offset) const {
        return {is_mirrored_ ? size_.x - 1 - offset.x : offset.x, offset.y, offset.z};
    }

    [[nodiscard]] BlockId turned(BlockId id) const {
        if (id == untouched_id) return id;
        if (is_mirrored_) id = blocks_.type(id).mirrored.value_or(id);
        for (int turn = 0; turn < turns_; ++turn) id = blocks_.type(id).turned.value_or(id);
        return id;
    }

    const Region& region_;
    const BlockRegistry& blocks_;
    bool is_mirrored_;
    int turns_;
    BlockPos size_;
    Box box_;
    const Section* last_section_ = nullptr;
    BlockPos last_position_;
};

Status add_symmetries_of(const Region& region, BlockRegistry& blocks) {
    std::vector<bool> is_met(blocks.size());
    Status added;
    for (const auto& [key, column] : region.columns) {
        for (const Column::Run& run : column->runs()) {
            run.section.for_each_id([&](BlockId id) {
                if (!added || id >= is_met.size() || is_met[id]) return;
                is_met[id] = true;
                added = blocks.add_symmetries(id);
            });
        }
    }
    return added;
}

/// Writes one instance of a model into unpacked sections, and packs each once.
Status paste_unpacked(Draft& draft, const VoxModel& model, const VoxInstance& instance,
                      const std::array<BlockId, 256>& ids) {
    const Box box = instance.place(model.occupied);
    const Box sections = coarsened(box, section_shift);
    const BlockPos size = sections.max - sections.min;
    const auto slot_of = [&](BlockPos section) {
        const BlockPos offset = section - sections.min;
        return offset.x + size.x * (offset.z + size.z * offset.y);
    };
    std::vector<std::unique_ptr<DenseSection>> unpacked(static_cast<std::size_t>(volume(sections)));
    for (const VoxVoxel voxel : model.voxels) {
        const BlockPos at = instance.place(BlockPos{voxel.x, voxel.y, voxel.z});
        auto& cells = unpacked[slot_of(at >> section_shift)];
        if (!cells) [[unlikely]] {
            const auto old = draft.section(section_at(at));
            if (!old) return fail(old.error());
            cells = std::make_unique_for_overwrite<DenseSection>();
            old->unpack(*cells);
        }
        (*cells)[cell_index(at & section_mask)] = ids[voxel.colour_index];
    }
    Status put;
    for_each_cell(sections, [&](BlockPos section) {
        const auto cells = std::move(unpacked[slot_of(section)]);
        if (!cells || !put) return;
        const BlockPos corner = section * section_size;
        put = draft.put(section_at(corner), intersection(moved(box, corner * -1), section_box),
                        Section::pack(*cells));
    });
    return put;
}

Status paste_instance(Draft& draft, const VoxModel& model, const VoxInstance& instance,
                      const std::array<BlockId, 256>& ids) {
    if (model.voxels.empty()) return {};
    const double sections = volume(coarsened(instance.place(model.occupied), section_shift));
    if (static_cast<double>(model.voxels.size()) > cells_set_singly * sections)
        return paste_unpacked(draft, model, instance, ids);
    for (const VoxVoxel voxel : model.voxels) {
        const BlockPos at = instance.place(BlockPos{voxel.x, voxel.y, voxel.z});
        if (Status set = draft.set(at, ids[voxel.colour_index]); !set) return set;
    }
    return {};
}

/// The block for each colour index that the scene shows.
Result<std::array<BlockId, 256>> add_colours(const VoxScene& scene, BlockRegistry& blocks,
                                             MakeRoom make_room) {
    std::vector<bool> is_shown(scene.models.size());
    std::array<bool, 256> is_used{};
    for (const VoxInstance& instance : scene.instances) {
        if (is_shown[instance.model]) continue;
        is_shown[instance.model] = true;
        for (const VoxVoxel voxel : scene.models[instance.model].voxels)
            is_used[voxel.colour_index] = true;
    }
    std::size_t missing = 0;
    for (std::size_t index = 0; index < is_used.size(); ++index) {
        if (is_used[index] && !blocks.find(name_of(scene.paint(static_cast<std::uint8_t>(index)))))
            ++missing;
    }
    // Making room may free a colour that is there now, so it asks for all of them.
    if (missing > blocks.room()) make_room(std::ranges::count(is_used, true));
    std::array<BlockId, 256> ids{};
    for (std::size_t index = 0; index < ids.size(); ++index) {
        if (!is_used[index]) continue;
        const Paint paint = scene.paint(static_cast<std::uint8_t>(index));
        const auto added = blocks.colour(paint.colour, paint.light);
        if (!added) return fail(added.error());
        ids[index] = *added;
    }
    return ids;
}

}  // namespace

Status fill_box(Draft& draft, const Box& box, BlockId id, ProgressFn advance) {
    return repaint_sections(draft, box, advance, [&](const ColumnPart& part, int y, Section old) {
        const Box cells = part.in_section(y);
        if (volume(cells) <= cells_set_singly)
            return with_cells(std::move(old), cells, [&](BlockPos /*cell*/) { return id; });
        old.fill(cells, id);
        return old;
    });
}

Status fill_sphere(Draft& draft, BlockPos centre, double radius, BlockId id, ProgressFn advance) {
    if (std::isnan(radius) || radius < 0) return fail("a sphere's radius cannot be {}", radius);
    if (radius > max_vertical || !world_box.contains(centre)) return outside_the_world();
    const Ball ball{centre, radius};
    return repaint_sections(
        draft, grown(Box::spanning(centre, centre), static_cast<int>(radius)), advance,
        [&](const ColumnPart& part, int y, const Section& old) -> std::optional<Section> {
            const Ball::Overlap overlap = ball.overlap(part.corner(y), section_size);
            if (overlap == Ball::none) return std::nullopt;
            if (overlap == Ball::all) return Section(id);
            return painted(old, id,
                           [&](BlockPos corner) { return ball.cells(part.corner(y) + corner); });
        });
}

Status replace_in_box(Draft& draft, ColumnSource present, const Box& box,
                      std::span<const BlockId> old_ids, BlockId id, ProgressFn advance) {
    std::vector<bool> is_old(std::size_t{1} << 16);
    for (const BlockId old_id : old_ids) is_old[old_id] = true;
    SharedColumn column;
    const auto repaint = [&](const ColumnPart& part, int y,
                             const Section& old) -> std::optional<Section> {
        const Section& section = column->section(y);
        bool holds_any = false;
        section.for_each_id([&](BlockId held) { holds_any = holds_any || is_old[held]; });
        if (!holds_any) return std::nullopt;
        const Box cells = part.in_section(y);
        if (section.is_uniform() && cells == section_box) return Section(id);
        return painted(old, id, [&](BlockPos corner) {
            BrickMask matches = 0;
            section.for_each_part(
                corner, [&](BrickMask held, BlockId kind) { matches |= is_old[kind] ? held : 0; });
            return matches & brick_mask(cells, corner);
        });
    };
    return for_each_column(box, advance, [&](const ColumnPart& part) -> Status {
        auto read = present(part.key, part.sections());
        if (!read) return fail(read.error());
        column = std::move(*read);
        return repaint_column(draft, part, repaint);
    });
}

Status write_array(Draft& draft, const Box& box, std::span<const Block> blocks,
                   ProgressFn advance) {
    return repaint_sections(draft, box, advance, [&](const ColumnPart& part, int y, Section old) {
        return with_cells(std::move(old), part.in_section(y), [&](BlockPos cell) {
            return static_cast<BlockId>(blocks[index_in(box, part.corner(y) + cell)]);
        });
    });
}

Status paste_region(Draft& draft, const Region& region, const RegionPlacement& placement,
                    BlockRegistry& blocks, ProgressFn advance) {
    if (!world_box.contains(placement.corner)) return outside_the_world();
    if (placement.is_mirrored || (placement.quarter_turns & 3) != 0) {
        if (Status added = add_symmetries_of(region, blocks); !added) return added;
    }
    PlacedRegion placed(region, placement, blocks);
    const auto repaint = [&](const ColumnPart& part, int y, Section old) {
        const Box cells = part.in_section(y);
        if (const auto id = placed.only_block(moved(cells, part.corner(y)))) {
            if (*id != untouched_id) old.fill(cells, *id);
            return old;
        }
        return with_cells(old, cells, [&](BlockPos cell) {
            const BlockId id = placed.get(part.corner(y) + cell);
            return id == untouched_id ? old.get(cell) : id;
        });
    };
    Status pasted = for_each_column(placed.box(), advance, [&](const ColumnPart& part) {
        Status painted_over = repaint_column(draft, part, repaint);
        if (painted_over && !placement.has_gaps) draft.clear_data(part);
        return painted_over;
    });
    for (const auto& [position, value] : region.data) {
        if (pasted) pasted = draft.set_data(placed.target(position), value);
    }
    return pasted;
}

Status paste_scene(Draft& draft, const VoxScene& scene, BlockPos offset, BlockRegistry& blocks,
                   MakeRoom make_room, ProgressFn advance) {
    const auto ids = add_colours(scene, blocks, make_room);
    if (!ids) return fail(ids.error());
    double done = 0;
    for (VoxInstance instance : scene.instances) {
        instance.offset = instance.offset + offset;
        Status going = advance(done++ / static_cast<double>(scene.instances.size()));
        if (going) going = paste_instance(draft, scene.models[instance.model], instance, *ids);
        if (!going) return going;
    }
    return {};
}

}  // namespace talus

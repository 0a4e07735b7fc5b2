#include "edit/brushes.hpp"

#include <map>

#include "core/error.hpp"

namespace talus {
namespace {

/// `repaint(part, y, old)` gives a section's new edits, or nothing to leave it alone.
/// `prepare(part)` comes first for each column.
template <class Prepare, class Repaint>
EditResult repaint_sections(EditLayer& layer, const Box& box, ProgressFn advance, Prepare prepare,
                            Repaint repaint) {
    std::vector<ColumnEdit> edits;
    const auto visit = [&](const ColumnPart& part) -> Status {
        const auto old = prepare(part).and_then([&] { return layer.column(part.key); });
        if (!old) return fail(old.error());
        Column column = **old;
        Box changed;
        for (int y = part.sections().begin; y < part.sections().end; ++y) {
            std::optional<Section> section = repaint(part, y, column.section(y));
            if (!section) continue;
            column.put(y, std::move(*section));
            changed = enclosing(changed, moved(part.in_section(y), {0, y * section_size, 0}));
        }
        column.shrink_to_fit();
        if (!changed.empty())
            edits.push_back({part.key, std::make_shared<const Column>(std::move(column)), changed});
        return {};
    };
    return for_each_column(box, advance, visit).map([&] { return std::move(edits); });
}

template <class Repaint>
EditResult repaint_sections(EditLayer& layer, const Box& box, ProgressFn advance, Repaint repaint) {
    return repaint_sections(
        layer, box, advance, [](const ColumnPart& /*part*/) { return Status(); }, repaint);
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
    PlacedRegion(const Region& region, BlockPos corner, int quarter_turns,
                 const BlockRegistry& blocks)
        : region_(region),
          blocks_(blocks),
          turns_(quarter_turns & 3),
          size_(region.box.max - region.box.min),
          box_{corner, corner + (turns_ % 2 == 0 ? size_ : BlockPos{size_.z, size_.y, size_.x})} {}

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

private:
    [[nodiscard]] BlockPos source(BlockPos at) const {
        const auto [x, y, z] = at - box_.min;
        const std::array<BlockPos, 4> by_turns{{{x, y, z},
                                                {z, y, size_.z - 1 - x},
                                                {size_.x - 1 - x, y, size_.z - 1 - z},
                                                {size_.x - 1 - z, y, x}}};
        return region_.box.min + by_turns[turns_];
    }
    [[nodiscard]] BlockId turned(BlockId id) const {
        for (int turn = 0; turn < turns_; ++turn) id = blocks_.type(id).turned.value_or(id);
        return id;
    }

    const Region& region_;
    const BlockRegistry& blocks_;
    int turns_;
    BlockPos size_;
    Box box_;
    const Section* last_section_ = nullptr;
    BlockPos last_position_;
};

/// Gathers writes to single cells, a section at a time, over nothing.
class Scatter {
public:
    void set(BlockPos at, BlockId id) {
        const BlockPos position = at >> section_shift;
        if (current_ == nullptr || position != current_position_) {
            current_ = &columns_[node_at(at)].try_emplace(position.y, untouched_id).first->second;
            current_position_ = position;
        }
        current_->set(at & section_mask, id);
    }

    EditResult lay_on(EditLayer& layer) {
        std::vector<ColumnEdit> edits;
        for (auto& [key, sections] : columns_) {
            const auto old = layer.column(key);
            if (!old) return fail(old.error());
            Column column = **old;
            for (auto& [y, section] : sections)
                column.put(y, laid_over(column.section(y), std::exchange(section, {})));
            column.shrink_to_fit();
            edits.push_back(
                {key,
                 std::make_shared<const Column>(std::move(column)),
                 {{0, sections.begin()->first * section_size, 0},
                  {section_size, (sections.rbegin()->first + 1) * section_size, section_size}}});
        }
        return edits;
    }

private:
    std::map<NodeKey, std::map<int, Section>> columns_;
    Section* current_ = nullptr;
    BlockPos current_position_;
};

}  // namespace

EditResult fill_box(EditLayer& layer, const Box& box, BlockId id, ProgressFn advance) {
    return repaint_sections(layer, box, advance,
                            [&](const ColumnPart& part, int y, Section section) {
                                section.fill(part.in_section(y), id);
                                return std::optional(std::move(section));
                            });
}

EditResult fill_sphere(EditLayer& layer, BlockPos centre, double radius, BlockId id,
                       ProgressFn advance) {
    if (std::isnan(radius) || radius < 0) return fail("a sphere's radius cannot be {}", radius);
    if (radius > max_vertical || !world_box.contains(centre)) return outside_the_world();
    const Ball ball{centre, radius};
    return repaint_sections(
        layer, grown(Box::spanning(centre, centre), static_cast<int>(radius)), advance,
        [&](const ColumnPart& part, int y, const Section& old) -> std::optional<Section> {
            const Ball::Overlap overlap = ball.overlap(part.corner(y), section_size);
            if (overlap == Ball::none) return std::nullopt;
            if (overlap == Ball::all) return Section(id);
            return painted(old, id,
                           [&](BlockPos corner) { return ball.cells(part.corner(y) + corner); });
        });
}

EditResult replace_in_box(EditLayer& layer, BlockReader& reader, const Box& box,
                          std::span<const BlockId> old_ids, BlockId id, ProgressFn advance) {
    SharedColumn present;
    const auto read = [&](const ColumnPart& part) {
        return reader.column(part.key, part.sections()).map([&](SharedColumn column) {
            present = std::move(column);
        });
    };
    return repaint_sections(
        layer, box, advance, read,
        [&](const ColumnPart& part, int y, const Section& old) -> std::optional<Section> {
            const Section& section = present->section(y);
            bool holds_any = false;
            section.for_each_id([&](BlockId held) {
                holds_any = holds_any || std::ranges::count(old_ids, held) > 0;
            });
            if (!holds_any) return std::nullopt;
            const Box cells = part.in_section(y);
            if (section.is_uniform() && cells == section_box) return Section(id);
            return painted(old, id, [&](BlockPos corner) {
                const Brick brick = section.brick(corner);
                BrickMask matches = 0;
                for (const BlockId old_id : old_ids) matches |= brick.cells_of(old_id);
                return matches & brick_mask(cells, corner);
            });
        });
}

EditResult set_cells(EditLayer& layer, std::span<const CellChange> changes) {
    struct Patch {
        std::map<int, Section> sections;
        Box changed;
        SharedColumn old;
    };
    std::map<NodeKey, Patch> patches;
    for (const CellChange& change : changes) {
        Patch& patch = patches[node_at(change.cell)];
        if (!patch.old) {
            auto old = layer.column(node_at(change.cell));
            if (!old) return fail(old.error());
            patch.old = std::move(*old);
        }
        const int y = change.cell.y >> section_shift;
        Section& section = patch.sections.try_emplace(y, patch.old->section(y)).first->second;
        section.set(change.cell & section_mask, change.block);
        const BlockPos cell{change.cell.x & section_mask, change.cell.y,
                            change.cell.z & section_mask};
        patch.changed = enclosing(patch.changed, Box::spanning(cell, cell));
    }
    std::vector<ColumnEdit> edits;
    for (auto& [key, patch] : patches) {
        Column column = *patch.old;
        for (auto& [y, section] : patch.sections) column.put(y, std::move(section));
        edits.push_back({key, std::make_shared<const Column>(std::move(column)), patch.changed});
    }
    return edits;
}

EditResult restore_boxes(EditLayer& layer, std::span<const ColumnEdit> columns) {
    std::vector<ColumnEdit> edits;
    for (const ColumnEdit& old : columns) {
        const auto present = layer.column(old.key);
        if (!present) return fail(present.error());
        Column column = **present;
        const ColumnPart part{old.key, old.changed};
        for (int y = part.sections().begin; y < part.sections().end; ++y) {
            const Box cells = part.in_section(y);
            const Section& from = old.edits->section(y);
            const auto restored = [&](BlockPos corner) {
                Brick brick = column.section(y).brick(corner);
                if (const BrickMask inside = brick_mask(cells, corner)) {
                    from.for_each_part(corner, [&](BrickMask held, BlockId id) {
                        brick.paint(held & inside, id);
                    });
                }
                return brick;
            };
            column.put(y, cells == section_box ? from : Section::build(restored));
        }
        column.shrink_to_fit();
        edits.push_back({old.key, std::make_shared<const Column>(std::move(column)), old.changed});
    }
    return edits;
}

EditResult paste_region(EditLayer& layer, const Region& region, BlockPos corner, int quarter_turns,
                        const BlockRegistry& blocks, ProgressFn advance) {
    if (!world_box.contains(corner)) return outside_the_world();
    PlacedRegion placed(region, corner, quarter_turns, blocks);
    return repaint_sections(
        layer, placed.box(), advance, [&](const ColumnPart& part, int y, Section section) {
            const Box cells = part.in_section(y);
            if (const auto id = placed.only_block(moved(cells, part.corner(y)))) {
                section.fill(cells, *id);
                return std::optional(std::move(section));
            }
            DenseSection dense;
            section.unpack(dense);
            for_each_cell(cells, [&](BlockPos cell) {
                dense[cell_index(cell.x, cell.y, cell.z)] = placed.get(part.corner(y) + cell);
            });
            return std::optional(Section::pack(dense));
        });
}

EditResult paste_scene(EditLayer& layer, const VoxScene& scene, BlockPos offset,
                       BlockRegistry& blocks, ProgressFn advance) {
    std::array<BlockId, 256> ids{};
    Scatter scatter;
    double done = 0;
    for (const VoxInstance& instance : scene.instances) {
        if (const Status going = advance(done++ / static_cast<double>(scene.instances.size()));
            !going)
            return fail(going.error());
        for (const VoxVoxel voxel : scene.models[instance.model].voxels) {
            BlockId& id = ids[voxel.colour_index];
            if (id == air_id) {
                const Paint paint = scene.paint(voxel.colour_index);
                const auto added = blocks.colour(paint.colour, paint.light);
                if (!added) return fail(added.error());
                id = *added;
            }
            scatter.set(instance.place(BlockPos{voxel.x, voxel.y, voxel.z}) + offset, id);
        }
    }
    return scatter.lay_on(layer);
}

}  // namespace talus

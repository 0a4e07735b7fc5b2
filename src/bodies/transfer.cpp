#include "bodies/transfer.hpp"

#include "core/error.hpp"
#include "terrain/box_reads.hpp"

namespace talus {
namespace {

BlockId block_in_region(const Region& region, BlockPos position) {
    if (!region.box.contains(position)) return air_id;
    return region.section(position >> section_shift).get(position & section_mask);
}

bool follows_neighbours(const BlockType& type) {
    return type.desc->connects || type.desc->corners;
}

Status check_lift(const LiftDesc& desc) {
    if (desc.box.empty()) return fail(ErrorCode::empty, "that box is empty");
    if (!contains(world_box, desc.box) || !world_box.contains(desc.origin.value_or(BlockPos{})))
        return outside_the_world();
    const BlockPos size = desc.box.max - desc.box.min;
    if (std::max({size.x, size.y, size.z}) > BlockGrid::max_side) return body_too_large();
    return {};
}

/// The blocks that are lifted, with their places in the world.
struct Cargo {
    std::vector<GridEdit::Cell> cells;
    Box box;

    void add(BlockPos position, BlockId id) {
        cells.emplace_back(position, id);
        box = enclosing(box, box_of(position));
    }
};

Cargo choose_cargo(const Region& region, const Box& box, const BlockRegistry& blocks,
                   absl::FunctionRef<bool(BlockPos, BlockId)> takes) {
    Cargo cargo;
    for_each_cell(box, [&](BlockPos position) {
        const BlockId id = block_in_region(region, position);
        if (id == air_id || !takes(position, id)) return;
        cargo.add(position, id);
        const auto& half = blocks.type(id).other_half;
        if (!half) return;
        const BlockPos there = position + normal_of(half->side);
        const BlockId other = block_in_region(region, there);
        if (blocks.type(other).base == blocks.type(id).base) cargo.add(there, other);
    });
    return cargo;
}

/// A body's cells, turned by quarters and laid on the world's.
struct Snapped {
    Affine pose;
    int quarter_turns;

    explicit Snapped(const PosedGrid& body) {
        const Vec3d right = yaw_of(body.pose).axes[0];
        const bool is_across = std::abs(right.z) > std::abs(right.x);
        quarter_turns = is_across ? (right.z > 0 ? 1 : 3) : (right.x > 0 ? 0 : 2);
        pose.axes[0] = to_vec3d(normal_of(compass[(quarter_turns + 1) % 4]));
        pose.axes[2] = to_vec3d(normal_of(compass[(quarter_turns + 2) % 4]));
        // It straightens about its middle, which moves its blocks least.
        const Vec3d middle = to_vec3d(body.grid->box().min + body.grid->box().max) * 0.5;
        const Vec3d origin = body.pose * middle - pose.turn(middle);
        pose.origin = to_vec3d(block_at(origin + Vec3d{0.5, 0.501, 0.5}));
    }

    [[nodiscard]] BlockPos place_of(BlockPos cell) const {
        return block_at(pose * (to_vec3d(cell) + Vec3d{0.5, 0.5, 0.5}));
    }
    [[nodiscard]] BlockPos cell_of(BlockPos place) const {
        return block_at(local_point(pose, to_vec3d(place) + Vec3d{0.5, 0.5, 0.5}));
    }
    [[nodiscard]] BlockId turned(BlockId id, const BlockRegistry& blocks) const {
        for (int turn = 0; turn < quarter_turns; ++turn) id = blocks.type(id).turned.value_or(id);
        return id;
    }
};

/// One setting down. `land` is the world as it was before, a block wider than the body.
class Landing {
public:
    Landing(const TransferParts& parts, const BlockGrid& grid, const Snapped& snapped,
            const Region& land)
        : parts_(parts),
          draft_(parts.reader.draft()),
          grid_(grid),
          snapped_(snapped),
          land_(land) {}

    Status put_block(BlockPos cell, BlockId id) {
        const BlockPos place = snapped_.place_of(cell);
        if (Status clear = check_gives_way(place); !clear) return clear;
        id = fitted_to_land(place, snapped_.turned(id, parts_.blocks));
        if (parts_.has_behaviour(id)) draft_.note_moved(place, id);
        return draft_.set(place, id);
    }

    /// The sea that was in the way of a hull does not stay inside it.
    Status bail(BlockPos place) {
        if (!parts_.blocks.type(block_in_region(land_, place)).liquid) return {};
        const BlockPos cell = snapped_.cell_of(place);
        if (grid_.get(cell) != air_id || !grid_.is_inside_hull(cell, parts_.blocks)) return {};
        if (Status clear = check_gives_way(place); !clear) return clear;
        return draft_.set(place, air_id);
    }

private:
    Status check_gives_way(BlockPos place) {
        const BlockId there = block_in_region(land_, place);
        if (there == air_id) return {};
        const auto edit = draft_.get(place);
        const auto data = draft_.data(place);
        if (!edit || !data) return fail(edit ? data.error() : edit.error());
        const BlockType& type = parts_.blocks.type(there);
        if (!*data && (type.liquid || (type.replaceable && *edit == untouched_id))) return {};
        return fail(ErrorCode::already_exists,
                    "it cannot be set down here: the {} at {}, {}, {} is in the way",
                    bare_name(type.name), place.x, place.y, place.z);
    }

    /// A fence joins the fence that it comes to rest beside.
    [[nodiscard]] BlockId fitted_to_land(BlockPos place, BlockId id) const {
        const BlockRegistry& blocks = parts_.blocks;
        if (!follows_neighbours(blocks.type(id))) return id;
        const auto aboard = [&](BlockPos at) {
            return snapped_.turned(grid_.get(snapped_.cell_of(at)), blocks);
        };
        const auto either = [&](BlockPos at) {
            return aboard(at) != air_id ? aboard(at) : block_in_region(land_, at);
        };
        const BlockId fitted = fitted_state(blocks, id, neighbours_by(either, place));
        return fitted == fitted_state(blocks, id, neighbours_by(aboard, place)) ? id : fitted;
    }

    const TransferParts& parts_;
    Draft& draft_;
    const BlockGrid& grid_;
    const Snapped& snapped_;
    const Region& land_;
};

/// A fence lets go of the fence that stays behind.
void fit_to_cargo(GridEdit& edit, const Cargo& cargo, BlockPos origin, const Region& region,
                  const BlockRegistry& blocks) {
    const auto before = [&](BlockPos at) { return block_in_region(region, at); };
    const auto after = [&](BlockPos at) { return edit.get(at - origin); };
    for (const auto& [position, id] : cargo.cells) {
        if (follows_neighbours(blocks.type(id)) &&
            fitted_state(blocks, id, neighbours_by(before, position)) !=
                fitted_state(blocks, id, neighbours_by(after, position)))
            edit.fit(position - origin);
    }
}

}  // namespace

Result<LiftedGrid> lift_blocks(const TransferParts& parts, Entity body, const LiftDesc& desc,
                               absl::FunctionRef<bool(BlockPos, BlockId)> takes) {
    if (const Status sound = check_lift(desc); !sound) return fail(sound.error());
    const auto region =
        copy_region(parts.reader, intersection(grown(desc.box, 2), world_box), parts.advance);
    if (!region) return fail(region.error());
    const Cargo cargo = choose_cargo(*region, desc.box, parts.blocks, takes);
    if (cargo.cells.empty()) return fail(ErrorCode::empty, "there are no blocks there to lift");
    const BlockPos origin =
        desc.origin.value_or(cargo.box.min + ((cargo.box.max - cargo.box.min) >> 1));
    if (!contains(moved(BlockGrid::limits, origin), cargo.box)) return body_too_large();

    const BlockGrid nothing;
    GridEdit edit(parts.blocks, nothing);
    for (const auto& [position, id] : cargo.cells) edit.put(position - origin, id);
    fit_to_cargo(edit, cargo, origin, *region, parts.blocks);
    auto grid = parts.grids.write(body, edit);
    if (!grid) return fail(grid.error());

    Draft& draft = parts.reader.draft();
    Status taken;
    for (const auto& [position, value] : region->data) {
        if (edit.get(position - origin) == air_id) continue;
        if (taken) taken = parts.grids.set_data(body, position - origin, value);
        if (taken) taken = draft.set_data(position, std::nullopt);
    }
    for (const auto& [position, id] : cargo.cells) {
        if (parts.has_behaviour(id)) draft.note_moved(position, id);
        if (taken) taken = draft.set(position, air_id);
    }
    return taken.map([&] { return LiftedGrid{origin, std::move(*grid)}; });
}

Transform snapped_transform(const PosedGrid& body) {
    const Snapped snapped(body);
    return {snapped.pose.origin, Rotation::about({0, 1, 0}, -90.0 * snapped.quarter_turns)};
}

Result<Berth> set_down_blocks(const TransferParts& parts, const PosedGrid& body) {
    constexpr double cosine_of_ten_degrees = 0.9848;
    const BlockGrid& grid = *body.grid;
    if (grid.box().empty()) return Berth{body.transform, {}, {}};
    if (body.pose.axes[1].y < cosine_of_ten_degrees)
        return fail("a block body must be within 10 degrees of level to be set down");
    const Snapped snapped(body);
    Status can_turn;
    grid.for_each_block([&](BlockPos /*cell*/, BlockId id) {
        if (can_turn && parts.blocks.type(id).imported) can_turn = parts.blocks.add_symmetries(id);
    });
    if (!can_turn) return fail(can_turn.error());
    const Box box = Box::spanning(snapped.place_of(grid.box().min),
                                  snapped.place_of(grid.box().max - BlockPos{1, 1, 1}));
    if (!contains(world_box, box)) return outside_the_world();
    const auto land =
        copy_region(parts.reader, intersection(grown(box, 1), world_box), parts.advance);
    const auto data = parts.grids.all_data(body.id);
    if (!land || !data) return fail(land ? data.error() : land.error());

    Landing landing(parts, grid, snapped, *land);
    Status put;
    grid.for_each_block([&](BlockPos cell, BlockId id) {
        if (put) put = landing.put_block(cell, id);
    });
    for_each_cell(box, [&](BlockPos place) {
        if (put) put = landing.bail(place);
    });
    for (const auto& [cell, value] : *data) {
        if (put && grid.get(cell) != air_id)
            put = parts.reader.draft().set_data(snapped.place_of(cell), value);
    }
    return put.map([&] { return Berth{snapped_transform(body), grid.box(), box}; });
}

}  // namespace talus

#include "generate/stamps/stamp.hpp"

#include <cstdlib>
#include <map>

#include "core/error.hpp"
#include "formats/schematic/schematic.hpp"
#include "formats/vox/vox.hpp"

namespace talus {
namespace {

Stamp::Cell stamp_cell(BlockPos at, BlockId id, const BlockRegistry& blocks) {
    Stamp::Cell cell{static_cast<std::int16_t>(at.x),
                     static_cast<std::int16_t>(at.y),
                     static_cast<std::int16_t>(at.z),
                     std::max(firmness_of(blocks.type(id)), Firmness::soft),
                     {}};
    for (BlockId& turned : cell.ids)
        turned = std::exchange(id, blocks.type(id).turned.value_or(id));
    return cell;
}

tl::unexpected<Error> too_large_a_model() {
    return fail(ErrorCode::too_large, "a model may be {} blocks a side, and {} in volume",
                Sketch::max_side, Sketch::max_volume);
}

}  // namespace

Firmness firmness_of(const BlockType& type) {
    if (type.liquid || type.holds != air_id || type.style == BlockStyle::cutout)
        return Firmness::soft;
    return type.kind == BlockKind::empty || type.style == BlockStyle::plant ? Firmness::open
                                                                            : Firmness::solid;
}

Stamp::Stamp(const Sketch& sketch, const BlockRegistry& blocks, Options options) {
    for_each_cell(sketch.box(), [&](BlockPos at) {
        const BlockId id = sketch.get(at);
        if (id == untouched_id || (id == air_id && !options.replaces)) return;
        lods_[0].push_back(stamp_cell(at, id, blocks));
        if (std::ranges::max(blocks.type(id).glow) > 0) lamps_.push_back(lods_[0].back());
        reach_ = std::max({reach_, std::abs(at.x), std::abs(at.z)});
    });
    measure_from_above(sketch);
    for (int lod = 1; lod <= last_lod; ++lod) downsample(lod, sketch.box(), blocks);
    for (int lod = 0; lod <= last_lod; ++lod) {
        for (Cell& cell : lods_[lod])
            cell.firmness = options.replaces ? Firmness::forced : cell.firmness;
        // A coarse LOD may have rounded the ground down.
        if (options.roots > 0)
            add_roots(lod, lod == 0 ? options.roots : (options.roots >> lod) + 1);
    }
}

void Stamp::measure_from_above(const Sketch& sketch) {
    std::map<BlockId, int> tops;
    const Box& box = sketch.box();
    for_each_cell({box.min, {box.max.x, box.min.y + 1, box.max.z}}, [&](BlockPos at) {
        for (at.y = box.max.y - 1; at.y >= box.min.y; --at.y) {
            const BlockId id = sketch.get(at);
            if (id == untouched_id || id == air_id) continue;
            ++footprint_;
            if (const int count = ++tops[id]; count > tops[crown_]) crown_ = id;
            return;
        }
    });
}

/// The foot is taken to be in the middle of its cell, and a Boyer-Moore vote picks the block.
void Stamp::downsample(int lod, const Box& box, const BlockRegistry& blocks) {
    const int size = 1 << lod;
    const int needed = std::min(size * size * size / 4, size * size);
    if (std::ssize(lods_[0]) < needed) return;
    const BlockPos middle{size / 2, 0, size / 2};
    const Box coarse = coarsened(moved(box, middle), lod);
    const BlockPos sides = coarse.max - coarse.min;
    struct Vote {
        int count = 0, lead = 0;
        BlockId id = air_id;
    };
    std::vector<Vote> votes(static_cast<std::size_t>(sides.x) * sides.y * sides.z);
    for (const Cell& cell : lods_[0]) {
        if (blocks.kinds(lod)[cell.ids[0]] == BlockKind::empty) continue;
        const BlockPos at = ((cell.at(0) + middle) >> lod) - coarse.min;
        Vote& vote = votes[at.x + sides.x * (at.z + sides.z * at.y)];
        ++vote.count;
        if (vote.lead == 0) vote.id = cell.ids[0];
        vote.lead += vote.id == cell.ids[0] ? 1 : -1;
    }
    auto vote = votes.begin();
    for_each_cell(coarse, [&](BlockPos at) {
        if (vote->count >= needed) lods_[lod].push_back(stamp_cell(at, vote->id, blocks));
        ++vote;
    });
}

void Stamp::add_roots(int lod, int depth) {
    const int lowest = layers(lod).begin;
    std::vector<Cell> rooted;
    for (int down = depth; down > 0; --down) {
        for (Cell cell : cells(lod, {lowest, lowest + 1})) {
            if (cell.ids[0] == air_id || (lod == 0 && cell.firmness < Firmness::solid)) continue;
            cell.y = static_cast<std::int16_t>(lowest - down);
            cell.firmness = std::min(cell.firmness, Firmness::solid);
            rooted.push_back(cell);
        }
    }
    lods_[lod].insert(lods_[lod].begin(), rooted.begin(), rooted.end());
}

std::span<const Stamp::Cell> Stamp::cells(int lod, Range layers) const {
    if (lod > last_lod || layers.empty()) return {};
    const auto from = [&](int y) { return std::ranges::lower_bound(lods_[lod], y, {}, &Cell::y); };
    return {from(layers.begin), from(layers.end)};
}

Range Stamp::layers(int lod) const {
    if (lod > last_lod || lods_[lod].empty()) return {};
    return {lods_[lod].front().y, lods_[lod].back().y + 1};
}

Result<Sketch> sketch_of(const SchematicData& build, BlockRegistry& blocks) {
    if (!Sketch::fits(build.bounds)) return too_large_a_model();
    std::vector<BlockId> ids;
    for (const SchematicData::State& state : build.states) {
        const Result<BlockId> id = blocks.find_or_add_unknown(state.name);
        const Status turnable =
            id.and_then([&](BlockId added) { return blocks.add_symmetries(added); });
        if (!turnable) return fail(turnable.error());
        ids.push_back(*id);
    }
    Sketch sketch(centred_on_foot(build.bounds.max - build.bounds.min));
    for_each_cell(build.bounds, [&](BlockPos at) {
        if (const BlockId index = build.get(at); index != untouched_id)
            sketch.set(at - build.bounds.min + sketch.box().min, ids[index]);
    });
    return sketch;
}

Result<Sketch> sketch_of(const VoxScene& scene, BlockRegistry& blocks) {
    Box bounds;
    for (const VoxInstance& instance : scene.instances) {
        const VoxModel& model = scene.models[instance.model];
        if (!model.voxels.empty()) bounds = enclosing(bounds, instance.place(model.occupied));
    }
    if (!Sketch::fits(bounds)) return too_large_a_model();
    Sketch sketch(centred_on_foot(bounds.max - bounds.min));
    std::array<BlockId, 256> ids{};
    for (const VoxInstance& instance : scene.instances) {
        for (const VoxVoxel voxel : scene.models[instance.model].voxels) {
            BlockId& id = ids[voxel.colour_index];
            if (id == air_id) {
                const Paint paint = scene.paint(voxel.colour_index);
                const Result<BlockId> added = blocks.colour(paint.colour, paint.light);
                if (!added) return fail(added.error());
                id = *added;
            }
            const BlockPos at = instance.place(BlockPos{voxel.x, voxel.y, voxel.z});
            sketch.set(at - bounds.min + sketch.box().min, id);
        }
    }
    return sketch;
}

}  // namespace talus

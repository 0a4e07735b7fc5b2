#include "world/brushes.hpp"

#include <map>

#include "core/error.hpp"

namespace talus {
namespace {

ColumnEdit finished(NodeKey key, Column column, const Box& changed) {
    column.shrink_to_fit();
    return {key, std::make_shared<const Column>(std::move(column)), changed};
}

/// Gathers writes to single cells, a section at a time.
class Scatter {
public:
    explicit Scatter(const EditLayer& layer) : layer_(layer) {}

    void set(BlockPos at, BlockId id) {
        const BlockPos position = at >> section_shift;
        if (current_ == nullptr || position != current_position_) {
            const NodeKey key{0, position.x, position.z};
            const auto [entry, is_new] = columns_[key].try_emplace(position.y, untouched_id);
            if (const auto old = is_new ? layer_.column(key) : nullptr) {
                entry->second = old->section(position.y);
            }
            current_ = &entry->second;
            current_position_ = position;
        }
        current_->set(at & section_mask, id);
    }

    std::vector<ColumnEdit> finish() {
        std::vector<ColumnEdit> edits;
        for (auto& [key, sections] : columns_) {
            Column column = layer_.draft(key);
            for (auto& [y, section] : sections) {
                section.compact();
                column.put(y, std::move(section));
            }
            const Box changed{
                {0, sections.begin()->first * section_size, 0},
                {section_size, (sections.rbegin()->first + 1) * section_size, section_size}};
            edits.push_back(finished(key, std::move(column), changed));
        }
        return edits;
    }

private:
    const EditLayer& layer_;
    std::map<NodeKey, std::map<int, Section>> columns_;
    Section* current_ = nullptr;
    BlockPos current_position_;
};

}  // namespace

tl::unexpected<Error> outside_the_world() {
    return fail(
        "that is outside the world, which reaches {} blocks along x and z and {} along y, "
        "either way from 0",
        max_horizontal, max_vertical);
}

Result<std::vector<ColumnEdit>> fill_box(const EditLayer& layer, const Box& box, BlockId id) {
    std::vector<ColumnEdit> edits;
    if (box.empty()) return edits;
    if (!contains(world_box, box)) return outside_the_world();
    const Box sections = coarsened(box, section_shift);
    if (volume(sections) > max_sections_per_edit) {
        return fail("that edit touches {:.0f} sections of 32x32x32 blocks, and the limit is {:.0f}",
                    volume(sections), max_sections_per_edit);
    }
    for (int z = sections.min.z; z < sections.max.z; ++z) {
        for (int x = sections.min.x; x < sections.max.x; ++x) {
            const NodeKey key{0, x, z};
            const Box cells = moved(intersection(box, key.box({box.min.y, box.max.y})),
                                    {-key.min_x(), 0, -key.min_z()});
            Column column = layer.draft(key);
            for (int y = sections.min.y; y < sections.max.y; ++y) {
                Section section = column.section(y);
                section.fill(moved(cells, {0, -y * section_size, 0}), id);
                column.put(y, std::move(section));
            }
            edits.push_back(finished(key, std::move(column), cells));
        }
    }
    return edits;
}

Result<std::vector<ColumnEdit>> paste_scene(const EditLayer& layer, const VoxScene& scene,
                                            BlockPos offset, BlockRegistry& blocks) {
    std::array<BlockId, 256> ids{};
    Scatter scatter(layer);
    for (const VoxInstance& instance : scene.instances) {
        for (const VoxVoxel voxel : scene.models[instance.model].voxels) {
            BlockId& id = ids[voxel.colour_index];
            if (id == air_id) {
                const auto added = blocks.colour(scene.palette[voxel.colour_index]);
                if (!added) return fail(added.error());
                id = *added;
            }
            scatter.set(instance.place(BlockPos{voxel.x, voxel.y, voxel.z}) + offset, id);
        }
    }
    return scatter.finish();
}

}  // namespace talus

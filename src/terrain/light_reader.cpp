#include "terrain/light_reader.hpp"

#include "core/error.hpp"

namespace talus {

Result<Section> LightReader::light_section(BlockPos section) {
    std::array<SharedColumn, 9> columns;
    Surroundings around{{}, blocks_.optics()};
    for (int i = 0; i < 9; ++i) {
        auto column = reader_.committed_column({0, section.x + i % 3 - 1, section.z + i / 3 - 1},
                                               {section.y - 1, section.y + 3});
        if (!column) return fail(column.error());
        columns[i] = std::move(*column);
        around.cells[i] = columns[i].get();
    }
    const Box cells = LightGrid::cells_for(section.y, {0, section_size});
    Lighter& lighter = Lighter::for_this_thread();
    lighter.light(around, {cells.min.y, cells.max.y});
    if (!grid_) grid_ = std::make_unique<LightGrid>();
    grid_->assign(lighter, section.y, {0, section_size});
    if (grid_->content() == LightGrid::daylight) return Section();

    DenseSection dense;
    for_each_cell(section_box, [&](BlockPos cell) {
        unsigned packed = 0;
        for (int channel = 0; channel < light_channels; ++channel)
            packed |= *grid_->at(channel, cell) << (4 * channel);
        dense[cell_index(cell.x, cell.y, cell.z)] = static_cast<BlockId>(packed);
    });
    return Section::pack(dense);
}

Result<Light> LightReader::get(BlockPos position) {
    if (!world_box.contains(position)) return Light{.sky = full_light};
    const auto block = reader_.committed(position);
    if (!block) return fail(block.error());
    const Optics optics = blocks_.optics()[*block];
    if ((optics.flags & Optics::blocks) != 0)
        return Light{0, optics.glow[0], optics.glow[1], optics.glow[2]};

    const std::pair key{node_at(position), position.y >> section_shift};
    auto found = sections_.find(key);
    if (found == sections_.end()) {
        auto section = light_section(position >> section_shift);
        if (!section) return fail(section.error());
        constexpr std::size_t sections_kept = 512;
        if (sections_.size() == sections_kept) sections_.clear();
        found = sections_.emplace(key, std::move(*section)).first;
    }
    const BlockId packed = found->second.get(position & section_mask);
    const auto channel = [&](int index) {
        return static_cast<std::uint8_t>(packed >> (4 * index) & full_light);
    };
    return Light{static_cast<std::uint8_t>(full_light - channel(0)), channel(1), channel(2),
                 channel(3)};
}

void LightReader::follow(const Commit& commit) {
    if (sections_.empty()) return;
    const BlockOptics& optics = blocks_.optics();
    const auto keeps_light = [&](CellDelta cell) {
        const Optics before = optics[cell.before];
        const Optics after = optics[cell.after];
        return cell.before != untouched_id && cell.after != untouched_id &&
               before.flags == after.flags && before.glow == after.glow;
    };
    constexpr std::size_t worth_looking = 256;
    if (commit.sections.size() > worth_looking) return sections_.clear();
    for (const SectionDelta& delta : commit.sections) {
        if (!delta.is_listed() || !std::ranges::all_of(delta.cells(), keeps_light))
            forget_around(delta.box());
    }
}

void LightReader::forget_around(const Box& changed) {
    const Box reach = coarsened(grown(changed, light_reach(0)), section_shift);
    absl::erase_if(sections_, [&](const auto& entry) {
        const auto [node, y] = entry.first;
        return reach.contains({node.x, std::max(y, reach.min.y), node.z});
    });
}

}  // namespace talus

#include "terrain/light_reader.hpp"

#include "core/error.hpp"

namespace talus {

Result<SectionLight> LightReader::light_section(BlockPos section) {
    std::array<SharedColumn, 9> columns;
    Surroundings around{{}, blocks_.optics()};
    for (int i = 0; i < 9; ++i) {
        auto column = reader_.committed_column({0, section.x + i % 3 - 1, section.z + i / 3 - 1},
                                               {section.y - 1, section.y + 3});
        if (!column) return fail(column.error());
        columns[i] = std::move(*column);
        around.cells[i] = columns[i].get();
    }
    return SectionLight(around, section.y, grid_);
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
    return found->second.at(position & section_mask);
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

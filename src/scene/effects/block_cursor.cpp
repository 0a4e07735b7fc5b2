#include "scene/effects/block_cursor.hpp"

namespace talus {
namespace {

const Section& resident_section(const SceneSource& source, SectionKey key) {
    static const Section nothing;
    const ColumnSlot* slot = source.tree.columns().find(key.node);
    return slot != nullptr && slot->cells ? slot->cells->section(key.y) : nothing;
}

Box changed_collision(const BlockRegistry& blocks, const Section& before, const Section& after) {
    const auto cells = std::make_unique_for_overwrite<std::array<DenseSection, 2>>();
    auto& [old_ids, new_ids] = *cells;
    before.unpack(old_ids);
    after.unpack(new_ids);
    Box changed;
    for (int i = 0; i < section_volume; ++i) {
        if (old_ids[i] != new_ids[i] &&
            blocks.type(old_ids[i]).collision != blocks.type(new_ids[i]).collision)
            changed = enclosing(changed, box_of(cell_at(i)));
    }
    return changed;
}

}  // namespace

void SectionWatch::note(SectionKey key, const Section& section) {
    sections_.try_emplace(key, Watched{section, now_}).first->second.read_at = now_;
}

std::vector<Box> SectionWatch::take_changes(const SceneSource& source, double now,
                                            double patience) {
    absl::erase_if(sections_,
                   [&](const auto& entry) { return now_ - entry.second.read_at > patience; });
    now_ = now;
    std::vector<Box> changes;
    for (auto& [key, watched] : sections_) {
        const Section& present = resident_section(source, key);
        if (present.shares_words_with(watched.section) ||
            (present.is_uniform() && watched.section.is_all(present.floor())))
            continue;
        const Box changed = changed_collision(source.blocks, watched.section, present);
        if (!changed.empty()) changes.push_back(moved(changed, key.corner()));
        watched.section = present;
    }
    return changes;
}

const Section& BlockCursor::find(SectionKey key) {
    const Section& section = resident_section(source_, key);
    if (watch_ != nullptr) watch_->note(key, section);
    return section;
}

}  // namespace talus

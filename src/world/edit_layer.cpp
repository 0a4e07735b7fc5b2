#include "world/edit_layer.hpp"

#include <map>

#include "world/downsample.hpp"

namespace talus {
namespace {

Section laid_over(const Section& land, const Section& edits) {
    if (edits.is_all(untouched_id)) return land;
    if (edits.is_uniform()) return edits;
    return Section::build([&](BlockPos corner) {
        Brick brick = land.brick(corner);
        const Brick changes = edits.brick(corner);
        for (const Brick::Part& part : changes.parts()) {
            if (part.id != untouched_id) brick.paint(part.cells, part.id);
        }
        return brick;
    });
}

/// The cells of a child's parent that cover some of the child's.
Box in_parent(NodeKey child, const Box& cells) {
    return coarsened(moved(cells, {(child.x & 1) * section_size, 0, (child.z & 1) * section_size}),
                     1);
}

}  // namespace

std::shared_ptr<const Column> EditLayer::column(NodeKey key) const {
    const auto found = entries_.find(key);
    return found == entries_.end() ? nullptr : found->second.edits;
}

Column EditLayer::draft(NodeKey key) const {
    const auto edits = column(key);
    return edits ? *edits : Column(untouched_id);
}

int EditLayer::top(NodeKey key) const {
    const auto found = entries_.find(key);
    return found == entries_.end() ? INT_MIN : found->second.top;
}

std::vector<NodeKey> EditLayer::edited_columns() const {
    std::vector<NodeKey> keys;
    for (const auto& [key, entry] : entries_) {
        if (key.level == 0) keys.push_back(key);
    }
    return keys;
}

std::vector<ColumnEdit> EditLayer::commit(std::vector<ColumnEdit> edits, const BlockKinds& kinds) {
    for (const ColumnEdit& edit : edits) {
        for (NodeKey key = edit.key; key.level <= max_level; key = key.parent()) {
            int& top = entries_[key].top;
            top = std::max(top, edit.changed.max.y);
        }
    }
    std::size_t next = 0;
    for (int level = 0; next < edits.size(); ++level) {
        std::map<NodeKey, Box> parents;
        for (; next < edits.size(); ++next) {
            const ColumnEdit& edit = edits[next];
            auto& stored = entries_[edit.key].edits;
            bytes_ += edit.edits->bytes() - (stored ? stored->bytes() : 0);
            stored = edit.edits;
            if (level == max_level) continue;
            Box& changed = parents[edit.key.parent()];
            changed = enclosing(changed, in_parent(edit.key, edit.changed));
        }
        for (const auto& [key, changed] : parents) {
            std::array<const Column*, 4> children{};
            for (int quarter = 0; quarter < 4; ++quarter)
                children[quarter] = column(key.child(quarter)).get();
            Column parent = draft(key);
            if (downsample(children, changed, kinds, parent)) {
                edits.push_back({key, std::make_shared<const Column>(std::move(parent)), changed});
            }
        }
    }
    return edits;
}

void lay_over(const Column& land, const Column& edits, Range sections, Column& cells) {
    for (int y = sections.begin; y < sections.end; ++y) {
        cells.put(y, laid_over(land.section(y), edits.section(y)));
    }
}

}  // namespace talus

#include "world/edit_layer.hpp"

#include <map>

#include "core/error.hpp"
#include "world/downsample.hpp"

namespace talus {
namespace {

/// The cells of a child's parent that cover some of the child's.
Box in_parent(NodeKey child, const Box& cells) {
    return coarsened(moved(cells, {(child.x & 1) * section_size, 0, (child.z & 1) * section_size}),
                     1);
}

int count_edited_sections(const Column& edits) {
    int count = 0;
    for (std::size_t run = 1; run < edits.runs().size(); ++run) {
        const Column::Run& previous = edits.runs()[run - 1];
        if (!previous.section.is_all(untouched_id))
            count += edits.runs()[run].first - previous.first;
    }
    return count;
}

}  // namespace

Result<SharedColumn> EditSnapshot::load() const {
    if (resident) return resident;
    if (sections == 0) return std::make_shared<const Column>(untouched_id);
    return archive->read(key, sections).map([](Column column) {
        return std::make_shared<const Column>(std::move(column));
    });
}

void EditLayer::attach(const Archive& archive,
                       std::span<const std::pair<NodeKey, NodeSummary>> nodes) {
    archive_ = &archive;
    for (const auto& [key, summary] : nodes) entries_[key].summary = summary;
}

EditSnapshot EditLayer::snapshot(NodeKey key) const {
    const auto found = entries_.find(key);
    if (found == entries_.end()) return {.key = key};
    const Entry& entry = found->second;
    return {key, entry.revision, entry.resident, entry.summary.sections, archive_};
}

void EditLayer::hold(Entry& entry, SharedColumn column) {
    bytes_ -= entry.resident ? entry.resident->bytes() : 0;
    entry.resident = std::move(column);
    bytes_ += entry.resident ? entry.resident->bytes() : 0;
    entry.last_used = ++uses_;
}

Result<SharedColumn> EditLayer::column(NodeKey key) {
    const auto found = entries_.find(key);
    if (found == entries_.end()) return unedited_;
    Entry& entry = found->second;
    if (!entry.resident) {
        auto loaded = snapshot(key).load();
        if (!loaded) return loaded;
        hold(entry, std::move(*loaded));
    }
    entry.last_used = ++uses_;
    return entry.resident;
}

int EditLayer::top(NodeKey key) const {
    const auto found = entries_.find(key);
    return found == entries_.end() ? INT_MIN : found->second.summary.top;
}

std::vector<NodeKey> EditLayer::edited_columns() const {
    std::vector<NodeKey> keys;
    for (const auto& [key, entry] : entries_) {
        if (key.level == 0) keys.push_back(key);
    }
    return keys;
}

std::size_t EditLayer::edited_sections() const {
    std::size_t total = 0;
    for (const auto& [key, entry] : entries_) total += key.level == 0 ? entry.summary.sections : 0;
    return total;
}

Status EditLayer::add_coarser_levels(std::vector<ColumnEdit>& edits, const BlockKinds& kinds,
                                     absl::FunctionRef<Status(double)> advance) {
    struct Parent {
        Box changed;
        std::array<SharedColumn, 4> children;
    };
    const double all_parents = static_cast<double>(edits.size()) / 3;
    double done = 0;
    for (std::size_t next = 0; next < edits.size() && edits[next].key.level < max_level;) {
        std::map<NodeKey, Parent> parents;
        for (; next < edits.size(); ++next) {
            const ColumnEdit& edit = edits[next];
            Parent& parent = parents[edit.key.parent()];
            parent.changed = enclosing(parent.changed, in_parent(edit.key, edit.changed));
            parent.children[(edit.key.x & 1) | (edit.key.z & 1) << 1] = edit.edits;
        }
        for (auto& [key, parent] : parents) {
            if (Status going = advance(std::min(++done / all_parents, 1.0)); !going) return going;
            std::array<const Column*, 4> children{};
            for (int quarter = 0; quarter < 4; ++quarter) {
                constexpr int half = section_size / 2;
                const BlockPos corner{(quarter & 1) * half, parent.changed.min.y,
                                      (quarter >> 1) * half};
                if (intersection(parent.changed, {corner, corner + BlockPos{half, 1, half}})
                        .empty())
                    continue;
                auto child = parent.children[quarter] ? parent.children[quarter]
                                                      : column(key.child(quarter));
                if (!child) return fail(child.error());
                children[quarter] = child->get();
            }
            const auto old = column(key);
            if (!old) return fail(old.error());
            Column cells = **old;
            if (downsample(children, parent.changed, kinds, cells)) {
                edits.push_back(
                    {key, std::make_shared<const Column>(std::move(cells)), parent.changed});
            }
        }
    }
    return {};
}

Result<std::vector<ColumnEdit>> EditLayer::commit(std::vector<ColumnEdit> edits,
                                                  const BlockKinds& kinds,
                                                  absl::FunctionRef<Status(double)> advance) {
    if (const Status added = add_coarser_levels(edits, kinds, advance); !added)
        return fail(added.error());
    ++revision_;
    for (const ColumnEdit& edit : edits) {
        Entry& entry = entries_[edit.key];
        hold(entry, edit.edits);
        entry.summary.sections = count_edited_sections(*edit.edits);
        entry.revision = revision_;
        unsaved_[edit.key] = enclosing(unsaved_[edit.key], edit.sections());
        for (NodeKey key = edit.key; edit.key.level == 0 && key.level <= max_level;
             key = key.parent()) {
            int& top = entries_[key].summary.top;
            if (top >= edit.changed.max.y) break;
            top = edit.changed.max.y;
            unsaved_.try_emplace(key);
        }
    }
    return edits;
}

void EditLayer::take_unsaved(SaveBatch& batch) {
    for (const auto& [key, sections] : unsaved_) {
        const Entry& entry = entries_.at(key);
        batch.nodes[key] = {entry.summary, entry.resident, sections};
    }
    unsaved_.clear();
}

void EditLayer::evict(std::size_t budget, std::uint64_t saved_revision) {
    if (bytes_ <= budget) return;
    std::vector<Entry*> saved;
    for (auto& [key, entry] : entries_) {
        if (entry.resident && entry.revision <= saved_revision) saved.push_back(&entry);
    }
    std::ranges::sort(saved, {}, &Entry::last_used);
    // Down to half, so that this search is seldom made.
    for (Entry* entry : saved) {
        if (bytes_ > budget / 2) hold(*entry, nullptr);
    }
}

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

void lay_over(const Column& land, const Column& edits, Range sections, Column& cells) {
    for (int y = sections.begin; y < sections.end; ++y) {
        cells.put(y, laid_over(land.section(y), edits.section(y)));
    }
}

}  // namespace talus

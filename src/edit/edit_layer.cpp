#include "edit/edit_layer.hpp"

#include <map>

#include "core/error.hpp"
#include "edit/downsample.hpp"

namespace talus {
namespace {

/// The cells of a child's parent that cover some of the child's.
Box in_parent(NodeKey child, const Box& cells) {
    return coarsened(moved(cells, {(child.x & 1) * section_size, 0, (child.z & 1) * section_size}),
                     1);
}

struct Parent {
    Box changed;
    std::array<SharedColumn, 4> children;  ///< Null where the child has not changed.

    [[nodiscard]] bool touches(int quarter) const {
        constexpr int half = section_size / 2;
        const BlockPos corner{(quarter & 1) * half, changed.min.y, (quarter >> 1) * half};
        return !intersection(changed, {corner, corner + BlockPos{half, 1, half}}).empty();
    }
};

std::map<NodeKey, Parent> parents_of(const std::vector<ColumnEdit>& edits) {
    std::map<NodeKey, Parent> parents;
    for (const ColumnEdit& edit : edits) {
        Parent& parent = parents[edit.key.parent()];
        parent.changed = enclosing(parent.changed, in_parent(edit.key, edit.changed));
        parent.children[(edit.key.x & 1) | (edit.key.z & 1) << 1] = edit.edits;
    }
    return parents;
}

BlockId vote_in(bool lamps, const Octet& cells, BlockTraits traits, int lod) {
    return lamps ? vote_for_lamp(cells, traits.optics, lod) : vote_for_block(cells, traits.kinds);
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
    return archive->read(key).map([](StoredColumn column) {
        return std::make_shared<const Column>(std::move(column.edits));
    });
}

void EditLayer::attach(const Archive& archive) {
    archive_ = &archive;
    for (const auto& [key, entry] : entries_)
        unsaved_[key] = entry.resident ? entry.resident->extent() : Range{};
}

EditLayer::Entry* EditLayer::find(NodeKey key) const {
    if (const auto found = entries_.find(key); found != entries_.end()) return &found->second;
    if (archive_ == nullptr || !archive_->has_columns()) return nullptr;
    const NodeSummary summary = archive_->read_summary(key).value_or(NodeSummary{.sections = 1});
    return summary == NodeSummary{} ? nullptr : &(entries_[key] = {.summary = summary});
}

EditSnapshot EditLayer::snapshot(NodeKey key) const {
    const Entry* found = find(key);
    if (found == nullptr) return {.key = key};
    const Entry& entry = *found;
    return {key, entry.revision, entry.resident, entry.summary.sections, archive_};
}

void EditLayer::hold(Entry& entry, SharedColumn column) {
    bytes_ -= entry.resident ? entry.resident->bytes() : 0;
    entry.resident = std::move(column);
    bytes_ += entry.resident ? entry.resident->bytes() : 0;
    entry.last_used = ++uses_;
}

Result<SharedColumn> EditLayer::column(NodeKey key) {
    Entry* found = find(key);
    if (found == nullptr) return unedited_;
    Entry& entry = *found;
    if (!entry.resident) {
        auto loaded = snapshot(key).load();
        if (!loaded) return loaded;
        hold(entry, std::move(*loaded));
    }
    entry.last_used = ++uses_;
    return entry.resident;
}

int EditLayer::top(NodeKey key) const {
    const Entry* found = find(key);
    return found == nullptr ? INT_MIN : found->summary.top;
}

std::vector<NodeKey> EditLayer::edited_columns() const {
    std::vector<NodeKey> keys;
    if (archive_ != nullptr) {
        for (const NodeKey key : archive_->edited_columns().value_or(keys)) std::ignore = find(key);
    }
    for (const auto& [key, entry] : entries_) {
        if (key.lod == 0) keys.push_back(key);
    }
    return keys;
}

std::size_t EditLayer::edited_sections() const {
    std::size_t total = 0;
    for (const NodeKey key : edited_columns()) total += find(key)->summary.sections;
    return total;
}

Status EditLayer::carry_up(std::vector<ColumnEdit> changed, Pyramid pyramid, BlockTraits traits,
                           absl::FunctionRef<Status(double)> advance,
                           std::vector<ColumnEdit>& coarser) {
    const auto stored = [&](NodeKey key) {
        return pyramid == Pyramid::lamps ? lamps_of(key) : key;
    };
    const double all_parents = static_cast<double>(changed.size()) / 3;
    double done = 0;
    for (int lod = 1; lod <= max_lod; ++lod) {
        const auto vote = [&](const Octet& cells) {
            return vote_in(pyramid == Pyramid::lamps, cells, traits, lod);
        };
        for (auto& [key, parent] : parents_of(std::exchange(changed, {}))) {
            if (Status going = advance(std::min(++done / all_parents, 1.0)); !going) return going;
            std::array<const Column*, 4> children{};
            for (int quarter = 0; quarter < 4; ++quarter) {
                if (!parent.touches(quarter)) continue;
                auto child = parent.children[quarter] ? parent.children[quarter]
                                                      : column(stored(key.child(quarter)));
                if (!child) return fail(child.error());
                children[quarter] = child->get();
            }
            const auto old = column(stored(key));
            if (!old) return fail(old.error());
            Column cells = **old;
            if (!downsample(children, parent.changed, vote, cells)) continue;
            changed.push_back(
                {key, std::make_shared<const Column>(std::move(cells)), parent.changed});
            coarser.push_back({stored(key), changed.back().edits, parent.changed});
        }
    }
    return {};
}

bool EditLayer::may_change_lamps(const ColumnEdit& edit, const BlockOptics& optics) const {
    bool glows = snapshot(lamps_of(edit.key.parent())).sections > 0;
    for (int y = edit.sections().begin; y < edit.sections().end; ++y)
        edit.edits->section(y).for_each_id(
            [&](BlockId id) { glows = glows || optics[id].brightness() > 0; });
    return glows;
}

Result<std::vector<ColumnEdit>> EditLayer::commit(std::vector<ColumnEdit> edits, BlockTraits traits,
                                                  absl::FunctionRef<Status(double)> advance) {
    std::vector<ColumnEdit> lamps;
    std::ranges::copy_if(edits, std::back_inserter(lamps), [&](const ColumnEdit& edit) {
        return may_change_lamps(edit, traits.optics);
    });
    const Status carried = carry_up(edits, Pyramid::blocks, traits, advance, edits).and_then([&] {
        return carry_up(
            lamps, Pyramid::lamps, traits, [&](double /*share*/) { return advance(1); }, edits);
    });
    if (!carried) return fail(carried.error());
    ++revision_;
    for (const ColumnEdit& edit : edits) {
        Entry& entry = entries_[edit.key];
        hold(entry, edit.edits);
        entry.summary.sections = count_edited_sections(*edit.edits);
        entry.revision = revision_;
        unsaved_[edit.key] = enclosing(unsaved_[edit.key], edit.sections());
        for (NodeKey key = edit.key; edit.key.lod == 0 && key.lod <= max_lod; key = key.parent()) {
            std::ignore = find(key);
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

#include "entities/prop_graph.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

/// As docs/world-format.md gives it.
struct PropRecord {
    std::uint64_t parent, model;
    Transform transform;
    Colour tint;
    std::uint32_t reserved = 0;
};
static_assert(sizeof(PropRecord) == 88);

Affine affine_of(const Transform& transform) {
    const auto [x, y, z, w] = transform.rotation;
    return Affine::from(transform.position, {x, y, z, w}, Vec3d{1, 1, 1} * transform.scale);
}

/// Whether a prop and all its children would lie where blocks can be counted.
bool fits(const PropGraph::Entry& entry, const Affine& transform) {
    const Bounds box = transform * (entry.placed.model ? entry.placed.model->bounds : Bounds{});
    for (const Vec3d corner : {box.min, box.max}) {
        if (!is_finite(corner) ||
            std::max(std::abs(corner.x), std::abs(corner.z)) > max_horizontal + 1e5 ||
            std::abs(corner.y) > 1e5)
            return false;
    }
    return std::ranges::all_of(entry.children, [&](const PropGraph::Entry* child) {
        return fits(*child, transform * affine_of(child->local));
    });
}

Status check_transform(const PropGraph::Entry& entry, const Transform& transform) {
    if (!(transform.scale >= 1e-4) || transform.scale > 1e4)
        return fail("a prop's scale is {}, and must be from 0.0001 to 10000", transform.scale);
    const Affine local = affine_of(transform);
    if (!fits(entry, entry.parent != nullptr ? entry.parent->placed.transform * local : local))
        return fail(
            "a prop must lie in or near the world, and its rotation must be numbers that are not "
            "all 0");
    return {};
}

/// The number after a key's prefix, or 0 if it has none.
std::uint64_t id_in_key(std::string_view key) {
    return static_cast<std::uint64_t>(
        std::max(parse_integer(key.substr(key.find('/') + 1)).value_or(0), 0LL));
}

/// Moves out the records with a prefix, by their ids.
std::map<std::uint64_t, std::string> take_numbered(Records& records, std::string_view prefix) {
    std::map<std::uint64_t, std::string> taken;
    for (auto record = records.lower_bound(prefix);
         record != records.end() && record->first.starts_with(prefix); ++record)
        taken[id_in_key(record->first)] = std::move(record->second);
    taken.erase(0);
    return taken;
}

}  // namespace

void PropGraph::place(Entry& entry) {
    PlacedProp& placed = entry.placed;
    placed.transform = entry.parent != nullptr
                           ? entry.parent->placed.transform * affine_of(entry.local)
                           : affine_of(entry.local);
    placed.bounds = placed.transform * (placed.model ? placed.model->bounds : Bounds{});
    if (placed.model) index_.insert(placed);
    for (Entry* child : entry.children) place(*child);
}

Result<Prop> PropGraph::add(std::shared_ptr<const TriangleModel> model, const PropDesc& desc,
                            std::uint64_t id) {
    if (entries_.size() == max_props)
        return fail(ErrorCode::too_large, "a world holds at most {} props", max_props);
    Entry entry{.placed = {.model = std::move(model), .tint = desc.tint},
                .local = desc.transform,
                .saved = desc.saved};
    if (desc.parent != Prop::none) {
        const auto parent = find(desc.parent);
        if (!parent) return fail(parent.error());
        entry.parent = *parent;
        if (desc.saved && !entry.parent->saved)
            return fail("a prop that is saved needs a parent that is saved");
    }
    int depth = 0;
    for (const Entry* above = entry.parent; above != nullptr; above = above->parent) ++depth;
    if (depth == max_depth)
        return fail(ErrorCode::too_large, "props may be nested only {} deep", max_depth);
    if (const Status valid = check_transform(entry, desc.transform); !valid)
        return fail(valid.error());

    entry.placed.id = id != 0 ? id : ++last_id_;
    Entry& added = entries_.emplace(std::uint64_t{entry.placed.id}, std::move(entry)).first->second;
    if (added.parent != nullptr) {
        added.index_in_parent = added.parent->children.size();
        added.parent->children.push_back(&added);
    }
    place(added);
    if (added.saved) unsaved_.insert(added.placed.id);
    return static_cast<Prop>(added.placed.id);
}

Status PropGraph::move(Entry& entry, const Transform& transform) {
    if (transform == entry.local) return {};
    return check_transform(entry, transform).map([&] {
        entry.local = transform;
        place(entry);
        if (entry.saved) unsaved_.insert(entry.placed.id);
    });
}

void PropGraph::tint(Entry& entry, Colour tint) {
    if (std::exchange(entry.placed.tint, tint) != tint && entry.saved)
        unsaved_.insert(entry.placed.id);
}

void PropGraph::remove(Entry& entry) {
    if (entry.parent != nullptr) {
        std::vector<Entry*>& siblings = entry.parent->children;
        siblings.back()->index_in_parent = entry.index_in_parent;
        siblings[entry.index_in_parent] = siblings.back();
        siblings.pop_back();
    }
    remove_with_children(entry);
}

void PropGraph::remove_with_children(Entry& entry) {
    for (Entry* child : entry.children) remove_with_children(*child);
    index_.remove(entry.placed);
    if (entry.is_in_file) {
        models_.release(entry.placed.model);
        unsaved_.insert(entry.placed.id);
    } else {
        unsaved_.erase(entry.placed.id);
    }
    entries_.erase(std::uint64_t{entry.placed.id});
}

Result<PropGraph::Entry*> PropGraph::find(Prop prop) {
    const auto found = entries_.find(static_cast<std::uint64_t>(prop));
    if (found == entries_.end())
        return fail(ErrorCode::not_found, "this world has no prop {}: it may have been removed",
                    static_cast<std::uint64_t>(prop));
    return &found->second;
}

std::vector<Prop> PropGraph::all() const {
    std::vector<Prop> props;
    props.reserve(entries_.size());
    for (const auto& [id, entry] : entries_) props.push_back(static_cast<Prop>(id));
    std::ranges::sort(props);
    return props;
}

void PropGraph::read(Records records, const Damage& damage) {
    const bool is_damaged = damage.hides_more || !damage.keys.empty();
    for (const std::string& key : damage.keys) last_id_ = std::max(last_id_, id_in_key(key));
    for (const auto& [id, bytes] : take_numbered(records, record_key::model_prefix)) {
        last_id_ = std::max(last_id_, id);
        // A prop that is left out may be its only user.
        models_.read(id, bytes, is_damaged);
    }
    // A parent is older than its children, so it comes first.
    for (const auto& [id, bytes] : take_numbered(records, record_key::prop_prefix)) {
        last_id_ = std::max(last_id_, id);
        PropRecord record{};
        if (bytes.size() < sizeof(record)) continue;
        bytes.copy(reinterpret_cast<char*>(&record), sizeof(record));
        const bool has_parent = entries_.contains(record.parent);
        if (record.parent != 0 && !has_parent && is_damaged) continue;
        const PropDesc desc{.transform = record.transform,
                            .parent = has_parent ? static_cast<Prop>(record.parent) : Prop::none,
                            .tint = record.tint};
        if (!add(models_.find(record.model), desc, id)) continue;
        Entry& entry = entries_.at(id);
        entry.is_in_file = true;
        entry.model_id = record.model;
        models_.retain(entry.placed.model, last_id_);
    }
    unsaved_.clear();
    // New ids start far past any that the hidden records can have.
    if (damage.hides_more) last_id_ += std::uint64_t{1} << 32;
}

void PropGraph::take_unsaved(SaveBatch& batch) {
    if (unsaved_.empty()) return;
    for (const std::uint64_t id : std::exchange(unsaved_, {})) {
        auto& value = batch.records[fmt::format("{}{}", record_key::prop_prefix, id)];
        value.reset();
        const auto found = entries_.find(id);
        if (found == entries_.end()) continue;
        Entry& entry = found->second;
        if (!std::exchange(entry.is_in_file, true))
            entry.model_id = models_.retain(entry.placed.model, last_id_);
        const PropRecord record{entry.parent != nullptr ? entry.parent->placed.id : 0,
                                entry.model_id, entry.local, entry.placed.tint};
        value.emplace(reinterpret_cast<const char*>(&record), sizeof(record));
    }
    models_.take_unsaved(batch.records);
}

void PropGraph::mark_all_unsaved() {
    for (const auto& [id, entry] : entries_) {
        if (entry.saved) unsaved_.insert(id);
    }
    models_.mark_all_unsaved();
}

}  // namespace talus

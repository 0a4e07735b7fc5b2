#include "entities/prop_graph.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "store/model_codec.hpp"

namespace talus {
namespace {

constexpr std::string_view prop_prefix = "prop/", model_prefix = "model/";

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

/// Removes the records with a prefix, and returns them by the number after it.
std::map<std::uint64_t, std::string> take_numbered(Records& records, std::string_view prefix) {
    std::map<std::uint64_t, std::string> taken;
    for (auto record = records.lower_bound(prefix);
         record != records.end() && record->first.starts_with(prefix);
         record = records.erase(record)) {
        if (const auto number =
                parse_integer(std::string_view(record->first).substr(prefix.size()));
            number > 0)
            taken[*number] = std::move(record->second);
    }
    return taken;
}

}  // namespace

void PropGraph::place(Entry& entry) {
    PlacedProp& placed = entry.placed;
    placed.transform = entry.parent != nullptr
                           ? entry.parent->placed.transform * affine_of(entry.local)
                           : affine_of(entry.local);
    placed.bounds = placed.transform * (placed.model ? placed.model->bounds : Bounds{});
    placed.light_stamp = 0;
    if (placed.model) index_.insert(placed);
    for (Entry* child : entry.children) place(*child);
}

void PropGraph::use_model(const std::shared_ptr<const TriangleModel>& model, int change) {
    if (!model) return;
    StoredModel& stored = models_[model.get()];
    if (!stored.model) stored = {model, ++last_id_};
    stored.users += static_cast<std::size_t>(change);
}

Result<Prop> PropGraph::add(std::shared_ptr<const TriangleModel> model, const PropDesc& desc,
                            std::uint64_t id) {
    if (entries_.size() == max_props) return fail("a world holds at most {} props", max_props);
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
    if (depth == max_depth) return fail("props may be nested only {} deep", max_depth);
    if (const Status valid = check_transform(entry, desc.transform); !valid)
        return fail(valid.error());

    entry.placed.id = id != 0 ? id : ++last_id_;
    Entry& added = entries_.emplace(std::uint64_t{entry.placed.id}, std::move(entry)).first->second;
    if (added.parent != nullptr) added.parent->children.push_back(&added);
    place(added);
    if (added.saved) {
        use_model(added.placed.model, 1);
        unsaved_.insert(added.placed.id);
    }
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
    for (Entry* child : std::exchange(entry.children, {})) remove(*child);
    if (entry.parent != nullptr) std::erase(entry.parent->children, &entry);
    index_.remove(entry.placed);
    if (entry.saved) {
        use_model(entry.placed.model, -1);
        unsaved_.insert(entry.placed.id);
    }
    entries_.erase(std::uint64_t{entry.placed.id});
}

Result<PropGraph::Entry*> PropGraph::find(Prop prop) {
    const auto found = entries_.find(static_cast<std::uint64_t>(prop));
    if (found == entries_.end())
        return fail("this world has no prop {}: it may have been removed",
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

void PropGraph::read(Records& records) {
    std::map<std::uint64_t, std::shared_ptr<const TriangleModel>> models;
    for (const auto& [id, bytes] : take_numbered(records, model_prefix)) {
        last_id_ = std::max(last_id_, id);
        auto model = decode_model(bytes);
        if (!model) continue;
        models[id] = std::make_shared<const TriangleModel>(std::move(*model));
        models_[models[id].get()] = {models[id], id, 0, true};
    }
    // A parent is older than its children, so it comes first.
    for (const auto& [id, bytes] : take_numbered(records, prop_prefix)) {
        last_id_ = std::max(last_id_, id);
        PropRecord record{};
        if (bytes.size() < sizeof(record)) continue;
        bytes.copy(reinterpret_cast<char*>(&record), sizeof(record));
        const Prop parent =
            entries_.contains(record.parent) ? static_cast<Prop>(record.parent) : Prop::none;
        std::ignore =
            add(models[record.model],
                {.transform = record.transform, .parent = parent, .tint = record.tint}, id);
    }
    unsaved_.clear();
}

void PropGraph::take_unsaved(SaveBatch& batch) {
    if (unsaved_.empty()) return;
    for (const std::uint64_t id : std::exchange(unsaved_, {})) {
        std::optional<std::string>& value = batch.records[fmt::format("{}{}", prop_prefix, id)];
        value.reset();
        const auto found = entries_.find(id);
        if (found == entries_.end()) continue;
        const Entry& entry = found->second;
        const PropRecord record{entry.parent != nullptr ? entry.parent->placed.id : 0,
                                entry.placed.model ? models_.at(entry.placed.model.get()).id : 0,
                                entry.local, entry.placed.tint};
        value.emplace(reinterpret_cast<const char*>(&record), sizeof(record));
    }
    for (auto& [address, stored] : models_) {
        if (std::exchange(stored.is_in_file, stored.users > 0) == (stored.users > 0)) continue;
        batch.records[fmt::format("{}{}", model_prefix, stored.id)] =
            stored.users > 0 ? std::optional(encode_model(*stored.model)) : std::nullopt;
    }
    absl::erase_if(models_, [](const auto& stored) { return stored.second.users == 0; });
}

}  // namespace talus

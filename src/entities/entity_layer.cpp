#include "entities/entity_layer.hpp"

#include "core/error.hpp"
#include "entities/entity_codec.hpp"
#include "entities/entity_records.hpp"

namespace talus {
namespace {

/// Whether a write is only a glide, or a child's part in one.
bool is_only_motion(const EntityWrite& write) {
    const auto& [id, before, after] = write;
    return before && after && before->traits == after->traits &&
           (after->moved_in >= 0 || after->transform == before->transform);
}

}  // namespace

EntityLayer::EntityLayer(const Archive* archive, RecordTable& records, EditLayer& edits,
                         Terrain& terrain, EntityLooks& looks)
    : records_(records),
      edits_(edits),
      terrain_(terrain),
      looks_(looks),
      loader_(archive),
      is_writable_(archive == nullptr || archive->saver() != nullptr) {}

bool EntityLayer::is_awake(NodeKey column) const {
    const ColumnSlot* slot = terrain_.columns().find(column);
    return slot != nullptr && slot->land;
}

bool EntityLayer::is_awake(const EntityState& entity) const {
    const EntityState* above = &entity;
    for (int depth = 0; above != nullptr && depth < EntityState::max_depth; ++depth) {
        if (above->parent() == Entity::none)
            return above->scope() != Scope::column || is_awake(above->column);
        above = table_.peek(above->parent());
    }
    return false;
}

Result<const EntityState*> EntityLayer::find(Entity id) {
    if (const EntityState* entity = table_.peek(id)) return entity;
    if (id == Entity::none || number_of(id) > EntityState::max_id) return nullptr;
    const auto address = records_.read(key_of_entity(record_key::address_prefix, id));
    if (!address) return fail(address.error());
    const auto place = parse_number_pair(address->value_or(""));
    if (place && std::in_range<int>(place->first) && std::in_range<int>(place->second)) {
        const Status opened =
            open({0, static_cast<int>(place->first), static_cast<int>(place->second)});
        if (!opened) return fail(opened.error());
    } else {
        load_world_scope();
    }
    return table_.peek(id);
}

Status EntityLayer::decode(NodeKey column, const NodeEdits& edits) {
    const auto record = edits.records.find(herd_record());
    if (record == edits.records.end() || open_.contains(column)) return {};
    auto herd = decode_herd(record->second, column, &looks_);
    if (!herd) {
        return fail(ErrorCode::damaged, "the entities of {} cannot be decoded",
                    describe_place(column, std::nullopt));
    }
    open_.insert(column);
    for (EntityState& entity : *herd) {
        if (const Entity id = entity.id; table_.peek(id) == nullptr)
            table_.set(id, std::make_shared<const EntityState>(std::move(entity)));
    }
    return {};
}

Status EntityLayer::open(NodeKey column) {
    if (is_only_table_) return {};
    const auto edits = edits_.node(column);
    if (!edits) return fail(edits.error());
    return decode(column, **edits);
}

void EntityLayer::close(NodeKey column) {
    while (!table_.herd(column).empty()) table_.set(table_.herd(column).begin()->first, nullptr);
    open_.erase(column);
}

void EntityLayer::load_world_scope(bool waits) {
    if (loader_.is_done() || (!waits && !loader_.poll())) return;
    // The old props' ids must be counted before their records go.
    const bool migrates = is_writable_ && read_totals();
    const EntityLoader::Loaded loaded = loader_.finish(looks_);
    if (!loaded.status) status_ = loaded.status;
    for (const SharedEntity& entity : loaded.entities) {
        if (table_.peek(entity->id) == nullptr) table_.set(entity->id, entity);
    }
    if (!migrates || loaded.old_keys.empty()) return;
    std::vector<EntityWrite> arrivals;
    arrivals.reserve(loaded.old_props.size());
    for (const SharedEntity& prop : loaded.old_props) {
        arrivals.push_back({prop->id, nullptr, prop});
        changed_.insert(prop->id);
    }
    looks_.count_uses(arrivals);
    for (const std::string& key : loaded.old_keys) records_.set(key, std::nullopt);
    are_totals_unsaved_ = true;
}

/// For a world that has no totals: one from format 1, or one that has lost them.
Status EntityLayer::recount_totals() {
    for (const std::string_view prefix : {record_key::address_prefix, record_key::entity_prefix,
                                          record_key::prop_prefix, record_key::model_prefix}) {
        const auto keys = records_.keys(prefix);
        if (!keys && keys.error().code != ErrorCode::damaged) return fail(keys.error());
        // New ids start far past any that hidden records can have.
        if (!keys) last_id_ += std::uint64_t{1} << 32;
        if (prefix == record_key::address_prefix && (!keys || !keys->empty()))
            reach_ = Entities::max_reach;
        if (!keys) continue;
        for (const std::string& key : *keys)
            last_id_ = std::max(last_id_, number_of(entity_in_key(key)));
    }
    return {};
}

Status EntityLayer::read_totals() {
    if (has_totals_) return {};
    if (const auto totals =
            parse_number_pair(records_.get(record_key::entity_totals).value_or(""))) {
        last_id_ = std::max(last_id_, static_cast<std::uint64_t>(std::max(totals->first, 0LL)));
        reach_ = std::max(reach_, static_cast<int>(std::clamp<long long>(totals->second, 0,
                                                                         Entities::max_reach)));
    } else if (Status counted = recount_totals(); !counted) {
        return counted;
    }
    has_totals_ = true;
    return {};
}

Result<std::vector<NodeKey>> EntityLayer::columns_near(const Bounds& box) {
    if (const Status read = read_totals(); !read) return fail(read.error());
    const auto column_at = [](Vec3d point) {
        constexpr double edge = max_horizontal;
        return block_at({std::clamp(point.x, -edge, edge), 0, std::clamp(point.z, -edge, edge)}) >>
               section_shift;
    };
    const Vec3d margin = Vec3d{1, 0, 1} * reach_;
    const Box places{column_at(box.min - margin), column_at(box.max + margin) + BlockPos{1, 1, 1}};
    // Past this it is quicker to list the columns that have anything than to try each.
    constexpr double most_tried = 4096;
    if (volume(places) <= most_tried) {
        std::vector<NodeKey> columns;
        for_each_cell(places, [&](BlockPos place) { columns.push_back({0, place.x, place.z}); });
        return columns;
    }
    auto columns = is_only_table_ ? std::vector<NodeKey>() : edits_.kept_columns();
    if (!columns) return columns;
    columns->insert(columns->end(), open_.begin(), open_.end());
    std::erase_if(*columns, [&](NodeKey key) { return !places.contains({key.x, 0, key.z}); });
    std::ranges::sort(*columns);
    columns->erase(std::ranges::unique(*columns).begin(), columns->end());
    return columns;
}

Status EntityLayer::for_each_herd_near(const Bounds& box,
                                       absl::FunctionRef<void(const EntityTable::Herd&)> visit) {
    const auto columns = columns_near(box);
    if (!columns) return fail(columns.error());
    // A search of a whole world does not leave it all in memory.
    constexpr std::size_t most_kept = 65'536;
    const std::size_t limit = table_.all().size() + most_kept;
    for (const NodeKey column : *columns) {
        const bool was_open = open_.contains(column);
        if (Status opened = was_open ? Status() : open(column); !opened) return opened;
        visit(table_.herd(column));
        if (!was_open && table_.all().size() > limit && !is_awake(column)) close(column);
    }
    return {};
}

Result<Entity> EntityLayer::new_id(Scope scope) {
    // A local id can meet no stored one, so it can be had once the file is closed.
    if (const Status read = read_totals(); !read && scope != Scope::local)
        return fail(read.error());
    if (last_id_ >= EntityState::max_id)
        return fail(ErrorCode::too_large, "this world has run out of ids for entities");
    return static_cast<Entity>(++last_id_ | (scope == Scope::local ? EntityState::local_bit : 0));
}

void EntityLayer::write(Entity id, SharedEntity entity) {
    EntityWrite& logged = log_.emplace_back(EntityWrite{id, nullptr, entity});
    logged.before = table_.set(id, std::move(entity));
}

Status EntityLayer::put(SharedEntity entity) {
    const Entity id = entity->id;
    const Scope scope = entity->scope();
    if (scope == Scope::world) load_world_scope();
    const EntityState* old = table_.peek(id);
    if (scope == Scope::column && (old == nullptr || old->column != entity->column)) {
        if (Status opened = open(entity->column); !opened) return opened;
        open_.insert(entity->column);
    }
    if (old == nullptr && scope != Scope::column && table_.loose_count() >= max_loose) {
        return fail(ErrorCode::too_large,
                    "a world holds at most {} props and other entities that never sleep",
                    max_loose);
    }
    if (old == nullptr && scope != Scope::local) {
        if (Status read = read_totals(); !read) return read;
        last_id_ = std::max(last_id_, number_of(id));
        are_totals_unsaved_ = true;
    }
    write(id, std::move(entity));
    return {};
}

void EntityLayer::erase(Entity id) {
    write(id, nullptr);
}

void EntityLayer::note_reach(int reach) {
    // If they cannot be read now, the greater of the two is kept once they can.
    std::ignore = read_totals();
    are_totals_unsaved_ = are_totals_unsaved_ || reach > reach_;
    reach_ = std::max(reach_, reach);
}

void EntityLayer::roll_back_to(std::size_t mark) {
    for (; log_.size() > mark; log_.pop_back())
        table_.set(log_.back().id, std::move(log_.back().before));
}

/// Leaves one write for each entity that is not local, in the order of their first.
void EntityLayer::coalesce_log() {
    if (log_.size() > 1) {
        absl::flat_hash_map<Entity, EntityWrite*> firsts;
        firsts.reserve(log_.size());
        for (EntityWrite& write : log_) {
            const auto [first, is_first] = firsts.try_emplace(write.id, &write);
            if (!is_first) first->second->after = std::exchange(write, {}).after;
        }
    }
    std::erase_if(log_, [](const EntityWrite& write) {
        return write.before == write.after || number_of(write.id) > EntityState::max_id;
    });
}

EntityLayer::UnsavedHerd& EntityLayer::unsaved_herd(NodeKey column) {
    const auto [place, is_new] = unsaved_herds_.try_emplace(column);
    // An empty record keeps the column in the edit layer until the herd is written.
    if (const NodeEdits* edits = is_new ? edits_.find(column) : nullptr;
        edits != nullptr && !edits->records.contains(herd_record()))
        std::ignore = edits_.set_record(column, herd_record(), "");
    return place->second;
}

void EntityLayer::mark_unsaved(const EntityWrite& write) {
    const auto& [id, before, after] = write;
    const EntityState& entity = after ? *after : *before;
    const bool is_urgent = !is_only_motion(write);
    if (entity.scope() == Scope::world) (is_urgent ? changed_ : moved_).insert(id);
    if (entity.scope() != Scope::column) return;
    UnsavedHerd& herd = unsaved_herd(entity.column);
    herd.is_urgent = herd.is_urgent || is_urgent;
    if (before && after && before->column == after->column) return;
    herd.readdressed.insert(id);
    if (!before || !after) return;
    herd.partners.insert(before->column);
    unsaved_herd(before->column).partners.insert(after->column);
}

std::shared_ptr<const EntityChanges> EntityLayer::commit(std::int64_t tick) {
    coalesce_log();
    if (log_.empty()) return nullptr;
    const auto changes = std::make_shared<EntityChanges>();
    changes->writes = std::exchange(log_, {});
    if (!is_only_table_) changes->new_looks = looks_.count_uses(changes->writes);
    changes->tick = tick;
    changes->bytes = changes->writes.size() * (sizeof(EntityWrite) + sizeof(EntityState));
    std::optional<NodeKey> stirred;
    for (const EntityWrite& write : changes->writes) {
        // A tick moves a herd at a time, and its first move marks it for all the rest.
        const bool stirs = is_only_motion(write) && write.before->column == write.after->column;
        if (stirs && stirred == write.after->column && write.after->scope() == Scope::column)
            continue;
        if (stirs && write.after->scope() == Scope::column) stirred = write.after->column;
        if (!is_only_table_) mark_unsaved(write);
        if (write.before && (!write.after || write.before->traits != write.after->traits))
            changes->bytes += sizeof(EntityTraits) + write.before->traits->data.size();
    }
    return changes;
}

void EntityLayer::wake() {
    for (const NodeKey column : terrain_.take_loaded()) {
        const NodeEdits* edits = is_awake(column) ? edits_.find(column) : nullptr;
        if (edits == nullptr) continue;
        for (const auto& [id, entity] : table_.herd(column)) table_.touch(**entity);
        if (Status decoded = decode(column, *edits); !decoded) status_ = std::move(decoded);
    }
}

void EntityLayer::write_herd(NodeKey first) {
    for (std::vector<NodeKey> columns{first}; !columns.empty();) {
        const NodeKey column = columns.back();
        columns.pop_back();
        const auto unsaved = unsaved_herds_.extract(column);
        if (!unsaved) continue;
        const UnsavedHerd& herd = unsaved.mapped();
        columns.insert(columns.end(), herd.partners.begin(), herd.partners.end());
        std::optional<std::string> bytes;
        if (!table_.herd(column).empty()) bytes.emplace();
        for (const auto& [id, entity] : table_.herd(column)) append_entity(*bytes, **entity);
        // The column has a record, and was resident at the last eviction, so it is in memory.
        std::ignore = edits_.set_record(column, herd_record(), std::move(bytes));
        for (const Entity id : herd.readdressed) {
            std::optional<std::string> address;
            if (const EntityState* entity = table_.peek(id))
                address = number_pair(entity->column.x, entity->column.z);
            records_.set(key_of_entity(record_key::address_prefix, id), std::move(address));
        }
    }
}

void EntityLayer::flush() {
    if (is_only_table_) {
        std::erase_if(open_, [&](NodeKey column) { return table_.herd(column).empty(); });
        return;
    }
    const auto now = std::chrono::steady_clock::now();
    const bool is_motion_due = now >= motion_due_;
    if (is_motion_due) {
        motion_due_ = now + motion_saving_interval;
        changed_.merge(moved_);
        moved_.clear();
    }
    std::vector<NodeKey> columns;
    for (const auto& [column, herd] : unsaved_herds_) {
        if (is_motion_due || herd.is_urgent || !is_awake(column)) columns.push_back(column);
    }
    for (const NodeKey column : columns) write_herd(column);
    for (const Entity id : std::exchange(changed_, {})) {
        std::optional<std::string> bytes;
        if (const EntityState* entity = table_.peek(id)) append_entity(bytes.emplace(), *entity);
        records_.set(key_of_entity(record_key::entity_prefix, id), std::move(bytes));
    }
    if (has_totals_ && std::exchange(are_totals_unsaved_, false))
        records_.set(record_key::entity_totals, number_pair(last_id_, reach_));

    columns.clear();
    for (const NodeKey column : open_) {
        if (!is_awake(column)) columns.push_back(column);
    }
    for (const NodeKey column : columns) close(column);
}

void EntityLayer::mark_all_unsaved() {
    std::set<const EntityLook*> looks;
    for (const auto& [id, entity] : table_.all()) {
        mark_unsaved({id, nullptr, entity});
        const EntityLook* look = entity->traits->look.get();
        if (look != nullptr && entity->is_saved() && looks.insert(look).second)
            looks_.save_again(*look);
    }
    are_totals_unsaved_ = last_id_ != 0;
}

}  // namespace talus

#include "store/block_table.hpp"

#include <algorithm>
#include <set>

#include "core/error.hpp"

namespace talus {
namespace {

/// The count of a name whose uses are not known. It never runs down.
constexpr std::uint64_t uncounted_uses = std::uint64_t{1} << 60;

std::unique_ptr<IdMap> no_ids() {
    auto ids = std::make_unique<IdMap>();
    ids->fill(untouched_id);
    return ids;
}

bool use_the_same_names(const std::vector<std::uint64_t>& a, const std::vector<std::uint64_t>& b) {
    return std::ranges::equal(a, b,
                              [](std::uint64_t x, std::uint64_t y) { return (x > 0) == (y > 0); });
}

/// Takes the sections that a write replaces off the counts. The uses of a damaged one stay counted.
Status discount_sections(const Store& store, NodeKey key, Range range,
                         std::vector<std::uint64_t>& uses) {
    const auto old = store.read_sections(key, range);
    if (!old) return fail(old.error());
    for (const auto& [y, cells] : *old) {
        for (const BlockId id : ids_in_section(cells).value_or(std::vector<BlockId>())) {
            if (id < uses.size() && uses[id] > 0) --uses[id];
        }
    }
    return {};
}

}  // namespace

std::vector<std::string> block_names_from(std::string_view record) {
    std::vector<std::string> names;
    while (!record.empty() && names.size() < untouched_id) {
        names.emplace_back(record.substr(0, record.find('\n')));
        record.remove_prefix(std::min(names.back().size() + 1, record.size()));
    }
    return names;
}

std::string block_names_record(const std::vector<std::string>& names,
                               const std::vector<std::uint64_t>& uses) {
    std::string record;
    std::size_t end = 0;
    for (std::size_t id = 0; id < names.size(); ++id) {
        if (uses[id] > 0) record += names[id];
        record += '\n';
        if (uses[id] > 0) end = record.size();
    }
    record.resize(end);
    return record;
}

std::optional<std::vector<std::uint64_t>> block_uses_from(std::string_view record) {
    const auto plain = decompress(record, sizeof(std::uint64_t) * untouched_id);
    if (!plain || plain->size() % sizeof(std::uint64_t) != 0) return std::nullopt;
    std::vector<std::uint64_t> uses(plain->size() / sizeof(std::uint64_t));
    plain->copy(reinterpret_cast<char*>(uses.data()), plain->size());
    return uses;
}

std::string block_uses_record(std::vector<std::uint64_t> uses) {
    while (!uses.empty() && uses.back() == 0) uses.pop_back();
    return compress({reinterpret_cast<const char*>(uses.data()), uses.size() * sizeof(uses[0])});
}

std::string own_blocks_record(const std::vector<std::string>& names) {
    std::set<std::string_view> bare;
    for (const std::string& name : names) {
        if (!name.empty() && !name.starts_with('#')) bare.insert(bare_name(name));
    }
    std::string record;
    for (const std::string_view name : bare) record.append(name).push_back('\n');
    return record;
}

void withdraw_own_blocks(std::string_view record, BlockRegistry& blocks) {
    for (const std::string& name : block_names_from(record)) blocks.withdraw_default(name);
}

BlockTable::BlockTable() : to_stored_(no_ids()), from_stored_(no_ids()) {}

Status BlockTable::read(const Store& store, BlockRegistry& blocks) {
    const auto names = store.read_record(record_key::blocks);
    if (!names) return fail(names.error());
    const auto counts = store.read_record(record_key::block_uses);
    if (!counts && counts.error().code != ErrorCode::damaged) return fail(counts.error());
    names_ = block_names_from(names->value_or(""));
    if (counts && *counts) uses_ = block_uses_from(**counts).value_or(uses_);
    uses_.resize(names_.size());
    const auto own = store.format() == 1 ? own_blocks_record(names_)
                                         : store.read_record(record_key::own_blocks).value_or("");
    withdraw_own_blocks(own.value_or(""), blocks);

    auto from_stored = no_ids();
    for (std::size_t stored = 0; stored < names_.size(); ++stored) {
        if (names_[stored].empty()) {
            uses_[stored] = 0;
            continue;
        }
        if (uses_[stored] == 0) uses_[stored] = uncounted_uses;
        const auto id = blocks.find_or_add_unknown(names_[stored]);
        if (!id) return fail(id.error().code, "{}: {}", store.name(), id.error().message);
        if ((*to_stored_)[*id] != untouched_id)
            return fail(damage_error(store.name(), "it names a block twice"));
        (*to_stored_)[*id] = static_cast<BlockId>(stored);
        (*from_stored)[stored] = *id;
        running_names_.resize(std::max(running_names_.size(), std::size_t{*id} + 1));
        running_names_[*id] = names_[stored];
    }
    from_stored_ = std::move(from_stored);
    return {};
}

Status BlockTable::assign_ids(const SaveBatch& batch) {
    for (const auto& [id, name] : batch.block_names) {
        running_names_.resize(std::max(running_names_.size(), std::size_t{id} + 1));
        // A running id with a new meaning must not be stored under its old name.
        if (!running_names_[id].empty() && running_names_[id] != name)
            (*to_stored_)[id] = untouched_id;
        running_names_[id] = name;
    }
    std::unique_ptr<IdMap> from_stored;
    std::size_t next = 0;
    bool all_have_ids = true;
    const auto assign = [&](BlockId id) {
        if (id == untouched_id || (*to_stored_)[id] != untouched_id) return;
        while (next < names_.size() && !names_[next].empty()) ++next;
        if (next == untouched_id || id >= running_names_.size() || running_names_[id].empty()) {
            all_have_ids = false;
            return;
        }
        if (next == names_.size()) names_.emplace_back();
        names_[next] = running_names_[id];
        (*to_stored_)[id] = static_cast<BlockId>(next);
        if (!from_stored) from_stored = std::make_unique<IdMap>(*from_stored_);
        (*from_stored)[next] = id;
    };
    for (const auto& [key, node] : batch.nodes) {
        for (int y = node.changed.begin; y < node.changed.end; ++y)
            node.edits->section(y).for_each_id(assign);
    }
    const std::scoped_lock lock(mutex_);
    uses_.resize(names_.size());
    if (from_stored) from_stored_ = std::move(from_stored);
    if (!all_have_ids) return fail(ErrorCode::too_large, "there is no room for a block's name");
    return {};
}

Result<EncodedBatch> BlockTable::encode(const Store& store, const SaveBatch& batch,
                                        std::vector<std::uint64_t>& uses) const {
    EncodedBatch encoded{.nodes = {}, .records = batch.records};
    std::vector<BlockId> ids;
    for (const auto& [key, node] : batch.nodes) {
        EncodedBatch::Node& written = encoded.nodes[key];
        written = {node.summary.top, node.changed, {}, node.records};
        if (node.changed.empty()) continue;
        if (const Status counted = discount_sections(store, key, node.changed, uses); !counted)
            return fail(counted.error());
        for (int y = node.changed.begin; y < node.changed.end; ++y) {
            const Section& section = node.edits->section(y);
            if (section.is_all(untouched_id)) continue;
            written.sections[y] = encode_section(section, *to_stored_, &ids);
            for (const BlockId id : ids) ++uses[id];
        }
    }
    if (uses != uses_) encoded.records[record_key::block_uses] = block_uses_record(uses);
    if (!use_the_same_names(uses, uses_))
        encoded.records[record_key::blocks] = block_names_record(names_, uses);
    return encoded;
}

void BlockTable::free_unused_ids() {
    for (std::size_t stored = 0; stored < names_.size(); ++stored) {
        if (uses_[stored] > 0 || names_[stored].empty()) continue;
        names_[stored].clear();
        BlockId& partner = (*to_stored_)[(*from_stored_)[stored]];
        if (partner == stored) partner = untouched_id;
    }
}

Status BlockTable::write(Store& store, const SaveBatch& batch) {
    Status written = assign_ids(batch);
    if (written) {
        std::vector<std::uint64_t> uses = uses_;
        const auto encoded = encode(store, batch, uses);
        written = encoded ? store.write(*encoded) : fail(encoded.error());
        const std::scoped_lock lock(mutex_);
        if (written) uses_ = std::move(uses);
    }
    free_unused_ids();
    return written;
}

RecordChanges BlockTable::to_records() const {
    return {{record_key::blocks, block_names_record(names_, uses_)},
            {record_key::block_uses, block_uses_record(uses_)}};
}

std::shared_ptr<const IdMap> BlockTable::from_stored() const {
    const std::scoped_lock lock(mutex_);
    return from_stored_;
}

std::vector<BlockId> BlockTable::in_use() const {
    const std::scoped_lock lock(mutex_);
    std::vector<BlockId> ids;
    for (std::size_t stored = 0; stored < uses_.size(); ++stored) {
        if (uses_[stored] > 0) ids.push_back((*from_stored_)[stored]);
    }
    std::ranges::sort(ids);
    return ids;
}

}  // namespace talus

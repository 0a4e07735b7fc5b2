#include "bodies/grid_store.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "edit/parcel.hpp"
#include "entities/entity_codec.hpp"

namespace talus {
namespace {

constexpr std::string_view section_kind = "s", data_kind = "d";

std::string body_record(Entity body, std::string_view kind, BlockPos at) {
    return fmt::format("{}{} {} {} {}", body_prefix(body), kind, at.x, at.y, at.z);
}

struct BodyRecordName {
    Entity body;
    bool is_section;
    BlockPos at;  ///< A cell, or a section's place among the sections.

    [[nodiscard]] SectionKey section() const { return {{0, at.x, at.z}, at.y}; }
};

/// Empty unless it is exactly as `body_record` would give it, and within a grid's limits.
std::optional<BodyRecordName> parse_body_record(std::string_view key) {
    const std::vector<std::string_view> words = split(key, "/ ");
    if (words.size() != 6 || (words[2] != section_kind && words[2] != data_kind))
        return std::nullopt;
    BodyRecordName name{
        static_cast<Entity>(parse_integer(words[1]).value_or(0)), words[2] == section_kind, {}};
    for (int axis = 0; axis < 3; ++axis)
        name.at[axis] = static_cast<int>(parse_integer(words[3 + axis]).value_or(0));
    constexpr Box sections = coarsened(moved(BlockGrid::limits, BlockGrid::bias), section_shift);
    if (!(name.is_section ? sections : BlockGrid::limits).contains(name.at) ||
        body_record(name.body, words[2], name.at) != key)
        return std::nullopt;
    return name;
}

std::uint64_t hash_of_grid_record(std::string_view bytes) {
    std::uint64_t hash = bytes.size();
    for (const char byte : bytes) hash = mix64(hash + static_cast<std::uint8_t>(byte));
    return hash;
}

BlockGrid::Part grid_part(SectionKey key, Section cells) {
    const Box box = differing_cells(cells, Section());
    return {std::move(cells), box.empty() ? box : moved(box, BlockGrid::corner_of(key))};
}

tl::unexpected<Error> damaged_grid_changes() {
    return fail(ErrorCode::damaged, "those bytes are a change set whose block bodies are damaged");
}

tl::unexpected<Error> damaged_body_record(std::string_view key) {
    return fail(ErrorCode::damaged, "a block body's record '{}' is damaged", key);
}

}  // namespace

std::string body_prefix(Entity body) {
    return fmt::format("{}{}/", record_key::body_prefix, static_cast<std::uint64_t>(body));
}

bool GridStore::may_have_any() {
    if (!may_have_any_)
        may_have_any_ = records_.read(record_key::any_bodies).value_or("").has_value();
    return *may_have_any_;
}

void GridStore::note_first_body() {
    may_have_any_ = true;
    if (!records_.get(record_key::any_bodies)) draft_.set_keyed(record_key::any_bodies, "1");
}

Result<std::vector<std::string>> GridStore::keys(const std::string& prefix) const {
    auto found = records_.keys(prefix);
    if (!found) return found;
    const Draft::DataWrites& written = draft_.keyed();
    std::erase_if(*found, [&](const std::string& key) { return written.contains(key); });
    for (auto record = written.lower_bound(prefix);
         record != written.end() && record->first.starts_with(prefix); ++record) {
        if (record->second) found->push_back(record->first);
    }
    return found;
}

Result<std::string> GridStore::read(const std::string& key) {
    const auto written = draft_.keyed().find(key);
    auto value = written != draft_.keyed().end() ? written->second : records_.get(key);
    if (!value) return damaged_body_record(key);
    return std::move(*value);
}

Result<BlockGrid::Part> GridStore::decode(SectionKey key, std::string_view bytes) {
    const Box cells =
        intersection(moved(section_box, key.corner()), moved(BlockGrid::limits, BlockGrid::bias));
    const auto decoded = decode_region(bytes, blocks_, [](std::size_t /*room*/) {}, cells);
    if (!decoded) return fail(decoded.error());
    const Region& region = decoded->region;
    BlockGrid::Part part = grid_part(
        key, region.box.empty() ? Section() : region.columns.at(key.node)->section(key.y));
    part.hash = hash_of_grid_record(bytes);
    return part;
}

/// Sections whose records are as they were in the `earlier` grid are not decoded again.
Result<SharedGrid> GridStore::assemble(const Records& sections, const BlockGrid* earlier) {
    BlockGrid grid;
    for (const auto& [key, bytes] : sections) {
        const auto name = parse_body_record(key);
        if (!name) return damaged_body_record(key);
        if (earlier != nullptr) {
            const auto old = earlier->parts().find(name->section());
            if (old != earlier->parts().end() && old->second.hash == hash_of_grid_record(bytes)) {
                grid.put(old->first, old->second);
                continue;
            }
        }
        auto part = decode(name->section(), bytes);
        if (!part && part.error().code == ErrorCode::too_large) return fail(part.error());
        if (!part) return damaged_body_record(key);
        grid.put(name->section(), std::move(*part));
    }
    return std::make_shared<const BlockGrid>(std::move(grid));
}

Result<SharedGrid> GridStore::load(Entity body, const BlockGrid* earlier) {
    const auto listed = keys(body_prefix(body).append(section_kind));
    if (!listed) return fail(listed.error());
    Records sections;
    for (const std::string& key : *listed) {
        auto bytes = read(key);
        if (!bytes) return fail(bytes.error());
        sections.emplace_back(key, std::move(*bytes));
    }
    return assemble(sections, earlier);
}

Result<SharedGrid> GridStore::grid(Entity body, std::uint64_t version) {
    Cached& cached = cache_[body];
    cached.last_used = updates_;
    if (cached.grid && cached.version == version) return cached.grid;
    auto loaded = load(body, cached.grid.get());
    if (loaded) cached = {*loaded, version, updates_};
    return loaded;
}

Result<std::optional<std::string>> GridStore::data(Entity body, BlockPos cell) {
    const std::string key = body_record(body, data_kind, cell);
    if (const auto written = draft_.keyed().find(key); written != draft_.keyed().end())
        return written->second;
    return records_.read(key);
}

Result<BlockDataList> GridStore::all_data(Entity body) {
    const auto listed = keys(body_prefix(body).append(data_kind));
    if (!listed) return fail(listed.error());
    BlockDataList all;
    for (const std::string& key : *listed) {
        const auto name = parse_body_record(key);
        auto value = read(key);
        if (!name || !value) return damaged_body_record(key);
        all.emplace_back(name->at, std::move(*value));
    }
    return all;
}

Status GridStore::drop_replaced_data(Entity body, const GridEdit& edit) {
    const auto listed = keys(body_prefix(body).append(data_kind));
    if (!listed) return fail(listed.error());
    for (const std::string& key : *listed) {
        const auto name = parse_body_record(key);
        if (name &&
            blocks_.type(edit.base().get(name->at)).base != blocks_.type(edit.get(name->at)).base)
            draft_.set_keyed(key, std::nullopt);
    }
    return {};
}

Result<SharedGrid> GridStore::write(Entity body, const GridEdit& edit) {
    BlockGrid grid = edit.base();
    for (const auto& [key, cells] : edit.written()) {
        BlockGrid::Part part = grid_part(key, cells);
        std::optional<std::string> record;
        if (!part.box.empty()) {
            part.cells.compact();
            Column column;
            column.put(key.y, part.cells);
            Region region{.box = moved(part.box, BlockGrid::bias)};
            region.columns[key.node] = share(std::move(column));
            auto bytes = encode_region(region, false, blocks_);
            if (!bytes) return fail(bytes.error());
            part.hash = hash_of_grid_record(*bytes);
            record = std::move(*bytes);
        }
        draft_.set_keyed(body_record(body, section_kind, {key.node.x, key.y, key.node.z}),
                         std::move(record));
        grid.put(key, std::move(part));
    }
    const BlockPos size = grid.box().max - grid.box().min;
    if (std::max({size.x, size.y, size.z}) > BlockGrid::max_side) return body_too_large();
    if (edit.has_replaced()) {
        if (const Status dropped = drop_replaced_data(body, edit); !dropped)
            return fail(dropped.error());
    }
    note_first_body();
    auto shared = std::make_shared<const BlockGrid>(std::move(grid));
    cache_[body] = {shared, shared->version(), updates_};
    return shared;
}

Status GridStore::set_data(Entity body, BlockPos cell, std::optional<std::string> value) {
    if (value && value->size() > Draft::max_data_bytes) {
        return fail(ErrorCode::too_large,
                    "a block may carry up to {} bytes of data, and that is {}",
                    Draft::max_data_bytes, value->size());
    }
    draft_.set_keyed(body_record(body, data_kind, cell), std::move(value));
    return {};
}

Status GridStore::erase(Entity body) {
    return keys(body_prefix(body)).map([&](const std::vector<std::string>& listed) {
        for (const std::string& key : listed) draft_.set_keyed(key, std::nullopt);
    });
}

void GridStore::note_foreign_write(std::string_view key) {
    const auto name = parse_body_record(key);
    if (!name || !name->is_section) return;
    may_have_any_ = true;
    // Nothing says that the entity's version changes with it.
    if (const auto cached = cache_.find(name->body); cached != cache_.end())
        cached->second.version = 0;
}

Status GridStore::apply_record(std::string key, std::optional<std::string> value,
                               absl::FunctionRef<bool(Entity)> is_body) {
    const auto name = parse_body_record(key);
    if (!name) return damaged_grid_changes();
    if (value && !is_body(name->body)) return {};
    if (!name->is_section) return set_data(name->body, name->at, std::move(value));
    if (value) {
        if (const auto part = decode(name->section(), *value); !part) return fail(part.error());
    }
    note_foreign_write(key);
    note_first_body();
    draft_.set_keyed(std::move(key), std::move(value));
    return {};
}

Status GridStore::apply(std::string_view bytes, absl::FunctionRef<bool(Entity)> is_body) {
    constexpr int most_records = 1 << 20;
    Status done;
    EntityReader in{bytes};
    for (int count = 0; done && !in.bytes.empty(); ++count) {
        std::string key;
        std::optional<std::string> value;
        in(key, value);
        if (!in.is_sound || count == most_records) return damaged_grid_changes();
        done = apply_record(std::move(key), std::move(value), is_body);
    }
    return done;
}

std::string encode_grid_changes(const Commit& commit) {
    std::string bytes;
    for (const auto& [key, value] : commit.grids) EntityWriter{bytes}(key, value);
    return bytes;
}

bool GridStore::request(Entity body) {
    if (!archive_ || cache_.contains(body)) return true;
    requested_.insert(body);
    return false;
}

/// A grid that was read in part, or has changed since, has the wrong version and is read again.
void GridStore::finish_reading() {
    std::erase_if(requested_, [&](Entity body) { return cache_.contains(body); });
    if (!reading_.valid()) return;
    for (const auto& [body, sections] : reading_.get()) {
        requested_.erase(body);
        const SharedGrid grid = assemble(sections, nullptr).value_or(nullptr);
        cache_.try_emplace(body, Cached{grid, grid ? grid->version() : 0, updates_});
    }
}

void GridStore::update() {
    constexpr std::uint64_t updates_kept = 256;
    ++updates_;
    absl::erase_if(cache_, [&](const auto& entry) {
        return entry.second.last_used + updates_kept < updates_;
    });
    if (reading_.valid() && reading_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        return;
    finish_reading();
    if (requested_.empty()) return;
    reading_ = std::async(
        std::launch::async, [archive = archive_.get(), bodies = std::exchange(requested_, {})] {
            std::map<Entity, Records> found;
            for (const Entity body : bodies) {
                Records& sections = found[body];
                const auto listed = archive->record_keys(body_prefix(body).append(section_kind));
                if (!listed) continue;
                for (const std::string& key : listed->keys) {
                    if (auto bytes = archive->read_record(key); bytes && *bytes)
                        sections.emplace_back(key, std::move(**bytes));
                }
            }
            return found;
        });
}

void GridStore::for_each_id(absl::FunctionRef<void(BlockId)> visit) const {
    for (const auto& [body, cached] : cache_) {
        if (!cached.grid) continue;
        for (const auto& [key, part] : cached.grid->parts()) part.cells.for_each_id(visit);
    }
}

}  // namespace talus

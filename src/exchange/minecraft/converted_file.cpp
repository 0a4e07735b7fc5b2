#include "exchange/minecraft/converted_file.hpp"

#include "core/error.hpp"
#include "store/block_table.hpp"
#include "store/recipe_records.hpp"
#include "store/sqlite/sqlite_store.hpp"

namespace talus {
namespace {

NodeKey ancestor_at(int lod, NodeKey key) {
    while (key.lod < lod) key = key.parent();
    return key;
}

Status create_void_world(const std::filesystem::path& file, std::uint64_t source) {
    EncodedBatch first;
    for (auto& [key, value] : to_records({"void"})) first.records[key] = std::move(value);
    first.records[ConversionRecord::key] = ConversionRecord{source}.text();
    return create_world_file(file, [&](Store& store) { return store.write(first); });
}

}  // namespace

Result<ConvertedFile> ConvertedFile::open(const std::filesystem::path& file, std::uint64_t source,
                                          StateTable& states) {
    if (std::error_code ignored; !std::filesystem::exists(file, ignored)) {
        if (const Status created = create_void_world(file, source); !created)
            return fail(created.error());
    }
    auto store = open_world_file(file, true);
    if (!store) return fail(store.error());
    const auto text = (*store)->read_record(ConversionRecord::key);
    if (!text) return fail(text.error());
    const auto record = ConversionRecord::parse(text->value_or(""));
    if (!record || record->source != source) {
        return fail(ErrorCode::already_exists,
                    "{} is not a conversion of this folder, dimension and area: delete it, or "
                    "choose another name",
                    display_name(file));
    }
    ConvertedFile converted(std::move(*store), states);
    converted.record_ = *record;
    if (const Status resumed = converted.resume(); !resumed) return fail(resumed.error());
    return converted;
}

Status ConvertedFile::resume() {
    if (record_.last_tile.lod != tile_lod) return {};
    const auto names = store_->read_record(record_key::blocks);
    const auto uses = store_->read_record(record_key::block_uses);
    if (!names || !uses) return fail((names ? uses : names).error());
    uses_ = block_uses_from(uses->value_or("")).value_or(uses_);
    if (Status restored = states_->restore(block_names_from(names->value_or(""))); !restored)
        return restored;
    // Of the last tile's ancestors, only the children that are finished have been stored.
    for (int lod = tile_lod; lod < max_lod && !record_.is_finished; ++lod) {
        for (int quarter = 0; quarter < 4; ++quarter) {
            auto node =
                read_lod_node(*store_, ancestor_at(lod + 1, record_.last_tile).child(quarter));
            if (!node) return fail(node.error());
            if (node->top != INT_MIN) siblings_[lod].push_back(std::move(*node));
        }
    }
    return {};
}

void ConvertedFile::close_siblings(int lod) {
    if (siblings_[lod].empty()) return;
    LodNode parent = downsampled(std::exchange(siblings_[lod], {}), *states_);
    unsaved_.add(parent);
    if (lod + 1 < max_lod) siblings_[lod + 1].push_back(std::move(parent));
}

Status ConvertedFile::add(ConvertedTile tile, const ConversionRecord& record) {
    constexpr std::size_t bytes_in_a_transaction = 8 << 20;
    for (int lod = tile_lod; lod < max_lod; ++lod) {
        if (ancestor_at(lod + 1, record_.last_tile) != ancestor_at(lod + 1, tile.node.key))
            close_siblings(lod);
    }
    record_ = record;
    unsaved_.add(std::move(tile.encoded));
    if (tile.node.top != INT_MIN) siblings_[tile_lod].push_back(std::move(tile.node));
    return unsaved_.bytes < bytes_in_a_transaction ? Status() : commit();
}

Status ConvertedFile::commit(RecordChanges more) {
    const std::vector<std::string> names = states_->names();
    uses_.resize(names.size());
    EncodedNodes nodes = std::exchange(unsaved_, {});
    for (const BlockId id : nodes.uses) ++uses_[id];
    more[record_key::blocks] = block_names_record(names, uses_);
    more[record_key::block_uses] = block_uses_record(uses_);
    more[ConversionRecord::key] = record_.text();
    return store_->write({std::move(nodes.nodes), std::move(more)});
}

void ConvertedFile::finish() {
    for (int lod = tile_lod; lod < max_lod; ++lod) close_siblings(lod);
    record_.is_finished = true;
}

}  // namespace talus

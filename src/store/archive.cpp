#include "store/archive.hpp"

#include "core/error.hpp"
#include "core/file.hpp"
#include "core/text.hpp"

namespace talus {

void Archive::give_file_id(BlockId id, std::string_view name) {
    to_file_[id] = name_count_;
    from_file_[name_count_++] = id;
    names_.append(name).push_back('\n');
}

Result<std::unique_ptr<Archive>> Archive::open(const std::filesystem::path& file, bool writable,
                                               BlockRegistry& blocks, WorldIndex& index) {
    auto opened = WorldFile::open(file, writable, index);
    if (!opened) return fail(opened.error());
    auto archive = std::make_unique<Archive>();
    archive->file_ = std::move(*opened);
    archive->path_ = archive->file_->path();
    archive->to_file_.fill(untouched_id);
    archive->from_file_.fill(untouched_id);
    for (const std::string_view name : split(index.records[record_key::blocks], "\n")) {
        const auto id = blocks.find_or_add_unknown(name);
        if (!id) return fail(about_file(file, id.error()));
        if (archive->to_file_[*id] != untouched_id)
            return fail(damage_error(file, "it names a block twice"));
        archive->give_file_id(*id, name);
    }
    if (writable) archive->saver_ = std::make_unique<Saver>(*archive->file_, archive->to_file_);
    return archive;
}

void Archive::add(SaveBatch batch, std::uint64_t revision, const BlockRegistry& blocks) {
    const BlockId known = name_count_;
    for (const auto& [key, node] : batch.nodes) {
        for (int y = node.changed.begin; y < node.changed.end; ++y) {
            node.edits->section(y).for_each_id([&](BlockId id) {
                if (id != untouched_id && to_file_[id] == untouched_id)
                    give_file_id(id, blocks.type(id).name);
            });
        }
    }
    if (name_count_ != known) batch.records[record_key::blocks] = names_;
    saver_->add(std::move(batch), revision);
}

}  // namespace talus

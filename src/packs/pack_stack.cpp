#include "packs/pack_stack.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <talus/files.hpp>

#include "core/error.hpp"
#include "packs/builtin_blocks.hpp"
#include "packs/pack_list.hpp"
#include "packs/pack_loader.hpp"

namespace talus {
namespace {

PackInfo identify_pack(const PackFiles& files) {
    std::error_code unknown;
    std::filesystem::path folder =
        std::filesystem::absolute(files.folder, unknown).lexically_normal();
    // The text of `link/..` may lead somewhere else than the link does.
    if (!std::filesystem::equivalent(folder, files.folder, unknown))
        folder = std::filesystem::canonical(files.folder, unknown);
    if (!folder.has_filename()) folder = folder.parent_path();
    return {pack_name(folder), files.hash(), folder, files.is_jar};
}

std::string missing_pack_notice(const PackInfo& pack, const std::filesystem::path& last_seen) {
    std::string cause;
    if (std::error_code unknown; !last_seen.empty()) {
        cause = std::filesystem::exists(last_seen, unknown)
                    ? fmt::format(" ({} is a different one)", display_name(last_seen))
                    : fmt::format(" (it is no longer at {})", display_name(last_seen));
    }
    return fmt::format(
        "this world's pack '{}' is missing{}, so its blocks are kept but drawn as unknown. Give "
        "its folder once, as with --pack DIR, or forget it, as with --drop-pack",
        pack.name, cause);
}

}  // namespace

PackStack::PackStack(std::string_view record) {
    for (PackInfo& pack : packs_from_record(record)) layers_.push_back({std::move(pack)});
}

std::vector<PackInfo> PackStack::list() const {
    std::vector<PackInfo> packs;
    packs.reserve(layers_.size());
    for (const Layer& layer : layers_) packs.push_back(layer.pack);
    return packs;
}

std::vector<PackStack::Layer>::iterator PackStack::predecessor_of(const PackInfo& pack) {
    const auto likeness = [&](const Layer& layer) {
        if (layer.pack.folder == pack.folder) return 4;
        if (layer.is_given) return 0;
        return (layer.pack.hash == pack.hash ? 2 : 0) + (layer.pack.name == pack.name ? 1 : 0);
    };
    const auto best = std::ranges::max_element(layers_, {}, likeness);
    return best != layers_.end() && likeness(*best) > 0 ? best : layers_.end();
}

Result<PackStack::Notices> PackStack::load(const std::filesystem::path& folder,
                                           BlockRegistry& blocks) {
    const auto files = PackFiles::list(folder);
    if (!files) return fail(files.error());
    auto warnings = lay_pack(*files, blocks);
    if (!warnings) return warnings;
    PackInfo pack = identify_pack(*files);
    if (const auto old = predecessor_of(pack); old != layers_.end()) layers_.erase(old);
    layers_.push_back({std::move(pack), true});
    return warnings;
}

Result<std::filesystem::path> PackStack::list_file() const {
    if (list_file_ && !list_file_->empty()) return *list_file_;
    return user_folder(Folder::data, "talus").map([](const std::filesystem::path& folder) {
        return folder / "packs.toml";
    });
}

PackList PackStack::read_list(Notices& notices) const {
    const auto lacks_folder = [](const Layer& layer) { return layer.pack.folder.empty(); };
    if (!list_file_ || std::ranges::none_of(layers_, lacks_folder)) return {};
    auto known = list_file().and_then(PackList::read);
    if (!known) notices.push_back(known.error().message);
    return std::move(known).value_or(PackList());
}

void PackStack::find_remembered(const PackList& known) {
    for (Layer& layer : layers_) {
        if (layer.pack.folder.empty()) layer.pack.folder = known.find(layer.pack);
    }
}

void PackStack::lay(PackInfo& pack, const PackList& known, BlockRegistry& blocks,
                    Notices& notices) const {
    if (pack.folder.empty()) {
        if (list_file_) notices.push_back(missing_pack_notice(pack, known.last_seen(pack)));
        return;
    }
    const auto files = PackFiles::list(pack.folder);
    const auto warnings =
        files.and_then([&](const PackFiles& listed) { return lay_pack(listed, blocks); });
    if (warnings) {
        pack = identify_pack(*files);
        notices.insert(notices.end(), warnings->begin(), warnings->end());
    } else {
        notices.push_back(warnings.error().message);
    }
}

void PackStack::note_folders(Notices& notices) const {
    std::vector<PackInfo> found = list();
    std::erase_if(found, [](const PackInfo& pack) { return pack.folder.empty(); });
    if (found.empty() || !list_file_) return;
    const Status noted = list_file().and_then(
        [&](const std::filesystem::path& file) { return PackList::note(file, found); });
    if (!noted)
        notices.push_back("packs will have to be given again next time: " + noted.error().message);
}

Result<PackStack::Notices> PackStack::restore(const std::filesystem::path& list_file,
                                              const std::vector<std::filesystem::path>& folders,
                                              BlockRegistry& blocks) {
    list_file_ = list_file;
    Notices notices;
    const PackList known = read_list(notices);
    find_remembered(known);

    // A copy works out which remembered packs are about to be replaced, and so are not laid.
    PackStack rehearsal = *this;
    for (const std::filesystem::path& folder : folders) {
        const auto files = PackFiles::list(folder);
        if (!files) continue;
        const PackInfo pack = identify_pack(*files);
        if (const auto old = rehearsal.predecessor_of(pack); old != rehearsal.layers_.end())
            *old = {pack, true};
    }
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        if (rehearsal.layers_[i].is_given) continue;
        const std::string remembered = layers_[i].pack.hash;
        lay(layers_[i].pack, known, blocks, notices);
        if (const PackInfo& now = layers_[i].pack; now.hash != remembered) {
            notices.push_back(fmt::format("the pack {} has changed since this world last had it",
                                          display_name(now.folder)));
        }
    }
    Status sound;
    for (auto folder = folders.begin(); sound && folder != folders.end(); ++folder) {
        sound = load(*folder, blocks).map([&](const Notices& warnings) {
            notices.insert(notices.end(), warnings.begin(), warnings.end());
        });
    }
    note_folders(notices);
    return sound.map([&] { return notices; });
}

PackStack::Notices PackStack::reload(BlockRegistry& blocks) {
    Notices notices;
    const PackList known = read_list(notices);
    find_remembered(known);
    blocks.forget_packs();
    lay_builtin_pack(blocks);
    for (Layer& layer : layers_) lay(layer.pack, known, blocks, notices);
    note_folders(notices);
    return notices;
}

Status PackStack::drop(std::string_view name, BlockRegistry& blocks) {
    std::vector<std::string> names;
    bool was_laid = false;
    for (const Layer& layer : layers_) {
        names.push_back("'" + layer.pack.name + "'");
        was_laid = was_laid || (layer.pack.name == name && !layer.pack.folder.empty());
    }
    if (std::erase_if(layers_, [&](const Layer& layer) { return layer.pack.name == name; }) == 0) {
        return fail(ErrorCode::not_found, "this world has no pack named '{}': it has {}", name,
                    names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", ")));
    }
    if (was_laid) std::ignore = reload(blocks);
    return {};
}

}  // namespace talus

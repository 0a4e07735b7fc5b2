#include "packs/pack_loader.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/text.hpp"
#include "packs/block_keys.hpp"
#include "packs/stand_ins/stand_in_source.hpp"

namespace talus {
namespace {

std::array<const std::string*, 8> texture_names_of(const FaceTextures& faces) {
    return {&faces.all,   &faces.top,   &faces.bottom, &faces.sides,
            &faces.north, &faces.south, &faces.east,   &faces.west};
}

/// Calls `visit` with the texture's name of each face of each part.
template <class Visit>
void for_each_part_texture(const BlockDesc& block, Visit visit) {
    for (const BlockPart& part : block.parts) {
        for (const BlockModel& model : part.models) {
            for (const ModelElement& element : model.elements) {
                for (const std::optional<ModelFace>& face : element.faces) {
                    if (face) visit(face->texture);
                }
            }
        }
    }
}

class PackLoader {
public:
    PackLoader(const PackFiles& files, const PackText& text, BlockRegistry& blocks, PackRole role,
               PackWarnings& warnings)
        : blocks_(blocks),
          role_(role),
          warnings_(warnings),
          textures_(
              files, text, blocks.textures(),
              role == PackRole::defaults ? Texture::Origin::by_default : Texture::Origin::pack,
              warnings),
          models_(files, textures_, warnings) {}

    void run(const PackText& text, const std::map<std::string, std::string>& blockstates) {
        textures_.load_declared();
        std::set<std::string> listed;
        for (const PackText::Entry& entry : text.blocks) listed.insert(entry.name);
        for (const auto& [name, file] : blockstates) {
            if (!listed.contains(name)) put_block({.name = name}, file);
        }
        for (const PackText::Entry& entry : text.blocks) {
            const auto file = blockstates.find(entry.name);
            put_block(entry, file == blockstates.end() ? "" : file->second);
        }
    }

private:
    /// What an entry starts from, or null. It may be a block that a program has since replaced.
    const BlockDesc* ancestor_of(const PackText::Entry& entry) {
        const TomlValue* like = entry.find("like");
        if (like == nullptr) return blocks_.description(entry.name);
        const std::string name = setting_name(like->text);
        if (const auto own = read_.find(name); own != read_.end()) return &own->second;
        if (const BlockDesc* given = blocks_.description(name)) return given;
        const auto id = blocks_.look_up(name);
        if (id) return blocks_.type(*id).desc.get();
        values_.refuse(*like, id.error().message);
        return nullptr;
    }

    /// A new block that names no texture has the one of its own name, if any face needs one.
    void give_own_texture(BlockDesc& block, const PackText::Entry& entry) const {
        const auto sets = [&](std::string_view key) { return entry.find(key) != nullptr; };
        bool needs_one = block.parts.empty();
        for_each_part_texture(
            block, [&](const std::string& name) { needs_one = needs_one || name.empty(); });
        if (!needs_one || sets("textures") || sets("texture") ||
            !std::ranges::all_of(texture_names_of(block.textures), &std::string::empty))
            return;
        const bool is_plain = (sets("colour") || sets("color")) && !textures_.has_own(block.name);
        if (!is_plain) block.textures.all = block.name;
    }

    void put_block(const PackText::Entry& entry, const std::string& blockstates_file) {
        const BlockDesc* old = ancestor_of(entry);
        BlockDesc block = old != nullptr ? *old : BlockDesc{};
        block.name = entry.name;
        std::size_t inherited_faces = 0;
        for_each_part_texture(block, [&](const std::string& /*name*/) { ++inherited_faces; });
        if (const Status room = models_.spend(inherited_faces / cube_facings); !room)
            return warnings_.add(entry.line, room.error().message);
        read_block_keys(block, entry, blockstates_file, values_, models_);
        if (old == nullptr) give_own_texture(block, entry);

        const auto require = [&](const std::string& name) { textures_.require(name, entry.line); };
        for (const std::string* name : texture_names_of(block.textures)) require(*name);
        for (const BlockCase& one : block.cases) {
            for (const std::string* name : texture_names_of(one.textures)) require(*name);
        }
        for_each_part_texture(block, require);
        const Status added =
            role_ == PackRole::defaults ? blocks_.put_default(block) : blocks_.put(block);
        if (!added) warnings_.add(entry.line, added.error().message);
        if (role_ == PackRole::defaults) read_[entry.name] = std::move(block);
    }

    BlockRegistry& blocks_;
    PackRole role_;
    PackWarnings& warnings_;
    PackValues values_{warnings_};
    PackTextures textures_;
    PackModels models_;
    std::map<std::string, BlockDesc> read_;  ///< Defaults, which the registry may pass over.
};

}  // namespace

Result<std::vector<std::string>> lay_pack(const PackFiles& files, BlockRegistry& blocks,
                                          PackRole role) {
    std::map<std::string, std::string> blockstates = blockstates_files(files);
    const std::string list_path = files.path_of(pack_list_name);
    Result<Bytes> list = Bytes();
    if (files.paths.contains(pack_list_name)) {
        list = files.read(pack_list_name);
    } else if (blockstates.empty() && std::ranges::none_of(files.paths, [](const auto& file) {
                   return file.first.ends_with(".png") || is_pack_sound(file.first) ||
                          file.first == "items.toml" || file.first == "init.lua";
               })) {
        return fail(
            "{} is not a pack: it has no pack.toml, no PNG file, no init.lua, no sounds and no "
            "blockstates",
            display_name(files.folder));
    }
    if (!list) return fail(list.error());
    const auto document = TomlDocument::parse(text_of_bytes(*list), list_path);
    if (!document) return fail(document.error());
    PackWarnings warnings(display_name(files.folder), list_path);
    PackValues values(warnings);
    const PackText text(document->root(), values);
    // A game has far more states than a world has room for, so its blocks are read as they are met.
    auto* stand_ins = dynamic_cast<StandInSource*>(blocks.stand_ins());
    std::erase_if(blockstates, [&](const auto& file) {
        return stand_ins != nullptr && (files.is_jar || file.first.starts_with("minecraft:")) &&
               std::ranges::count(text.blocks, file.first, &PackText::Entry::name) == 0;
    });
    if (std::max(text.blocks.size(), blockstates.size()) > PackText::max_blocks ||
        text.textures.size() > TextureSet::max_count) {
        return fail(ErrorCode::too_large,
                    "{} lists too much: a pack has at most {} blocks and {} textures",
                    display_name(files.folder), PackText::max_blocks, TextureSet::max_count);
    }
    if (stand_ins != nullptr) stand_ins->add_pack(files);
    PackLoader(files, text, blocks, role, warnings).run(text, blockstates);
    return warnings.take();
}

}  // namespace talus

#include <talus/packs.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "packs/pack_files.hpp"
#include "packs/pack_values.hpp"

namespace talus {

Result<PackContents> PackContents::open(const std::filesystem::path& pack) {
    return PackFiles::list(pack).map([](PackFiles files) {
        PackContents contents;
        contents.files_ = std::make_shared<const PackFiles>(std::move(files));
        return contents;
    });
}

bool PackContents::has(std::string_view name) const {
    return !files_->is_jar && files_->paths.contains(pack_file_key(name));
}

Result<std::string> PackContents::read_text(std::string_view name) const {
    return files_->read(name).map([](const Bytes& bytes) { return as_utf8(text_of_bytes(bytes)); });
}

Result<std::filesystem::path> PackContents::path_of(std::string_view name) const {
    if (!has(name))
        return fail(ErrorCode::not_found, "there is no file '{:.80}' in the pack", name);
    if (std::error_code unknown; !std::filesystem::is_directory(files_->folder, unknown))
        return fail(ErrorCode::unsupported, "'{:.80}' cannot be read from a zip: unpack the pack",
                    name);
    return files_->paths.at(pack_file_key(name));
}

Result<ModManifest> PackContents::manifest() const {
    ModManifest manifest;
    if (!has(pack_list_name)) return manifest;
    const std::string path = files_->path_of(pack_list_name);
    const auto document = files_->read(pack_list_name).and_then([&](const Bytes& bytes) {
        return TomlDocument::parse(text_of_bytes(bytes), path);
    });
    if (!document) return fail(document.error());
    const TomlValue* table = document->root().find("mod");
    if (table == nullptr) return manifest;
    for (const TomlValue& item : table->items) {
        if (item.name() == "version") {
            manifest.version = item.text;
        } else if (item.name() == "game") {
            manifest.game = item.text;
        } else if (item.name() == "depends") {
            for (const TomlValue& name : PackValues::items_of(item))
                manifest.depends.push_back(name.text);
        } else {
            return fail("{}, line {}: [mod] has version, depends and game, and no '{:.40}'", path,
                        item.line, item.key);
        }
    }
    return manifest;
}

}  // namespace talus

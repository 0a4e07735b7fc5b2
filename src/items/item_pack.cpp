// Reads a pack's items.toml. docs/cpp/items.md gives the format.
#include <talus/game/inventory.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/image/png.hpp"
#include "items/item_text.hpp"
#include "packs/pack_files.hpp"
#include "packs/pack_values.hpp"

namespace talus {
namespace {

class ItemPackReader {
public:
    ItemPackReader(const PackFiles& files, ItemBook& book, PackWarnings& warnings)
        : files_(files), book_(book), values_(warnings) {}

    void read(const TomlValue& root) {
        const auto each = [this](void (ItemPackReader::*read_entry)(const TomlValue&)) {
            return [this, read_entry](const TomlValue& section) {
                if (!section.is_table())
                    values_.refuse(section, fmt::format("write [{}.NAME]", section.name()));
                for (const TomlValue& entry : section.items) {
                    if (section.is_table()) (this->*read_entry)(entry);
                }
            };
        };
        values_.read_settings(root.items, pack_field("item", each(&ItemPackReader::read_kind)),
                              pack_field("recipe", each(&ItemPackReader::read_recipe)));
    }

private:
    [[nodiscard]] Result<Image> icon_in(const std::string& file) const {
        return files_.read(file).and_then([](const Bytes& bytes) -> Result<Image> {
            const auto size = png_size(bytes);
            if (size && std::max(size->width, size->height) > max_icon_side)
                return fail("an icon may have up to {} pixels a side", max_icon_side);
            return decode_png(bytes);
        });
    }

    /// An entry changes only what it names of an earlier kind.
    void read_kind(const TomlValue& entry) {
        const ItemKind* old = book_.kind(entry.name());
        ItemKind kind = old != nullptr ? *old : ItemKind{.name = entry.name()};
        std::string icon_file = "items/" + kind.name.substr(kind.name.rfind(':') + 1) + ".png";
        if (!files_.paths.contains(icon_file)) icon_file.clear();
        const auto keys = [&](const TomlValue& table) {
            for (const TomlValue& key : table.items) kind.keys[key.key] = key.text;
        };
        if (entry.find("durability") != nullptr) kind.stack_limit = 1;
        if (!values_.read_table(entry, pack_field("title", kind.title),
                                pack_field("description", kind.description),
                                pack_field("icon", icon_file), pack_field("block", kind.block),
                                pack_field("stack_limit", kind.stack_limit),
                                pack_field("durability", kind.durability),
                                pack_field("digs", kind.digs), pack_field("speed", kind.speed),
                                pack_field("tier", kind.tier), pack_field("keys", keys)))
            return;
        if (!icon_file.empty()) {
            if (auto icon = icon_in(icon_file)) {
                kind.icon = std::make_shared<const Image>(std::move(*icon));
            } else {
                values_.refuse(entry, fmt::format("{:.200}: {}", icon_file, icon.error().message));
            }
        }
        report(entry, book_.add_kind(std::move(kind)));
    }

    /// A recipe with a mistake is left out whole, since a part of it would be a cheaper one.
    void read_recipe(const TomlValue& entry) {
        ItemRecipe recipe{.makes = {{entry.name()}}, .name = entry.name()};
        bool is_whole = true;
        const auto stacks = [&](std::vector<ItemStack>& target) {
            return [&, list = &target](const TomlValue& value) {
                list->clear();
                for (const TomlValue& item : PackValues::items_of(value)) {
                    const auto stack = parse_item_stack(item.text);
                    if (stack) list->push_back(*stack);
                    if (!stack)
                        is_whole = values_.refuse(
                            item,
                            fmt::format(R"('{:.60}' is not a stack: write "coal" or "coal 2")",
                                        item.text));
                }
            };
        };
        if (values_.read_table(entry, pack_field("makes", stacks(recipe.makes)),
                               pack_field("needs", stacks(recipe.needs)),
                               pack_field("station", recipe.station)) &&
            is_whole)
            report(entry, book_.add_recipe(std::move(recipe)));
    }

    void report(const TomlValue& entry, const Status& added) {
        if (!added) values_.refuse(entry, added.error().message);
    }

    const PackFiles& files_;
    ItemBook& book_;
    PackValues values_;
};

}  // namespace

std::vector<std::string> ItemBook::load(const std::filesystem::path& pack) {
    constexpr const char* list_name = "items.toml";
    const auto files = PackFiles::list(pack);
    if (!files) return {files.error().message};
    if (!files->paths.contains(list_name)) return {};
    const std::string path = files->path_of(list_name);
    const auto document = files->read(list_name).and_then(
        [&](const Bytes& bytes) { return TomlDocument::parse(text_of_bytes(bytes), path); });
    if (!document) return {document.error().message};
    PackWarnings warnings(display_name(pack), path);
    ItemPackReader(*files, *this, warnings).read(document->root());
    return warnings.take();
}

}  // namespace talus
